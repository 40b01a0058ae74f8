//! How a run failed, in words.

use std::process::ExitStatus;
use std::time::Duration;

use maze_core::{Case, Position, Route};

use crate::escape::printable;
use crate::program::Peak;
use crate::words::{bytes, seconds};

/// A sanitizer's report has about this many lines.
const ERROR_LINES: usize = 60;
const LINE_CHARACTERS: usize = 200;

pub const ONLY_FIRST_CASE_ADVICE: &str =
    "the program answers only the first case: it must go on to the last";

const INPUT_OUTPUT_ADVICE: &str = "it must read standard input to its end, and print only answers; if it is for another judge, name that with `--format`";

/// The way in which a run failed. Cases are counted from 0.
pub enum Verdict {
    WrongAnswer(Difference),
    /// The steps are right, but the moves are not. The cell is the last that they reach legally.
    WrongRoute {
        case: usize,
        why: String,
        cell: Option<Position>,
    },
    /// It holds the exit status and the end of standard error.
    Crash(ExitStatus, Vec<u8>),
    TimeOut(Duration),
    MemoryLimit {
        peak: Peak,
        limit: u64,
    },
    OutputLimit,
}

/// The first answer that differs. A side is `None` if its text has ended.
pub struct Difference {
    pub case: usize,
    pub expected: Option<String>,
    pub found: Option<String>,
}

impl Verdict {
    /// The name in JSON. Shrinking accepts only a failure with the same name.
    pub fn name(&self) -> &'static str {
        match self {
            Self::WrongAnswer(_) => "wrong_answer",
            Self::WrongRoute { .. } => "wrong_route",
            Self::Crash(..) => "crash",
            Self::TimeOut(_) => "time_out",
            Self::MemoryLimit { .. } => "memory_limit",
            Self::OutputLimit => "output_limit",
        }
    }

    /// The case to blame.
    pub fn case(&self) -> Option<usize> {
        match *self {
            Self::WrongAnswer(Difference { case, .. }) | Self::WrongRoute { case, .. } => {
                Some(case)
            }
            _ => None,
        }
    }

    pub fn answers_only_first_case(&self) -> bool {
        matches!(self, Self::WrongAnswer(Difference { case: 1, found: None, .. }))
    }

    /// What to tell the author of a program that has this verdict on the simplest maze.
    pub fn simplest_case_advice(&self) -> String {
        let advice = match self {
            Self::MemoryLimit { .. } => "look at what it allocates before it reads",
            Self::WrongRoute { .. } => "it must print the moves after the steps, as in `3 rrd`",
            Self::WrongAnswer(Difference { expected: Some(right), found: Some(found), .. }) => {
                match found.strip_prefix(right.as_str()) {
                    Some(rest) if is_route(rest.trim()) => {
                        "it prints moves, which are wanted only with `--route`"
                    }
                    _ if found.parse::<u64>().is_ok() => "check how it counts the steps",
                    _ => INPUT_OUTPUT_ADVICE,
                }
            }
            _ => INPUT_OUTPUT_ADVICE,
        };
        format!("the program fails even on the simplest maze: {advice}")
    }

    /// A headline and any details, safe to print. `blamed` is the case, as read from `file`.
    pub fn lines(&self, blamed: Option<&Case>, file: &str) -> Vec<String> {
        match self {
            Self::WrongAnswer(Difference { case, expected, found }) => {
                let [expected, found] =
                    [expected, found].map(|text| printable(text.as_deref().unwrap_or("nothing")));
                vec![format!("wrong answer on case {}: expected {expected}, got {found}", case + 1)]
            }
            Self::WrongRoute { case, why, cell } => {
                let place = cell.zip(blamed).and_then(|(cell, case)| case.place_of(cell));
                let place = place
                    .map(|place| format!("; the walker is at {file}:{place}"))
                    .unwrap_or_default();
                vec![format!("wrong route on case {}: {}{place}", case + 1, printable(why))]
            }
            Self::Crash(status, errors) => {
                let errors = String::from_utf8_lossy(errors);
                let lines: Vec<_> =
                    errors.trim_end().lines().skip_while(|line| line.is_empty()).collect();
                let last = lines[lines.len().saturating_sub(ERROR_LINES)..].iter();
                let quoted = last.map(|line| {
                    format!("| {}", printable(&truncated(&line.replace('\t', "    "))))
                });
                [format!("crash: {}", describe_exit(*status))].into_iter().chain(quoted).collect()
            }
            Self::TimeOut(limit) => {
                vec![format!("time-out: still running after {} (see --timeout)", seconds(*limit))]
            }
            Self::MemoryLimit { peak, limit } => {
                vec![format!("memory limit: it used {peak}, and the limit is {}", bytes(*limit))]
            }
            Self::OutputLimit => vec!["output limit: far more output than answers".into()],
        }
    }
}

/// The beginning of a program's line, which may be very long.
pub(super) fn truncated(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

/// Whether a word spells moves. Digits alone parse as a route too, since they name walkers.
pub(super) fn is_route(word: &str) -> bool {
    word.parse::<Route>().is_ok_and(|route| route.steps() > 0)
}

fn describe_exit(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status)
        && let Some(name) = signal_hook::low_level::signal_name(signal)
    {
        return format!("killed by {name}");
    }
    status.to_string()
}
