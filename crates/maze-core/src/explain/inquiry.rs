//! Finds what blocks the way, by floods alone.

use super::reason::{Cause, Link, Lock, Reason};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{KeySet, Letter, Position, Tile};
use crate::meter::Metered;
use crate::model::{Reach, Task};

/// A maze that is loaded for questions about what can be reached.
pub(crate) struct Inquiry<'a> {
    pub task: Task<'a>,
    pub grid: &'a mut Grid,
}

/// A door, and the target that lies behind it.
type Entrance = (Position, Position);

impl Inquiry<'_> {
    pub fn reach(&mut self, given: KeySet) -> Metered<Reach> {
        self.task.reach(given, Mode::Pass, self.grid)
    }

    pub fn first(&self, kinds: Kinds) -> Option<Position> {
        self.grid.cells(kinds).map(|cell| self.grid.position(cell)).min()
    }

    /// What keeps the walker from the goal at any length.
    pub fn obstacle(&mut self) -> Metered<Option<Reason>> {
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
