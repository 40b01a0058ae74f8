//! The ladder: exact searches from the cheapest to the most general.
//!
//! A rung runs on an allowance of counted work, which includes building what it needs. When that
//! is spent, or the rung does not fit in memory, the next one starts. It is handed the facts about
//! the maze, the best route and the lower bound so far. `docs/algorithm.md` explains each rung.

use fearless_simd::{Level, dispatch};

use super::plan::{Plan, Rung};
use crate::bound::{ExitDistance, HeldKarp, LowerBound, MAX_KEYS, OneTree};
use crate::grid::{Flood, Grid, Kinds, Mode};
use crate::maze::{Case, Ending, KeySet};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::model::{Distances, Graph, Landmarks, Network, Sites, Task, TourFacts};
use crate::search::{a_star::AStar, a_star::Guide, exchange::Exchange, label_correcting::Labels};
use crate::search::{level_bound::LevelBound, refine::Refinement, successors::Successors};
use crate::search::{matrix::Matrix, matrix::NewKeys, progress::Finish, progress::Progress};

/// The buffers are freed after a rung that ends with more bytes counted than this.
const KEPT_BYTES: u64 = 64 << 10;
/// A route through so few cells can be traced in the time that is left after a deadline.
const QUICKLY_TRACED: u64 = 1 << 18;
/// No limit on the key sets that A* may meet.
const ANY: usize = usize::MAX;

type Facts<'a> = (Graph, Landmarks<'a>);

/// It is kept from maze to maze, so that a small one allocates next to nothing.
pub(crate) struct Ladder {
    pub plan: Plan,
    pub grid: Grid,
    pub progress: Progress,
    pub buffers: (NewKeys, AStar),
}

impl Ladder {
    pub fn new(plan: Plan, isa: Level) -> Self {
        let (progress, buffers) = Default::default();
        Self { plan, grid: Grid::new(isa), progress, buffers }
    }

    /// Loads a case. It settles one that asks for nothing or has no exit, or else fills dead ends.
    #[inline(always)]
    pub fn begin<'a>(&mut self, case: &'a Case, limit: u64, meter: &'a Meter) -> Metered<Task<'a>> {
        let (Self { plan, grid, progress, .. }, Case { maze, goal, .. }) = (self, case);
        (progress.lower, progress.upper, progress.best, progress.traced) = (0, limit, None, None);
        grid.load(maze, plan.force_tiles, meter)?;
        let task = Task::new(maze, *goal, grid, meter);
        if goal.ending() == Ending::Exit && !grid.present.meets(Kinds::EXITS) {
            progress.settle()?;
        } else if goal.ending() != Ending::Exit && task.letters.is_empty() {
            progress.improve(&task, Finish::at(task.start, KeySet::EMPTY), [].into_iter())?;
        } else if grid.is_tiled() && !plan.no_dead_ends {
            grid.fill_dead_ends(task.letters, Kinds::ends(*goal), meter)?;
            return Ok(Task::new(maze, *goal, grid, meter));
        }
        Ok(task)
    }

    /// Leaves the answer in `progress`. Every step does nothing once the case is settled.
    pub fn solve(&mut self, case: &Case, limit: u64, meter: &Meter) -> Metered {
        let task = &self.begin(case, limit, meter)?;
        // 1. A* with no bound. With up to two letters, there are too few key sets for one to pay.
        let few = if task.letters.len() <= 2 { UNLIMITED } else { 0 };
        let allowance = self.plan.allowance(Rung::NoBound, few);
        self.attempt(task, allowance, |ladder| ladder.blind(task, ANY))?;
        // 2. A* with the distance to the exit, which settles most mazes in a few floods.
        let allowance = self.plan.allowance(Rung::ExitDistance, UNLIMITED);
        self.attempt(task, allowance, |ladder| ladder.exit_distance(task, false))?;
        if self.progress.is_settled() {
            return Ok(());
        }
        // Before a dear graph, A* with no bound goes on for as long as it meets few key sets.
        let (allowance, most_sets) = self.plan.few_sets(task, &self.grid);
        self.attempt(task, allowance, |ladder| ladder.blind(task, most_sets))?;
        // 3. A* with a tour bound: a 1-tree for many single keys, a table for few letters.
        let is_open = !self.progress.is_settled() && self.plan.is_open(task, &mut self.grid)?;
        if is_open && self.grid.count(Kinds::keys(task.letters)) <= MAX_KEYS {
            self.first_route(task)?;
            let job = |ladder: &mut Self| ladder.facts(task, true).and_then(|f| ladder.tours(&f));
            task.meter.scoped(|| self.attempt(task, UNLIMITED, job))?;
        }
        let (allowance, bytes) = (self.plan.graph(task, &self.grid), meter.bytes.get());
        let facts = self.attempt(task, allowance, |ladder| ladder.facts(task, false))?;
        if let Some(facts) = &facts {
            task.meter.scoped(|| self.attempt(task, UNLIMITED, |ladder| ladder.tours(facts)))?;
        } else {
            self.first_route(task)?;
        }
        // 4. Refinement, on the graph or else on the cells. It needs some route to prune by.
        self.attempt(task, UNLIMITED, |ladder| ladder.refine(task, facts, is_open))?;
        // That has freed the graph. Next come the nearest key first, then A* without an allowance.
        meter.bytes.set(bytes);
        self.first_route(task)?;
        self.attempt(task, UNLIMITED, |ladder| ladder.exit_distance(task, true))?;
        if self.progress.is_settled() {
            return Ok(());
        }
        // Nothing comes after this, so whatever stops it is the search's error.
        let result = self.blind(task, ANY);
        self.buffers = Default::default();
        result
    }

    /// Runs a job on an allowance, unless the case is settled. It gives `None` if that is spent or
    /// the job does not fit in memory, and then takes the job's memory to be free again.
    #[inline(always)]
    pub fn attempt<T, F>(&mut self, task: &Task, allowance: u64, job: F) -> Metered<Option<T>>
    where
        F: FnOnce(&mut Self) -> Metered<T>,
    {
        let meter = task.meter;
        if allowance == 0 || self.progress.is_settled() {
            return Ok(None);
        }
        let (allowed, bytes) = (meter.allowed.get(), meter.bytes.get());
        let result = meter.cut(allowance).and_then(|()| job(self));
        meter.allowed.set(allowed);
        if meter.bytes.get() > KEPT_BYTES {
            self.buffers = Default::default();
        }
        if let Err(Stop::Allowance | Stop::Budget | Stop::Allocation) = result {
            meter.bytes.set(bytes);
            return Ok(None);
        }
        result.map(Some)
    }

    /// A* with the exit distance. Unless it is the last resort, its first flood sets its allowance.
    fn exit_distance(&mut self, task: &Task, is_last_resort: bool) -> Metered {
        let Self { plan, grid, progress, buffers: (finds, search) } = self;
        let (Task { meter, letters, .. }, began) = (*task, task.meter.work.get());
        Successors { task, grid, matrix: None, finds }.expand_start(progress)?;
        let first_flood = meter.work.get() - began;
        // Walls may part the exits from every key. That is worth a flood if some doors have no key,
        // or if a large maze has more than a key and a door per letter, so that its graph is dear.
        let sites = || grid.count(Kinds::keys(letters) | Kinds::doors(letters));
        let has_walls = !letters.contains(grid.present.door_letters());
        let asks = has_walls || grid.is_tiled() && sites() > 2 * letters.len();
        let from = if asks { Kinds::ends(task.goal) & Kinds::EXITS } else { Kinds::NONE };
        let flood = Flood { from, ..task.flood(letters, Kinds::keys(letters), Mode::Pass) };
        let is_hopeless = ExitDistance::rules_out(task, grid, finds, progress.upper);
        if is_hopeless || (from != Kinds::NONE && grid.nearest(&flood)?.is_none()) {
            return progress.settle();
        } else if !is_last_resort {
            meter.cut(plan.exit_distance(task, grid, progress, first_flood))?;
        }
        let sites = &Sites::new(task, grid, Kinds::NONE)?;
        let bound = &ExitDistance::new(task, grid, sites, progress.upper)?;
        let next = &mut Successors { task, grid, matrix: None, finds };
        search.run(next, (bound, sites, ANY), !plan.no_dominance, progress)
    }

    /// The nearest key first gives a route, or shows that there is none.
    fn first_route(&mut self, task: &Task) -> Metered {
        let Self { grid, progress, buffers: (finds, ..), .. } = self;
        if progress.best.is_some() || progress.is_settled() {
            return Ok(());
        }
        Successors { task, grid, matrix: None, finds }.nearest_key_first(progress)
    }

    pub fn facts<'a>(&mut self, task: &Task<'a>, is_relaxed: bool) -> Metered<Facts<'a>> {
        let graph = Graph::new(task, &mut self.grid, is_relaxed)?;
        let landmarks = Landmarks::new(*task, &graph, &mut self.grid, !self.plan.no_simplifying)?;
        Ok((graph, landmarks))
    }

    /// A* with the 1-tree, and then with Held and Karp's table.
    fn tours(&mut self, (graph @ Graph { sites, is_relaxed, .. }, landmarks): &Facts) -> Metered {
        let (task, letters) = (&landmarks.task, landmarks.required.len() as i64);
        let [quick, careful, table] = self.plan.tours(graph, landmarks);
        task.meter.cut(if quick > 0 || table > 0 { UNLIMITED } else { 0 })?;
        let facts = TourFacts { sites, landmarks, distances: &Distances::new(task, graph)? };
        for (allowance, rounds) in [(quick, 1 + letters.pow(2) / 48), (careful, 6 * letters)] {
            self.attempt(task, allowance, |ladder| {
                let rule = dispatch!(task.isa, _ => Exchange::new(facts))?;
                let matrix = Matrix(facts, rule.as_ref().filter(|_| !ladder.plan.no_exchange));
                let bound = &OneTree::new(facts, rounds)?;
                ladder.a_star(task, (!is_relaxed).then_some(matrix), (bound, sites, ANY))
            })?;
        }
        // With the table, too few key sets are tried for the exchange rule to pay.
        let matrix = (!is_relaxed).then_some(Matrix(facts, None));
        let job = |this: &mut Self| this.a_star(task, matrix, (&HeldKarp::new(facts)?, sites, ANY));
        self.attempt(task, table, job).map(drop)
    }

    /// A* without a bound.
    fn blind(&mut self, task: &Task, most_sets: usize) -> Metered {
        self.a_star(task, None, (&ExitDistance::default(), &Sites::default(), most_sets))
    }

    fn a_star<B: LowerBound>(&mut self, task: &Task, on: Option<Matrix>, by: Guide<B>) -> Metered {
        let Self { plan, grid, progress, buffers: (finds, search) } = self;
        let next = &mut Successors { task, grid, matrix: on.as_ref(), finds };
        next.expand_start(progress)?;
        search.run(next, by, !plan.no_dominance, progress)
    }

    /// On open ground, A* tries to finish from each level.
    fn refine(&mut self, task: &Task, facts: Option<Facts>, is_open: bool) -> Metered {
        let (task, network) = match &facts {
            Some((graph, landmarks)) => (&landmarks.task, &Network::of_graph(task, graph)?),
            None => (task, &Network::of_cells(task, &self.grid, self.progress.upper)?),
        };
        let (labels, mut levels) = (&mut Labels::new(task, network)?, Refinement::default());
        while !self.progress.is_settled() {
            let (Self { grid, progress, .. }, meter) = (&mut *self, task.meter);
            let may_hurry = meter.limits.deadline.is_some() && task.maze.area() > QUICKLY_TRACED;
            if may_hurry && progress.traced.is_none() {
                progress.traced = progress.route(task, grid)?;
            }
            let began = meter.work.get();
            levels.step(labels, progress)?;
            let allowance = self.plan.level_bound(is_open, meter.work.get() - began);
            self.attempt(task, allowance, |ladder| {
                let sites = &Sites::new(task, &ladder.grid, Kinds::NONE)?;
                let bound = &LevelBound::new(labels, &levels.level, sites)?;
                ladder.a_star(task, None, (bound, sites, ANY))
            })?;
        }
        Ok(())
    }
}
