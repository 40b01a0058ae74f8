//! Options that several commands take. A doc comment on a group of them would replace the
//! command's own summary in the help, so the groups have plain comments.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::Args;
use maze_core::{Format, Solver, Walkers};

use crate::format::FormatOptions;
use crate::report;

static DEFAULT_MEMORY: LazyLock<String> =
    LazyLock::new(|| format!("{}G", Solver::DEFAULT_MEMORY >> 30));
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

// How to read mazes, and how much memory their search may take.
#[derive(Args)]
pub struct MazeOptions {
    #[command(flatten)]
    pub reading: ReadOptions,

    /// The most memory for the search's states, all threads together, as in 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY.as_str(), value_parser = size)]
    pub memory: u64,
}

// How to read mazes.
#[derive(Args)]
pub struct ReadOptions {
    #[command(flatten)]
    pub format: FormatOptions,

    /// Let a maze have up to nine starts, with a walker on each
    #[arg(long)]
    walkers: bool,

    /// Wall up the start and its four neighbours, and put walkers on the four diagonal ones
    #[arg(long, conflicts_with = "walkers")]
    split: bool,
}

// How long the search of one maze may take.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Timeout {
    /// The time limit for each maze, as in 2 or 500ms [default: none]
    #[arg(id = "timeout", long, value_name = "T", value_parser = duration)]
    pub limit: Option<Duration>,
}

// How much is done at once.
#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// The most threads, or programs, at once [default: one per core]
    #[arg(id = "jobs", long, short, value_name = "N")]
    most: Option<NonZeroUsize>,
}

impl Timeout {
    /// When a search that begins now must end. Without a limit, the clock is not read.
    #[inline]
    pub fn deadline(self) -> Option<Instant> {
        self.limit.and_then(|limit| Instant::now().checked_add(limit))
    }
}

impl Jobs {
    /// A pool starts all its threads at once, so an absurd `--jobs` is cut to this.
    const MAX: usize = 256;

    pub fn get(self) -> usize {
        self.most.map_or_else(|| *CORES, usize::from).min(Self::MAX)
    }

    /// Under a time limit each search needs a core, or it would be charged for the others' work.
    pub fn for_searches(self, timeout: Timeout) -> usize {
        timeout.limit.map_or(self.get(), |_| self.get().min(*CORES))
    }
}

impl ReadOptions {
    /// The format that `--format` names, or else the default, as the other flags change it.
    pub fn load(&self) -> anyhow::Result<Format> {
        self.with_walkers(self.format.load()?)
    }

    /// A folder's own format, as the flags change it.
    pub fn adjust(&self, format: Format) -> anyhow::Result<Format> {
        self.with_walkers(self.format.with_goal(format)?)
    }

    fn with_walkers(&self, format: Format) -> anyhow::Result<Format> {
        let walkers = match (self.split, self.walkers) {
            (true, _) => Walkers::Split,
            (_, true) => Walkers::Several,
            _ => return Ok(format),
        };
        Ok(format.builder().walkers(walkers).build()?)
    }
}

/// `K`, `M` and `G` are powers of 1024, with or without `B` or `iB`.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[number.len()..].to_lowercase().trim_end_matches(['i', 'b']) {
        "" => Some(bytesize::Unit::Byte),
        prefix => format!("{prefix}ib").parse().ok(),
    };
    let number = number.trim().replace('_', "").parse().ok().filter(|&number: &f64| number >= 0.0);
    let bytes = number.zip(unit).map(|(number, unit)| (number * (1 * unit) as f64) as u64);
    bytes.ok_or("expected a size, as in 512M or 8G")
}

/// A plain number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .filter(|duration| !duration.is_zero())
    .ok_or("expected a time above zero, as in 2, 0.5s, 500ms or 3min")
}

/// The seed that was given, or else a fresh one, which is announced.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        report::note(format_args!("using --seed {seed}"));
        seed
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_powers_of_1024_and_times_are_seconds() {
        for text in
            ["512M", "512m", "512MB", "512 MiB", "0.5G", "524_288K", "536870912", "536870912B"]
        {
            assert_eq!(size(text), Ok(512 << 20), "{text}");
        }
        for text in ["0.5", "0.5s", ".5s", "500ms"] {
            assert_eq!(duration(text), Ok(Duration::from_millis(500)), "{text}");
        }
        assert_eq!(size(&DEFAULT_MEMORY), Ok(Solver::DEFAULT_MEMORY));
        assert_eq!(duration("2min"), duration("120"));
        assert!(["", "M", "-1M", "1X", "inf"].iter().all(|text| size(text).is_err()));
        assert!(["", "0", "0ms", "-1", "nan", "1x"].iter().all(|text| duration(text).is_err()));
    }
}
