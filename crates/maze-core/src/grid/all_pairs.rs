//! The steps between every two of many cells of a small maze. Eight floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! No cell is reported on the way. Every cell counts the steps that fail to reach it, in bit planes
//! and in Gray code, so that a step flips one plane only. The counts are read off at the end.

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Cell, LANES};
use super::{board::Grid, page::marked, rows::RowFront, wave::Flood};
use crate::meter::Metered;

const SOURCES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Word([u64; SOURCES]);

pub(crate) trait Note: FnMut(usize, usize, [u32; SOURCES]) {}
impl<F: FnMut(usize, usize, [u32; SOURCES])> Note for F {}

impl Grid {
    /// Floods from all `cells`, except that the one at an index gives way to all the flood's own
    /// sources. `note` gets a cell's index, that of the first of eight sources, and the steps from
    /// those to it, or `u32::MAX`. Targets absorb.
    pub fn all_pairs(
        &mut self,
        flood: &Flood,
        cells: (&[Cell], usize),
        note: impl Note,
    ) -> Metered {
        dispatch!(self.level, simd => self.flood_lanes(simd, flood, cells, note))
    }

    #[simd]
    fn flood_lanes<S: Simd>(
        &mut self,
        simd: S,
        flood: &Flood,
        (cells, spread): (&[Cell], usize),
        mut note: impl Note,
    ) -> Metered {
        flood.meter.spend(self.set_up(simd, flood.open, flood.targets))?;
        let (Self { blocks, fronts: (RowFront { rows, .. }, _), words, pages, level, .. }, zero) =
            (self, u64x8::splat(simd, 0));
        let (count, load) = (LANES * rows.blocks, |word: Word| u64x8::load_array(simd, word.0));
        // The words in the order of their rows.
        let word = |cell: Cell| cell.bit() / 64 * rows.blocks + cell.block();
        let mut passable = [0; 64];
        for (index, block) in blocks.iter().enumerate() {
            for lane in 0..LANES {
                passable[lane * rows.blocks + index] = block.open.0[lane] & !block.targets.0[lane];
            }
        }
        for (batch, sources) in cells.chunks(SOURCES).enumerate() {
            // The cells that the floods go on from, a spare word, and then the planes.
            words.clear();
            words.resize(count + 1, Word::default());
            for (lane, &cell) in sources.iter().enumerate() {
                let mut start = |cell: Cell| words[word(cell)].0[lane] |= 1 << (cell.bit() % 64);
                match batch * SOURCES + lane == spread {
                    true => marked(*level, pages, flood.from).for_each(|(cell, _)| start(cell)),
                    false => start(cell),
                }
            }
            let (mut steps, mut is_alive) = (0_usize, true);
            while is_alive {
                steps += 1;
                if steps.is_power_of_two() {
                    words.resize(words.len() + count, Word::default());
                }
                let (reached, planes) = words.split_at_mut(count + 1);
                let plane = &mut planes[steps.trailing_zeros() as usize * count..][..count];
                let (mut here, mut fresh) = (load(reached[0]), zero);
                let mut above = load(reached[count - 1]) << rows.round() as u32;
                reached[count] = Word(*(here >> rows.round() as u32));
                for (index, (plane, &passable)) in plane.iter_mut().zip(&passable).enumerate() {
                    let below = load(reached[index + 1]);
                    let around = here << 1 | here >> 1 | above | below;
                    let all = here | around & passable;
                    (*plane, reached[index]) = (Word(*(load(*plane) ^ !around)), Word(*all));
                    (fresh, above, here) = (fresh | all ^ here, here, below);
                }
                is_alive = fresh.simd_eq(0).any_false();
            }
            let planes = steps.ilog2() as usize + 1;
            for (target, &cell) in cells.iter().enumerate() {
                let (mut bits, mut failed) = (zero, zero);
                for plane in (0..planes).rev() {
                    bits ^= load(words[(plane + 1) * count + 1 + word(cell)]);
                    failed = failed << 1 | bits >> (cell.bit() % 64) as u32 & 1;
                }
                let found = failed.simd_eq(steps as u64).select(!zero, failed + 1);
                note(target, batch * SOURCES, found.map(|steps| steps as u32));
            }
            flood.meter.spend(30 + steps * (2 + count / 2) + 2 * cells.len())?;
        }
        Ok(())
    }
}
