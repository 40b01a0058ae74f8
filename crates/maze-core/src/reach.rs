//! What can be reached at all, however long it takes.
//!
//! Keys are never spent and moves can be undone, so this takes no search: flood, take the keys
//! reached, open their doors, and go on.

use crate::grid::{Flood, Grid, Kinds, Mode};
use crate::maze::{KeySet, Letter};
use crate::meter::Metered;
use crate::model::Task;

pub(crate) struct Reach {
    /// The letters of which some key can be had.
    pub keys: KeySet,
    /// Whether there is a route of any length.
    pub meets_goal: bool,
}

impl Reach {
    /// With the doors of `given` open from the outset. The first flood has this `mode`, and
    /// afterwards [`Grid::reached`] tells the cells.
    pub fn new(task: &Task, given: KeySet, mode: Mode, grid: &mut Grid) -> Metered<Self> {
        let mut flood = Flood { from: Kinds::START, ..task.flood(given, Kinds::NONE, mode) };
        let mut keys = KeySet::EMPTY;
        loop {
            grid.nearest(&flood)?;
            let new = grid.marked(Kinds::keys(KeySet::ALL - keys)).filter(|at| grid.reached(at.0));
            keys |= new.map(|(_, symbol)| Letter::of_byte(symbol)).collect::<KeySet>();
            if flood.open.contains(keys & task.letters & grid.present.door_letters()) {
                let meets_goal = task.can_end(grid) && keys.contains(task.needed());
                return Ok(Self { keys, meets_goal });
            }
            flood = task.flood(given | keys & task.letters, Kinds::NONE, Mode::Resume);
        }
    }
}
