//! Finds what blocks the way, by floods alone.

use super::reason::Reason;
use crate::fallible;
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{KeySet, Position};
use crate::meter::Metered;
use crate::model::Task;
use crate::reach::Reach;

/// A maze that is loaded for questions about what can be reached.
pub(crate) struct Inquiry<'a> {
    pub task: Task<'a>,
    pub grid: &'a mut Grid,
}

impl Inquiry<'_> {
    pub fn reach(&mut self, given: KeySet) -> Metered<Reach> {
        Reach::new(&self.task, given, self.grid)
    }

    pub fn first(&self, kinds: Kinds) -> Option<Position> {
        self.grid.cells(kinds).map(|cell| self.grid.position(cell)).min()
    }

    /// What keeps the walker from the goal at any length.
    pub fn obstacle(&mut self) -> Metered<Option<Reason>> {
        let (present, ends) = (self.grid.present, Kinds::ends(self.task.goal));
        if ends == Kinds::EXITS && !present.meets(ends) {
            return Ok(Some(Reason::NoExit));
        }
        let unaided = self.reach(KeySet::EMPTY)?;
        if unaided.meets_goal {
            return Ok(None);
        }
        let within_walls = unaided.resume(&self.task, KeySet::ALL, self.grid)?;
        if !within_walls.meets_goal {
            let lost = self.first(Kinds::keys(self.task.needed() - within_walls.keys));
            return Ok(lost.or_else(|| self.first(ends)).map(Reason::WalledOff));
        }
        let blamed = self.blame(unaided.keys, within_walls.keys)?;
        let locks = blamed.iter().map(|letter| self.lock(letter, blamed, unaided.keys));
        locks.collect::<Result<_, _>>().map(|locks| Some(Reason::Locked(locks)))
    }

    /// The exits, if the walk must end on one.
    pub(super) fn exits(&self) -> Kinds {
        Kinds::ends(self.task.goal) & Kinds::EXITS
    }

    /// The cells from the nearest of the `targets` to the nearest start, if there is a way.
    pub(super) fn way_back(&mut self, open: KeySet, targets: Kinds) -> Metered<Vec<Position>> {
        if !self.grid.present.meets(targets) {
            return Ok(Vec::new());
        }
        let (flood, mut start) = (self.task.flood(open, targets, Mode::Trace), self.task.start);
        // A way can be retraced only to a single source, so first find the walker who is nearest.
        if self.task.maze.walkers() > 1
            && let Some(end) = self.grid.nearest(&Flood { from: Kinds::START, ..flood })?
        {
            let back = Flood { sources: &[Arrival::at(end.cell)], targets: Kinds::START, ..flood };
            start = self.grid.nearest(&back)?.map_or(start, |start| Arrival::at(start.cell));
        }
        let Some(end) = self.grid.nearest(&Flood { sources: &[start], ..flood })? else {
            return Ok(Vec::new());
        };
        let mut cells = fallible::with_capacity(end.steps as usize + 1)?;
        cells.push(self.grid.position(end.cell));
        cells.extend(self.grid.retrace(self.task.maze, end).map(|(_, at)| at));
        Ok(cells)
    }
}
