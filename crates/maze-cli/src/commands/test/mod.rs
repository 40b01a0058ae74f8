mod answer_file;
mod check;
mod kattis;
mod paths;
mod result;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use maze_core::Solver;

use crate::error::Advised;
use crate::format_files::FormatFiles;
use crate::judge::{Judge, JudgeOptions, Verdict, Worst};
use crate::options::{Jobs, ReadOptions, duration, size};
use crate::parallel::{self, Cores};
use crate::progress::Progress;
use crate::report::{self, Status};
use crate::suite;
use check::Checker;

const PROGRAM_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze test data\n  maze test data --memory-limit 256M -- python3 solution.py\n  maze test --bless data"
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

    /// Print a JSON object per file
    #[arg(long)]
    json: bool,

    /// Be a Kattis output validator: the paths are INPUT ANSWER FEEDBACK_DIR, and the output to
    /// check is standard input
    #[arg(long, conflicts_with_all = ["bless", "json", "program", "timeout", "memory_limit", "memory", "jobs"])]
    kattis: bool,

    /// The time limit for each file, as in 2 or 500ms [default: 10 for PROGRAM, none for our solver]
    #[arg(long, value_name = "T", value_parser = duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    judging: JudgeOptions,

    #[command(flatten)]
    reading: ReadOptions,

    /// The most memory for our solver's states, all threads together [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,

    #[command(flatten)]
    jobs: Jobs,

    /// The program to check, and its arguments; it reads standard input
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Test {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.kattis {
            return kattis::validate_output(&self.paths, &self.reading.load()?, self.judging.route);
        }
        self.check_flags()?;
        let mut formats = FormatFiles::new(&self.paths, &self.reading)?;
        let entries = paths::inputs(&self.paths, !self.program.is_empty(), &mut formats)?;
        if let Some(message) = formats.unnamed() {
            // Answers that are right in that format would be replaced by wrong ones.
            ensure!(!self.force, message);
            report::note(message);
        }
        for entry in entries.iter().filter(|_| self.force) {
            if let (Some(answers), Ok(format)) = (answer_file::beside(&entry.path), &entry.format) {
                formats.refuse_foreign(&answers, format)?;
            }
        }
        let (files, jobs) = (entries.len(), self.jobs.get().min(entries.len()).max(1));
        let first_format = entries.iter().find_map(|entry| entry.format.as_ref().ok().cloned());
        let checker = Checker {
            judge: (!self.program.is_empty()).then(|| {
                Judge::new(&self.program, self.timeout.unwrap_or(PROGRAM_TIMEOUT), self.judging)
            }),
            bless: self.bless,
            force: self.force,
            timeout: self.timeout,
            memory: self.memory.unwrap_or(Solver::DEFAULT_MEMORY),
            jobs,
            cores: Cores::default(),
        };

        let (progress, mut worst) = (Progress::new("test"), Worst::default());
        let (mut status, mut done, mut failures) = (Status::Done, 0, 0);
        let mut has_failed_in_time = false;
        let check = |solver: &mut Solver, entry| checker.check(entry, solver);
        parallel::in_order(entries, jobs, Solver::new, check, |result| {
            let result = result?;
            let code = progress.aside(|| result.print(self.json))?;
            if let Some(usage) = result.usage {
                worst.add(usage, &result.input.name);
                has_failed_in_time |=
                    result.verdict().is_some_and(|verdict| !matches!(verdict, Verdict::TimeOut(_)));
            }
            status = status.max(code);
            done += 1;
            failures += usize::from(code != Status::Done);
            progress.show(|| format!("{done} of {files} files"));
            Ok(())
        })?;
        drop(progress);

        if files == 0 {
            report::note("found no *.in file");
            status = Status::CheckFailed;
        }
        // A program that fails every file is tried on the simplest maze, unless it only hangs.
        if failures == files
            && has_failed_in_time
            && let Some((judge, format)) = checker.judge.zip(first_format)
            && let Some(case) = suite::simplest_case(&format)
            && let (Some(verdict), _) = judge.run_cases(&[case], &format)?
        {
            report::note(verdict.simplest_case_advice());
        }
        if !self.json {
            worst.summary().map_or(Ok(()), report::result)?;
            report::result(format_args!("{} passed, {failures} failed", files - failures))?;
        }
        Ok(status)
    }

    /// Refuses a flag that would have no effect.
    fn check_flags(&self) -> Result<(), Advised> {
        let (message, help) = match (self.program.is_empty(), self.judging) {
            (false, _) if self.memory.is_some() && !self.bless => (
                "`--memory` is for our solver, and does not limit a program",
                "use `--memory-limit`",
            ),
            (true, JudgeOptions { memory_limit: Some(_), .. }) => (
                "`--memory-limit` is for a program, and none is given",
                "name one after `--`, or limit our solver with `--memory`",
            ),
            (true, JudgeOptions { route: true, .. }) => {
                ("`--route` is for a program, and none is given", "name one after `--`")
            }
            _ => return Ok(()),
        };
        Err(Advised { message: message.into(), help: Some(help.into()) })
    }
}
