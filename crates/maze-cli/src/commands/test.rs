use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use maze_core::Solver;
use walkdir::WalkDir;

use crate::files::{self, Existing};
use crate::input::Input;
use crate::judge::{self, Verdict};
use crate::options::{MazeOptions, duration};
use crate::program::{Ending, Program};
use crate::progress::Progress;
use crate::report::{self, Status, printable};
use crate::words;

/// The route or reason is a courtesy, so a hard maze must not hold up its verdict.
const EVIDENCE_MEMORY: u64 = 8 << 20;
const PROGRAM_TIMEOUT: Duration = Duration::from_secs(10);

/// Check our solver, or a program, against answer files
///
/// Finds *.in under the paths, with .ans or else .out beside it, and compares word by word.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze test data\n  maze test data -- python3 solution.py\n  maze test --bless data"
)]
pub struct Test {
    /// Input files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Write the missing answer files, from our solver
    #[arg(long)]
    bless: bool,

    /// Let --bless replace answer files that differ
    #[arg(long, requires = "bless")]
    force: bool,

    /// The time limit for each file, as in 2 or 500ms [default: 10 for PROGRAM, none for our solver]
    #[arg(long, value_name = "T", value_parser = duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    options: MazeOptions,

    /// The program to check, and its arguments; it reads standard input
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

/// Why one file failed: the exit code, and lines for the user.
struct Failure(Status, Vec<String>);

type Checked<T> = anyhow::Result<Result<T, Failure>>;

fn failed<T>(status: Status, line: impl ToString) -> Checked<T> {
    Ok(Err(Failure(status, vec![line.to_string()])))
}

impl Test {
    pub fn run(self) -> anyhow::Result<Status> {
        let inputs = self.find_inputs()?;
        let (progress, mut status, mut failures) = (Progress::new("test"), Status::Done, 0);
        for (index, path) in inputs.iter().enumerate() {
            progress.show(|| format!("file {} of {}", index + 1, inputs.len()));
            if let Err(Failure(code, lines)) = self.check(path)? {
                progress.aside(|| {
                    report::result(format_args!(
                        "FAIL {}: {}",
                        Input::new(path).name,
                        lines.join("\n  ")
                    ))
                })?;
                (status, failures) = (status.max(code), failures + 1);
            }
        }
        drop(progress);
        if inputs.is_empty() {
            report::note("found no *.in file");
            status = Status::CheckFailed;
        }
        report::result(format_args!("{} passed, {failures} failed", inputs.len() - failures))?;
        Ok(status)
    }

    fn find_inputs(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for entry in self
            .paths
            .iter()
            .flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name())
        {
            let entry = entry.map_err(|error| anyhow::anyhow!("{error}"))?;
            if !entry.file_type().is_dir()
                && entry.path().extension().is_some_and(|extension| extension == "in")
            {
                inputs.push(entry.into_path());
            } else if entry.depth() == 0 && !entry.file_type().is_dir() {
                report::note(format_args!(
                    "{} is no *.in file, and is not tested",
                    Input::new(entry.path()).name
                ));
            }
        }
        Ok(inputs)
    }

    fn check(&self, path: &Path) -> Checked<()> {
        let answer_file = ["ans", "out"]
            .map(|extension| path.with_extension(extension))
            .into_iter()
            .find(|path| path.exists());
        let mut expected = answer_file.as_deref().map(read_text).transpose()?;
        if expected.is_none() && !self.bless {
            return failed(
                Status::CheckFailed,
                "no .ans or .out file beside it; `--bless` writes one",
            );
        }
        if self.bless || self.program.is_empty() {
            let ours = match self.our_answers(path)? {
                Ok(ours) => ours,
                Err(failure) => return Ok(Err(failure)),
            };
            match expected
                .as_ref()
                .map(|expected| judge::compare(expected, &ours, self.words_each()))
            {
                Some(None) => {}
                Some(Some(difference)) if !self.force => {
                    let mut failure = self.describe(path, &Verdict::WrongAnswer(difference));
                    failure.1.extend(self.bless.then(|| {
                        "the answer file differs from our solver; `--force` replaces it".into()
                    }));
                    return Ok(Err(failure));
                }
                _ => {
                    let existing =
                        if answer_file.is_some() { Existing::Replace } else { Existing::Keep };
                    let answer_file = answer_file.unwrap_or(path.with_extension("ans"));
                    files::write(&answer_file, &ours, existing)?;
                    report::result(format_args!(
                        "wrote {}",
                        printable(&answer_file.display().to_string())
                    ))?;
                    expected = Some(ours);
                }
            }
        }
        if self.program.is_empty() {
            return Ok(Ok(()));
        }
        let program = Program {
            words: self.program.clone(),
            timeout: self.timeout.unwrap_or(PROGRAM_TIMEOUT),
            shows_errors: false,
        };
        let input = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let verdict =
            judge::run(&program, input, &expected.unwrap_or_default(), self.words_each())?;
        Ok(verdict.map_or(Ok(()), |verdict| Err(self.describe(path, &verdict))))
    }

    /// Our solver runs as a child too, so that the time limit can stop it.
    fn our_answers(&self, path: &Path) -> Checked<Vec<u8>> {
        let mut words = vec![std::env::current_exe()?.into(), "solve".into()];
        words.extend(self.options.arguments()?.into_iter().map(OsString::from));
        words.extend(["--".into(), path.into()]);
        let maze =
            Program { words, timeout: self.timeout.unwrap_or(Duration::MAX), shows_errors: true };
        let run = maze.run(Stdio::null(), usize::MAX)?;
        match run.ending {
            Ending::Exited(status) if status.success() => Ok(Ok(run.output)),
            Ending::Exited(status) if status.code() == Some(Status::BadInput as i32) => {
                failed(Status::BadInput, "the input is refused")
            }
            Ending::Exited(status) if status.code() == Some(Status::LimitReached as i32) => {
                failed(Status::LimitReached, "the search ran out of memory")
            }
            Ending::Exited(status) => failed(Status::CheckFailed, Verdict::Crash(status)),
            Ending::TimedOut | Ending::Flooded => {
                failed(Status::CheckFailed, Verdict::TimeOut(maze.timeout))
            }
        }
    }

    /// Adds to a wrong answer the case's line, and the route or the reason.
    fn describe(&self, path: &Path, verdict: &Verdict) -> Failure {
        let input = Input::new(path);
        let evidence = || {
            let Verdict::WrongAnswer(difference) = verdict else { return None };
            let reader = self.options.reader(input.open().ok()?).ok()?;
            let case = { reader }.nth(difference.case)?.ok()?;
            let mut solver = Solver::new();
            solver.set_memory(self.options.memory.min(EVIDENCE_MEMORY));
            let mut lines =
                vec![format!("case {} is at {}:{}", difference.case + 1, input.name, case.place())];
            lines.extend(
                solver
                    .explain(&case)
                    .iter()
                    .flat_map(|outcome| words::evidence(outcome, &case, &input.name)),
            );
            Some(lines)
        };
        Failure(
            Status::CheckFailed,
            [vec![verdict.to_string()], evidence().unwrap_or_default()].concat(),
        )
    }

    /// The words in one answer. Each format has as many with a route as without.
    fn words_each(&self) -> usize {
        let mut answer = Vec::new();
        let _ = self.options.format.write_answer(None, &mut answer);
        answer.split(|&byte| byte == b' ').count()
    }
}

/// An answer file as UTF-8, whatever its byte-order mark says it is.
fn read_text(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let read = File::open(path)
        .and_then(|file| decoder.strip_bom(true).build(file).read_to_end(&mut text));
    read.map(|_| text).with_context(|| format!("cannot read {}", path.display()))
}
