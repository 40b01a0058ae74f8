//! Options that several commands take.

use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use maze_core::{Format, Goal, Reader, Walkers};

use crate::report;

/// How to read mazes, and how much memory their search may take.
#[derive(Args)]
pub struct MazeOptions {
    /// What ends the walk [default: exit, but keys for leetcode864]
    #[arg(long)]
    goal: Option<GoalName>,

    /// The judge whose input and output this is
    #[arg(long, default_value = "hdu1429", value_parser = formats())]
    pub format: &'static Format,

    /// Let a maze have up to nine starts, with a walker on each
    #[arg(long)]
    walkers: bool,

    /// Wall up the start and its four neighbours, and put walkers on the four diagonal ones
    #[arg(long)]
    split: bool,

    /// The most memory for the search's states, all threads together, as in 512M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = size)]
    pub memory: u64,
}

/// How long the search of one maze may take.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Timeout {
    /// The time limit for each maze, as in 2 or 500ms [default: none]
    #[arg(id = "timeout", long, value_name = "T", value_parser = duration)]
    pub limit: Option<Duration>,
}

impl Timeout {
    /// When a search that begins now must end. Without a limit, the clock is not read.
    #[inline]
    pub fn deadline(self) -> Option<Instant> {
        self.limit.and_then(|limit| Instant::now().checked_add(limit))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// Reach any exit
    Exit,
    /// Hold every letter of key
    Keys,
    /// Hold every letter of key, then reach any exit
    KeysThenExit,
    /// Hold every letter of key, then return to the start
    KeysThenStart,
}

impl MazeOptions {
    pub fn goal(&self) -> anyhow::Result<Goal> {
        let goal = match self.goal {
            None => self.format.goal(),
            Some(GoalName::Exit) => Goal::Exit,
            Some(GoalName::Keys) => Goal::Keys,
            Some(GoalName::KeysThenExit) => Goal::KeysThenExit,
            Some(GoalName::KeysThenStart) => Goal::KeysThenStart,
        };
        anyhow::ensure!(
            self.format.goal() == Goal::Exit || !matches!(goal, Goal::Exit | Goal::KeysThenExit),
            "`--format {}` has no exits, so it cannot go with `--goal {}`",
            self.format.name(),
            goal.name()
        );
        Ok(goal)
    }

    pub fn reader<R: Read>(&self, input: R) -> anyhow::Result<Reader<R>> {
        let walkers = match (self.split, self.walkers) {
            (true, _) => Walkers::Split,
            (_, true) => Walkers::Several,
            _ => Walkers::One,
        };
        Ok(Reader::new(input, self.format).with_goal(self.goal()?).with_walkers(walkers))
    }

    /// The arguments that pass these options on to another `maze`.
    pub fn arguments(&self) -> anyhow::Result<Vec<String>> {
        let mut arguments = vec![
            format!("--goal={}", self.goal()?.name()),
            format!("--format={}", self.format.name()),
            format!("--memory={}", self.memory),
        ];
        arguments.extend(self.walkers.then(|| "--walkers".into()));
        arguments.extend(self.split.then(|| "--split".into()));
        Ok(arguments)
    }
}

fn formats() -> impl TypedValueParser<Value = &'static Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| {
        Format::ALL.into_iter().find(|format| format.name() == name).ok_or("unknown format")
    })
}

fn size(text: &str) -> Result<u64, &'static str> {
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|_| "expected a size, as in 512M or 8G")
}

/// Seconds, with or without `s`, or milliseconds with `ms`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) = text
        .strip_suffix("ms")
        .map_or((text.strip_suffix('s').unwrap_or(text), 1.0), |number| (number, 1e-3));
    let duration =
        number.parse().ok().and_then(|number: f64| Duration::try_from_secs_f64(number * unit).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a time above zero, as in 2, 0.5s or 500ms")
}

/// The seed that was given, or else a fresh one, which is announced.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        report::note(format_args!("using --seed {seed}"));
        seed
    })
}
