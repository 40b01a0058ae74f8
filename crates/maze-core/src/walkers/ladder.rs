//! The ladder for several walkers. It keeps the rules of the one in `solver/ladder.rs`.

use super::{alone::solve_alone, legs::Legs, prize_tours::PrizeTours, refine::Refinement};
use super::{region_tours::RegionTours, spanning_forest::SpanningForest};
use crate::grid::Kinds;
use crate::maze::{Case, KeySet};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::model::{Distances, Sites, Task, TourFacts};
use crate::reach::Reach;
use crate::solver::ladder::Ladder;

/// The most work for the table of tours for prizes: about two seconds.
const PRIZE_WORK: u64 = 1 << 31;
/// The work that a graph's distance matrix may add: enough for about 1,000 sites on open ground.
const MATRIX_WORK: u64 = 1 << 24;

/// The methods in order. The checks can start from any, and users always start from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    #[default]
    RegionTours,
    RegionsAlone,
    SpanningForest,
    PrizeTours,
    #[cfg(feature = "fuzzing")]
    NoBound,
}

/// What is kept beside the [`Ladder`].
#[derive(Default)]
pub(crate) struct WalkersLadder {
    pub first: Rung,
    /// The checks also run A* without a good route to prune by.
    pub no_dive: bool,
    /// The best route so far.
    pub best: Legs,
}

impl WalkersLadder {
    /// Leaves the answer in the ladder's progress.
    pub fn solve(
        &mut self,
        ladder: &mut Ladder,
        case: &Case,
        limit: u64,
        meter: &Meter,
    ) -> Metered {
        self.best = Legs::default();
        let task = &ladder.begin(case, limit, meter)?;
        // Without letters, one flood from each walker settles the maze.
        let allowance = ladder.plan.graph(task, &ladder.grid) * u64::from(!task.letters.is_empty());
        let built = ladder.attempt(task, allowance + MATRIX_WORK, |ladder| {
            let facts = ladder.attempt(task, allowance, |ladder| ladder.facts(task, false))?;
            let (graph, landmarks) = facts.ok_or(Stop::Allowance)?;
            Ok((Distances::new(&landmarks.task, &graph)?, graph.sites, landmarks))
        })?;
        let facts = built.as_ref().map(|(distances, sites, landmarks)| TourFacts {
            sites,
            landmarks,
            distances,
        });
        let graph_bytes = meter.bytes.get();
        let result = self.search(ladder, task, facts);
        // Floods are slower, so they get a try only if the graph took a good part of the memory.
        if result != Err(Stop::Budget) || graph_bytes <= meter.settings.budget / 16 {
            return result;
        }
        drop(built);
        meter.bytes.set(0);
        self.search(ladder, task, None)
    }

    fn search(&mut self, ladder: &mut Ladder, task: &Task, facts: Option<TourFacts>) -> Metered {
        let search = &mut Refinement { task, facts, best: &mut self.best, dives: !self.no_dive };
        climb(ladder, search, |rung, usual| if rung < self.first { 0 } else { usual })
    }
}

/// Every step does nothing once the case is settled.
fn climb(
    ladder: &mut Ladder,
    search: &mut Refinement,
    allowance: impl Fn(Rung, u64) -> u64,
) -> Metered {
    let Refinement { task, facts, .. } = *search;
    // 1. Where walls keep the walkers apart, A* with each one's shortest tour gets a brief try.
    ladder.attempt(
        task,
        allowance(Rung::RegionTours, 1_000_000 + 16 * task.maze.area()),
        |ladder| {
            search.run(
                ladder,
                &mut RegionTours::new(facts.ok_or(Stop::Allowance)?)?.ok_or(Stop::Allowance)?,
            )
        },
    )?;
    // 2. One flood settles whether there is a route, and the nearest key first gives one.
    if ladder.progress.best.is_none() && !ladder.progress.is_settled() {
        if !Reach::new(task, KeySet::EMPTY, &mut ladder.grid)?.meets_goal {
            return ladder.progress.settle();
        }
        search.dive(ladder, &mut ())?;
    }
    // 3. Each region alone, on the ladder of one walker.
    ladder.attempt(task, allowance(Rung::RegionsAlone, UNLIMITED), |ladder| {
        task.meter.scoped(|| solve_alone(ladder, task, search.best))
    })?;
    // 4. A* with a spanning forest and, if that takes long, with a table of tours for prizes.
    let is_affordable =
        |&facts: &TourFacts| PrizeTours::work(facts) < allowance(Rung::PrizeTours, PRIZE_WORK);
    if let Some(facts) = facts.filter(is_affordable) {
        let brief = allowance(Rung::SpanningForest, PrizeTours::work(facts) / 2);
        ladder.attempt(task, brief, |ladder| with_forest(ladder, search))?;
        ladder.attempt(task, UNLIMITED, |ladder| {
            search.run(ladder, &mut PrizeTours::new(facts, ladder.progress.upper)?)
        })?;
    }
    ladder.attempt(task, allowance(Rung::SpanningForest, UNLIMITED), |ladder| {
        with_forest(ladder, search)
    })?;
    // Where no bound fits in memory, A* goes on without one.
    search.run(ladder, &mut ())
}

fn with_forest(ladder: &mut Ladder, search: &mut Refinement) -> Metered {
    let (task, grid) = (search.task, &mut ladder.grid);
    let (sites, required) = match search.facts {
        Some(facts) => (facts.sites, facts.landmarks.required),
        None => (&Sites::new(task, grid, Kinds::NONE)?, task.needed()),
    };
    let bound = &mut SpanningForest::new(task, grid, sites, required)?;
    search.run(ladder, bound)
}
