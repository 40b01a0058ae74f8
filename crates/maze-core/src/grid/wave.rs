//! What is asked of a flood, and what a flood asks of its front in either layout.

use std::ops::{ControlFlow, Range};

use derive_more::Deref;
use fearless_simd::Simd;

use super::{block::Block, block::Cell, kinds::Kinds, layout::Layout, page::Page, page::marked};
use crate::{maze::KeySet, maze::Maze, meter::Meter, meter::Metered};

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

/// A flood under way, and what its front moves over.
#[derive(Deref)]
pub(super) struct Wave<'a, S> {
    pub simd: S,
    #[deref]
    pub flood: &'a Flood<'a>,
    pub layout: Layout,
    pub blocks: &'a mut [Block],
    pub pages: &'a [Page],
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

    /// Advances from one source's step to the next.
    #[inline(always)]
    fn run<T>(&mut self, wave: &mut Wave<S>, mut report: impl Report<T>) -> Metered<Option<T>> {
        let Flood { mut sources, from, bound, meter, .. } = *wave.flood;
        meter.spend(sources.len() * CELL_WORK)?;
        self.begin(wave);
        let pages = if from == Kinds::NONE { &[] } else { wave.pages };
        marked(wave.simd.level(), pages, from).for_each(|at| self.add(wave, Arrival::at(at.0)));
        let (mut now, last) = (sources.first().map_or(0, |at| at.steps), bound.saturating_sub(1));
        while now < last {
            while let Some(&source) = sources.first().filter(|source| source.steps == now) {
                self.add(wave, source);
                sources = &sources[1..];
            }
            let until = sources.first().map_or(last, |next| next.steps.min(last));
            match self.advance(wave, now..until, &mut report)? {
                ControlFlow::Break(value) => return Ok(Some(value)),
                ControlFlow::Continue(()) => now = until,
            }
        }
        Ok(None)
    }
}
