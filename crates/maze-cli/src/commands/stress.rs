use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;
use maze_core::generate::{Generator, Impossible, Kind, Recipe, Shrinker};
use maze_core::validate::validate_as;
use maze_core::{Case, Cases, Format, Reader, Solver, Walkers};

use crate::files::{self, Existing, Pair};
use crate::format::FormatOptions;
use crate::input::Input;
use crate::judge::{Judge, JudgeOptions, ONLY_THE_FIRST, Verdict, Worst, evidence};
use crate::options::{Jobs, Timeout, duration, seed_or_random};
use crate::progress::Progress;
use crate::report::{self, Status, printable};
use crate::words::{count, seconds};
use crate::{parallel, suite};

/// Batches of tiny mazes that come before all others.
const TINY_BATCHES: usize = 10;
/// A longer input is only saved.
const SHOWN_BYTES: usize = 16 << 10;
const SHRINK_TIME: Duration = Duration::from_secs(20);

/// Find the smallest maze that a program gets wrong
///
/// Runs the program on input that obeys the format's statement, tiny mazes first. A failure is
/// shrunk, and saved in the current folder as a .in and .ans pair under a new name.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze stress -- ./solution\n  maze stress --format boj1194 -- python3 solution.py\n  maze stress --from big.in --shrink-time 5min -- ./solution"
)]
pub struct Stress {
    /// The same seed gives the same inputs [default: a random one, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The time limit for one run, as in 2 or 500ms
    #[arg(long, value_name = "T", default_value = "2", value_parser = duration)]
    timeout: Duration,

    /// How long to look for a failure
    #[arg(long, value_name = "T", default_value = "10", value_parser = duration)]
    duration: Duration,

    /// How long to shrink it at most [default: 20]
    #[arg(long, value_name = "T", value_parser = duration)]
    shrink_time: Option<Duration>,

    /// Shrink the failure on this file, rather than look for one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    judging: JudgeOptions,

    #[command(flatten)]
    format: FormatOptions,

    #[command(flatten)]
    jobs: Jobs,

    /// The program and its arguments; it reads standard input, and no shell is involved
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

struct Search<'a> {
    judge: Judge,
    format: &'a Format,
    jobs: usize,
    progress: Progress,
    worst: Worst,
}

/// Cases, and how the program fails on them.
type Failure = (Vec<Case>, Verdict);

impl Stress {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.format.load()?;
        ensure!(format.walkers() != Walkers::Split, Impossible::Split);
        let judge = Judge::new(&self.program, self.timeout, self.judging);
        let (jobs, progress) = (self.jobs.get(), Progress::new("stress"));
        let mut search = Search { judge, format: &format, jobs, progress, worst: Worst::default() };
        let (failure, origin) = match &self.from {
            Some(path) => (search.try_file(path)?, ["--from".into(), path.into()]),
            None => {
                let seed = seed_or_random(self.seed);
                (search.hunt(seed, self.duration)?, ["--seed".into(), seed.to_string().into()])
            }
        };
        let Some(failure) = failure else { return Ok(Status::Done) };
        let (failure, advice) =
            search.narrow_down(failure, self.shrink_time.unwrap_or(SHRINK_TIME))?;
        drop(search);
        let mut lines = save_and_describe(&failure, advice, &format)?;
        lines.push(format!("replay: maze stress {}", self.replay(origin)?));
        report::result(lines.join("\n"))?;
        Ok(Status::CheckFailed)
    }

    /// The arguments that find the same failure again.
    fn replay(&self, origin: [OsString; 2]) -> anyhow::Result<String> {
        let settings = [
            ("--timeout", Some(seconds(self.timeout))),
            ("--duration", Some(seconds(self.duration))),
            ("--shrink-time", self.shrink_time.map(seconds)),
            ("--memory-limit", self.judging.memory_limit.map(|limit| limit.to_string())),
        ];
        let mut words = [origin.into(), self.format.arguments()].concat();
        words.extend(self.judging.route.then(|| "--route".into()));
        words.extend(
            settings
                .into_iter()
                .filter_map(|(flag, value)| Some([flag.into(), value?.into()]))
                .flatten(),
        );
        words.push("--".into());
        let words: Vec<_> =
            words.iter().chain(&self.program).map(|word| word.to_string_lossy()).collect();
        Ok(printable(&shlex::try_join(words.iter().map(|word| &**word))?))
    }
}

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

impl Search<'_> {
    /// Runs the program on all inputs at once, and returns the first with a verdict that is `wanted`.
    fn first_failing(
        &mut self,
        inputs: &[Vec<Case>],
        wanted: Option<&Verdict>,
    ) -> anyhow::Result<Option<(usize, Verdict)>> {
        let (Self { judge, format, worst, .. }, mut verdicts) = (&mut *self, Vec::new());
        let run = |(): &mut (), cases: &Vec<Case>| judge.run_cases(cases, format);
        parallel::in_order(
            inputs.iter().collect(),
            inputs.len(),
            || (),
            run,
            |result| {
                let (verdict, usage) = result?;
                worst.add(usage, "");
                verdicts.push(
                    verdict
                        .filter(|found| wanted.is_none_or(|wanted| wanted.name() == found.name())),
                );
                Ok(())
            },
        )?;
        Ok(verdicts.into_iter().enumerate().find_map(|(index, verdict)| Some((index, verdict?))))
    }

    /// The first of some inputs that fails, or else the number of mazes in them.
    fn try_all(
        &mut self,
        mut inputs: impl Iterator<Item = Result<Vec<Case>, Impossible>>,
    ) -> anyhow::Result<Result<Failure, u64>> {
        let mut passed = 0;
        loop {
            let mut some = inputs.by_ref().take(self.jobs).collect::<Result<Vec<_>, _>>()?;
            if some.is_empty() {
                return Ok(Err(passed));
            } else if let Some((index, verdict)) = self.first_failing(&some, None)? {
                return Ok(Ok((some.swap_remove(index), verdict)));
            }
            passed += some.iter().map(|cases| cases.len() as u64).sum::<u64>();
            self.progress.show(|| format!("{} passed", count(passed, "maze")));
        }
    }

    fn report_success(&self, line: String) -> anyhow::Result<Option<Failure>> {
        let lines: Vec<_> = self.worst.summary().into_iter().chain([line]).collect();
        self.progress.aside(|| report::result(lines.join("\n")))?;
        Ok(None)
    }

    fn hunt(&mut self, seed: u64, duration: Duration) -> anyhow::Result<Option<Failure>> {
        let (mut generator, began) = (Generator::with_format(seed, self.format), Instant::now());
        let inputs = batches(self.format).take_while(|_| began.elapsed() < duration);
        let inputs = inputs.filter_map(|(kind, size)| {
            match (0..size)
                .map(|_| generator.generate(Recipe { kind, ..Recipe::default() }))
                .collect()
            {
                Err(Impossible::Kind(_) | Impossible::TooSmall { .. }) if kind != Kind::Mixed => {
                    None
                }
                cases => Some(cases),
            }
        });
        match self.try_all(inputs)? {
            Ok(failure) => Ok(Some(failure)),
            Err(passed) => self.report_success(format!("no failure in {}", count(passed, "maze"))),
        }
    }

    fn try_file(&mut self, path: &Path) -> anyhow::Result<Option<Failure>> {
        let (input, format, mut solver) = (Input::new(path), self.format, Solver::new());
        let cases = Reader::new(input.open()?, format).collect::<Result<Vec<_>, _>>();
        let mut cases = cases.map_err(|error| input.unreadable(error))?;
        ensure!(!cases.is_empty(), "{} holds no maze", input.name);
        for case in &mut cases {
            case.limit = format.limits().map_or(case.limit, |limits| case.limit.min(*limits.end()));
            solver
                .solve(case)
                .map_err(|error| input.too_hard(case, error.into(), Timeout::default()))?;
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
        match self.try_all(inputs.map(|cases| Ok(cases.to_vec())))? {
            Ok(failure) => Ok(Some(failure)),
            Err(passed) => self.report_success(format!(
                "no failure in the {} of {}, written cleanly",
                count(passed, "maze"),
                input.name
            )),
        }
    }

    /// The smallest input with the same verdict, and what its size says about the mistake.
    fn narrow_down(
        &mut self,
        (mut cases, mut verdict): Failure,
        time: Duration,
    ) -> anyhow::Result<(Failure, Option<String>)> {
        let simplest = Vec::from_iter(suite::simplest_case(self.format).map(|case| vec![case]));
        if let Some((_, verdict)) = self.first_failing(&simplest, Some(&verdict))? {
            let advice = verdict.simplest_advice();
            return Ok(((simplest.concat(), verdict), Some(advice)));
        }
        // Most wrong answers need only the case that is blamed.
        let blamed = verdict.case().filter(|_| cases.len() > 1).and_then(|index| cases.get(index));
        let alone = Vec::from_iter(blamed.map(|case| vec![case.clone()]));
        if let Some((_, found)) = self.first_failing(&alone, Some(&verdict))? {
            (cases, verdict) = (alone.concat(), found);
        }
        let (cases, verdict) = self.shrink((cases, verdict), time)?;

        let advice = if verdict.answers_only_the_first() {
            Some(ONLY_THE_FIRST.into())
        } else if let 2..=8 = cases.len()
            && !matches!(verdict, Verdict::TimeOut(_) | Verdict::Flood)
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
        let mut shrinker = Shrinker::new(self.format, cases).at_once(self.jobs).until(deadline);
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

fn save_and_describe(
    (cases, verdict): &Failure,
    advice: Option<String>,
    format: &Format,
) -> anyhow::Result<Vec<String>> {
    let mut solver = Solver::new();
    let pair = Pair::of(cases, format, &mut solver)?;
    let stem = (1_u64..)
        .map(|number| PathBuf::from(format!("stress-{number}")))
        .find(|stem| !Pair::is_taken(stem))
        .unwrap_or_default();
    let [input, answers] = Pair::paths(&stem).map(|path| path.display().to_string());

    // Read back, so that places are those of the saved file.
    let blamed = verdict.case().unwrap_or(usize::MAX).min(cases.len() - 1);
    let blamed = Reader::new(pair.input.as_bytes(), format).nth(blamed).transpose()?;
    let mut lines = verdict.lines(blamed.as_ref(), &input);
    if pair.input.len() <= SHOWN_BYTES {
        let shown = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        lines.push(String::new());
        lines.extend(pair.input.trim_end_matches('\n').lines().map(shown));
        lines.push(String::new());
    }
    if let Some(case) = blamed {
        lines.extend(evidence(&solver.explain(&case)?, &case, &input));
    }
    lines.extend(advice);
    lines.push(match files::write(&pair.files(&stem), Existing::Keep) {
        Ok(()) => format!("saved as {input} and {answers}"),
        Err(error) => format!("not saved: {error:#}"),
    });
    Ok(lines)
}
