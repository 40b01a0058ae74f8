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
        let within_walls = Reach::new(&self.task, KeySet::ALL, Mode::Resume, self.grid)?;
        if !within_walls.meets_goal {
            let lost = self.first(Kinds::keys(self.task.needed() - within_walls.keys));
            return Ok(lost.or_else(|| self.first(ends)).map(Reason::WalledOff));
        }
        let blamed = self.blame(unaided.keys, within_walls.keys)?;
        let locks = blamed.iter().map(|letter| self.lock(letter, blamed, unaided.keys));
        locks.collect::<Result<_, _>>().map(|locks| Some(Reason::Locked(locks)))
    }

    /// A minimal set of letters that lead to the goal along with the keys `held`. It prefers those
    /// that a reader would point at: first letters whose keys are not `obtainable` even with all
    /// doors open, and then doors on the direct way.
    fn blame(&mut self, held: KeySet, obtainable: KeySet) -> Metered<KeySet> {
        let mut locked = self.grid.present.door_letters() - held;
        // One lost key is the usual cause, and this finds it without tracing the direct way.
        let lost = locked - obtainable;
        if !lost.is_empty() && lost != locked && self.reach(held | lost)?.meets_goal {
            locked = lost;
        }
        if locked.len() == 1 {
            return Ok(locked);
        }
        let mut on_the_way = KeySet::EMPTY;
        for at in self.way_back(KeySet::ALL, self.exits())? {
            if let Some(Tile::Door(letter)) = self.task.maze.get(at) {
                on_the_way |= letter;
            }
        }
        let mut suspects = Vec::from_iter(locked.iter());
        suspects.sort_by_key(|&letter| (lost.contains(letter), on_the_way.contains(letter)));
        suspects.reverse();
        self.minimal(held, &suspects)
    }

    /// A minimal part of the `suspects`, which together lead to the goal, and preferably early ones.
    ///
    /// It opens their doors one by one, so that each flood resumes the last. The letter that brings
    /// the goal in reach is needed and no later one is, so it starts again with those before it.
    fn minimal(&mut self, held: KeySet, mut suspects: &[Letter]) -> Metered<KeySet> {
        let mut needed = KeySet::EMPTY;
        loop {
            let (mut open, mut mode, mut opened) = (held | needed, Mode::Pass, 0);
            for &letter in suspects {
                let reach = Reach::new(&self.task, open, mode, self.grid)?;
                if reach.meets_goal {
                    break;
                }
                (open, mode, opened) = (open | reach.keys | letter, Mode::Resume, opened + 1);
            }
            let [earlier @ .., last] = &suspects[..opened] else { return Ok(needed) };
            (needed, suspects) = (needed | *last, earlier);
        }
    }

    /// The exits, if the walk must end on one.
    fn exits(&self) -> Kinds {
        Kinds::ends(self.task.goal) & Kinds::EXITS
    }

    /// The door of one of the `blamed` letters that stands in the way when the others are open.
    fn door(&mut self, letter: Letter, blamed: KeySet, held: KeySet) -> Metered<Position> {
        let (doors, given) = (Kinds::doors(letter.into()), blamed - letter);
        if let (1, Some(door)) = (self.grid.count(doors), self.first(doors)) {
            return Ok(door);
        }
        let found = if given.is_empty() { held } else { self.reach(held | given)?.keys };
        let mut entrance = self.way_in(found | given, found | blamed, self.exits())?;
        if entrance.is_none() {
            let new_keys = Kinds::keys(KeySet::ALL - found);
            entrance = self.way_in(found | given, found | blamed, new_keys)?;
        }
        Ok(entrance.expect("a letter that is needed leads to an exit or a new key").0)
    }

    /// Follows one of the `blamed` letters from its door to what keeps its key away. The keys
    /// `held` are those that can be had unaided.
    fn lock(&mut self, mut letter: Letter, blamed: KeySet, held: KeySet) -> Metered<Lock> {
        let mut door = self.door(letter, blamed, held)?;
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
