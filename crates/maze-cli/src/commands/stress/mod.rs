mod search;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use maze_core::generate::Impossible;
use maze_core::{Format, Reader, Solver, Walkers};

use crate::escape::printable;
use crate::files::{self, Existing};
use crate::format::FormatOptions;
use crate::judge::{Judge, JudgeOptions};
use crate::options::{Jobs, duration, seed_or_random};
use crate::report::{self, Status};
use crate::suite::Pair;
use crate::words::{evidence, seconds};
use search::{Failure, Search};

/// A failing input with more bytes than this is saved but not printed.
const SHOWN_BYTES: usize = 16 << 10;
const SHRINK_TIME: Duration = Duration::from_secs(20);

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

impl Stress {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.format.load()?;
        ensure!(format.walkers() != Walkers::Split, Impossible::Split);
        let judge = Judge::new(&self.program, self.timeout, self.judging);
        let mut search = Search::new(judge, &format, self.jobs.get())?;
        let (failure, origin) = match &self.from {
            Some(path) => (search.try_file(path)?, ["--from".into(), path.into()]),
            None => {
                let seed = seed_or_random(self.seed);
                let origin = ["--seed".into(), seed.to_string().into()];
                (search.try_generated(seed, self.duration)?, origin)
            }
        };
        let Some(failure) = failure else { return Ok(Status::Done) };
        let (failure, advice) =
            search.minimize(failure, self.shrink_time.unwrap_or(SHRINK_TIME))?;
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

    // The case is read back, so that its places are those of the saved file.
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
