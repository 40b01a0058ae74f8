//! Runs a program on an input, and gives the verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use maze_core::{Case, Format, Solver};

use super::compare::{Expected, Routes};
use super::verdict::Verdict;
use crate::options::size;
use crate::parallel::Cores;
use crate::program::{Ending, Program, Usage};
use crate::suite::Pair;

// What a program is held to. A doc comment here would replace the command's summary.
#[derive(Args, Clone, Copy)]
pub struct JudgeOptions {
    /// The most memory that the program may use at once, as in 256M [default: any]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit)]
    pub memory_limit: Option<u64>,

    /// The moves must follow each number of steps, as l, u, r and d; any shortest route passes
    #[arg(long)]
    pub route: bool,
}

/// No program runs in less than this, so a smaller number has lost its unit.
fn memory_limit(text: &str) -> Result<u64, &'static str> {
    Some(size(text)?).filter(|&bytes| bytes >= 1 << 20).ok_or("expected at least 1M, as in 32M")
}

pub struct Judge {
    program: Program,
    pub options: JudgeOptions,
}

impl Judge {
    /// `words` are the program and its arguments.
    pub fn new(words: &[OsString], timeout: Duration, options: JudgeOptions) -> Self {
        Self { program: Program { words: words.into(), timeout, cores: Cores::default() }, options }
    }

    /// Runs the program on a file. The verdict is `None` if it passed.
    pub fn run(
        &self,
        input: &File,
        expected: &Expected,
    ) -> anyhow::Result<(Option<Verdict>, Usage)> {
        let run = self.program.run(input, expected.output_limit())?;
        let peak = run.usage.peak;
        let exceeded =
            self.options.memory_limit.filter(|&limit| peak.is_exact && peak.bytes > limit);
        let verdict = match (exceeded, run.ending) {
            (Some(limit), _) => Some(Verdict::MemoryLimit { peak, limit }),
            (_, Ending::TimedOut) => Some(Verdict::TimeOut(self.program.timeout)),
            (_, Ending::OutputLimit) => Some(Verdict::OutputLimit),
            (_, Ending::Exited(status)) if status.success() => expected.check(&run.output),
            (_, Ending::Exited(status)) => Some(Verdict::Crash(status, run.errors)),
        };
        Ok((verdict, run.usage))
    }

    /// As [`Self::run`], on a file of these cases, with our solver's answers.
    pub fn run_cases(
        &self,
        cases: &[Case],
        format: &Format,
    ) -> anyhow::Result<(Option<Verdict>, Usage)> {
        let pair = Pair::of(cases, format, &mut Solver::new())?;
        let mut input = tempfile::tempfile()?;
        input.write_all(pair.input.as_bytes())?;
        let routes = Routes::asked(self.options.route.then_some(cases));
        self.run(&input, &Expected { format, answers: &pair.answers, routes })
    }
}
