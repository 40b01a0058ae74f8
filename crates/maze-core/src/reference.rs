//! The textbook solver, kept obvious so that it can judge the fast one.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::maze::{Case, Goal, KeySet, Move, Tile};

/// The fewest steps by breadth-first search over (cell, keys held), or `None` for -1.
///
/// It takes time and memory for up to `cells × 2^letters` states, without a budget.
///
/// ```
/// assert_eq!(maze_core::reference::solve(&"a@A^".parse()?), Some(4));
/// # Ok::<(), maze_core::ReadError>(())
/// ```
pub fn solve(case: &Case) -> Option<u64> {
    let maze = &case.maze;
    let every_key = maze.keys();
    let mut seen = FxHashSet::from_iter([(maze.start(), KeySet::EMPTY)]);
    let mut queue = VecDeque::from([(maze.start(), KeySet::EMPTY, 0)]);
    while let Some((at, held, steps)) = queue.pop_front() {
        if steps >= case.limit {
            return None;
        }
        let done = match case.goal {
            Goal::Exit => maze.get(at) == Some(Tile::Exit),
            Goal::Keys => held == every_key,
        };
        if done {
            return Some(steps);
        }
        for next in Move::ALL.map(|step| at.step(step)) {
            let held = match maze.get(next) {
                None | Some(Tile::Wall) => continue,
                Some(Tile::Door(letter)) if !held.contains(letter) => continue,
                Some(Tile::Key(letter)) => held | letter,
                Some(_) => held,
            };
            if seen.insert((next, held)) {
                queue.push_back((next, held, steps + 1));
            }
        }
    }
    None
}
