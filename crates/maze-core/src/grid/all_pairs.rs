//! The steps between every two of many cells of a small maze. Eight floods run at once: each word
//! of the board is a vector, with a lane for each source.
//!
//! No cell is reported on the way. Every cell counts the steps that fail to reach it, in bit planes
//! and in Gray code, so that a step flips one plane only. The counts are read off at the end.

use std::iter::zip;

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Block, Cell, WORDS};
use super::table::{NO_WAY, Table};
use super::{board::Grid, wave::Flood};
use crate::meter::Metered;

const SOURCES: usize = 8;
const GROUP: usize = 2 * WORDS;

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
        let (blocks, round, zero) = (self.blocks.len(), self.round() as u32, u64x8::splat(simd, 0));
        // The words go in the order of their rows, in groups of a size that is worth unrolling.
        let (word, count) = (|cell: Cell| cell.bit() / 64 * blocks + cell.block(), WORDS * blocks);
        let (mut passable, load) = ([0; 64], |lanes| u64x8::load_array(simd, lanes));
        for (index, Block { open, targets, .. }) in self.blocks.iter().enumerate() {
            (0..WORDS).for_each(|at| passable[at * blocks + index] = open.0[at] & !targets.0[at]);
        }
        // One row has the cells that the floods go on from, and the others are the planes.
        let mut words =
            Table::new(2 + (64 * count).ilog2() as usize, SOURCES * count, 0, flood.meter)?;
        let words = words.flat().as_chunks_mut::<SOURCES>().0;
        for (first, sources) in (0..).step_by(SOURCES).zip(cells.chunks(SOURCES)) {
            let (mut steps, mut fresh, (reached, planes)) =
                (0_usize, !zero, words.split_at_mut(count));
            for (lane, &cell) in sources.iter().enumerate() {
                let mut add = |cell: Cell| reached[word(cell)][lane] |= 1 << (cell.bit() % 64);
                if first + lane == all { self.cells(flood.from).for_each(add) } else { add(cell) }
            }
            let (reached, groups) = (reached.as_chunks_mut::<GROUP>().0, count / GROUP);
            while fresh.simd_eq(0).any_false() {
                (steps, fresh) = (steps + 1, zero);
                let plane = &mut planes.as_chunks_mut::<GROUP>().0
                    [steps.trailing_zeros() as usize * groups..][..groups];
                let (mut above, mut here) =
                    (load(reached[groups - 1][GROUP - 1]) << round, load(reached[0][0]));
                let wrapped = here >> round;
                for (group, (plane, passable)) in
                    zip(plane, passable.as_chunks::<GROUP>().0).enumerate()
                {
                    let beyond = reached.get(group + 1).map_or(wrapped, |next| load(next[0]));
                    for at in 0..GROUP {
                        let below = reached[group].get(at + 1).map_or(beyond, |&below| load(below));
                        let around = here << 1 | here >> 1 | above | below;
                        plane[at] = *(load(plane[at]) ^ around);
                        reached[group][at] = *(here | around & passable[at]);
                        (fresh, above, here) =
                            (fresh | !here & load(reached[group][at]), here, below);
                    }
                }
            }
            let planes = &planes[..(1 + steps.ilog2() as usize) * count];
            for (target, &cell) in cells.iter().enumerate() {
                let (mut missed, mut digits, bit) =
                    (zero + steps as u64, zero, zero | 1 << (cell.bit() % 64));
                for plane in planes.chunks_exact(count) {
                    digits = digits << 1 | 1;
                    missed =
                        (load(plane[word(cell)]) & bit).simd_eq(0).select(missed, missed ^ digits);
                }
                let found = missed.simd_eq(steps as u64).select(zero + NO_WAY as u64, missed + 1);
                table[target][first..][..SOURCES].copy_from_slice(&found.map(|steps| steps as u32));
            }
            words[..(2 + steps.ilog2() as usize) * count].fill([0; SOURCES]);
            flood.meter.spend(30 + steps * (2 + count / 2) + 2 * cells.len())?;
        }
        (0..cells.len()).for_each(|cell| table[all][cell] = table[cell][all]);
        Ok(table)
    }
}
