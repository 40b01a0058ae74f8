//! Breadth-first search with a fixed set of open doors, a whole front of cells per step.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::wave::{Arrival, CELL_WORK, Flood, Front, Report, Wave};
use super::{block::Cell, board::Grid, kinds::Kinds, layout::Layout, page::marked};
use crate::maze::{Maze, Move, Position};
use crate::meter::Metered;

/// Work for a flood's set-up.
const FLOOD_WORK: usize = 80;

impl Grid {
    /// Reports each target that is no source with its symbol, nearest first, until `report` breaks.
    pub fn flood<T>(&mut self, flood: &Flood, report: impl Report<T>) -> Metered<Option<T>> {
        dispatch!(self.level, simd => self.run(simd, flood, report))
    }

    /// Reports every target.
    pub fn each(&mut self, flood: &Flood, mut report: impl FnMut(Arrival)) -> Metered {
        let go_on = |found, _| {
            report(found);
            Continue(())
        };
        self.flood::<()>(flood, go_on).map(drop)
    }

    pub fn nearest(&mut self, flood: &Flood) -> Metered<Option<Arrival>> {
        self.flood(flood, |found, _| Break(found))
    }

    #[simd]
    fn run<S: Simd, T>(
        &mut self,
        simd: S,
        flood: &Flood,
        report: impl Report<T>,
    ) -> Metered<Option<T>> {
        let Flood { maze, open, targets, from, mode, meter, .. } = *flood;
        meter.spend(FLOOD_WORK + self.set_up(simd, open, targets))?;
        let (Self { layout, blocks, pages, fronts, .. }, level) = (&mut *self, simd.level());
        let wave = &mut Wave { simd, maze, layout: *layout, blocks, pages, mode, meter };
        let from = (from != Kinds::NONE).then(|| marked(level, pages, from));
        match layout {
            Layout::Rows { .. } => drive(&mut fronts.0, wave, (flood, from), report),
            Layout::Tiles { .. } => drive(&mut fronts.1, wave, (flood, from), report),
        }
    }

    /// A shortest path from `end` back to the one source of the last flood, which was traced: each
    /// move, and the cell that it reaches.
    ///
    /// The grid is a checkerboard, so two neighbours' distances differ by exactly one. One bit per
    /// cell, the second of its distance, then tells the nearer neighbours from the farther.
    pub fn retrace(&self, maze: &Maze, end: Arrival) -> impl Iterator<Item = (Move, Position)> {
        let (mut at, mut heading) = (self.position(end.cell), Move::Left);
        (0..end.steps).rev().map_while(move |steps| {
            let is_near = |cell: Cell| self.blocks[cell.block()].was_reached_in_phase(cell, steps);
            let leads_back = |to: Position| maze.contains(to) && is_near(self.cell(to));
            // Straight on is the likeliest way, and gives the neatest routes.
            let turns = [0, 1, 3, 2].map(|turn| Move::ALL[(heading as usize + turn) % 4]);
            heading = turns.into_iter().find(|&step| leads_back(at.step(step)))?;
            at = at.step(heading);
            Some((heading, at))
        })
    }
}

/// Advances a front from one source's step to the next.
#[inline(always)]
fn drive<S: Simd, T>(
    front: &mut impl Front<S>,
    wave: &mut Wave<S>,
    (flood, from): (&Flood, Option<impl Iterator<Item = (Cell, u8)>>),
    mut report: impl Report<T>,
) -> Metered<Option<T>> {
    let (mut sources, last) = (flood.sources, flood.bound.saturating_sub(1));
    front.begin(wave);
    from.into_iter().flatten().for_each(|(cell, _)| front.add(wave, Arrival::at(cell)));
    let (mut now, mut value) = (sources.first().map_or(0, |source| source.steps), None);
    while now < last && value.is_none() {
        while let Some(&source) = sources.first().filter(|source| source.steps == now) {
            front.add(wave, source);
            sources = &sources[1..];
        }
        let until = sources.first().map_or(last, |next| next.steps.min(last));
        (now, value) = (until, front.advance(wave, now..until, &mut report)?.break_value());
    }
    wave.meter.spend(flood.sources.len() * CELL_WORK).map(|()| value)
}
