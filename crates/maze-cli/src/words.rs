//! Outcomes in plain words.

use std::time::Duration;

use maze_core::{Case, Outcome, Reason};

/// A count with its noun, as in "1 step" and "2 steps".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A size as `--memory` reads it, as in "1.5 GiB".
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

/// What a reader who doubts an answer wants to see: the route, or the reason.
pub fn evidence(outcome: &Outcome, case: &Case, file: &str) -> Vec<String> {
    match outcome {
        Outcome::Solved(route) => {
            vec![format!("a shortest route has {}: {route}", count(route.steps(), "step"))]
        }
        Outcome::Failed(reason) => {
            let mut lines =
                Vec::from_iter(reason.in_file(case, file).to_string().lines().map(String::from));
            if let Reason::TooLong(route) = reason {
                lines.push(format!("that route is {route}"));
            }
            lines
        }
    }
}

/// A duration as `--timeout` reads it.
pub fn seconds(duration: Duration) -> String {
    format!("{}s", duration.as_secs_f64())
}
