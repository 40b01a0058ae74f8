//! Breadth-first search with a fixed set of open doors, a whole front of cells per step.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::layout::Layout;
use super::rows::RowWave;
use super::tiles::TileWave;
use super::{Cell, Grid};
use crate::maze::Position;

/// A cell, and the steps that it takes to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub steps: u64,
    pub cell: Cell,
}

/// What the marked cells do to a flood, besides being reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stops {
    Absorb,
    Pass,
    /// As `Pass`, and the flood can be [retraced](Grid::retrace).
    Trace,
}

/// A front of cells in one layout.
pub(super) trait Wave {
    /// Forgets the last flood.
    fn restart(&mut self);

    /// Makes every cell reached so far the front.
    fn revive(&mut self);

    /// Adds a cell to the front, unless it has been reached.
    fn add(&mut self, source: Arrival);

    /// Takes the front from step `now` to step `until`, or until it is empty, or `report` breaks.
    fn advance(
        &mut self,
        now: u64,
        until: u64,
        report: &mut impl FnMut(Arrival) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Empties the front, and returns the work done.
    fn finish(self) -> u64;
}

/// Work for a flood's set-up, and for one reported cell.
const FLOOD_WORK: u64 = 80;
const REPORT_WORK: u64 = 12;

impl Grid {
    /// Floods from `sources`, which are sorted and each join in at their own step. It reports
    /// each marked cell, nearest first, that takes fewer than `bound` steps and is no source.
    #[inline]
    pub fn flood(
        &mut self,
        sources: &[Arrival],
        bound: u64,
        stops: Stops,
        report: impl FnMut(Arrival, Position) -> ControlFlow<()>,
    ) {
        dispatch!(self.level, simd => self.run(simd, Some(sources), bound, stops, report));
    }

    /// Carries the last flood on through doors unlocked since. Step counts mean nothing then.
    pub fn flood_on(&mut self, report: impl FnMut(Arrival, Position) -> ControlFlow<()>) {
        dispatch!(self.level, simd => self.run(simd, None, u64::MAX, Stops::Pass, report));
    }

    #[simd]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        sources: Option<&[Arrival]>,
        bound: u64,
        stops: Stops,
        mut report: impl FnMut(Arrival, Position) -> ControlFlow<()>,
    ) {
        let Self { layout, blocks, row_front, tile_front, .. } = self;
        let mut reports = 0;
        let mut report = |arrival, position| {
            reports += 1;
            report(arrival, position)
        };
        let work = match *layout {
            Layout::Rows(rows) => {
                let wave = RowWave::new(simd, rows, blocks, row_front, stops);
                pour(
                    wave,
                    sources,
                    bound,
                    #[inline(always)]
                    |arrival| report(arrival, rows.position(arrival.cell)),
                )
            }
            Layout::Tiles(tiles) => {
                let wave = TileWave::new(simd, tiles.stride, blocks, tile_front, stops);
                pour(
                    wave,
                    sources,
                    bound,
                    #[inline(always)]
                    |arrival| report(arrival, tiles.position(arrival.cell)),
                )
            }
        };
        self.work += FLOOD_WORK + work + reports * REPORT_WORK;
    }
}

#[inline(always)]
fn pour(
    mut wave: impl Wave,
    sources: Option<&[Arrival]>,
    bound: u64,
    mut report: impl FnMut(Arrival) -> ControlFlow<()>,
) -> u64 {
    if sources.is_some() {
        wave.restart();
    } else {
        wave.revive();
    }
    let mut sources = sources.unwrap_or_default();
    let mut now = sources.first().map_or(0, |source| source.steps);
    let last = bound.saturating_sub(1);
    while now < last {
        while let [source, later @ ..] = sources
            && source.steps == now
        {
            wave.add(*source);
            sources = later;
        }
        let until = sources.first().map_or(last, |next| next.steps.min(last));
        if wave.advance(now, until, &mut report).is_break() {
            break;
        }
        now = until;
    }
    wave.finish()
}
