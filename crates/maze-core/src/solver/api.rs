//! The solver's public face.

use fearless_simd::{Level, dispatch};

use super::ladder::Ladder;
use crate::limits::{Limit, Limits, OutOfMemory, Settings, Stopped};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::search::bitmask_bfs::{Answer, search};
use crate::{maze::Case, maze::Route, model::Task, walkers::ladder::WalkersLadder};

/// The work that a search may go on for after its deadline, to spell out its best route.
const GRACE: u64 = 20_000_000;

/// Solves cases exactly. It keeps its buffers, so reuse one for many cases.
///
/// With few letters, time and memory are linear in the cells. With many the problem is NP-hard,
/// and a search that outgrows the memory budget ends in [`OutOfMemory`], never in a guess.
/// [`within`](Self::within) adds a deadline or a way to cancel.
#[derive(derive_more::Debug)]
#[debug("Solver {{ memory: {}, .. }}", settings.budget)]
pub struct Solver {
    pub(crate) ladder: Ladder,
    pub(crate) walkers: WalkersLadder,
    pub(crate) settings: Settings,
}

/// A [`Solver`] with [`Limits`], for one question.
#[derive(Debug)]
pub struct Limited<'a> {
    pub(crate) solver: &'a mut Solver,
    pub(crate) limits: Limits<'a>,
}

impl Solver {
    /// The memory budget of a new solver: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// A solver that uses the best vector instructions of this CPU.
    pub fn new() -> Self {
        let (plan, walkers) = Default::default();
        let settings = Settings::new(Self::DEFAULT_MEMORY);
        Self { ladder: Ladder::new(plan, Level::new()), walkers, settings }
    }

    /// Sets the most bytes that a search's states and tables may take, beside the grid itself.
    /// A method that does not fit is passed over for one that needs less.
    pub fn set_memory(&mut self, bytes: u64) {
        self.settings.budget = bytes;
    }

    /// For threads that share one budget: a search that needs more than this much of it ends in
    /// an error at once. Tried again without a share, it gives what one thread would have.
    pub fn set_share(&mut self, bytes: u64) {
        self.settings.share = bytes;
    }

    /// Has a long search call `heartbeat` many times a second, say to show progress.
    pub fn set_heartbeat(&mut self, heartbeat: impl FnMut() + Send + 'static) {
        *self.settings.heartbeat.get_mut() = Box::new(heartbeat);
    }

    /// The fewest steps to the goal, or `None` if no route is strictly under the limit.
    ///
    /// # Errors
    /// The search outgrew its memory.
    pub fn solve(&mut self, case: &Case) -> Result<Option<u64>, OutOfMemory> {
        self.within(Limits::default()).solve(case).map_err(Stopped::out_of_memory)
    }

    /// A shortest route, or `None` if none is strictly under the limit. Of several, it is the
    /// same one on every CPU, given the same memory budget.
    ///
    /// # Errors
    /// The search outgrew its memory.
    ///
    /// ```
    /// let route = maze_core::Solver::new().route(&"a@A^".parse()?)?;
    /// assert_eq!(route.map(|route| route.to_string()).as_deref(), Some("lrrr"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(&mut self, case: &Case) -> Result<Option<Route>, OutOfMemory> {
        self.within(Limits::default()).route(case).map_err(Stopped::out_of_memory)
    }

    /// Asks the next question within [`Limits`]: a deadline, or a handle to cancel it by. The error
    /// then has the best route known.
    pub fn within<'a>(&'a mut self, limits: Limits<'a>) -> Limited<'a> {
        Limited { solver: self, limits }
    }
}

impl Limited<'_> {
    /// As [`Solver::solve`].
    ///
    /// # Errors
    /// The search reached a limit.
    #[inline]
    pub fn solve(mut self, case: &Case) -> Result<Option<u64>, Stopped> {
        if let Some(answer) = self.bitmask_bfs::<false>(case, case.limit) {
            return Ok(answer.map(|(steps, _)| steps));
        }
        self.steps(case, case.limit, UNLIMITED).map_err(|stop| self.stopped(case, stop))
    }

    /// As [`Solver::route`].
    ///
    /// # Errors
    /// The search reached a limit.
    pub fn route(mut self, case: &Case) -> Result<Option<Route>, Stopped> {
        self.moves(case, case.limit, UNLIMITED).map_err(|stop| self.stopped(case, stop))
    }

    /// The bitmask BFS's answer, unless the maze is too large for it or another search is forced.
    #[inline]
    pub(crate) fn bitmask_bfs<const TRACE: bool>(&self, case: &Case, limit: u64) -> Option<Answer> {
        let Ladder { plan, grid, .. } = &self.solver.ladder;
        let is_forced = plan.force_tiles || plan.forced.is_some();
        (!is_forced).then(|| dispatch!(grid.isa, simd => search::<_, TRACE>(simd, case, limit)))?
    }

    #[inline]
    fn steps(&mut self, case: &Case, limit: u64, work: u64) -> Metered<Option<u64>> {
        let Solver { ladder, walkers, settings } = self.solver;
        let meter = &Meter::new(work, settings, &self.limits);
        match case.maze.walkers() {
            1 => ladder.solve(case, limit, meter)?,
            _ => walkers.solve(ladder, case, limit, meter)?,
        }
        Ok(ladder.progress.best.map(|best| best.steps).filter(|&steps| steps < limit))
    }

    pub(crate) fn moves(&mut self, case: &Case, limit: u64, work: u64) -> Metered<Option<Route>> {
        if let Some(answer) = self.bitmask_bfs::<true>(case, limit) {
            return Ok(answer.map(|(_, moves)| moves.into()));
        }
        self.steps(case, limit, work)?.map_or(Ok(None), |_| self.trace(case, UNLIMITED))
    }

    /// The moves of the best route that has been found for a case, whatever its limit.
    fn trace(&mut self, case: &Case, work: u64) -> Metered<Option<Route>> {
        let Solver { ladder: Ladder { grid, progress, .. }, walkers, settings } = self.solver;
        let meter = &Meter::new(work, settings, &self.limits);
        let task = &Task::new(&case.maze, case.goal, grid, meter);
        match case.maze.walkers() {
            1 => progress.route(task, grid),
            _ => progress.best.map(|_| walkers.best.route(task, grid)).transpose(),
        }
    }

    /// What the last search had to show when it was stopped.
    #[cold]
    pub(crate) fn stopped(&mut self, case: &Case, stop: Stop) -> Stopped {
        let is_urgent = matches!(stop, Stop::Share | Stop::Deadline | Stop::Cancelled);
        self.limits = if is_urgent { Limits::default() } else { self.limits };
        let route = self.trace(case, if is_urgent { GRACE } else { UNLIMITED }).ok().flatten();
        let Solver { ladder: Ladder { progress, .. }, settings, .. } = self.solver;
        let best_known = route.or(progress.traced.take());
        let limit = match stop {
            Stop::Allowance | Stop::Budget => Limit::Memory(settings.budget),
            Stop::Share => Limit::Memory(settings.share),
            Stop::Allocation => Limit::Allocation,
            Stop::Deadline => Limit::Deadline,
            Stop::Cancelled => Limit::Cancelled,
        };
        Stopped { limit, at_least: progress.lower, best_known }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
