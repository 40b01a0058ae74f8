//! The steps from each key to the end of the walk by one flood from there, in which every door
//! that has a key is open. Opening doors only adds routes, so no legal one is shorter. Nor does a
//! route take fewer steps than the goal still needs letters.

use super::lower_bound::{HOPELESS, LowerBound};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::{maze::KeySet, meter::Metered, model::Sites, model::Task};

/// The default is no bound at all, and takes no memory.
#[derive(Default)]
pub(crate) struct ExitDistance {
    steps: Vec<u64>,
    needed: KeySet,
}

impl ExitDistance {
    /// Keys that are `bound` steps or more from the end count as hopeless.
    pub fn new(task: &Task, grid: &mut Grid, sites: &Sites, bound: u64) -> Metered<Self> {
        let unreached = if task.ends_anywhere() { 0 } else { HOPELESS };
        let mut steps = task.meter.filled(sites.start, unreached)?;
        let flood = task.flood(task.letters, Kinds::keys(task.letters), Mode::Pass);
        let flood = Flood { from: Kinds::ends(task.goal), bound, ..flood };
        grid.each(&flood, |key| steps[sites.number(key.cell)] = key.steps)?;
        Ok(Self { steps, needed: task.needed() })
    }

    /// Whether each of the `keys`, if there are any, is too late to beat `bound`. With one cell to
    /// end on and a bound that is small enough to matter, the Manhattan distance there counts too.
    pub fn rules_out(task: &Task, grid: &Grid, keys: &[(KeySet, Arrival)], bound: u64) -> bool {
        let is_worth_it = !keys.is_empty() && bound < task.maze.area();
        let end = if is_worth_it { grid.single(Kinds::ends(task.goal)) } else { None };
        let rest = |key| end.map_or(0, |end| grid.position(end).manhattan(grid.position(key)));
        keys.iter().all(|(_, key)| key.steps + rest(key.cell) >= bound)
    }
}

impl LowerBound for ExitDistance {
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let other_letters = (self.needed - held).len().saturating_sub(1) as u64;
        move |site| self.steps.get(site).map_or(0, |&steps| steps.max(other_letters))
    }
}
