//! What a picture shows, whatever its medium.

use std::io;

use maze_core::{Case, Letter, Move, Outcome, Position, Reason, Route, Tile};

use crate::memory;

pub struct Scene<'a> {
    pub(super) case: &'a Case,
    pub(super) outcome: &'a Outcome,
    /// The route, even if it is too long, cut at each new key and change of walker. Routes double
    /// back, legs never do.
    pub(super) legs: Vec<Leg<'a>>,
    /// For each cell, whether it is shaded as within reach. Empty unless something blocks the way.
    reachable: Vec<bool>,
    pub(super) starts: Vec<Position>,
}

pub(super) struct Leg<'a> {
    walker: usize,
    pub(super) from: Position,
    pub(super) to: Position,
    pub(super) moves: &'a [Move],
}

impl Leg<'_> {
    pub(super) fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The cell that each step reaches.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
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
        Self { case, outcome, legs, reachable, starts: case.maze.starts().collect() }
    }

    /// One value for each cell, in the order of [`Self::index`].
    pub(super) fn per_cell<T: Clone>(&self, value: T) -> io::Result<Vec<T>> {
        let len = self.case.maze.rows() * self.case.maze.cols();
        let mut values = memory::with_capacity(len)?;
        values.resize(len, value);
        Ok(values)
    }

    pub(super) fn tile(&self, position: Position) -> Tile {
        self.case.maze.get(position).unwrap_or(Tile::Wall)
    }

    pub(super) fn index(&self, position: Position) -> usize {
        position.row * self.case.maze.cols() + position.col
    }

    pub(super) fn is_shaded(&self, position: Position) -> bool {
        self.reachable.get(self.index(position)) == Some(&true)
    }

    pub(super) fn is_blamed(&self, position: Position) -> bool {
        match self.outcome {
            Outcome::Failed(Reason::WalledOff(target)) => *target == position,
            Outcome::Failed(Reason::Locked(locks)) => {
                locks.iter().flat_map(|lock| &lock.chain).any(|link| link.door == position)
            }
            _ => false,
        }
    }

    /// The number of the walker who starts here, if there are several.
    pub(super) fn walker_at(&self, position: Position) -> Option<usize> {
        let index = self.starts.iter().position(|&start| start == position);
        index.filter(|_| self.starts.len() > 1).map(|index| index + 1)
    }

    /// As in `@ → a`, or `walker 2: @ → a`.
    pub(super) fn ends(&self, leg: &Leg<'_>) -> String {
        let ends = format!("{} → {}", self.tile(leg.from).symbol(), self.tile(leg.to).symbol());
        if self.starts.len() > 1 { format!("walker {}: {ends}", leg.walker) } else { ends }
    }
}

fn legs<'a>(case: &Case, route: &'a Route) -> Vec<Leg<'a>> {
    let pickups = route.replay(&case.maze, case.goal).unwrap_or_default();
    let (mut places, mut steps, mut legs) = (Vec::from_iter(case.maze.starts()), 0, Vec::new());
    for (walker, mut rest) in route.turns() {
        while !rest.is_empty() {
            let to_key = pickups.iter().find(|key| key.step > steps).map(|key| key.step - steps);
            let moves;
            (moves, rest) =
                rest.split_at(to_key.map_or(rest.len(), |len| rest.len().min(len as usize)));
            let from = places[walker - 1];
            places[walker - 1] = moves.iter().fold(from, |at, &step| at.step(step));
            steps += moves.len() as u64;
            legs.push(Leg { walker, from, to: places[walker - 1], moves });
        }
    }
    legs
}

/// The hue, in degrees, of the nth of many things. The golden angle keeps any first few apart.
pub(super) fn hue(index: usize) -> usize {
    (210 + index * 1375 / 10) % 360
}

pub(super) fn letter_hue(letter: Letter) -> usize {
    hue(letter.index())
}
