//! Refinement for several walkers. The letters that no route is known to need are *given* from the
//! outset, until a shortest route cheats on them. Giving keys only adds routes, so each such route
//! is a lower bound, and one that is legal is the answer.

use super::{a_star::a_star, bound::WalkersBound, dive::dive, legs::Legs, moves::Moves};
use crate::maze::{KeySet, Route, Tile};
use crate::meter::Metered;
use crate::model::{Task, TourFacts};
use crate::search::{matrix::Matrix, progress::Progress, successors::Successors};
use crate::solver::ladder::Ladder;

/// Each letter that is no longer given doubles the states, so few are taken back at a time.
const CHEATS: usize = 2;

pub(super) struct Refinement<'a> {
    pub task: &'a Task<'a>,
    pub facts: Option<TourFacts<'a>>,
    pub best: &'a mut Legs,
    pub dives: bool,
}

impl Refinement<'_> {
    /// Settles the case.
    pub fn run(&mut self, ladder: &mut Ladder, bound: &mut impl WalkersBound) -> Metered {
        let task = self.task;
        let starts = Vec::from_iter(task.maze.starts().map(|start| ladder.grid.cell(start)));
        ladder.progress.raise(bound.estimate(KeySet::EMPTY, &starts)?.min(ladder.progress.upper));
        if self.dives && !ladder.progress.is_settled() {
            self.dive(ladder, bound)?;
        }
        let mut given = match self.facts {
            Some(TourFacts { landmarks, .. }) => landmarks.task.letters - landmarks.required,
            None => task.letters - task.needed(),
        };
        while !ladder.progress.is_settled() {
            let job =
                |moves: &mut Moves, progress: &mut Progress| a_star(moves, bound, given, progress);
            let found = task.meter.scoped(|| self.with_moves(ladder, job))?;
            let Some(legs) = found else { break };
            let route =
                (!given.is_empty()).then(|| legs.route(task, &mut ladder.grid)).transpose()?;
            match route.map(|route| cheats(&route, task)).filter(|cheats| !cheats.is_empty()) {
                Some(cheats) => given -= cheats,
                None => legs.keep_if_best(task, self.best, &mut ladder.progress)?,
            }
        }
        Ok(())
    }

    /// Finds some route, or else that there is none.
    pub fn dive(&mut self, ladder: &mut Ladder, bound: &mut impl WalkersBound) -> Metered {
        match self.with_moves(ladder, |moves, _| dive(moves, bound))? {
            Some(legs) => legs.keep_if_best(self.task, self.best, &mut ladder.progress),
            None => ladder.progress.settle(),
        }
    }

    /// The graph may have simplified the task.
    fn with_moves<T>(
        &self,
        ladder: &mut Ladder,
        job: impl FnOnce(&mut Moves, &mut Progress) -> T,
    ) -> T {
        let Ladder { grid, progress, buffers: (finds, _), .. } = ladder;
        let task = self.facts.map_or(self.task, |facts| &facts.landmarks.task);
        let matrix = self.facts.map(|facts| Matrix(facts, None));
        job(&mut Moves::new(Successors { task, grid, matrix: matrix.as_ref(), finds }), progress)
    }
}

/// The first few letters whose doors a route passes without their key.
fn cheats(route: &Route, task: &Task) -> KeySet {
    let (mut held, mut cheats) = (KeySet::EMPTY, KeySet::EMPTY);
    for tile in route.tiles(task.maze) {
        match tile {
            Tile::Key(letter) => held |= letter,
            Tile::Door(letter) if !held.contains(letter) && cheats.len() < CHEATS => {
                cheats |= letter;
            }
            _ => {}
        }
    }
    cheats
}
