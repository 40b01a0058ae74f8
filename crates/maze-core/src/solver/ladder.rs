//! The ladder: exact searches from the cheapest to the most general.
//!
//! A rung runs on an allowance of counted work, which includes building what it needs. When that
//! is spent, or the rung does not fit in memory, the next one starts. It is handed the facts about
//! the maze, the best route and the lower bound so far. `docs/algorithm.md` explains each rung.

use fearless_simd::Level;

use super::plan::{Plan, Rung};
use crate::bound::{ExitDistance, HeldKarp, LowerBound, MAX_KEYS, Manhattan, OneTree};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{Case, Ending, KeySet, Route};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::model::{Distances, Graph, Landmarks, Network, Sites, Task, Tours};
use crate::search::matrix::{Finds, Matrix};
use crate::search::progress::{Finish, Progress};
use crate::search::{a_star::AStar, bitmask_bfs::BitmaskBfs, exchange::Exchange};
use crate::search::{refine::refine, successors::Successors, walkers::Legs};

/// Buffers that have grown past this many bytes are freed after their rung.
const KEPT_BYTES: u64 = 64 << 10;

/// It is kept from maze to maze, so that a small one allocates next to nothing.
pub(crate) struct Ladder {
    pub plan: Plan,
    pub grid: Grid,
    pub progress: Progress,
    /// The best route, if there are several walkers.
    pub legs: Legs,
    pub buffers: (Finds, BitmaskBfs, AStar),
}

impl Ladder {
    pub fn new(plan: Plan, level: Level) -> Self {
        let (progress, legs, buffers) = Default::default();
        Self { plan, grid: Grid::new(level), progress, legs, buffers }
    }

    /// Settles a case, and leaves the answer in `progress`.
    pub fn solve(&mut self, Case { maze, goal, .. }: &Case, limit: u64, meter: &Meter) -> Metered {
        let Self { plan, grid, progress, .. } = self;
        (progress.lower, progress.upper, progress.best, progress.traced) = (0, limit, None, None);
        grid.load(maze, plan.force_tiles, meter)?;
        let Some(far) = &Manhattan::new(*goal, grid) else { return progress.settle() };
        progress.raise(if maze.walkers() == 1 { far.steps(maze.start()) } else { 0 });
        let mut task = Task::new(maze, *goal, grid, meter);
        if task.letters.is_empty() && goal.ending() != Ending::Exit {
            return progress.improve(&task, Finish::at(task.start, KeySet::EMPTY), [].into_iter());
        } else if grid.is_tiled() && !plan.no_dead_ends && !progress.is_settled() {
            grid.fill_dead_ends(task.letters, task.places(), meter)?;
            task = Task::new(maze, *goal, grid, meter);
        }
        if maze.walkers() == 1 { self.climb(&task, far) } else { self.climb_with_walkers(&task) }
    }

    /// The moves of the best route that has been found for a case, whatever its limit.
    pub fn route(&mut self, case: &Case, meter: &Meter) -> Metered<Option<Route>> {
        let Self { grid, progress, legs, .. } = self;
        let task = &Task::new(&case.maze, case.goal, grid, meter);
        match progress.best {
            Some(Finish { steps: 1.., .. }) if case.maze.walkers() > 1 => {
                legs.route(task, grid).map(Some)
            }
            _ => progress.route(task, grid),
        }
    }

    /// Every step does nothing once the case is settled.
    fn climb(&mut self, task: &Task, far: &Manhattan) -> Metered {
        // 1. The bitmask BFS, where few letters matter.
        self.attempt(task, self.plan.bitmask_bfs(task), |ladder| ladder.bitmask_bfs(task, far))?;
        // 2. A* with the distance to the exit, which settles most mazes in a few floods.
        let allowance = self.plan.allowance(Rung::ExitDistance, UNLIMITED);
        self.attempt(task, allowance, |ladder| ladder.exit_distance(task, far, false))?;
        if self.progress.is_settled() {
            return Ok(());
        }
        // 3. A* with a tour bound: a 1-tree for many single keys, a table for few letters.
        let is_open = self.plan.is_open_ground(task, &mut self.grid)?;
        if is_open && self.grid.count(Kinds::keys(task.letters)) <= MAX_KEYS {
            self.first_route(task)?;
            let job = |ladder: &mut Self| ladder.facts(task, true).and_then(|f| ladder.tours(&f));
            self.attempt(task, UNLIMITED, job)?;
        }
        let allowance = self.plan.graph(task, &self.grid);
        let facts = self.attempt(task, allowance, |ladder| ladder.facts(task, false))?;
        if let Some(facts @ (graph, landmarks)) = &facts {
            self.attempt(task, UNLIMITED, |ladder| ladder.tours(facts))?;
            // 4. Refinement, which always finishes if it fits in memory.
            self.refine(&landmarks.task, Some(graph), is_open)?;
        }
        // Without a graph it goes cell by cell, and needs a first route to beat.
        self.first_route(task)?;
        if facts.is_none() {
            self.refine(task, None, is_open)?;
        }
        // Where refinement does not fit, the first two rungs go on without an allowance.
        self.attempt(task, UNLIMITED, |ladder| ladder.exit_distance(task, far, true))?;
        if self.progress.is_settled() {
            return Ok(());
        }
        // Nothing comes after this, so whatever stops it is the search's error.
        let result = self.bitmask_bfs(task, far);
        self.buffers = Default::default();
        result
    }

    /// Runs a job on an allowance, unless the case is settled.
    #[inline(always)]
    pub(super) fn attempt<T, F>(
        &mut self,
        task: &Task,
        allowance: u64,
        job: F,
    ) -> Metered<Option<T>>
    where
        F: FnOnce(&mut Self) -> Metered<T>,
    {
        if allowance == 0 || self.progress.is_settled() {
            return Ok(None);
        }
        task.meter.attempt(allowance, || {
            let result = job(self);
            if task.meter.bytes.get() > KEPT_BYTES {
                self.buffers = Default::default();
            }
            result
        })
    }

    #[inline(always)]
    fn bitmask_bfs(&mut self, task: &Task, far: &Manhattan) -> Metered {
        let Self { grid, progress, buffers: (finds, search, _), .. } = self;
        let next = &mut Successors { task, grid, matrix: None, finds };
        next.expand_start(progress)?;
        search.run(next, far, progress)
    }

    /// Unless it is the last resort, it takes an allowance that suits its first flood.
    fn exit_distance(&mut self, task: &Task, far: &Manhattan, is_last_resort: bool) -> Metered {
        let Self { plan, grid, progress, buffers: (finds, _, search), .. } = self;
        let (Task { meter, letters, .. }, began) = (*task, task.meter.work.get());
        Successors { task, grid, matrix: None, finds }.expand_start(progress)?;
        let first_flood = meter.work.get() - began;
        let is_far =
            |key: Arrival| key.steps + far.steps(grid.position(key.cell)) >= progress.upper;
        // Doors without a key may part the exits from every key, which a small flood shows.
        let has_walls =
            task.goal.ending() == Ending::Exit && !letters.contains(grid.present.door_letters());
        let flood =
            Flood { from: Kinds::EXITS, ..task.flood(letters, Kinds::keys(letters), Mode::Pass) };
        if finds.iter().all(|&(_, key)| is_far(key))
            || (has_walls && grid.nearest(&flood)?.is_none())
        {
            return progress.settle();
        } else if !is_last_resort {
            meter.cut(plan.exit_distance(task, grid, progress, first_flood))?;
        }
        let sites = &Sites::new(task, grid, Kinds::NONE)?;
        let bound = &ExitDistance::new(task, grid, sites, progress.upper)?;
        let next = &mut Successors { task, grid, matrix: None, finds };
        search.run(next, (bound, sites), !plan.no_dominance, progress)
    }

    /// One flood settles whether there is a route, and the nearest key first gives one.
    fn first_route(&mut self, task: &Task) -> Metered {
        let Self { grid, progress, buffers: (finds, ..), .. } = self;
        if progress.best.is_some() || progress.is_settled() {
            return Ok(());
        } else if !task.reach(KeySet::EMPTY, grid)?.meets_goal {
            return progress.settle();
        }
        Successors { task, grid, matrix: None, finds }.nearest_key_first(progress)
    }

    pub(super) fn facts<'a>(
        &mut self,
        task: &Task<'a>,
        is_relaxed: bool,
    ) -> Metered<(Graph, Landmarks<'a>)> {
        let graph = Graph::new(task, &mut self.grid, is_relaxed)?;
        let landmarks = Landmarks::new(*task, &graph, &mut self.grid, !self.plan.no_simplifying)?;
        Ok((graph, landmarks))
    }

    /// It always ends as a spent attempt, which gives the memory of the distance matrix back.
    fn tours(&mut self, (graph @ Graph { sites, .. }, landmarks): &(Graph, Landmarks)) -> Metered {
        let (task, letters) = (&landmarks.task, landmarks.required.len() as i64);
        let [quick, careful, table] = self.plan.tours(graph, landmarks);
        task.meter.cut(if quick > 0 || table > 0 { UNLIMITED } else { 0 })?;
        let facts = Tours { sites, landmarks, distances: &Distances::new(task, graph)? };
        for (allowance, rounds) in [(quick, letters / 2 + 1), (careful, 6 * letters)] {
            self.attempt(task, allowance, |ladder| {
                let rule = Exchange::new(facts)?.filter(|_| !ladder.plan.no_exchange);
                ladder.a_star(&Matrix(facts, rule.as_ref()), &OneTree::new(facts, rounds)?)
            })?;
        }
        // With the table, too few key sets are tried for the exchange rule to pay.
        let job = |ladder: &mut Self| ladder.a_star(&Matrix(facts, None), &HeldKarp::new(facts)?);
        self.attempt(task, table, job).and(Err(Stop::Allowance))
    }

    fn a_star(&mut self, matrix @ Matrix(facts, _): &Matrix, bound: &impl LowerBound) -> Metered {
        let Self { plan, grid, progress, buffers: (finds, _, search), .. } = self;
        let matrix = (!facts.distances.is_relaxed).then_some(matrix);
        let next = &mut Successors { task: &facts.landmarks.task, grid, matrix, finds };
        next.expand_start(progress)?;
        search.run(next, (bound, facts.sites), !plan.no_dominance, progress)
    }

    fn refine(&mut self, task: &Task, graph: Option<&Graph>, is_open_ground: bool) -> Metered {
        let job = |Self { plan, grid, progress, .. }: &mut Self| {
            let cells = || Network::of_cells(task, grid, progress.upper);
            let network = &graph.map_or_else(cells, |graph| Network::of_graph(task, graph))?;
            let shortcut = |work| if is_open_ground { plan.level_bound(work) } else { 0 };
            refine(task, network, grid, progress, shortcut)
        };
        self.attempt(task, UNLIMITED, job).map(drop)
    }
}
