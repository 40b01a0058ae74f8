//! Outcomes in plain words.

use std::time::Duration;

use maze_core::{Case, Cause, Lock, Outcome, Position, Reason, Tile};

/// A count with its noun, as in "1 step" and "2 steps".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A size as `--memory` reads it, in the largest unit that leaves a whole number or two digits.
pub fn bytes(bytes: u64) -> String {
    let fits = |&(shift, _): &(u32, &str)| {
        bytes >> shift >= 10 || (bytes > 0 && bytes.trailing_zeros() >= shift)
    };
    let (shift, unit) =
        [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(fits).unwrap_or((0, "B"));
    format!("{} {unit}", bytes >> shift)
}

/// The number of steps, or -1.
pub fn headline(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(route) => count(route.steps(), "step"),
        Outcome::Failed(_) => "-1".into(),
    }
}

/// The reason's sentences, each after the `FILE:LINE:COLUMN` of what it blames.
pub fn reason_in_file(reason: &Reason, case: &Case, file: &str) -> Vec<String> {
    let locate = |cell: Option<Position>| {
        format!("{file}:{}", cell.and_then(|cell| case.place_of(cell)).unwrap_or(case.place()))
    };
    let sentences = sentences(reason, case, &|cell| format!(" ({})", locate(Some(cell))));
    sentences.into_iter().map(|(cell, sentence)| format!("{}: {sentence}", locate(cell))).collect()
}

/// The reason's sentences, each with the cell to blame. `aside` follows the mention of other cells.
pub fn sentences(
    reason: &Reason,
    case: &Case,
    aside: &dyn Fn(Position) -> String,
) -> Vec<(Option<Position>, String)> {
    let too_long = |least, steps| {
        format!(
            "the best route needs {least}{}; the limit is fewer than {}",
            count(steps, "step"),
            case.limit
        )
    };
    vec![match reason {
        Reason::NoExit => (None, "there is no exit".into()),
        &Reason::WalledOff(cell) => match case.maze.get(cell) {
            Some(Tile::Key(letter)) => (Some(cell), format!("walls cut off key {}", letter.key())),
            _ => (Some(cell), "walls cut off the exit".into()),
        },
        Reason::Locked(locks) => {
            return locks
                .iter()
                .map(|lock| (lock.chain.first().map(|link| link.door), chain(lock, aside)))
                .collect();
        }
        Reason::TooLong(route) => (None, too_long("", route.steps())),
        &Reason::TooLongAtLeast(steps) => (None, too_long("at least ", steps)),
    }]
}

fn chain(lock: &Lock, aside: &dyn Fn(Position) -> String) -> String {
    let links = lock.chain.iter().enumerate().map(|(index, link)| {
        let door = if index == 0 { String::new() } else { aside(link.door) };
        format!(
            "door {}{door}, whose key{}",
            link.letter.door(),
            link.key.map(aside).unwrap_or_default()
        )
    });
    let ending = match lock.cause {
        Cause::KeyMissing => "is not in the maze".into(),
        Cause::KeyWalledIn => "is walled in".into(),
        Cause::OwnDoor => "lies behind its own door".into(),
        Cause::Cycle(first) => {
            let cycle =
                lock.chain.iter().map(|link| link.letter).skip_while(|&letter| letter != first);
            let doors: Vec<_> =
                cycle.chain([first]).map(|letter| letter.door().to_string()).collect();
            format!("lies behind door {}: a cycle of doors, {}", first.door(), doors.join(" → "))
        }
    };
    format!("the way needs {} {ending}", links.collect::<Vec<_>>().join(" lies behind "))
}

/// What a reader who doubts an answer wants to see: the route, or the reason.
pub fn evidence(outcome: &Outcome, case: &Case, file: &str) -> Vec<String> {
    match outcome {
        Outcome::Solved(route) => {
            vec![format!("a shortest route has {}: {route}", count(route.steps(), "step"))]
        }
        Outcome::Failed(reason) => {
            let mut lines = reason_in_file(reason, case, file);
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
