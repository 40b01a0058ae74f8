//! Holds a program's output to the right answers.

use std::fmt;
use std::process::Stdio;

use crate::program::{Ending, Program};
use crate::report::printable;
use crate::words::seconds;

/// How a run failed.
pub enum Verdict {
    WrongAnswer(Difference),
    Crash(std::process::ExitStatus),
    TimeOut(std::time::Duration),
    Flood,
}

/// The first answer that differs.
pub struct Difference {
    /// From 0.
    pub case: usize,
    /// Safe to print.
    pub expected: String,
    pub found: String,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer(Difference { case, expected, found }) => {
                write!(f, "wrong answer on case {}: expected {expected}, got {found}", case + 1)
            }
            Self::Crash(status) => write!(f, "crash: {status}"),
            Self::TimeOut(limit) => {
                write!(f, "time-out: still running after {} (see --timeout)", seconds(*limit))
            }
            Self::Flood => write!(f, "wrong answer: far more output than answers"),
        }
    }
}

/// Runs a program; `None` if it prints the `expected` answers, of `words_each` words.
pub fn run(
    program: &Program,
    input: impl Into<Stdio>,
    expected: &[u8],
    words_each: usize,
) -> anyhow::Result<Option<Verdict>> {
    let run = program.run(input.into(), 4 * expected.len() + (1 << 20))?;
    Ok(match run.ending {
        Ending::TimedOut => Some(Verdict::TimeOut(program.timeout)),
        Ending::Flooded => Some(Verdict::Flood),
        Ending::Exited(status) if !status.success() => Some(Verdict::Crash(status)),
        Ending::Exited(_) => compare(expected, &run.output, words_each).map(Verdict::WrongAnswer),
    })
}

/// Compares word by word, whatever the whitespace.
pub fn compare(expected: &[u8], found: &[u8], words_each: usize) -> Option<Difference> {
    fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }
    if words(expected).eq(words(found)) {
        return None;
    }
    let case =
        words(expected).zip(words(found)).take_while(|(expected, found)| expected == found).count()
            / words_each;
    let answer = |text| {
        let answer =
            words(text).skip(case * words_each).take(words_each).collect::<Vec<_>>().join(&b' ');
        if answer.is_empty() {
            "nothing".into()
        } else {
            printable(&String::from_utf8_lossy(&answer[..answer.len().min(80)]))
        }
    };
    Some(Difference { case, expected: answer(expected), found: answer(found) })
}
