//! The `maze` command, run as users run it.

#[cfg(target_os = "linux")]
mod allocation;
mod authoring;
mod formats;
mod lint;
#[cfg(unix)]
mod safety;
mod show;
mod solve;
mod stopping;
mod stress;
mod testdata;
mod usage;
#[cfg(unix)]
mod verdicts;
mod walkers;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const MAZE: &str = env!("CARGO_BIN_EXE_maze");

/// A scratch folder in which `maze` runs.
struct Sandbox(tempfile::TempDir);

/// The exit code and the output of one run.
#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    /// Writes an executable shell script, in which `$MAZE` is `maze`.
    #[cfg(unix)]
    fn script(&self, name: &str, body: &str) -> &Self {
        // A shell writes it, since a file that this process has had open can be busy in its forks.
        let (text, path) = (format!("#!/bin/sh\nMAZE='{MAZE}'\n{body}\n"), self.path(name));
        let write = r#"printf %s "$0" > "$1" && chmod +x "$1""#;
        assert!(
            Command::new("sh").args(["-c", write, &text]).arg(path).status().unwrap().success()
        );
        self
    }

    #[cfg(unix)]
    fn fifo(&self, name: &str) -> &Self {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of the `.in` files, in order.
    fn inputs(&self) -> Vec<String> {
        let names = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut inputs: Vec<_> = names.filter(|name| name.ends_with(".in")).collect();
        inputs.sort();
        inputs
    }

    /// `arguments` are split at spaces, `MAZE` is `maze`, and `WRONG` the example of that name.
    fn command(&self, arguments: &str) -> Command {
        let wrong = Path::new(MAZE)
            .with_file_name("examples")
            .join(format!("wrong{}", std::env::consts::EXE_SUFFIX));
        assert!(
            !arguments.contains("WRONG") || wrong.exists(),
            "run `cargo build --examples` first"
        );
        let mut command = Command::new(MAZE);
        command.args(arguments.split_whitespace().map(|word| match word {
            "WRONG" => wrong.as_os_str(),
            "MAZE" => MAZE.as_ref(),
            _ => word.as_ref(),
        }));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = self.command(arguments).stdin(stdin).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }
}

impl Run {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that standard output holds each of some texts.
    #[track_caller]
    fn out_has(self, texts: &[&str]) -> Self {
        for text in texts {
            assert!(self.out.contains(text), "no {text:?} in the output of {self:#?}");
        }
        self
    }

    /// Asserts that standard error holds each of some texts.
    #[track_caller]
    fn err_has(self, texts: &[&str]) -> Self {
        for text in texts {
            assert!(self.err.contains(text), "no {text:?} in the errors of {self:#?}");
        }
        self
    }
}

/// A maze with a header and a route, whose search outlasts any test and outgrows `--memory 1M`.
fn endless_maze() -> String {
    // Every tooth of this comb costs the same, so very many key sets are about as good.
    let teeth = "xjlwcmtljfdzrpxuvvonmyguzaikhdsorsabqbtgnypecfhqewki";
    let row = |tooth: fn(char) -> char| -> String {
        "*".repeat(27) + &teeth.chars().flat_map(|key| ['*', tooth(key)]).collect::<String>() + "\n"
    };
    let (spine, passages) = (".".repeat(teeth.len()), row(|_| '.').repeat(6));
    let spine = format!("^ABCDEFGHIJKLMNOPQRSTUVWXYZ{spine}@{}", &spine[1..]);
    format!("8 {} 9999\n{spine}\n{passages}{}", spine.len(), row(|key| key))
}
