//! What can be reached at all, however long it takes.
//!
//! Keys are never spent and moves can be undone, so this takes no search: flood, take the keys
//! reached, open their doors, and go on.

use crate::grid::{Flood, Grid, Kinds, Mode};
use crate::maze::{KeySet, Letter};
use crate::meter::Metered;
use crate::model::Task;

#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The letters of which some key can be had.
    pub keys: KeySet,
    /// Whether there is a route of any length.
    pub meets_goal: bool,
}

impl Reach {
    /// With the doors of `given` open from the outset. [`Grid::reached`] then tells the cells.
    pub fn new(task: &Task, given: KeySet, grid: &mut Grid) -> Metered<Self> {
        let flood = Flood { from: Kinds::START, ..task.flood(given, Kinds::NONE, Mode::Pass) };
        Self::spread(task, flood, KeySet::EMPTY, grid)
    }

    /// As [`Self::new`], going on from the cells that this reach left marked in the grid. No other
    /// flood may have run since, and no door that this one passed may be shut.
    pub fn resume(self, task: &Task, given: KeySet, grid: &mut Grid) -> Metered<Self> {
        let open = given | self.keys & task.letters;
        Self::spread(task, task.flood(open, Kinds::NONE, Mode::Resume), self.keys, grid)
    }

    fn spread<'a>(
        task: &Task<'a>,
        mut flood: Flood<'a>,
        mut keys: KeySet,
        grid: &mut Grid,
    ) -> Metered<Self> {
        loop {
            grid.nearest(&flood)?;
            // On a crowded maze, this is cheaper than having the flood report each key.
            let new = grid.marked(Kinds::keys(KeySet::ALL - keys)).filter(|at| grid.reached(at.0));
            keys |= new.map(|(_, symbol)| Letter::of_byte(symbol)).collect::<KeySet>();
            let open = flood.open | keys & task.letters & grid.present.door_letters();
            if open == flood.open {
                let meets_goal = task.can_end(grid) && keys.contains(task.needed());
                return Ok(Self { keys, meets_goal });
            }
            flood = task.flood(open, Kinds::NONE, Mode::Resume);
        }
    }
}
