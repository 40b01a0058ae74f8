//! Pictures of a maze. A [`Scene`] says what to show, and each medium how.

mod svg;
mod terminal;

use std::io;

use maze_core::{Case, Letter, Move, Outcome, Position, Reason, Route, Tile};

use crate::memory;
pub use svg::svg;
pub use terminal::Terminal;

pub struct Scene<'a> {
    case: &'a Case,
    outcome: &'a Outcome,
    /// The route, even if it is too long, cut at each new key. Routes double back, legs never do.
    legs: Vec<Leg<'a>>,
    /// For each cell, whether it is shaded as within reach. Empty unless something blocks the way.
    reachable: Vec<bool>,
}

struct Leg<'a> {
    from: Position,
    to: Position,
    moves: &'a [Move],
}

impl Leg<'_> {
    fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The cell that each step reaches.
    fn positions(&self) -> impl Iterator<Item = Position> {
        self.moves.iter().scan(self.from, |at, &step| {
            *at = at.step(step);
            Some(*at)
        })
    }
}

impl<'a> Scene<'a> {
    pub fn new(case: &'a Case, outcome: &'a Outcome, reachable: Vec<bool>) -> Self {
        let legs = match outcome {
            Outcome::Solved(route) | Outcome::Failed(Reason::TooLong(route)) => legs(case, route),
            Outcome::Failed(_) => Vec::new(),
        };
        Self { case, outcome, legs, reachable }
    }

    /// One value for each cell, in the order of [`Self::index`].
    fn per_cell<T: Clone>(&self, value: T) -> io::Result<Vec<T>> {
        let len = self.case.maze.rows() * self.case.maze.cols();
        let mut values = memory::with_capacity(len)?;
        values.resize(len, value);
        Ok(values)
    }

    fn tile(&self, position: Position) -> Tile {
        self.case.maze.get(position).unwrap_or(Tile::Wall)
    }

    fn index(&self, position: Position) -> usize {
        position.row * self.case.maze.cols() + position.col
    }

    fn is_shaded(&self, position: Position) -> bool {
        self.reachable.get(self.index(position)) == Some(&true)
    }

    fn is_blamed(&self, position: Position) -> bool {
        match self.outcome {
            Outcome::Failed(Reason::WalledOff(target)) => *target == position,
            Outcome::Failed(Reason::Locked(locks)) => {
                locks.iter().flat_map(|lock| &lock.chain).any(|link| link.door == position)
            }
            _ => false,
        }
    }

    /// As in `@ → a`.
    fn ends(&self, leg: &Leg<'_>) -> String {
        format!("{} → {}", self.tile(leg.from).symbol(), self.tile(leg.to).symbol())
    }
}

fn legs<'a>(case: &Case, route: &'a Route) -> Vec<Leg<'a>> {
    let pickups = route.replay(&case.maze, case.goal).unwrap_or_default();
    let mut cuts: Vec<_> = [0]
        .into_iter()
        .chain(pickups.iter().map(|key| key.step as usize))
        .chain([route.moves().len()])
        .collect();
    cuts.dedup();
    let mut at = case.maze.start();
    let leg = |cut: &[usize]| {
        let moves = &route.moves()[cut[0]..cut[1]];
        let to = moves.iter().fold(at, |at, &step| at.step(step));
        Leg { from: std::mem::replace(&mut at, to), to, moves }
    };
    cuts.windows(2).map(leg).collect()
}

/// The hue, in degrees, of the nth of many things. The golden angle keeps any first few apart.
fn hue(index: usize) -> usize {
    (210 + index * 1375 / 10) % 360
}

fn letter_hue(letter: Letter) -> usize {
    hue(letter.index())
}
