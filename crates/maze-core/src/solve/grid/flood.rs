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

/// The state of a front after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Front {
    Empty,
    Moving,
    OnStops,
}

/// A front of cells in one layout.
pub(super) trait Wave {
    /// Forgets the last flood.
    fn restart(&mut self);
    /// Makes every cell reached so far the front.
    fn revive(&mut self);
    /// Adds a cell to the front, unless it has been reached.
    fn add(&mut self, cell: Cell);
    /// Replaces the front with its unseen neighbours.
    fn step(&mut self) -> Front;
    /// Visits the marked cells of the front.
    fn report(
        &mut self,
        absorb: bool,
        visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
    /// Sets the front's bits in `phase` to those of `value`.
    fn paint(&self, phase: &mut [u64], value: u64);
    /// Empties the front, and returns the work done.
    fn finish(self) -> u64;
}

/// Work for a flood's set-up, and for one reported cell.
const FLOOD_WORK: u64 = 60;
const REPORT_WORK: u64 = 10;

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
        let Self { layout, open, unseen, front, phase, queues, .. } = self;
        let (layout, marks, mut reports) = (*layout, &self.stops, 0);
        let report = |arrival: Arrival| {
            reports += 1;
            report(arrival, layout.position(arrival.cell))
        };
        let work = match layout {
            Layout::Rows { .. } => {
                let wave = RowWave::new(simd, open, marks, unseen, front);
                advance(wave, sources, bound, stops, &mut phase.words, report)
            }
            Layout::Tiles { stride, .. } => {
                let wave = TileWave::new(stride, open, marks, unseen, front, queues);
                advance(wave, sources, bound, stops, &mut phase.words, report)
            }
        };
        self.work += FLOOD_WORK + work + reports * REPORT_WORK;
    }
}

#[inline(always)]
fn advance(
    mut wave: impl Wave,
    sources: Option<&[Arrival]>,
    bound: u64,
    stops: Stops,
    phase: &mut [u64],
    mut report: impl FnMut(Arrival) -> ControlFlow<()>,
) -> u64 {
    if sources.is_some() {
        wave.restart()
    } else {
        wave.revive()
    }
    let mut sources = sources.unwrap_or_default();
    let mut steps = sources.first().map_or(0, |source| source.steps);
    while steps + 1 < bound {
        while let [source, later @ ..] = sources
            && source.steps == steps
        {
            wave.add(source.cell);
            sources = later;
        }
        if stops == Stops::Trace {
            wave.paint(phase, super::trace::phase_of(steps));
        }
        steps += 1;
        match (wave.step(), sources) {
            (Front::Moving, _) => {}
            (Front::Empty, []) => break,
            (Front::Empty, [next, ..]) => steps = next.steps,
            (Front::OnStops, _) => {
                if wave
                    .report(stops == Stops::Absorb, |cell| report(Arrival { steps, cell }))
                    .is_break()
                {
                    break;
                }
            }
        }
    }
    if stops == Stops::Trace {
        wave.paint(phase, super::trace::phase_of(steps));
    }
    wave.finish()
}
