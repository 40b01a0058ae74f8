//! What can be reached at all. Keys are never spent and moves can be undone, so this takes no
//! search: flood, take the keys reached, open their doors, and go on.

use std::ops::ControlFlow;

use super::grid::{Arrival, Grid, Kinds, Stops};
use crate::maze::{Goal, KeySet, Maze};

/// The keys and exits that the walker can get to.
#[derive(Clone, Copy)]
pub(crate) struct Reach(pub Kinds);

impl Reach {
    /// Floods with the doors of `given` open from the outset and those of `barred` never.
    /// Afterwards [`Grid::reached`] tells the cells.
    pub fn of(grid: &mut Grid, maze: &Maze, given: KeySet, barred: KeySet) -> Self {
        let note = |found: &mut Kinds, position| {
            *found = *found | Kinds::of(maze.byte(position));
            ControlFlow::Continue(())
        };
        let (mut found, mut open) = (Kinds::NONE, given);
        grid.unlock(open);
        grid.mark(Kinds::keys(KeySet::ALL) | Kinds::EXITS);
        let start = Arrival { steps: 0, cell: grid.cell(maze.start()) };
        grid.flood(&[start], u64::MAX, Stops::Pass, |_, position| note(&mut found, position));
        loop {
            let usable = (found.key_letters() & grid.present().door_letters()) - barred;
            if open.contains(usable) {
                return Self(found);
            }
            open |= usable;
            grid.unlock(open);
            grid.mark(Kinds::keys(KeySet::ALL - found.key_letters()) | Kinds::EXITS);
            grid.flood_on(|_, position| note(&mut found, position));
        }
    }

    pub fn keys(self) -> KeySet {
        self.0.key_letters()
    }

    pub fn meets(self, goal: Goal, grid: &Grid) -> bool {
        match goal {
            Goal::Exit => self.0.meets(Kinds::EXITS),
            Goal::Keys => self.keys() == grid.present().key_letters(),
        }
    }
}
