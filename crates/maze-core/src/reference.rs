//! The textbook solver, kept obvious so that it can judge the fast one.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::maze::{Case, KeySet, Move, Position, Tile};

/// The fewest steps by breadth-first search over (each walker's cell, keys held), or `None` for -1.
///
/// It takes time and memory for up to `cells^walkers × 2^letters` states, without a budget.
///
/// ```
/// assert_eq!(maze_core::reference::solve(&"a@A^".parse()?), Some(4));
/// # Ok::<(), maze_core::ReadError>(())
/// ```
pub fn solve(case: &Case) -> Option<u64> {
    match case.maze.walkers() {
        1 => search(case, [case.maze.start()]),
        _ => search(case, Vec::from_iter(case.maze.starts())),
    }
}

fn search<P: AsMut<[Position]> + Clone + Eq + Hash>(case: &Case, starts: P) -> Option<u64> {
    let rules = Rules::new(case);
    let mut seen = FxHashSet::from_iter([(starts.clone(), KeySet::EMPTY)]);
    let mut queue = VecDeque::from([(starts, KeySet::EMPTY, 0)]);
    while let Some((mut places, held, steps)) = queue.pop_front()
        && steps < case.limit
    {
        if rules.is_goal(places.as_mut(), held) {
            return Some(steps);
        }
        for walker in 0..case.maze.walkers() {
            for (to, held) in rules.moves(places.as_mut()[walker], held) {
                let mut next = places.clone();
                next.as_mut()[walker] = to;
                if seen.insert((next.clone(), held)) {
                    queue.push_back((next, held, steps + 1));
                }
            }
        }
    }
    None
}

/// The rules of the game for one case.
pub(crate) struct Rules<'a> {
    case: &'a Case,
    starts: Vec<Position>,
    needed: KeySet,
}

impl<'a> Rules<'a> {
    pub fn new(case: &'a Case) -> Self {
        let needed = if case.goal.needs_every_key() { case.maze.keys() } else { KeySet::EMPTY };
        Self { case, starts: case.maze.starts().collect(), needed }
    }

    pub fn is_goal(&self, places: &[Position], held: KeySet) -> bool {
        let Case { maze, goal, .. } = self.case;
        held.contains(self.needed) && goal.ending().allows(maze, &self.starts, places)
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
