//! Finds what blocks the way, by floods alone.

use super::reason::{Cause, Link, Lock, Reason};
use crate::fallible;
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{KeySet, Letter, Position, Tile};
use crate::meter::Metered;
use crate::model::Task;
use crate::reach::Reach;

/// A maze that is loaded for questions about what can be reached.
pub(crate) struct Inquiry<'a> {
    pub task: Task<'a>,
    pub grid: &'a mut Grid,
}

/// A door, and the target that lies behind it.
type Entrance = (Position, Position);

impl Inquiry<'_> {
    pub fn reach(&mut self, given: KeySet) -> Metered<Reach> {
        Reach::new(&self.task, given, Mode::Pass, self.grid)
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
        let within_walls = self.reach(KeySet::ALL)?;
        if !within_walls.meets_goal {
            let lost = self.first(Kinds::keys(self.task.needed() - within_walls.keys));
            return Ok(lost.or_else(|| self.first(ends)).map(Reason::WalledOff));
        }
        // The last letter is never let off, since the keys that can be had do not suffice.
        for letter in self.suspects(blamed, within_walls.keys)? {
            if blamed.len() > 1 && self.reach(unaided.keys | (blamed - letter))?.meets_goal {
                blamed -= letter;
            }
        }
        let locks = blamed.iter().map(|letter| self.lock(letter, blamed, unaided.keys));
        locks.collect::<Result<_, _>>().map(|locks| Some(Reason::Locked(locks)))
    }

    /// The `blamed` letters in the order in which to let them off: first those off the direct way,
    /// and last those whose keys are not `obtainable`. That leaves the doors that a reader would
    /// point at.
    fn suspects(
        &mut self,
        blamed: KeySet,
        obtainable: KeySet,
    ) -> Metered<impl Iterator<Item = Letter> + use<>> {
        let (maze, mut on_the_way) = (self.task.maze, KeySet::EMPTY);
        if blamed.len() > 1 {
            for at in self.way_back(KeySet::ALL, self.exits())? {
                if let Some(Tile::Door(letter)) = maze.get(at) {
                    on_the_way |= letter;
                }
            }
        }
        let groups = [blamed & obtainable, blamed - obtainable].into_iter();
        Ok(groups.flat_map(move |set| (set - on_the_way).iter().chain((set & on_the_way).iter())))
    }

    /// The exits, if the walk must end on one.
    fn exits(&self) -> Kinds {
        Kinds::ends(self.task.goal) & Kinds::EXITS
    }

    /// Follows one of the `blamed` letters from its door to what keeps its key away. The keys
    /// `held` are those that can be had unaided.
    fn lock(&mut self, mut letter: Letter, blamed: KeySet, held: KeySet) -> Metered<Lock> {
        let given = blamed - letter;
        let found = if given.is_empty() { held } else { self.reach(held | given)?.keys };
        let mut entrance = self.way_in(found | given, found | blamed, self.exits())?;
        if entrance.is_none() {
            let new_keys = Kinds::keys(KeySet::ALL - found);
            entrance = self.way_in(found | given, found | blamed, new_keys)?;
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
    /// the keys `held`, and the door by which the way there last leaves what can. `held` must
    /// include every key that it leads to.
    fn way_in(&mut self, held: KeySet, open: KeySet, targets: Kinds) -> Metered<Option<Entrance>> {
        let way_back = self.way_back(open, targets)?;
        let Some(&target) = way_back.first() else { return Ok(None) };
        let flood = self.task.flood(held, Kinds::NONE, Mode::Pass);
        self.grid.nearest(&Flood { from: Kinds::START, ..flood })?;
        let beyond = way_back.iter().take_while(|&&at| !self.grid.reached(self.grid.cell(at)));
        Ok(beyond.last().map(|&door| (door, target)))
    }

    /// The cells from the nearest of the `targets` to the nearest start, or none if there is no way.
    fn way_back(&mut self, open: KeySet, targets: Kinds) -> Metered<Vec<Position>> {
        if !self.grid.present.meets(targets) {
            return Ok(Vec::new());
        }
        let (flood, mut start) = (self.task.flood(open, targets, Mode::Trace), self.task.start);
        // A way can be retraced only to a single source, so first find the walker who is nearest.
        if self.task.maze.walkers() > 1
            && let Some(end) = self.grid.nearest(&Flood { from: Kinds::START, ..flood })?
        {
            let back = Flood { sources: &[Arrival::at(end.cell)], targets: Kinds::START, ..flood };
            start = self.grid.nearest(&back)?.map_or(start, |start| Arrival::at(start.cell));
        }
        let Some(end) = self.grid.nearest(&Flood { sources: &[start], ..flood })? else {
            return Ok(Vec::new());
        };
        let mut cells = fallible::with_capacity(end.steps as usize + 1)?;
        cells.push(self.grid.position(end.cell));
        cells.extend(self.grid.retrace(self.task.maze, end).map(|(_, at)| at));
        Ok(cells)
    }
}
