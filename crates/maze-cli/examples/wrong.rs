//! Solutions of HDU 1429 with one classic mistake each, for testing the tests.
//!
//! `cargo run --example wrong -- MISTAKE < FILE`. The mistake `none` is a right solution, and the
//! last few are no solutions at all but programs that misbehave.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Duration;

use maze_core::{Case, Format, Move, Position, Reader, Tile};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Mistake {
    None,
    ArrivalAtLimit,
    StartNotWalkable,
    LastKeyIgnored,
    KeySpent,
    KeyRemovedForAll,
    VisitedByCell,
    VisitedByKeyCount,
    PlusForOr,
    StateNotReset,
    SmallQueue,
    /// Panics on a maze with a door.
    Crash,
    /// Answers rightly, but takes 60 MiB for a maze with a door.
    Hog,
    Hang,
    Flood,
    /// Answers rightly, but leaves a hanging child that holds its output open.
    Orphan,
}

#[derive(clap::Parser)]
struct Arguments {
    mistake: Mistake,
}

/// The ring buffer of [`Mistake::SmallQueue`] holds a state per cell, not per cell and key set.
const QUEUE: usize = 20 * 20;

fn solve(case: &Case, mistake: Mistake, seen: &mut HashSet<(Position, u32)>) -> Option<u64> {
    if mistake != Mistake::StateNotReset {
        seen.clear();
    }
    let state = |at, keys: u32| match mistake {
        Mistake::VisitedByCell => (at, 0),
        Mistake::VisitedByKeyCount => (at, keys.count_ones()),
        _ => (at, keys),
    };
    let limit = case.limit + u64::from(mistake == Mistake::ArrivalAtLimit);
    let mut taken = HashSet::new();
    let mut queue = VecDeque::from([(case.maze.start(), 0_u32, 0)]);
    seen.insert(state(case.maze.start(), 0));
    while let Some((at, keys, steps)) = queue.pop_front().filter(|&(.., steps)| steps + 1 < limit) {
        for next in Move::ALL.map(|step| at.step(step)) {
            let keys = match (case.maze.get(next), mistake) {
                (None | Some(Tile::Wall), _) | (Some(Tile::Start), Mistake::StartNotWalkable) => {
                    continue;
                }
                (Some(Tile::Exit), _) => return Some(steps + 1),
                (Some(Tile::Door(_)), Mistake::Crash) => panic!("a door"),
                (Some(Tile::Door(letter)), _) if keys & 1 << letter.index() == 0 => continue,
                (Some(Tile::Door(letter)), Mistake::KeySpent) => keys ^ 1 << letter.index(),
                (Some(Tile::Key(letter)), Mistake::LastKeyIgnored) if letter.key() == 'j' => keys,
                (Some(Tile::Key(_)), Mistake::KeyRemovedForAll) if !taken.insert(next) => keys,
                (Some(Tile::Key(letter)), Mistake::PlusForOr) => {
                    (keys + (1 << letter.index())) % 1024
                }
                (Some(Tile::Key(letter)), _) => keys | 1 << letter.index(),
                _ => keys,
            };
            if seen.insert(state(next, keys)) {
                if mistake == Mistake::SmallQueue && queue.len() == QUEUE {
                    queue.pop_front();
                }
                queue.push_back((next, keys, steps + 1));
            }
        }
    }
    None
}

fn main() -> anyhow::Result<ExitCode> {
    let (Arguments { mistake }, mut out) = (clap::Parser::parse(), io::stdout().lock());
    match mistake {
        Mistake::Hang => std::thread::sleep(Duration::from_secs(600)),
        Mistake::Flood => loop {
            out.write_all(&b"1\n".repeat(4096))?;
        },
        Mistake::Orphan => drop(Command::new(std::env::current_exe()?).arg("hang").spawn()?),
        _ => {}
    }
    let (mut seen, mut ballast) = (HashSet::new(), Vec::new());
    for case in Reader::new(io::stdin(), Format::HDU1429) {
        let case = case?;
        if mistake == Mistake::Hog
            && case.maze.tiles().any(|(_, tile)| matches!(tile, Tile::Door(_)))
        {
            ballast.resize(60 << 20, 1_u8);
            std::hint::black_box(&ballast);
        }
        Format::HDU1429.write_answer(solve(&case, mistake, &mut seen), &mut out)?;
        writeln!(out)?;
    }
    Ok(ExitCode::SUCCESS)
}
