//! The solver: two exact searches over the same states, built on one flood.
//! `docs/algorithm.md` gives the ideas in order.

mod best_first;
mod bitmask_bfs;
mod budget;
pub(crate) mod grid;
mod layers;
pub(crate) mod reach;
mod route;
mod search;
pub(crate) mod tuning;

use std::fmt;

use fearless_simd::Level;

pub use budget::OutOfMemory;

use crate::maze::{Case, KeySet, Maze, Position, Route};
use best_first::BestFirst;
use budget::Exhausted;
use grid::Grid;
use search::{Finish, Search, States};
use tuning::Tuning;

/// Buffers past this size are freed after their maze, so that an idle solver holds little.
const KEPT_BYTES: u64 = 16 << 20;

/// Solves cases exactly. It keeps its buffers, so reuse one for many cases.
///
/// With few letters, time and memory are linear in the cells. With many the problem is NP-hard,
/// and a search that outgrows the memory budget ends in [`OutOfMemory`], never in a guess.
///
/// ```
/// use maze_core::{Case, Solver};
///
/// let mut solver = Solver::new();
/// assert_eq!(solver.solve(&"1 4 5\na@A^".parse()?)?, Some(4));
/// assert_eq!(solver.solve(&"1 4 4\na@A^".parse()?)?, None); // 4 is not under the limit
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(crate) grid: Grid,
    pub(crate) tuning: Tuning,
    states: States,
    best_first: BestFirst,
    budget: u64,
    heartbeat: Box<dyn FnMut() + Send>,
}

impl Solver {
    /// The memory budget of a new solver: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// A solver that uses the best vector instructions of this CPU.
    pub fn new() -> Self {
        Self {
            grid: Grid::new(Level::new()),
            tuning: Tuning::default(),
            states: States::default(),
            best_first: BestFirst::default(),
            budget: Self::DEFAULT_MEMORY,
            heartbeat: Box::new(|| {}),
        }
    }

    /// Sets the most bytes that a search's states may take, beside the grid itself.
    /// The budget decides whether a case is answered, never how.
    pub fn set_memory(&mut self, bytes: u64) {
        self.budget = bytes;
    }

    /// Has a long search call `heartbeat` many times a second, say to show progress.
    pub fn set_heartbeat(&mut self, heartbeat: impl FnMut() + Send + 'static) {
        self.heartbeat = Box::new(heartbeat);
    }

    /// The fewest steps to the goal, or `None` if no route is strictly under the limit.
    ///
    /// # Errors
    /// The search outgrew its memory.
    pub fn solve(&mut self, case: &Case) -> Result<Option<u64>, OutOfMemory> {
        self.search(case, case.limit, |_, finish| Ok(finish.steps))
    }

    /// A shortest route, or `None` if none is strictly under the limit. Of several, it is the
    /// same one on every CPU and with every budget.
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
        self.route_under(case, case.limit)
    }

    pub(crate) fn route_under(
        &mut self,
        case: &Case,
        limit: u64,
    ) -> Result<Option<Route>, OutOfMemory> {
        self.search(case, limit, |search, finish| Ok(route::rebuild(search, finish)?))
    }

    #[inline]
    fn search<T>(
        &mut self,
        case: &Case,
        limit: u64,
        answer: impl FnOnce(&mut Search<'_>, Finish) -> Result<T, Exhausted>,
    ) -> Result<Option<T>, OutOfMemory> {
        let mut search = Search {
            maze: &case.maze,
            goal: case.goal,
            grid: &mut self.grid,
            states: &mut self.states,
            tuning: &self.tuning,
            budget: self.budget,
            peak_bytes: 0,
            heartbeat: &mut self.heartbeat,
            letters: KeySet::EMPTY,
            open: KeySet::EMPTY,
            bound: limit,
            best: None,
            at_least: 0,
            exits: [Position::new(0, 0), Position::new(Maze::MAX_SIDE, Maze::MAX_SIDE)],
            next_heartbeat: 0,
        };
        if search.prepare()? {
            search.begin();
        }
        let searched = if search.states.finds.is_empty() {
            Ok(())
        } else if search.letters.len() <= self.tuning.few_letters(&case.maze) {
            bitmask_bfs::run(&mut search)
        } else {
            self.best_first.run(&mut search)
        };
        let result = searched
            .and_then(|()| search.best.map(|finish| answer(&mut search, finish)).transpose());
        if result.is_err() || search.peak_bytes > KEPT_BYTES.min(self.budget / 8) {
            (*search.states, self.best_first) = Default::default();
        }
        result.or_else(|cause| {
            let (at_least, found) = (search.at_least, search.best.map(|best| best.steps));
            let Some(greedy) = search.greedy() else { return Ok(None) };
            Err(OutOfMemory {
                budget: (cause == Exhausted::Budget).then_some(self.budget),
                at_least,
                best_known: Some(found.map_or(greedy, |found| found.min(greedy))),
            })
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("memory", &self.budget).finish_non_exhaustive()
    }
}
