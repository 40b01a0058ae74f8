//! What is asked of a flood, in either layout.

use super::{block::Cell, block::CellSet, kinds::Kinds};
use crate::{maze::KeySet, maze::Maze, meter::Meter, meter::Metered};

/// Work for one source, or one reported cell.
pub(super) const CELL_WORK: usize = 12;

/// A cell, and the steps that it takes to get there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub steps: u64,
    pub cell: Cell,
}

impl Arrival {
    pub fn at(cell: Cell) -> Self {
        Self { steps: 0, cell }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The flood ends at each target.
    Absorb,
    /// As `Absorb`, but it leaves out what the floods before it entered. All forks must be targets.
    Corridors,
    /// It goes on through targets.
    Pass,
    /// As `Pass`, and it can be retraced afterwards.
    Trace,
    /// As `Pass`, and its sources are all that the last flood reached. Steps mean nothing then.
    Resume,
}

#[derive(Clone, Copy)]
pub(crate) struct Flood<'a> {
    pub maze: &'a Maze,
    /// The letters whose doors are open, and the kinds of cell to report.
    pub open: KeySet,
    pub targets: Kinds,
    /// It starts from cells in order of steps, each at its own step, or else from whole kinds.
    pub sources: &'a [Arrival],
    pub from: Kinds,
    /// It reaches only cells with fewer steps than this.
    pub bound: u64,
    pub mode: Mode,
    pub meter: &'a Meter<'a>,
}

/// Says of each target and its symbol whether the flood ends there.
pub(crate) trait Until: FnMut(Arrival, u8) -> bool {}
impl<F: FnMut(Arrival, u8) -> bool> Until for F {}

/// The target that a flood was ended at.
pub(super) type Found = Metered<Option<Arrival>>;

/// The targets that a flood met in a block at one step, and a bit for each word with any.
#[derive(Clone, Copy, Default)]
pub(super) struct Met {
    pub cells: CellSet,
    pub words: u64,
    pub block: usize,
    pub steps: u64,
}
