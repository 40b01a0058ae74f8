//! The textbook solver, kept obvious so that it can judge the fast one.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::maze::{Case, KeySet, Move, Position, Tile};

/// The fewest steps by breadth-first search over (cell, keys held), or `None` for -1.
///
/// It takes time and memory for up to `cells × 2^letters` states, without a budget.
///
/// ```
/// assert_eq!(maze_core::reference::solve(&"a@A^".parse()?), Some(4));
/// # Ok::<(), maze_core::ReadError>(())
/// ```
pub fn solve(case: &Case) -> Option<u64> {
    let (rules, start) = (Rules::new(case), case.maze.start());
    let mut seen = FxHashSet::from_iter([(start, KeySet::EMPTY)]);
    let mut queue = VecDeque::from([(start, KeySet::EMPTY, 0)]);
    while let Some((at, held, steps)) = queue.pop_front().filter(|&(.., steps)| steps < case.limit)
    {
        if rules.is_goal(at, held) {
            return Some(steps);
        }
        for (next, held) in rules.moves(at, held).filter(|&state| seen.insert(state)) {
            queue.push_back((next, held, steps + 1));
        }
    }
    None
}

/// The rules of the game for one case.
pub(crate) struct Rules<'a> {
    case: &'a Case,
    needed: KeySet,
}

impl<'a> Rules<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            needed: if case.goal.needs_every_key() { case.maze.keys() } else { KeySet::EMPTY },
        }
    }

    pub fn is_goal(&self, at: Position, held: KeySet) -> bool {
        held.contains(self.needed)
            && self.case.maze.get(at).is_some_and(|tile| self.case.goal.ending().allows(tile))
    }

    /// The cells that one step can reach, each with the keys held then.
    pub fn moves(&self, at: Position, held: KeySet) -> impl Iterator<Item = (Position, KeySet)> {
        let enter = move |next| match self.case.maze.get(next)? {
            Tile::Wall => None,
            Tile::Door(letter) => held.contains(letter).then_some((next, held)),
            Tile::Key(letter) => Some((next, held | letter)),
            _ => Some((next, held)),
        };
        Move::ALL.map(|step| at.step(step)).into_iter().filter_map(enter)
    }
}
