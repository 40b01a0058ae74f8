//! A route of several walkers, kept as its legs until its moves are asked for.

use crate::grid::{Arrival, Cell, Flood, Grid, Kinds, Mode};
use crate::maze::{Ending, KeySet, Route};
use crate::meter::Metered;
use crate::model::Task;
use crate::search::progress::{Finish, Progress};

/// A shortest path of the walker who stands on `from`, with these doors open.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: Cell,
    /// `None` for the nearest exit.
    pub to: Option<Cell>,
    pub open: KeySet,
}

#[derive(Default)]
pub(crate) struct Legs {
    pub steps: u64,
    pub(super) list: Vec<Leg>,
}

impl Legs {
    /// Makes this the route in `best`, if it is the shortest so far.
    pub fn keep_if_best(self, task: &Task, best: &mut Self, progress: &mut Progress) -> Metered {
        let finish = Finish { steps: self.steps, cell: None, held: KeySet::EMPTY };
        if progress.best.is_none_or(|best| finish.steps < best.steps) {
            *best = self;
        }
        progress.improve(task, finish, [].into_iter())
    }

    /// Adds the legs that end the walk from these places. With an exit, one walker goes there.
    pub(super) fn end(
        &mut self,
        task: &Task,
        places: &[Cell],
        starts: &[Cell],
        leaver: Cell,
        open: KeySet,
    ) {
        match task.goal.ending() {
            Ending::Anywhere => {}
            Ending::Exit => self.list.push(Leg { from: leaver, to: None, open }),
            Ending::Start => {
                let home = |(&from, &start)| Leg { from, to: Some(start), open };
                self.list.extend(places.iter().zip(starts).map(home));
            }
        }
    }

    /// The moves. They may be fewer than the steps, unless the route is a shortest one.
    pub fn route(&self, task: &Task, grid: &mut Grid) -> Metered<Route> {
        let (mut route, mut places) =
            (Route::default(), Vec::from_iter(task.maze.starts().map(|start| grid.cell(start))));
        route.try_reserve(self.steps as usize)?;
        for &Leg { from, to, open } in self.list.iter().filter(|leg| leg.to != Some(leg.from)) {
            let flood = task.flood(open, Kinds::EXITS, Mode::Pass);
            let to = match to.or_else(|| grid.single(Kinds::EXITS)) {
                None => grid
                    .nearest(&Flood { sources: &[Arrival::at(from)], ..flood })?
                    .map(|exit| exit.cell),
                to => to,
            };
            // Each walker stands on its own start or on a key that it took, so its cell tells who it is.
            let walker = places.iter().position(|&place| place == from);
            let (walker, to) = walker.zip(to).expect("a search has walked each leg");
            let back = path(task, grid, [to, from], open, Mode::Trace)?;
            route.push_turn(walker + 1, grid.retrace(task.maze, back).map(|(step, _)| step));
            places[walker] = to;
        }
        Ok(route)
    }
}

/// Floods from one cell until it reaches another, a key or a start, which it must be able to.
pub(super) fn path(
    task: &Task,
    grid: &mut Grid,
    [from, to]: [Cell; 2],
    open: KeySet,
    mode: Mode,
) -> Metered<Arrival> {
    let flood = task.flood(open, Kinds::of(task.maze.byte(grid.position(to))), mode);
    let is_there = |at: Arrival, _| at.cell == to;
    let found = grid.flood(&Flood { sources: &[Arrival::at(from)], ..flood }, is_there)?;
    Ok(found.expect("a walker has come this way"))
}
