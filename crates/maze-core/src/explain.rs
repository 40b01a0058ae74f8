//! Why there is no route.

use crate::maze::{Case, Goal, KeySet, Letter, Maze, Position, Route, Tile};
use crate::solve::grid::{Grid, Kinds};
use crate::solve::reach::Reach;
use crate::solve::{OutOfMemory, Solver};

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
    /// There is a route, of at least this many steps. Finding it would pass the memory budget.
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
        if let Some(route) = self.route(case)? {
            return Ok(Outcome::Solved(route));
        }
        self.grid.load(&case.maze, self.tuning.force_tiles)?;
        let mut inquiry = Inquiry { grid: &mut self.grid, maze: &case.maze, goal: case.goal };
        Ok(Outcome::Failed(match inquiry.obstacle() {
            Some(reason) => reason,
            None => match self.route_under(case, Case::NO_LIMIT) {
                Ok(Some(route)) => Reason::TooLong(route),
                unknown => Reason::TooLongAtLeast(
                    unknown.err().map_or(0, |error| error.at_least).max(case.limit),
                ),
            },
        }))
    }

    /// For each cell in reading order, whether the walker can ever stand on it, given time.
    ///
    /// # Errors
    /// The maze's bitboards did not fit in memory.
    pub fn reachable(&mut self, maze: &Maze) -> Result<Vec<bool>, OutOfMemory> {
        self.grid.load(maze, self.tuning.force_tiles)?;
        Reach::of(&mut self.grid, maze, KeySet::EMPTY, KeySet::EMPTY);
        Ok(maze.tiles().map(|(position, _)| self.grid.reached(position)).collect())
    }
}

struct Inquiry<'a> {
    grid: &'a mut Grid,
    maze: &'a Maze,
    goal: Goal,
}

impl Inquiry<'_> {
    fn reach(&mut self, given: KeySet) -> Reach {
        Reach::of(self.grid, self.maze, given, KeySet::EMPTY)
    }

    fn first(&self, kinds: Kinds) -> Option<Position> {
        self.grid.cells(kinds).map(|cell| self.grid.position(cell)).min()
    }

    /// What keeps the walker from the goal at any length.
    fn obstacle(&mut self) -> Option<Reason> {
        let present = self.grid.present();
        if self.goal == Goal::Exit && !present.meets(Kinds::EXITS) {
            return Some(Reason::NoExit);
        }
        let unaided = self.reach(KeySet::EMPTY);
        if unaided.meets(self.goal, self.grid) {
            return None;
        }
        let mut blamed = present.door_letters() - unaided.keys();
        let within_walls = self.reach(blamed);
        if !within_walls.meets(self.goal, self.grid) {
            let lost_keys = Kinds::keys(present.key_letters() - within_walls.keys());
            return self
                .first(if self.goal == Goal::Exit { Kinds::EXITS } else { lost_keys })
                .map(Reason::WalledOff);
        }
        // The letters let off first are those off the direct way, and last those with no key to
        // be had, which leaves the doors that a reader would point at.
        let direct_way = self.way_back(KeySet::ALL, Kinds::exits_for(self.goal));
        let door = |&at| {
            if let Some(Tile::Door(letter)) = self.maze.get(at) { Some(letter) } else { None }
        };
        let on_the_way: KeySet = direct_way.iter().filter_map(door).collect();
        let mut suspects: Vec<_> = blamed.iter().collect();
        suspects.sort_by_key(|&letter| {
            (!within_walls.keys().contains(letter), on_the_way.contains(letter))
        });
        for letter in suspects {
            if self.reach(blamed - letter).meets(self.goal, self.grid) {
                blamed -= letter;
            }
        }
        let locks = blamed.iter().map(|letter| self.lock(letter, blamed, unaided.keys()));
        locks.collect::<Option<_>>().map(Reason::Locked)
    }

    /// Follows one of the `blamed` letters from its door to what keeps its key away.
    fn lock(&mut self, mut letter: Letter, blamed: KeySet, held: KeySet) -> Option<Lock> {
        // Since the blame is minimal, this letter's doors alone lead on to an exit or a new key.
        let without = self.reach(blamed - letter);
        let open = without.keys() | blamed;
        let (mut door, _) =
            self.way_in(blamed - letter, open, Kinds::exits_for(self.goal)).or_else(|| {
                self.way_in(blamed - letter, open, Kinds::keys(KeySet::ALL - without.keys()))
            })?;
        let mut chain = Vec::new();
        loop {
            let keys = Kinds::keys(letter.into());
            let Some((next_door, key)) = self.way_in(held, KeySet::ALL, keys) else {
                let key = self.first(keys);
                chain.push(Link { letter, door, key });
                return Some(Lock {
                    chain,
                    cause: key.map_or(Cause::KeyMissing, |_| Cause::KeyWalledIn),
                });
            };
            chain.push(Link { letter, door, key: Some(key) });
            let next = Letter::of_byte(self.maze.byte(next_door));
            if chain.iter().any(|link| link.letter == next) {
                return Some(Lock {
                    chain,
                    cause: if next == letter { Cause::OwnDoor } else { Cause::Cycle(next) },
                });
            }
            (letter, door) = (next, next_door);
        }
    }

    /// The nearest of the `targets` when the doors of `open` are open, and the door by which the
    /// way there last leaves what can be reached with the keys `given`.
    fn way_in(
        &mut self,
        given: KeySet,
        open: KeySet,
        targets: Kinds,
    ) -> Option<(Position, Position)> {
        let way_back = self.way_back(open, targets);
        let target = *way_back.first()?;
        self.reach(given);
        let door =
            way_back[1..].iter().take_while(|&&position| !self.grid.reached(position)).last()?;
        Some((*door, target))
    }

    /// The cells from the nearest of the `targets` to the start, or none if there is no way.
    fn way_back(&mut self, open: KeySet, targets: Kinds) -> Vec<Position> {
        self.grid.unlock(open);
        self.grid.mark(targets);
        let Some(end) = self.grid.trace(self.grid.cell(self.maze.start()), |_| true) else {
            return Vec::new();
        };
        let rest = self.grid.retrace(self.maze, end).map(|(_, position)| position);
        [self.grid.position(end.cell)].into_iter().chain(rest).collect()
    }
}
