use std::ffi::OsString;
use std::io::{Seek, Write};
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;
use maze_core::generate::{Generator, Kind, Recipe, shrink};
use maze_core::validate::{LIMITS, validate};
use maze_core::{Case, Format, Reader, Solver};

use crate::files::{Existing, Pair};
use crate::input::Input;
use crate::judge::{self, Verdict};
use crate::options::{Timeout, duration, seed_or_random};
use crate::program::Program;
use crate::progress::Progress;
use crate::report::{self, Status, printable};
use crate::words::{self, count, seconds};

/// Batches of tiny mazes that come before all others.
const TINY_BATCHES: usize = 10;
/// Shrinking stops after this long, which matters for slow or hanging programs.
const SHRINK_TIME: Duration = Duration::from_secs(20);

/// Find the smallest maze that a program gets wrong
///
/// Runs the program on batches of valid HDU 1429 input, tiny ones first. A failure is shrunk, and
/// saved in the current folder as a .in and .ans pair under a new name.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze stress -- ./solution\n  maze stress --from big.in -- python3 solution.py"
)]
pub struct Stress {
    /// The same seed gives the same batches [default: a random one, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The time limit for one batch, as in 2 or 500ms
    #[arg(long, value_name = "T", default_value = "2", value_parser = duration)]
    timeout: Duration,

    /// How long to look for a failure
    #[arg(long, value_name = "T", default_value = "10", value_parser = duration)]
    duration: Duration,

    /// Shrink the failure on this file, rather than look for one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// The program and its arguments; it reads standard input, and no shell is involved
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

struct Trial {
    program: Program,
    solver: Solver,
    progress: Progress,
}

/// Cases, and how the program fails on them.
type Failure = (Vec<Case>, Verdict);

impl Stress {
    pub fn run(self) -> anyhow::Result<Status> {
        let program =
            Program { words: self.program.clone(), timeout: self.timeout, shows_errors: false };
        let mut trial = Trial { program, solver: Solver::new(), progress: Progress::new("stress") };
        let (failure, origin) = match &self.from {
            Some(path) => (trial.try_file(path)?, ["--from".into(), path.display().to_string()]),
            None => {
                let seed = seed_or_random(self.seed);
                (trial.hunt(seed, self.duration)?, ["--seed".into(), seed.to_string()])
            }
        };
        let Some(failure) = failure else { return Ok(Status::Done) };
        let failure = trial.shrink(failure)?;
        let mut lines = trial.save_and_describe(&failure)?;
        drop(trial);

        let limits = [
            "--timeout".into(),
            seconds(self.timeout),
            "--duration".into(),
            seconds(self.duration),
            "--".into(),
        ];
        let program = self.program.iter().map(|word| word.display().to_string());
        let replay: Vec<_> = origin.into_iter().chain(limits).chain(program).collect();
        lines.push(format!(
            "replay: maze stress {}",
            printable(&shlex::try_join(replay.iter().map(String::as_str))?)
        ));
        report::result(lines.join("\n"))?;
        Ok(Status::CheckFailed)
    }
}

/// The kind and the number of cases of each batch. A batch is no more work than a judge's file.
fn batches() -> impl Iterator<Item = (Kind, usize)> {
    let rounds = Kind::ALL.iter().flat_map(|&kind| [Kind::Mixed, kind]).cycle();
    std::iter::repeat_n(Kind::Tiny, TINY_BATCHES).chain(rounds).map(|kind| match kind {
        Kind::Tiny => (kind, 200),
        Kind::Field | Kind::Spares => (kind, 2),
        _ => (kind, 20),
    })
}

impl Trial {
    fn judge(&mut self, cases: &[Case]) -> anyhow::Result<Option<Verdict>> {
        let (pair, mut input) = (Pair::of(cases, &mut self.solver)?, tempfile::tempfile()?);
        input.write_all(pair.input.as_bytes())?;
        input.rewind()?;
        judge::run(&self.program, input, &pair.answers, 1)
    }

    fn hunt(&mut self, seed: u64, duration: Duration) -> anyhow::Result<Option<Failure>> {
        let (mut generator, began, mut passed) = (Generator::new(seed), Instant::now(), 0);
        for (kind, size) in batches().take_while(|_| began.elapsed() < duration) {
            let recipe = Recipe { kind, ..Recipe::default() };
            let cases =
                (0..size).map(|_| generator.generate(recipe)).collect::<Result<Vec<_>, _>>()?;
            if let Some(verdict) = self.judge(&cases)? {
                return Ok(Some((cases, verdict)));
            }
            passed += size as u64;
            self.progress.show(|| format!("{} passed", count(passed, "maze")));
        }
        self.progress
            .aside(|| report::result(format_args!("no failure in {}", count(passed, "maze"))))?;
        Ok(None)
    }

    fn try_file(&mut self, path: &Path) -> anyhow::Result<Option<Failure>> {
        let input = Input::new(path);
        let cases = Reader::new(input.open()?, Format::HDU1429).collect::<Result<Vec<_>, _>>();
        let mut cases = cases.map_err(|error| input.unreadable(error))?;
        ensure!(!cases.is_empty(), "{} holds no maze", input.name);
        for case in &mut cases {
            case.limit = case.limit.min(*LIMITS.end());
            self.solver
                .solve(case)
                .map_err(|error| input.too_hard(case, error.into(), Timeout::default()))?;
        }
        if cases.iter().any(|case| {
            validate(case.to_string().as_bytes(), |_| Err(std::io::ErrorKind::InvalidData.into()))
                .is_err()
        }) {
            report::note(format_args!(
                "{} goes past the statement, which a solution need not handle; see `maze validate`",
                input.name
            ));
        }
        let verdict = self.judge(&cases)?;
        if verdict.is_none() {
            report::result(format_args!(
                "no failure in the {} of {}, written cleanly",
                count(cases.len() as u64, "maze"),
                input.name
            ))?;
        }
        Ok(verdict.map(|verdict| (cases, verdict)))
    }

    fn shrink(&mut self, (cases, mut verdict): Failure) -> anyhow::Result<Failure> {
        let began = Instant::now();
        let cases = shrink(cases, |cases| {
            if began.elapsed() > SHRINK_TIME {
                return anyhow::Ok(None);
            }
            let cells = cases.iter().map(|case| (case.maze.rows() * case.maze.cols()) as u64).sum();
            self.progress.show(|| format!("shrinking, at {}", count(cells, "cell")));
            let same =
                self.judge(cases)?.filter(|found| discriminant(found) == discriminant(&verdict));
            Ok(Some(same.map(|found| verdict = found).is_some()))
        })?;
        if began.elapsed() > SHRINK_TIME {
            self.progress.aside(|| {
                report::note(format_args!(
                    "stopped shrinking after {}; `--from` goes on from the saved file",
                    seconds(SHRINK_TIME)
                ));
            });
        }
        Ok((cases, verdict))
    }

    fn save_and_describe(&mut self, (cases, verdict): &Failure) -> anyhow::Result<Vec<String>> {
        let pair = Pair::of(cases, &mut self.solver)?;
        let stem = (1_u64..)
            .map(|number| PathBuf::from(format!("stress-{number}")))
            .find(|stem| !Pair::is_taken(stem))
            .unwrap_or_default();
        let [input, answers] = Pair::paths(&stem).map(|path| path.display().to_string());
        let mut lines = vec![verdict.to_string(), String::new(), pair.input.clone()];

        // Read back, so that places are those of the saved file.
        let blamed = if let Verdict::WrongAnswer(difference) = verdict {
            difference.case.min(cases.len() - 1)
        } else {
            cases.len() - 1
        };
        if let Some(case) =
            Reader::new(pair.input.as_bytes(), Format::HDU1429).nth(blamed).transpose()?
        {
            lines.extend(words::evidence(&self.solver.explain(&case)?, &case, &input));
        }
        if let 2..=8 = cases.len()
            && cases
                .chunks(1)
                .map(|alone| self.judge(alone))
                .all(|verdict| matches!(verdict, Ok(None)))
        {
            lines.push(
                "each case passes alone: look for state that is left from the case before".into(),
            );
        }
        lines.push(match pair.write(&stem, Existing::Keep) {
            Ok(()) => format!("saved as {input} and {answers}"),
            Err(error) => format!("not saved: {error:#}"),
        });
        Ok(lines)
    }
}
