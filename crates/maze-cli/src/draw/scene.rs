//! What a picture shows, whatever its medium.

use std::io;

use anyhow::bail;
use maze_core::{Case, Move, Outcome, Position, Reason, Route, Tile};

use crate::memory;
use crate::words::count;

pub struct Scene<'a> {
    pub(super) case: &'a Case,
    /// `None` for the maze alone.
    pub(super) outcome: Option<&'a Outcome>,
    /// The route, even if it is too long, cut at each new key and change of walker. Routes double
    /// back, legs never do.
    pub(super) legs: Vec<Leg<'a>>,
    /// For each cell, whether it is shaded as within reach. Empty unless something blocks the way.
    reachable: Vec<bool>,
    /// The cells that the reason for -1 points at.
    pub(super) blamed: Vec<Position>,
    pub(super) starts: Vec<Position>,
}

pub(super) struct Leg<'a> {
    /// Its place in the route, from 1.
    pub(super) number: usize,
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
        let blamed = match outcome.reason() {
            Some(&Reason::WalledOff(target)) => vec![target],
            Some(Reason::Locked(locks)) => {
                locks.iter().flat_map(|lock| &lock.chain).map(|link| link.door).collect()
            }
            _ => Vec::new(),
        };
        Self { outcome: Some(outcome), legs, reachable, blamed, ..Self::plain(case) }
    }

    /// The maze alone.
    pub fn plain(case: &'a Case) -> Self {
        let (legs, reachable, blamed) = Default::default();
        Self { case, outcome: None, legs, reachable, blamed, starts: case.maze.starts().collect() }
    }

    /// Leaves out every leg but one.
    pub fn keep_leg(&mut self, number: usize) -> anyhow::Result<()> {
        match self.legs.len() {
            0 => bail!("there is no leg {number}, since there are no moves to draw"),
            legs if legs < number => {
                bail!("there is no leg {number}: the route has {}", count(legs as u64, "leg"))
            }
            _ => self.legs.retain(|leg| leg.number == number),
        }
        Ok(())
    }

    /// Whether the cells that can be reached are shaded, as they are when there is no route.
    pub(super) fn has_shading(&self) -> bool {
        !self.reachable.is_empty()
    }

    pub(super) fn reason(&self) -> Option<&'a Reason> {
        self.outcome?.reason()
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

    /// The cells that are shaded, in reading order.
    pub(super) fn shaded(&self) -> impl Iterator<Item = Position> {
        self.reachable.chunks(self.case.maze.cols()).enumerate().flat_map(|(row, cells)| {
            (0..cells.len()).filter(|&col| cells[col]).map(move |col| Position { row, col })
        })
    }

    pub(super) fn is_blamed(&self, position: Position) -> bool {
        self.blamed.contains(&position)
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
    let (mut pickups, mut legs) = (pickups.iter().peekable(), Vec::<Leg>::new());
    for (made, (walker, from, to)) in route.walk(&case.maze).enumerate() {
        let follows_key = pickups.next_if(|key| key.step == made as u64).is_some();
        let (moves, number) = (&route.moves()[..=made], legs.len() + 1);
        match legs.last_mut().filter(|leg| leg.walker == walker && !follows_key) {
            Some(leg) => (leg.to, leg.moves) = (to, &moves[made - leg.moves.len()..]),
            None => legs.push(Leg { number, walker, from, to, moves: &moves[made..] }),
        }
    }
    legs
}
