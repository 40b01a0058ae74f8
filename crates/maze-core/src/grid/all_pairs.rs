//! The steps between every two of many cells of a small maze. Eight floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! No cell is reported on the way. Every cell counts the steps that fail to reach it, in bit planes
//! and in Gray code, so that a step flips one plane only. The counts are read off at the end.

use std::iter::zip;

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Cell, WORDS};
use super::layout::{PAIR, by_pairs};
use super::{board::Grid, table::NO_WAY, table::Table, wave::Flood, wave::Wave};
use crate::meter::Metered;

const SOURCES: usize = 8;
/// A small maze has fewer cells than two to this power.
const PLANES: usize = 12;

/// Some cells, and an index at which the flood's `from` cells together take the place of a cell.
type Ends<'a> = (&'a [Cell], usize);

impl Grid {
    /// The steps between every two `ends`, on paths that stop at the flood's targets.
    pub fn all_pairs(&mut self, flood: &Flood, ends: Ends) -> Metered<Table> {
        let mut table = Table::new(ends.0.len(), ends.0.len(), NO_WAY, flood.meter)?;
        dispatch!(self.level, simd => {
            let wave = &mut self.wave(simd, flood)?.0;
            by_pairs!(wave.blocks, in_lanes)(wave, simd, ends, &mut table)
        })?;
        (0..ends.0.len()).for_each(|cell| table[ends.1][cell] = table[cell][ends.1]);
        Ok(table)
    }
}

impl<S: Simd> Wave<'_, S> {
    #[simd]
    fn in_lanes<const N: usize>(&self, simd: S, (cells, all): Ends, table: &mut Table) -> Metered {
        let (round, zero) = (self.layout.round() as u32, u64x8::splat(simd, 0));
        // The words go in the order of their rows.
        let word = |at: Cell| (at.block() % 2 * WORDS + at.bit() / 64, at.block() / 2 % N);
        let (mut passable, mut planes) = ([[0; N]; PAIR], [[[zero; N]; PAIR]; PLANES]);
        let mut seeds = [[0; N]; PAIR];
        for (index, (block, page)) in zip(&self.blocks[..2 * N], self.pages).enumerate() {
            let from = page.cells(simd, self.from.ascii());
            for (at, (lane, pair)) in (0..WORDS).map(|at| (at, word(Cell::new(index, 64 * at)))) {
                passable[lane][pair] = block.open.0[at] & !block.targets.0[at];
                seeds[lane][pair] = from.0[at];
            }
        }
        for (first, sources) in (0..).step_by(SOURCES).zip(cells.chunks(SOURCES)) {
            let is_all = u64x8::from_fn(simd, |lane| (first + lane) as u64).simd_eq(all as u64);
            let mut begun = [[zero; N]; PAIR];
            for (lane, &cell) in sources.iter().enumerate() {
                begun[word(cell).0][word(cell).1][lane] = 1 << (cell.bit() % 64);
            }
            let (mut steps, mut fresh, mut words) = (0_u64, !zero, begun);
            let (reached, passable) = (words.as_flattened_mut(), passable.as_flattened());
            for (cells, &seeds) in zip(&mut *reached, seeds.as_flattened()) {
                *cells = is_all.select(zero | seeds, *cells);
            }
            while fresh.simd_eq(0).any_false() {
                (steps, fresh) = (steps + 1, zero);
                let plane = planes[steps.trailing_zeros() as usize].as_flattened_mut();
                let (mut above, wrapped) = (reached[PAIR * N - 1] << round, reached[0] >> round);
                for at in 0..PAIR * N {
                    let (here, below) = (reached[at], *reached.get(at + 1).unwrap_or(&wrapped));
                    let around = here << 1 | here >> 1 | above | below;
                    (plane[at], reached[at]) = (plane[at] ^ around, here | around & passable[at]);
                    (fresh, above) = (fresh | reached[at] ^ here, here);
                }
            }
            let planes = &mut planes[..=steps.ilog2() as usize];
            for (target, &cell) in cells.iter().enumerate() {
                // A plane has flipped at every step but those that missed the cell.
                let (mut missed, (lane, pair)) = (zero + steps, word(cell));
                for (digit, plane) in planes.iter().enumerate() {
                    let is_even = (plane[lane][pair] & 1 << (cell.bit() % 64)).simd_eq(0);
                    missed = is_even.select(missed, missed ^ ((2 << digit) - 1));
                }
                let found = missed.simd_eq(steps).select(zero + NO_WAY as u64, missed + 1);
                table[target][first..][..SOURCES].copy_from_slice(&found.map(|steps| steps as u32));
            }
            planes.fill([[zero; N]; PAIR]);
            self.meter.spend(30 + steps as usize * (2 + 3 * N) + 2 * cells.len())?;
        }
        Ok(())
    }
}
