//! Why there is no route.

use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::limits::{Limits, OutOfMemory, Stopped};
use crate::maze::{Case, Goal, KeySet, Letter, Maze, Position, Route, Tile};
use crate::meter::{Metered, Stop, UNLIMITED};
use crate::model::{Reach, Task};
use crate::solver::api::{Limited, Solver};
use crate::solver::ladder::Ladder;

/// The work that finding a route which is only too long may take: a fixed part, and a part per cell.
const TOO_LONG_WORK: [u64; 2] = [50_000_000, 32];

/// A shortest route, or why the answer is -1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A shortest route, strictly under the limit.
    Solved(Route),
    /// There is none.
    Failed(Reason),
}

/// Why no route is under the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The maze has no exit.
    NoExit,
    /// Even with every door open, walls cut off all exits, or all keys of one letter. This is one.
    WalledOff(Position),
    /// Keys for all these doors would open a way, and keys for only some of them would not.
    Locked(Vec<Lock>),
    /// This shortest route is not under the limit.
    TooLong(Route),
    /// There is a route, of at least this many steps. Finding a shortest one would take long,
    /// pass the deadline, or not fit in memory.
    TooLongAtLeast(u64),
}

/// A door that blocks the way, and why its key cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The door to blame comes first. Each door's key lies behind the next door.
    pub chain: Vec<Link>,
    /// What is wrong with the key of the last door.
    pub cause: Cause,
}

/// A door that never opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Its letter.
    pub letter: Letter,
    /// Where it stands.
    pub door: Position,
    /// Where its key lies, if there is one.
    pub key: Option<Position>,
}

/// Why the last key of a [`Lock`]'s chain cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is not in the maze.
    KeyMissing,
    /// Walls cut it off.
    KeyWalledIn,
    /// It lies behind its own door.
    OwnDoor,
    /// It lies behind a door of this letter, which is earlier in the chain.
    Cycle(Letter),
}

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
            cells.try_reserve_exact(maze.rows() * maze.cols())?;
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

    fn outcome(&mut self, case: &Case) -> Metered<Outcome> {
        if let Some(route) = self.moves(case, case.limit, UNLIMITED)? {
            return Ok(Outcome::Solved(route));
        }
        let obstacle = self.inquire(&case.maze, case.goal, |mut inquiry| inquiry.obstacle())?;
        if let Some(reason) = obstacle {
            return Ok(Outcome::Failed(reason));
        }
        let cells = (case.maze.rows() * case.maze.cols()) as u64;
        let allowance = TOO_LONG_WORK[0] + TOO_LONG_WORK[1] * cells;
        Ok(Outcome::Failed(match self.moves(case, Case::NO_LIMIT, allowance) {
            Ok(route) => Reason::TooLong(route.expect("a flood has reached the goal")),
            Err(stop @ (Stop::Share | Stop::Cancelled)) => return Err(stop),
            Err(_) => Reason::TooLongAtLeast(self.solver.ladder.progress.lower.max(case.limit)),
        }))
    }

    /// Asks about a maze with its dead ends, which a search would have filled.
    fn inquire<T>(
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

struct Inquiry<'a> {
    task: Task<'a>,
    grid: &'a mut Grid,
}

/// A door, and the target that lies behind it.
type Entrance = (Position, Position);

impl Inquiry<'_> {
    fn reach(&mut self, given: KeySet) -> Metered<Reach> {
        self.task.reach(given, self.grid)
    }

    fn first(&self, kinds: Kinds) -> Option<Position> {
        self.grid.cells(kinds).map(|cell| self.grid.position(cell)).min()
    }

    /// What keeps the walker from the goal at any length.
    fn obstacle(&mut self) -> Metered<Option<Reason>> {
        let (present, ends) = (self.grid.present, Kinds::ends(self.task.goal));
        if ends == Kinds::EXITS && !present.meets(ends) {
            return Ok(Some(Reason::NoExit));
        }
        let unaided = self.reach(KeySet::EMPTY)?;
        if unaided.meets_goal {
            return Ok(None);
        }
        let mut blamed = present.door_letters() - unaided.keys;
        let within_walls = self.reach(blamed)?;
        if !within_walls.meets_goal {
            let lost = self.first(Kinds::keys(self.task.needed() - within_walls.keys));
            return Ok(lost.or_else(|| self.first(ends)).map(Reason::WalledOff));
        }
        // The letters let off first are those off the direct way, and last those with no key to
        // be had, which leaves the doors that a reader would point at.
        let (maze, mut on_the_way) = (self.task.maze, KeySet::EMPTY);
        for at in self.way_back(KeySet::ALL, ends & Kinds::EXITS)? {
            if let Some(Tile::Door(letter)) = maze.get(at) {
                on_the_way |= letter;
            }
        }
        let mut suspects: Vec<_> = blamed.iter().collect();
        suspects.sort_by_key(|&letter| {
            (!within_walls.keys.contains(letter), on_the_way.contains(letter))
        });
        for letter in suspects {
            if self.reach(blamed - letter)?.meets_goal {
                blamed -= letter;
            }
        }
        let locks = blamed.iter().map(|letter| self.lock(letter, blamed, unaided.keys));
        locks.collect::<Result<_, _>>().map(|locks| Some(Reason::Locked(locks)))
    }

    /// Follows one of the `blamed` letters from its door to what keeps its key away.
    fn lock(&mut self, mut letter: Letter, blamed: KeySet, held: KeySet) -> Metered<Lock> {
        let (given, found) = (blamed - letter, self.reach(blamed - letter)?.keys);
        let mut entrance =
            self.way_in(given, found | blamed, Kinds::ends(self.task.goal) & Kinds::EXITS)?;
        if entrance.is_none() {
            entrance = self.way_in(given, found | blamed, Kinds::keys(KeySet::ALL - found))?;
        }
        let (mut door, _) =
            entrance.expect("a letter that is needed leads to an exit or a new key");
        let mut chain = Vec::new();
        loop {
            let keys = Kinds::keys(letter.into());
            let Some((next_door, key)) = self.way_in(held, KeySet::ALL, keys)? else {
                let key = self.first(keys);
                chain.push(Link { letter, door, key });
                return Ok(Lock {
                    chain,
                    cause: key.map_or(Cause::KeyMissing, |_| Cause::KeyWalledIn),
                });
            };
            chain.push(Link { letter, door, key: Some(key) });
            let next = Letter::of_byte(self.task.maze.byte(next_door));
            if chain.iter().any(|link| link.letter == next) {
                return Ok(Lock {
                    chain,
                    cause: if next == letter { Cause::OwnDoor } else { Cause::Cycle(next) },
                });
            }
            (letter, door) = (next, next_door);
        }
    }

    /// The nearest of the `targets` when the doors of `open` are open, if it cannot be reached with
    /// the keys `given`, and the door by which the way there last leaves what can.
    fn way_in(&mut self, given: KeySet, open: KeySet, targets: Kinds) -> Metered<Option<Entrance>> {
        let mut way_back = Vec::new();
        for at in self.way_back(open, targets)? {
            way_back.try_reserve(1)?;
            way_back.push(at);
        }
        self.reach(given)?;
        let beyond = way_back.iter().take_while(|&&at| !self.grid.reached(self.grid.cell(at)));
        Ok(beyond.last().map(|&door| (door, way_back[0])))
    }

    /// The cells from the nearest of the `targets` to the nearest start, or none if there is no way.
    fn way_back(
        &mut self,
        open: KeySet,
        targets: Kinds,
    ) -> Metered<impl Iterator<Item = Position>> {
        let (flood, mut start) = (self.task.flood(open, targets, Mode::Trace), self.task.start);
        // A way can be retraced only to a single source, so first find the walker who is nearest.
        if self.task.maze.walkers() > 1
            && let Some(end) = self.grid.nearest(&Flood { from: Kinds::START, ..flood })?
        {
            let back = Flood { sources: &[Arrival::at(end.cell)], targets: Kinds::START, ..flood };
            start = self.grid.nearest(&back)?.map_or(start, |start| Arrival::at(start.cell));
        }
        let end = self.grid.nearest(&Flood { sources: &[start], ..flood })?;
        let (grid, maze) = (&*self.grid, self.task.maze);
        let cells = move |end: Arrival| {
            [grid.position(end.cell)].into_iter().chain(grid.retrace(maze, end).map(|(_, at)| at))
        };
        Ok(end.into_iter().flat_map(cells))
    }
}
