//! The question as the searches see it: the goal, and the letters that matter.

use fearless_simd::Level;

use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::{maze::Ending, maze::Goal, maze::KeySet, maze::Maze, meter::Meter};

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub maze: &'a Maze,
    pub goal: Goal,
    pub start: Arrival,
    /// The letters that a state keeps track of. Other keys are floor, and other doors are walls.
    pub letters: KeySet,
    /// The exceptions to that: doors that are never met without their key, and so are floor.
    pub open: KeySet,
    /// What all work on the task answers to, and the instructions that it may use.
    pub meter: &'a Meter<'a>,
    pub isa: Level,
}

impl<'a> Task<'a> {
    /// A door without any key is a wall, and a key without any door is floor unless the goal needs
    /// it. Neither changes which routes are legal.
    pub fn new(maze: &'a Maze, goal: Goal, grid: &Grid, meter: &'a Meter) -> Self {
        let useful = if goal.needs_every_key() { KeySet::ALL } else { grid.present.door_letters() };
        let (letters, start) = (grid.present.key_letters() & useful, grid.cell(maze.start()));
        let (start, open, isa) = (Arrival::at(start), KeySet::EMPTY, grid.isa);
        Self { maze, goal, start, letters, open, meter, isa }
    }

    /// The letters that the goal itself asks for.
    pub fn needed(&self) -> KeySet {
        if self.goal.needs_every_key() { self.letters } else { KeySet::EMPTY }
    }

    pub fn ends_anywhere(&self) -> bool {
        self.goal.ending() == Ending::Anywhere
    }

    /// A flood from nowhere and without a bound, for its user to complete.
    pub fn flood(&self, open: KeySet, targets: Kinds, mode: Mode) -> Flood<'a> {
        let (sources, from, meter) = (&[], Kinds::NONE, self.meter);
        Flood { maze: self.maze, open, targets, sources, from, bound: u64::MAX, mode, meter }
    }

    /// Whether the last flood reached a cell that the walk may end on.
    pub fn can_end(&self, grid: &Grid) -> bool {
        self.ends_anywhere() || grid.cells(Kinds::ends(self.goal)).any(|cell| grid.reached(cell))
    }
}
