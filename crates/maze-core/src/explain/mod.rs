//! Why there is no route.

mod blame;
mod chain;
mod inquiry;
mod reason;
mod words;

pub(crate) use inquiry::Inquiry;
pub use reason::{Cause, Link, Lock, Outcome, Reason};
pub use words::Explanation;

use crate::limits::{Limits, OutOfMemory, Stopped};
use crate::maze::{Case, Goal, KeySet, Maze, Route};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::model::Task;
use crate::solver::api::{Limited, Solver};
use crate::solver::ladder::Ladder;

/// The work that finding a route which is only too long may take: a fixed part, and a part per cell.
const TOO_LONG_WORK: [u64; 2] = [50_000_000, 32];

impl Solver {
    /// A shortest route, or the reason that there is none under the limit.
    ///
    /// # Errors
    /// The search outgrew its memory before it knew the answer.
    ///
    /// ```
    /// use maze_core::{Cause, Outcome, Reason, Solver};
    ///
    /// let Outcome::Failed(Reason::Locked(locks)) = Solver::new().explain(&"@Aa^".parse()?)? else {
    ///     panic!("the door should be to blame");
    /// };
    /// assert_eq!((locks[0].chain[0].letter.door(), locks[0].cause), ('A', Cause::OwnDoor));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, case: &Case) -> Result<Outcome, OutOfMemory> {
        self.within(Limits::default()).explain(case).map_err(Stopped::out_of_memory)
    }

    /// For each cell in reading order, whether a walker can ever stand on it, given time.
    ///
    /// # Errors
    /// The maze's bitboards did not fit in memory.
    pub fn reachable(&mut self, maze: &Maze) -> Result<Vec<bool>, OutOfMemory> {
        let cells = self.within(Limits::default()).inquire(maze, Goal::Exit, |mut inquiry| {
            inquiry.reach(KeySet::EMPTY)?;
            let (grid, mut cells) = (inquiry.grid, Vec::new());
            cells.try_reserve_exact(maze.area() as usize)?;
            cells.extend(maze.tiles().map(|(position, _)| grid.reached(grid.cell(position))));
            Ok(cells)
        });
        cells.map_err(|_| OutOfMemory { budget: None, at_least: 0, best_known: None })
    }
}

impl Limited<'_> {
    /// As [`Solver::explain`].
    ///
    /// # Errors
    /// The search reached a limit.
    pub fn explain(mut self, case: &Case) -> Result<Outcome, Stopped> {
        self.outcome(case).map_err(|stop| self.stopped(case, stop))
    }

    pub(crate) fn outcome(&mut self, case: &Case) -> Metered<Outcome> {
        // A tiny maze is searched without its limit, which also finds a route that is too long.
        let route = match self.bitmask_bfs::<true>(case, Case::NO_LIMIT) {
            Some(Some((_, moves))) => Some(Route::from(moves)),
            // It has no route at all. What the ladder knows is about an earlier case.
            Some(None) => {
                self.solver.ladder.progress = Default::default();
                None
            }
            // It is not tiny.
            None => self.moves(case, case.limit, UNLIMITED)?,
        };
        match route {
            Some(route) if route.steps() < case.limit => Ok(Outcome::Solved(route)),
            Some(route) => Ok(Outcome::Failed(Reason::TooLong(route))),
            None => self.reason(case).map(Outcome::Failed),
        }
    }

    /// Why a case has no route under its limit.
    fn reason(&mut self, case: &Case) -> Metered<Reason> {
        let obstacle = self.inquire(&case.maze, case.goal, |mut inquiry| inquiry.obstacle())?;
        if let Some(reason) = obstacle {
            return Ok(reason);
        }
        let allowance = TOO_LONG_WORK[0] + TOO_LONG_WORK[1] * case.maze.area();
        Ok(match self.moves(case, Case::NO_LIMIT, allowance) {
            Ok(route) => Reason::TooLong(route.expect("a flood has reached the goal")),
            Err(stop @ (Stop::Share | Stop::Cancelled)) => return Err(stop),
            Err(_) => Reason::TooLongAtLeast(self.solver.ladder.progress.lower.max(case.limit)),
        })
    }

    /// Runs a job under a fresh meter.
    pub(crate) fn meter<T>(&mut self, work: u64, job: impl FnOnce(&mut Ladder, &Meter) -> T) -> T {
        job(&mut self.solver.ladder, &Meter::new(work, &self.solver.settings, &self.limits))
    }

    /// Asks about a maze with its dead ends, which a search would have filled.
    pub(crate) fn inquire<T>(
        &mut self,
        maze: &Maze,
        goal: Goal,
        ask: impl FnOnce(Inquiry<'_>) -> Metered<T>,
    ) -> Metered<T> {
        self.meter(UNLIMITED, |Ladder { plan, grid, progress, .. }, meter| {
            // The last route cannot be traced on a grid that is only half loaded.
            progress.best = None;
            grid.load(maze, plan.force_tiles, meter)?;
            ask(Inquiry { task: Task::new(maze, goal, grid, meter), grid })
        })
    }
}
