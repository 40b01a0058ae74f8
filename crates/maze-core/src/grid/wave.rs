//! What is asked of a flood, and what a flood asks of its front in either layout.

use std::ops::{ControlFlow, Range};

use fearless_simd::Simd;

use super::block::{Block, Cell};
use super::{kinds::Kinds, layout::Layout, page::Page};
use crate::maze::{KeySet, Maze};
use crate::meter::{Meter, Metered};

/// Work for one source, or one reported cell.
pub(super) const CELL_WORK: usize = 12;

pub(super) type Span = Range<u64>;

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
    /// As `Absorb`, but it enters no corridor that the floods just before it did. For large mazes.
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

/// What a front moves over.
pub(super) struct Wave<'a, S> {
    pub simd: S,
    pub maze: &'a Maze,
    pub layout: Layout,
    pub pages: &'a [Page],
    pub blocks: &'a mut [Block],
    pub mode: Mode,
    pub meter: &'a Meter<'a>,
}

/// Says of each target and its symbol whether the flood goes on.
pub(crate) trait Report<T>: FnMut(Arrival, u8) -> ControlFlow<T> {}
impl<T, F: FnMut(Arrival, u8) -> ControlFlow<T>> Report<T> for F {}
pub(super) type Flow<T> = Metered<ControlFlow<T>>;

pub(super) trait Front<S: Simd> {
    /// Forgets the last flood or, to resume it, takes every cell that it reached.
    fn begin(&mut self, wave: &mut Wave<S>);
    /// Takes a cell, unless it has been reached.
    fn add(&mut self, wave: &mut Wave<S>, source: Arrival);
    /// Goes through some steps, or until the front is empty, or `report` breaks.
    fn advance<T>(&mut self, wave: &mut Wave<S>, at: Span, report: &mut impl Report<T>) -> Flow<T>;
}
