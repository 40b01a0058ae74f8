//! The steps between every two of many cells of a small maze. Several floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! A *lap* is a step to the white cells of the checkerboard (colour 1) and one to the black (0).
//!
//! No cell is reported on the way. Every cell counts the laps since it was reached, in bit planes
//! and in Gray code, so that a lap flips one plane only. The counts are read off at the end.

use std::iter::zip;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::block::{Block, Cell, WORDS};
use super::{board::Grid, layout::by_size, request::Flood, table::NO_PATH, table::Table};
use crate::meter::Metered;

/// The bits of twice the laps that each plane of Gray code flips. No small maze needs 2048 laps.
const FLIPS: &[u64; 11] = &[2, 6, 14, 30, 62, 126, 254, 510, 1022, 2046, 4094];

/// The cells to join, and the index of the one that stands for all the flood's `from` cells.
type Cells<'a> = (&'a [Cell], usize);
type Steps = Metered<Table>;

impl Grid {
    /// The steps between every two `sites`, on paths that stop at the flood's targets.
    pub fn all_pairs(&mut self, flood: &Flood, sites: Cells) -> Steps {
        let pairs = self.blocks.len() / 2;
        dispatch!(self.isa, simd => by_size!(in_lanes, pairs)(self, simd, flood, sites))
    }

    #[simd]
    fn in_lanes<S: Simd, const N: usize>(&mut self, simd: S, flood: &Flood, sites: Cells) -> Steps {
        let ((cells, end), (round, odd)) = (sites, self.layout.round_and_odd_columns());
        // The laps depend on the vector's width, and work must not, so it is only estimated.
        let work = cells.len() * (6 + 6 * N + cells.len() / 4);
        flood.meter.spend(work + self.set_up(simd, flood.open, flood.targets))?;
        let mut table = Table::new(cells.len(), cells.len(), NO_PATH, flood.meter)?;
        let (lanes, zero, round) = (S::u64s::LEN, S::u64s::splat(simd, 0), round as u32);
        let (empty, mut passable) = ([[[zero; N]; WORDS]; 2], [[[0; N]; WORDS]; 2]);
        let mut planes = [empty; FLIPS.len()];
        for (at, Block { open, targets, .. }) in self.blocks[..2 * N].iter().enumerate() {
            let words = *(open.load(simd) & !targets.load(simd));
            zip(&mut passable[at % 2], words).for_each(|(pairs, word)| pairs[at / 2] = word);
        }
        // A cell's place is its index, its colour, its word of that colour, and its bit.
        let word = |cell: Cell| cell.bit() / 64 * N + cell.block() / 2 % N;
        let place = |(at, cell)| (at, Cell::block(cell) % 2, word(cell), 1 << (cell.bit() % 64));
        let mut places = flood.meter.with_capacity(cells.len() + self.count(flood.from))?;
        places.extend(cells.iter().copied().enumerate().map(place));
        places[end].3 = 0; // With no bit it starts no flood, and only the cells below reach it.
        self.cells(flood.from).for_each(|cell| places.push(place((end, cell))));
        for (first, sources) in (0..).step_by(lanes).zip(places[..cells.len()].chunks(lanes)) {
            // A white source begins a step behind.
            let (mut begun, mut behind) = (empty, zero);
            for (lane, &(_, colour, word, bit)) in sources.iter().enumerate() {
                (begun[colour].as_flattened_mut()[word][lane], behind[lane]) = (bit, colour as u64);
            }
            // This copy has only constant indices, so it can stay in registers.
            let (mut laps, mut fresh, [black, white]) = (0_u64, !zero, &mut { begun });
            let (mut from, mut to) = (black.as_flattened_mut(), white.as_flattened_mut());
            while fresh.simd_eq(0).any_false() {
                laps += 1;
                // The `upper` bits of a word are those from the upper of its two rows.
                for (colour, upper) in [(1, odd), (0, !odd)] {
                    let plane = planes[laps.trailing_zeros() as usize][colour].as_flattened_mut();
                    let (mut above, wrapped) = (from[WORDS * N - 1] << round, from[0] >> round);
                    fresh = zero;
                    for at in 0..WORDS * N {
                        let (here, below) = (from[at], *from.get(at + 1).unwrap_or(&wrapped));
                        let around = here << 1 | here >> 1 | here | above & upper | below & !upper;
                        let new = around & passable[colour][at / N][at % N] & !to[at];
                        (plane[at], to[at]) = (plane[at] ^ around, to[at] | new);
                        (fresh, above) = (fresh | new, here);
                    }
                    (from, to) = (to, from);
                }
            }
            let planes = &mut planes[..=laps.ilog2() as usize];
            let (width, all) = (table.width, table.flat_mut());
            // Paths are the same both ways, so those to earlier cells are known already.
            for &(target, colour, word, bit) in &places[first..] {
                // Each lap but those that missed the cell has flipped one of its planes.
                let mut missed = zero + 2 * laps;
                for (plane, &flips) in zip(&*planes, FLIPS) {
                    let is_even = (plane[colour].as_flattened()[word] & bit).simd_eq(0);
                    missed = is_even.select(missed, missed ^ flips);
                }
                let steps = missed + (2 - colour) as u64 - behind;
                let steps = missed.simd_eq(2 * laps).select(zero + NO_PATH as u64, steps);
                let row = &mut all[target * width + first..][..lanes];
                (0..lanes).for_each(|lane| row[lane] = row[lane].min(steps[lane] as u32));
                for lane in 0..lanes {
                    let Some(back) = all.get_mut((first + lane) * width + target) else { break };
                    *back = steps[lane] as u32;
                }
            }
            planes.fill(empty);
        }
        (0..cells.len()).for_each(|cell| table[cell][end] = table[end][cell]);
        Ok(table)
    }
}
