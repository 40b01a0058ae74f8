//! The steps between every two of many cells of a small maze. Eight floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! No cell is reported on the way. Every cell counts the steps that fail to reach it, in bit planes
//! and in Gray code, so that a step flips one plane only. The counts are read off at the end.

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Block, Cell, WORDS};
use super::layout::{PAIR, by_size};
use super::{board::Grid, request::Flood, table::NO_PATH, table::Table};
use crate::meter::Metered;

const SOURCES: usize = 8;
/// A small maze has fewer cells than two to this power.
const PLANES: usize = 12;

/// Some cells, and an index at which the flood's `from` cells together take the place of a cell.
type Ends<'a> = (&'a [Cell], usize);
type Steps = Metered<Table>;

impl Grid {
    /// The steps between every two `ends`, on paths that stop at the flood's targets.
    pub fn all_pairs(&mut self, flood: &Flood, ends: Ends) -> Steps {
        let at = self.blocks.len() / 2 - 1;
        dispatch!(self.level, simd => by_size!(in_lanes, 1 2 3 4 5 6 7 8)[at](self, simd, flood, ends))
    }

    #[simd]
    fn in_lanes<S: Simd, const N: usize>(&mut self, simd: S, flood: &Flood, ends: Ends) -> Steps {
        let ((cells, all), round, zero) = (ends, self.round() as u32, u64x8::splat(simd, 0));
        flood.meter.spend(self.set_up(simd, flood.open, flood.targets))?;
        let mut table = Table::new(cells.len(), cells.len(), NO_PATH, flood.meter)?;
        // The words go in the order of their rows.
        let word = |at: Cell| (at.block() % 2 * WORDS + at.bit() / 64) * N + at.block() / 2 % N;
        let (mut passable, mut planes) = ([0; 64], [[[zero; N]; PAIR]; PLANES]);
        for (index, Block { open, targets, .. }) in self.blocks[..2 * N].iter().enumerate() {
            for lane in 0..WORDS {
                passable[word(Cell::new(index, 64 * lane))] = open.0[lane] & !targets.0[lane];
            }
        }
        for (first, sources) in (0..).step_by(SOURCES).zip(cells.chunks(SOURCES)) {
            let mut begun = [[zero; N]; PAIR];
            for (lane, &cell) in sources.iter().enumerate() {
                let mut add = |at| begun.as_flattened_mut()[word(at)][lane] |= 1 << (at.bit() % 64);
                if first + lane == all { self.cells(flood.from).for_each(add) } else { add(cell) }
            }
            // A copy that no cell indexes can stay in registers.
            let (mut steps, mut fresh, reached) = (0_u64, !zero, &mut { begun });
            let reached = reached.as_flattened_mut();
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
                let (mut missed, bit) = (zero + steps, 1 << (cell.bit() % 64));
                for (digit, plane) in planes.iter().enumerate() {
                    let is_even = (plane.as_flattened()[word(cell)] & bit).simd_eq(0);
                    missed = is_even.select(missed, missed ^ ((2 << digit) - 1));
                }
                let found = missed.simd_eq(steps).select(zero + NO_PATH as u64, missed + 1);
                table[target][first..][..SOURCES].copy_from_slice(&found.map(|steps| steps as u32));
            }
            planes.fill([[zero; N]; PAIR]);
            flood.meter.spend(30 + steps as usize * (2 + 3 * N) + 2 * cells.len())?;
        }
        (0..cells.len()).for_each(|cell| table[all][cell] = table[cell][all]);
        Ok(table)
    }
}
