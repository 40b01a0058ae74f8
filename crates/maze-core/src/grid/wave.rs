//! What is asked of a flood, and what a flood asks of its front in either layout.

use std::ops::{ControlFlow, Range};

use fearless_simd::Simd;

use super::block::{Block, Cell};
use super::kinds::Kinds;
use crate::maze::KeySet;
use crate::meter::{Meter, Metered};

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

    /// A sort key in the same order. Any steps fit in 34 bits, and any cell in 30.
    pub fn rank(&self) -> u64 {
        self.steps << 30 | self.cell.index() as u64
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
    pub blocks: &'a mut [Block],
    pub mode: Mode,
    pub meter: &'a Meter<'a>,
}

/// Whether a flood goes on, and something that says so of each target.
pub(super) type Flow = Metered<ControlFlow<()>>;
pub(super) trait Report: FnMut(Arrival) -> ControlFlow<()> {}
impl<F: FnMut(Arrival) -> ControlFlow<()>> Report for F {}

pub(super) trait Front<S: Simd> {
    /// Forgets the last flood or, to resume it, takes every cell that it reached.
    fn begin(&mut self, wave: &mut Wave<S>);
    /// Takes a cell, unless it has been reached.
    fn add(&mut self, wave: &mut Wave<S>, source: Arrival);
    /// Goes through some steps, or until the front is empty, or `report` breaks.
    fn advance(&mut self, wave: &mut Wave<S>, steps: Range<u64>, report: &mut impl Report) -> Flow;
}
