//! Follows a blamed letter from its door to what keeps its key away.

use super::inquiry::Inquiry;
use super::reason::{Cause, Link, Lock};
use crate::grid::{Flood, Kinds, Mode};
use crate::maze::{KeySet, Letter, Position};
use crate::meter::Metered;

/// A door, and the target that lies behind it.
type Entrance = (Position, Position);

impl Inquiry<'_> {
    /// The chain of `letter`, which is among the `blamed`. The keys `held` can be had unaided.
    pub(super) fn lock(
        &mut self,
        mut letter: Letter,
        blamed: KeySet,
        held: KeySet,
    ) -> Metered<Lock> {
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

    /// The door of `letter` that stands in the way when those of the other `blamed` are open.
    fn door(&mut self, letter: Letter, blamed: KeySet, held: KeySet) -> Metered<Position> {
        let (doors, given) = (Kinds::doors(letter.into()), blamed - letter);
        if let Some(door) = self.grid.single(doors) {
            return Ok(self.grid.position(door));
        }
        let found = if given.is_empty() { held } else { self.reach(held | given)?.keys };
        let mut entrance = self.way_in(found | given, found | blamed, self.exits())?;
        if entrance.is_none() {
            let new_keys = Kinds::keys(KeySet::ALL - found);
            entrance = self.way_in(found | given, found | blamed, new_keys)?;
        }
        Ok(entrance.expect("a letter that is needed leads to an exit or a new key").0)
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
}
