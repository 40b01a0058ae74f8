//! Looks for an input on which a program fails, and shrinks it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use maze_core::generate::{Generator, Impossible, Kind, Recipe, Shrinker};
use maze_core::validate::validate_as;
use maze_core::{Case, Cases, Format, MazeError, Problem, ReadError, Solver};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Advised, FileError, FileErrorKind};
use crate::input::Input;
use crate::judge::{Judge, ONLY_FIRST_CASE_ADVICE, Verdict, Worst};
use crate::options::Timeout;
use crate::progress::Progress;
use crate::words::{count, seconds};
use crate::{report, suite};

/// This many batches of tiny mazes come before all others.
const TINY_BATCHES: usize = 10;

pub struct Search<'a> {
    judge: Judge,
    format: &'a Format,
    /// It has a thread for each program that may run at once.
    pool: ThreadPool,
    progress: Progress,
    worst: Worst,
}

/// Cases, and how the program fails on them.
pub type Failure = (Vec<Case>, Verdict);

/// The kind and the number of cases of each input. A batch is no more work than a judge's file.
fn batches(format: &Format) -> impl Iterator<Item = (Kind, usize)> {
    let is_single = format.cases() == Cases::One;
    let rounds = Kind::ALL.iter().flat_map(|&kind| [Kind::Mixed, kind]).cycle();
    let tiny =
        std::iter::repeat_n(Kind::Tiny, if is_single { 5 * TINY_BATCHES } else { TINY_BATCHES });
    tiny.chain(rounds).map(move |kind| match kind {
        _ if is_single => (kind, 1),
        Kind::Tiny => (kind, 200),
        Kind::Field | Kind::Spares => (kind, 2),
        _ => (kind, 20),
    })
}

impl<'a> Search<'a> {
    pub fn new(judge: Judge, format: &'a Format, jobs: usize) -> anyhow::Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build()?;
        Ok(Self { judge, format, pool, progress: Progress::new("stress"), worst: Worst::default() })
    }

    /// Runs the program on all inputs at once, and returns the first that fails. If a verdict is
    /// `wanted`, only one of its kind counts.
    fn first_failing(
        &mut self,
        inputs: &[Vec<Case>],
        wanted: Option<&Verdict>,
    ) -> anyhow::Result<Option<(usize, Verdict)>> {
        let Self { judge, format, pool, worst, .. } = self;
        let runs = inputs.par_iter().with_max_len(1).map(|cases| judge.run_cases(cases, format));
        let is_wanted = |found: &Verdict| wanted.is_none_or(|wanted| wanted.name() == found.name());
        let mut first = None;
        for (index, run) in pool.install(|| runs.collect::<Vec<_>>()).into_iter().enumerate() {
            let (verdict, usage) = run?;
            worst.add(usage, "");
            first = first.or(verdict.filter(is_wanted).map(|verdict| (index, verdict)));
        }
        Ok(first)
    }

    /// The first of some inputs that fails. If none does, it prints that, with the words that
    /// `describe` has for their number of mazes.
    fn try_all(
        &mut self,
        mut inputs: impl Iterator<Item = Result<Vec<Case>, Impossible>>,
        describe: impl FnOnce(String) -> String,
    ) -> anyhow::Result<Option<Failure>> {
        let (jobs, mut passed) = (self.pool.current_num_threads(), 0);
        loop {
            let mut some = inputs.by_ref().take(jobs).collect::<Result<Vec<_>, _>>()?;
            if some.is_empty() {
                break;
            } else if let Some((index, verdict)) = self.first_failing(&some, None)? {
                return Ok(Some((some.swap_remove(index), verdict)));
            }
            passed += some.iter().map(|cases| cases.len() as u64).sum::<u64>();
            self.progress.show(|| format!("{} passed", count(passed, "maze")));
        }
        let success = format!("no failure in {}", describe(count(passed, "maze")));
        let lines: Vec<_> = self.worst.summary().into_iter().chain([success]).collect();
        self.progress.aside(|| report::result(lines.join("\n")))?;
        Ok(None)
    }

    /// Looks for a failure among generated inputs.
    pub fn try_generated(
        &mut self,
        seed: u64,
        duration: Duration,
    ) -> anyhow::Result<Option<Failure>> {
        let (mut generator, began) = (Generator::with_format(seed, self.format), Instant::now());
        // The first batch runs however short the time is.
        let batches = batches(self.format).enumerate();
        let inputs = batches.take_while(|&(index, _)| index == 0 || began.elapsed() < duration);
        let inputs = inputs.filter_map(|(_, (kind, count))| {
            suite::batch(&mut generator, Recipe { kind, ..Recipe::default() }, count).transpose()
        });
        self.try_all(inputs, |mazes| mazes)
    }

    /// Looks for a failure among the cases of a file, which are spelled anew in the format.
    pub fn try_file(&mut self, path: &Path) -> anyhow::Result<Option<Failure>> {
        let (input, format, mut solver) = (Input::new(path), self.format, Solver::new());
        let mut cases = input.cases(format).map_err(without_walkers_flag)?;
        ensure!(!cases.is_empty(), "{} holds no maze", input.name);
        let most = format.limits().map_or(Case::NO_LIMIT, |limits| *limits.end());
        if cases.iter().any(|case| most < case.limit && case.limit < Case::NO_LIMIT) {
            report::note(format_args!(
                "limits in {} are lowered to {most}, the largest that the statement allows",
                input.name
            ));
        }
        for case in &mut cases {
            case.limit = case.limit.min(most);
            solver
                .solve(case)
                .map_err(|error| input.stopped(case, error.into(), Timeout::default()))?;
        }
        let inputs = cases.chunks(if format.cases() == Cases::One { 1 } else { cases.len() });
        let refuse = |_| Err(std::io::ErrorKind::InvalidData.into());
        let is_valid = |cases| {
            format
                .spell(cases)
                .is_ok_and(|text| validate_as(format, text.as_bytes(), refuse).is_ok())
        };
        if !inputs.clone().all(is_valid) {
            report::note(format_args!(
                "{} goes past the statement, which a solution need not handle; see `maze validate`",
                input.name
            ));
        }
        let describe = |mazes| format!("the {mazes} of {}, written cleanly", input.name);
        self.try_all(inputs.map(|cases| Ok(cases.to_vec())), describe)
    }

    /// The smallest input found with the same verdict, and any advice that it suggests.
    pub fn minimize(
        &mut self,
        (mut cases, mut verdict): Failure,
        time: Duration,
    ) -> anyhow::Result<(Failure, Option<String>)> {
        let simplest = Vec::from_iter(suite::simplest_case(self.format).map(|case| vec![case]));
        if let Some((_, verdict)) = self.first_failing(&simplest, Some(&verdict))? {
            let advice = verdict.simplest_case_advice();
            return Ok(((simplest.concat(), verdict), Some(advice)));
        }
        // Most wrong answers need only the case that is blamed.
        let blamed = verdict.case().filter(|_| cases.len() > 1).and_then(|index| cases.get(index));
        let alone = Vec::from_iter(blamed.map(|case| vec![case.clone()]));
        if let Some((_, found)) = self.first_failing(&alone, Some(&verdict))? {
            (cases, verdict) = (alone.concat(), found);
        }
        let (cases, verdict) = self.shrink((cases, verdict), time)?;

        let advice = if verdict.answers_only_first_case() {
            Some(ONLY_FIRST_CASE_ADVICE.into())
        } else if let 2..=8 = cases.len()
            && !matches!(verdict, Verdict::TimeOut(_) | Verdict::OutputLimit)
            && cases
                .chunks(1)
                .all(|alone| matches!(self.judge.run_cases(alone, self.format), Ok((None, _))))
        {
            Some("each case passes alone: look for state that is left from the case before".into())
        } else {
            None
        };
        Ok(((cases, verdict), advice))
    }

    fn shrink(&mut self, (cases, mut verdict): Failure, time: Duration) -> anyhow::Result<Failure> {
        let deadline = Instant::now().checked_add(time);
        let jobs = self.pool.current_num_threads();
        let mut shrinker = Shrinker::new(self.format, cases).at_once(jobs).until(deadline);
        let has_finished = shrinker.run(|inputs| {
            let cells =
                inputs[0].iter().map(|case| (case.maze.rows() * case.maze.cols()) as u64).sum();
            self.progress.show(|| format!("shrinking, at {}", count(cells, "cell")));
            let failing = self.first_failing(inputs, Some(&verdict))?;
            let Some((index, found)) = failing else { return Ok(None) };
            verdict = found;
            anyhow::Ok(Some(index))
        })?;
        if !has_finished {
            self.progress.aside(|| {
                report::note(format_args!(
                    "stopped shrinking after {}; raise `--shrink-time`, or go on from the saved file with `--from`",
                    seconds(time)
                ));
            });
        }
        Ok((shrinker.into_cases(), verdict))
    }
}

/// The usual hint for a second start is `--walkers`, which `stress` does not take.
fn without_walkers_flag(error: FileError) -> anyhow::Error {
    match &error.kind {
        FileErrorKind::Read(ReadError::Syntax(syntax))
            if syntax.problem == Problem::Maze(MazeError::SecondStart) =>
        {
            let help = "for several starts, give `--format FILE.toml` with `walkers = \"several\"`";
            Advised { message: error.to_string(), help: Some(help.into()) }.into()
        }
        _ => error.into(),
    }
}
