//! Pictures of a maze. A [`Scene`] says what to show, and each medium how.

mod svg;
mod terminal;

use maze_core::{Case, Letter, Move, OutOfMemory, Outcome, Position, Reason, Route, Solver, Tile};

pub use svg::svg;
pub use terminal::Terminal;

pub struct Scene<'a> {
    case: &'a Case,
    outcome: Outcome,
    /// The route, even if it is too long, cut at each new key. Routes double back, legs never do.
    legs: Vec<Leg>,
    /// For each cell, whether it is shaded as within reach. Empty unless something blocks the way.
    reachable: Vec<bool>,
}

struct Leg {
    from: Position,
    to: Position,
    route: Route,
}

impl<'a> Scene<'a> {
    pub fn new(case: &'a Case, solver: &mut Solver) -> Result<Self, OutOfMemory> {
        let outcome = solver.explain(case)?;
        let (legs, reachable) = match &outcome {
            Outcome::Solved(route) | Outcome::Failed(Reason::TooLong(route)) => {
                (legs(case, route), Vec::new())
            }
            Outcome::Failed(_) => (Vec::new(), solver.reachable(&case.maze)?),
        };
        Ok(Self { case, outcome, legs, reachable })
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
        match &self.outcome {
            Outcome::Failed(Reason::WalledOff(target)) => *target == position,
            Outcome::Failed(Reason::Locked(locks)) => {
                locks.iter().flat_map(|lock| &lock.chain).any(|link| link.door == position)
            }
            _ => false,
        }
    }

    /// As in `@ → a`.
    fn ends(&self, leg: &Leg) -> String {
        format!("{} → {}", self.tile(leg.from).symbol(), self.tile(leg.to).symbol())
    }
}

fn legs(case: &Case, route: &Route) -> Vec<Leg> {
    let pickups = route.replay(&case.maze, case.goal).unwrap_or_default();
    let mut cuts: Vec<_> = [0]
        .into_iter()
        .chain(pickups.iter().map(|key| key.step as usize))
        .chain([route.moves().len()])
        .collect();
    cuts.dedup();
    let mut at = case.maze.start();
    let leg = |cut: &[usize]| {
        let moves: Vec<Move> = route.moves()[cut[0]..cut[1]].to_vec();
        let to = moves.iter().fold(at, |at, &step| at.step(step));
        Leg { from: std::mem::replace(&mut at, to), to, route: moves.into() }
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
