//! Numbers, routes and outcomes in plain words.

use std::io::{self, Write};
use std::time::Duration;

use maze_core::{Case, Outcome, Reason, Route};

/// The most moves of a route that a message shows.
const SHOWN_MOVES: usize = 2000;
const NO_MOVES: &str = "the goal is met at the start";

/// A count with its noun, as in "1 step" and "2 steps".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A rounded size in powers of 1024, as in "1.5 GiB".
pub fn bytes(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().iec().to_string().replace(".0 ", " ")
}

/// The number of steps, or -1.
pub fn headline(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(route) => count(route.steps(), "step"),
        Outcome::Failed(_) => "-1".into(),
    }
}

/// The moves, or the first of very many and how many more there are.
fn moves(route: &Route) -> String {
    // Writing ends when the buffer is full, so a long route is never spelled out whole.
    let mut buffer = io::Cursor::new([0; SHOWN_MOVES]);
    let _ = write!(buffer, "{route}");
    let shown = String::from_utf8_lossy(&buffer.get_ref()[..buffer.position() as usize]);
    match route.moves().len() - shown.bytes().filter(u8::is_ascii_alphabetic).count() {
        0 => shown.into(),
        more => format!("{shown}… and {}", count(more as u64, "more step")),
    }
}

/// The note that spells a route which a message has just mentioned.
pub fn route(route: &Route) -> String {
    if route.steps() == 0 { NO_MOVES.into() } else { format!("that route is {}", moves(route)) }
}

/// What a reader who doubts an answer wants to see: the route, or the reason.
pub fn evidence(outcome: &Outcome, case: &Case, file: &str) -> Vec<String> {
    match outcome {
        Outcome::Solved(route) if route.steps() == 0 => vec![NO_MOVES.into()],
        Outcome::Solved(route) => {
            vec![format!("a shortest route has {}: {}", count(route.steps(), "step"), moves(route))]
        }
        Outcome::Failed(reason) => {
            let mut lines =
                Vec::from_iter(reason.in_file(case, file).to_string().lines().map(String::from));
            if let Reason::TooLong(long) = reason {
                lines.push(route(long));
            }
            lines
        }
    }
}

/// A duration as `--timeout` reads it.
pub fn seconds(duration: Duration) -> String {
    format!("{}s", duration.as_secs_f64())
}
