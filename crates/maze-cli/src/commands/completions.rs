use std::io::{self, Write};

use anyhow::Context;
use clap::{Args, Command, ValueEnum};
use clap_complete::Shell;
use maze_core::Format;

use crate::report::Status;

/// Pairs of old and new text for clap's zsh script. `COMMANDS` and `FORMATS` stand for their names.
const ZSH_PATCHES: &[(&str, &str)] = &[
    // The script expects a file before the command, so it is given one.
    (
        "_maze() {\n",
        "_maze() {
    local -a names=(COMMANDS)
    if (( CURRENT > 2 )); then
        (( ${names[(Ie)$words[2]]} )) || { words[1]=($words[1] solve); (( CURRENT++ )) }
        words[1]=($words[1] file); (( CURRENT++ ))
    fi
",
    ),
    // It offers no option after the first of several files.
    ("\n'*::", "\n'*:"),
    // It offers no file for `--format`.
    (":FORMAT:(FORMATS)", r#":FORMAT:{compadd FORMATS; _files -g "*.toml"}"#),
];

/// These are the same kind of pairs for clap's fish script.
const FISH_PATCHES: &[(&str, &str)] = &[
    // The script gives up after a file, or after an option that awaits its value.
    ("\n    or return\n", "\n    and contains -- \"$argv[1]\" COMMANDS\n    or return 0\n"),
    // It takes `help` itself for the command that is asked about.
    (" help\" -f -a ", "\" -f -a "),
    // It offers no file for `--format`.
    (" -f -a \"hdu1429", " -F -a \"hdu1429"),
];

#[derive(Args)]
#[command(
    after_help = "Example:\n  maze completions bash > ~/.local/share/bash-completion/completions/maze"
)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut maze: Command) -> anyhow::Result<Status> {
        // `generate` panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut maze, "maze", &mut script);
        let mut script = String::from_utf8(script)?;
        let commands = Vec::from_iter(maze.get_subcommands().map(Command::get_name)).join(" ");
        let formats = Format::ALL.map(Format::name).join(" ");
        let expand = |text: &str| text.replace("COMMANDS", &commands).replace("FORMATS", &formats);
        let patches = match self.shell {
            Shell::Zsh => ZSH_PATCHES,
            Shell::Fish => FISH_PATCHES,
            _ => &[],
        };
        for (old, new) in patches {
            script = script.replace(&expand(old), &expand(new));
        }
        if self.shell == Shell::Fish {
            // clap's script offers no value of a positional argument.
            let shells = Vec::from_iter(Shell::value_variants().iter().map(Shell::to_string));
            let when = "__fish_maze_using_subcommand completions";
            script += &format!("complete -c maze -n '{when}' -f -a '{}'\n", shells.join(" "));
        }
        io::stdout().write_all(script.as_bytes()).context("cannot write the script")?;
        Ok(Status::Done)
    }
}
