//! What one rung has learnt for the next: the lower bound and the best route so far.
//!
//! A flood does not know which of its sources a cell was reached from, so a route is kept only as
//! waypoints. A flood back from the end of each leg finds a waypoint that was reached in time.

use crate::grid::{Arrival, Cell, Flood, Grid, Kinds, Mode};
use crate::{maze::KeySet, maze::Letter, maze::Route, meter::Metered, model::Task};

/// The end of a complete route.
#[derive(Clone, Copy)]
pub(crate) struct Finish {
    pub steps: u64,
    /// `None` for the graph's end, which does not tell exits apart.
    pub cell: Option<Cell>,
    /// The keys held on the way there.
    pub held: KeySet,
}

impl Finish {
    pub fn at(Arrival { steps, cell }: Arrival, held: KeySet) -> Self {
        Self { steps, cell: Some(cell), held }
    }
}

/// The keys held on taking a new one, and where and when some walk does so.
pub(crate) type Waypoint = (KeySet, Arrival);

#[derive(Default)]
pub(crate) struct Progress {
    /// No route has fewer steps.
    pub lower: u64,
    /// Only routes with fewer steps are of interest: the limit, or the best route if that is less.
    pub upper: u64,
    /// The best route, whatever the limit, and the doors that its search took for floor.
    pub best: Option<Finish>,
    open: KeySet,
    waypoints: Vec<Waypoint>,
    /// An earlier best route, for when there is no time left to trace the latest.
    pub traced: Option<Route>,
}

impl Progress {
    /// Whether no route of interest can be left.
    pub fn is_settled(&self) -> bool {
        self.lower >= self.upper
    }

    pub fn raise(&mut self, lower: u64) {
        self.lower = self.lower.max(lower);
    }

    /// Notes that a search has run to its end.
    pub fn settle(&mut self) -> Metered {
        self.raise(self.upper);
        Ok(())
    }

    /// Keeps a route if it is the best so far. The `waypoints` must include its own.
    pub fn improve<W>(&mut self, task: &Task, finish: Finish, waypoints: W) -> Metered
    where
        W: Iterator<Item = Waypoint> + Clone,
    {
        if self.best.is_some_and(|best| best.steps <= finish.steps) {
            return Ok(());
        }
        // One route's worth is free, so that the nearest key first gives a route on any budget.
        let is_useful = |(keys, _): &Waypoint| finish.held.contains(*keys);
        let count = waypoints.clone().filter(is_useful).count();
        if count > Letter::COUNT {
            task.meter.kept.update(|kept| kept.max((count * size_of::<Waypoint>()) as u64));
            task.meter.reserve(0).and(Ok(self.waypoints.try_reserve(count + 1)?))?;
        }
        self.waypoints.clear();
        self.waypoints.shrink_to(count.max(1 << 10));
        for waypoint in waypoints {
            self.waypoints.push(waypoint);
            self.waypoints.truncate(self.waypoints.len() - usize::from(!is_useful(&waypoint)));
        }
        (self.best, self.open) = (Some(finish), task.open);
        self.upper = self.upper.min(finish.steps);
        Ok(())
    }

    /// The moves of the best route. They may be fewer than its finish says, unless that is optimal.
    pub fn route(&mut self, task: &Task, grid: &mut Grid) -> Metered<Option<Route>> {
        let Some(Finish { steps, cell, mut held }) = self.best else { return Ok(None) };
        let mut moves = Vec::new();
        moves.try_reserve_exact(steps as usize).and(self.waypoints.try_reserve(1))?;
        self.waypoints.push((KeySet::EMPTY, task.start));
        let end = cell.or_else(|| grid.single(Kinds::ends(task.goal)));
        let cell = end.map_or_else(|| self.nearest_end(task, grid, held), Ok)?;
        let mut end = Arrival { steps, cell };
        self.waypoints.sort_unstable_by_key(|&(keys, at)| (keys, at.cell, at.steps));
        while end.steps > 0 {
            // The waypoint that a leg back from the end has come to, if it was there in time.
            let origin = |leg: Arrival| {
                let is_before = |&(keys, at): &Waypoint| (keys, at.cell) < (held, leg.cell);
                let &(keys, at) = self.waypoints.get(self.waypoints.partition_point(is_before))?;
                let is_in_time = at.steps + leg.steps <= end.steps;
                (keys == held && at.cell == leg.cell && is_in_time).then_some((leg, at))
            };
            let flood = task.flood(held | self.open, Kinds::START | Kinds::keys(held), Mode::Trace);
            let with_keys = self.waypoints.iter().filter(|(keys, _)| *keys == held);
            let earliest = with_keys.fold(end.steps, |steps, (_, at)| steps.min(at.steps));
            let (here, is_origin) = (Arrival::at(end.cell), |leg, _| origin(leg).is_some());
            let flood = &Flood { sources: &[here], bound: end.steps - earliest + 1, ..flood };
            let leg = if is_origin(here, 0) { Some(here) } else { grid.flood(flood, is_origin)? };
            let (leg, waypoint) = leg.and_then(origin).expect("each waypoint has one before it");
            let first = moves.len();
            moves.extend(grid.retrace(task.maze, leg).map(|(step, _)| step));
            moves[first..].reverse();
            end = waypoint;
            held -= Kinds::of(task.maze.byte(grid.position(end.cell))).key_letters();
        }
        moves.reverse();
        Ok(Some(moves.into()))
    }

    fn nearest_end(&self, task: &Task, grid: &mut Grid, held: KeySet) -> Metered<Cell> {
        let with_keys = self.waypoints.iter().filter(|(keys, _)| *keys == held);
        let mut sources: Vec<_> = with_keys.map(|&(_, arrival)| arrival).collect();
        sources.sort_unstable();
        let flood = task.flood(held | self.open, Kinds::ends(task.goal), Mode::Pass);
        let end = grid.nearest(&Flood { sources: &sources, ..flood })?;
        Ok(end.expect("a flood finds the end that the graph did").cell)
    }
}
