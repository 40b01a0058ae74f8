//! Chooses the letters to blame when doors block the way.

use std::cmp::Reverse;

use super::inquiry::Inquiry;
use crate::maze::{KeySet, Letter, Tile};
use crate::meter::Metered;

impl Inquiry<'_> {
    /// A minimal set of letters that lead to the goal along with the keys `held`. It prefers those
    /// that a reader would point at: first *lost* letters, whose keys are not `obtainable` even
    /// with all doors open, and then those with a door on the shortest way to an exit.
    pub(super) fn blame(&mut self, held: KeySet, obtainable: KeySet) -> Metered<KeySet> {
        let mut locked = self.grid.present.door_letters() - held;
        // If the lost letters suffice and there is only one, no way has to be traced.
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
        suspects.sort_by_key(|&it| Reverse((lost.contains(it), on_the_way.contains(it), it)));
        self.minimal(held, &suspects)
    }

    /// A minimal part of the `suspects` that leads to the goal, as all of them together must. It
    /// prefers early ones, and asks at most twice about each.
    fn minimal(&mut self, held: KeySet, suspects: &[Letter]) -> Metered<KeySet> {
        // Doors open in order, and each flood resumes the last, until the goal is in reach.
        let (mut reach, mut blamed) = (self.reach(held)?, KeySet::EMPTY);
        while !reach.meets_goal {
            blamed |= suspects[blamed.len()];
            reach = reach.resume(&self.task, held | blamed, self.grid)?;
        }
        // The letter that opened last is needed. It is usually enough, which spares floods.
        let [earlier @ .., last] = &suspects[..blamed.len()] else { return Ok(blamed) };
        if earlier.len() > 1 && self.reach(held | *last)?.meets_goal {
            return Ok(KeySet::from(*last));
        }
        for &letter in earlier.iter().rev() {
            if self.reach(held | (blamed - letter))?.meets_goal {
                blamed -= letter;
            }
        }
        Ok(blamed)
    }
}
