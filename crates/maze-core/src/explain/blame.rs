//! Chooses the letters to blame when doors block the way.

use super::inquiry::Inquiry;
use crate::maze::{KeySet, Letter, Tile};
use crate::meter::Metered;

impl Inquiry<'_> {
    /// A minimal set of letters that lead to the goal along with the keys `held`. It prefers those
    /// that a reader would point at: first letters whose keys are not `obtainable` even with all
    /// doors open, and then doors on the direct way.
    pub(super) fn blame(&mut self, held: KeySet, obtainable: KeySet) -> Metered<KeySet> {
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

    /// A minimal part of the `suspects` that leads to the goal, as all of them together must.
    ///
    /// It opens their doors in order, so that each flood resumes the last. The letter that brings
    /// the goal in reach is needed and no later one is, so it starts again with those before it.
    fn minimal(&mut self, held: KeySet, mut suspects: &[Letter]) -> Metered<KeySet> {
        let mut needed = KeySet::EMPTY;
        while !suspects.is_empty() {
            let (mut given, mut count) = (held | needed, 0);
            let mut reach = self.reach(given)?;
            while !reach.meets_goal {
                (given, count) = (given | suspects[count], count + 1);
                reach = reach.resume(&self.task, given, self.grid)?;
            }
            let [earlier @ .., last] = &suspects[..count] else { break };
            (needed, suspects) = (needed | *last, earlier);
        }
        Ok(needed)
    }
}
