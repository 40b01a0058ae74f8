//! The steps between every two of many cells of a small maze. Eight floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! No cell is reported on the way. Every cell counts the steps that fail to reach it, in bit planes
//! and in Gray code, so that a step flips one plane only. The counts are read off at the end.

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Block, Cell, WORDS};
use super::table::{NO_WAY, Table};
use super::{board::Grid, wave::Flood};
use crate::meter::Metered;

const SOURCES: usize = 8;

/// Some cells, and an index at which the flood's `from` cells together take the place of a cell.
type Ends<'a> = (&'a [Cell], usize);

impl Grid {
    /// The steps between every two `ends`, on paths that stop at the flood's targets.
    pub fn all_pairs(&mut self, flood: &Flood, ends: Ends) -> Metered<Table> {
        dispatch!(self.level, simd => self.in_lanes(simd, flood, ends))
    }

    #[simd]
    fn in_lanes<S: Simd>(&mut self, simd: S, flood: &Flood, (cells, all): Ends) -> Metered<Table> {
        flood.meter.spend(self.set_up(simd, flood.open, flood.targets))?;
        let mut table = Table::new(cells.len(), cells.len(), NO_WAY, flood.meter)?;
        let (count, zero, round) = (WORDS * self.blocks.len(), u64x8::splat(simd, 0), self.round());
        // The words go in the order of their rows.
        let word = |cell: Cell| cell.bit() / 64 * self.blocks.len() + cell.block();
        let (mut passable, mut words) = ([0; 64], Vec::with_capacity(8 * count));
        for (index, Block { open, targets, .. }) in self.blocks.iter().enumerate() {
            for lane in 0..WORDS {
                passable[word(Cell::new(index, 64 * lane))] = open.0[lane] & !targets.0[lane];
            }
        }
        for (first, sources) in (0..).step_by(SOURCES).zip(cells.chunks(SOURCES)) {
            // The words hold the cells that the floods go on from, one spare, and then the planes.
            let (mut steps, mut fresh) = (0_usize, !zero);
            words.clear();
            words.resize(count + 1, zero);
            for (lane, &cell) in sources.iter().enumerate() {
                let mut add = |cell: Cell| words[word(cell)][lane] |= 1 << (cell.bit() % 64);
                if first + lane == all { self.cells(flood.from).for_each(add) } else { add(cell) }
            }
            while fresh.simd_eq(0).any_false() {
                (steps, fresh) = (steps + 1, zero);
                if steps.is_power_of_two() {
                    words.resize(words.len() + count, zero);
                }
                let (reached, planes) = words.split_at_mut(count + 1);
                let plane = &mut planes[steps.trailing_zeros() as usize * count..][..count];
                let (mut above, mut here) = (reached[count - 1] << round as u32, reached[0]);
                reached[count] = here >> round as u32;
                for (index, (plane, &passable)) in plane.iter_mut().zip(&passable).enumerate() {
                    let around = here << 1 | here >> 1 | above | reached[index + 1];
                    (*plane, reached[index]) = (*plane ^ !around, here | around & passable);
                    fresh |= reached[index] ^ here;
                    (above, here) = (here, reached[index + 1]);
                }
            }
            for (target, &cell) in cells.iter().enumerate() {
                let (mut bits, mut failed) = (zero, zero);
                for plane in (0..=steps.ilog2() as usize).rev() {
                    bits ^= words[count + 1 + plane * count + word(cell)];
                    failed = failed << 1 | bits >> (cell.bit() % 64) as u32 & 1;
                }
                let found = failed.simd_eq(steps as u64).select(zero + NO_WAY as u64, failed + 1);
                table[target][first..][..SOURCES].copy_from_slice(&found.map(|steps| steps as u32));
            }
            flood.meter.spend(30 + steps * (2 + count / 2) + 2 * cells.len())?;
        }
        (0..cells.len()).for_each(|cell| table[all][cell] = table[cell][all]);
        Ok(table)
    }
}
