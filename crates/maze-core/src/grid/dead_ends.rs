//! Thins a labyrinth down to what matters in it.
//!
//! A route that enters a cell with one way in must come straight back, so a shortest one never does
//! unless the cell is the start or holds something wanted. Every key of a wanted letter is kept.
//! Most of a labyrinth goes that way, and what is left is corridors between a few forks.

use fearless_simd::{dispatch, prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::block::{Block, CellSet, any};
use super::tiles::{Headings, around, beside, step};
use super::{board::Grid, kinds::Kinds, layout::Layout, page::Page};
use crate::{fallible::filled, maze::KeySet, maze::Tile, meter::Meter, meter::Metered};

/// The tiles that take a turn together, and the steps in a turn.
const AT_ONCE: usize = 4;
const TURN: usize = 12;

impl Grid {
    /// Walls up dead ends without a start, one of the `ends` or a key of the `open` letters,
    /// and forgets their doors there. Other doors count as walls. Small mazes are not worth it.
    pub fn fill_dead_ends(&mut self, open: KeySet, ends: Kinds, meter: &Meter) -> Metered {
        let Layout::Tiles { stride } = self.layout else { return Ok(()) };
        dispatch!(self.isa, simd => {
            meter.spend(self.set_up(simd, open, Kinds::START | Kinds::keys(open) | ends))?;
            erode(simd, &mut self.blocks, stride, meter)?;
            self.present = self.present & Kinds::doors(KeySet::ALL - open);
            for page in &mut self.pages {
                let doors = page.cells(simd, Kinds::doors(KeySet::ALL).ascii()).load(simd);
                let lost = CellSet::from(doors & !self.blocks[page.block].open.load(simd));
                lost.cells(0).for_each(|door| page.symbols[door.bit()] = Tile::Wall.byte());
                let kinds = if lost.len() > 0 { page.classify(simd) } else { page.kinds };
                self.present = self.present | kinds;
            }
            Ok(())
        })
    }

    /// Marks as [`Kinds::FORKS`] the cells with three or more open neighbours that are no `sites`,
    /// unless the maze is small or they are very many. Returns whether it did.
    pub fn find_forks(&mut self, open: KeySet, sites: Kinds) -> bool {
        let Layout::Tiles { stride } = self.layout else { return false };
        dispatch!(self.isa, simd => self.set_up(simd, open, sites));
        self.pages.retain(|page| page.kinds != Kinds::FORKS);
        let (first, most, mut count) = (self.pages.len(), (3 * self.count(sites)).min(256), 0);
        dispatch!(self.isa, simd => {
            for (tile, Block { open, targets, .. }) in self.blocks.iter().enumerate() {
                let others = around(tile, stride).map(|at| Some(&self.blocks.get(at)?.open));
                let [_, forks] = well_connected(step(open.load(simd), beside(simd, others)));
                let forks = forks & open.load(simd) & !targets.load(simd);
                if any(forks) {
                    let mut page = Page { kinds: Kinds::FORKS, block: tile, ..Page::WALLS };
                    for fork in CellSet::from(forks).cells(tile) {
                        (page.symbols[fork.bit()], count) = (Kinds::FORK, count + 1);
                    }
                    self.pages.push(page);
                }
                if count > most {
                    return self.pages.truncate(first);
                }
            }
        });
        count <= most
    }
}

/// The cells that a step enters from at least two sides, and from at least three.
#[inline(always)]
fn well_connected<S: Simd>([a, b, c, d]: Headings<S>) -> [u64x4<S>; 2] {
    [a & c | b & d | (a | c) & (b | d), a & c & (b | d) | b & d & (a | c)]
}

/// Wears the dead ends away, a cell of each per step. A step must wait for the one before, so
/// the steps of several tiles are interleaved, and each takes a whole turn even if it is done.
#[simd]
fn erode<S: Simd>(simd: S, blocks: &mut [Block], stride: usize, meter: &Meter) -> Metered {
    let (len, zero) = (blocks.len(), u64x4::splat(simd, 0));
    let (mut batch, mut due) = (filled(0_u32, len + 1)?, filled(0, len + 1)?);
    // A true flag keeps a tile out of `due`. Unswept tiles and a row past each end begin true.
    let (mut count, mut is_due, mut unswept) = (0, filled(true, len + 2 * stride)?, 0..len);
    while count > 0 || !unswept.is_empty() {
        for tile in unswept.by_ref().take(64) {
            // A labyrinth is about half wall. A tile with far less has few dead ends.
            (due[count], is_due[tile + stride]) = (tile as u32, blocks[tile].open.len() < 160);
            count += usize::from(is_due[tile + stride]);
        }
        std::mem::swap(&mut batch, &mut due);
        for tiles in batch[..std::mem::take(&mut count)].chunks(AT_ONCE) {
            let open_at = |at: usize| Some(&blocks.get(at)?.open);
            let mut turns = [(0, [zero; 2], [zero; 4]); AT_ONCE];
            for (at, (tile, [open, _], borders)) in turns.iter_mut().enumerate() {
                *tile = tiles[at.min(tiles.len() - 1)] as usize;
                let [w, n, e, s] = beside(simd, around(*tile, stride).map(open_at));
                // A cell that must stay counts as having a neighbour to either side.
                let kept = blocks[*tile].targets.load(simd);
                (*open, *borders) = (blocks[*tile].open.load(simd), [w | kept, n, e | kept, s]);
                is_due[*tile + stride] = false;
            }
            for _ in 0..TURN {
                for (_, [open, prior], borders) in &mut turns {
                    (*prior, *open) = (*open, *open & well_connected(step(*open, *borders))[0]);
                }
            }
            for (tile, [open, prior], borders) in turns {
                let [east, south, west, north] = step(zero, borders);
                let lost = blocks[tile].open.load(simd) ^ open;
                (blocks[tile].open, blocks[tile].unseen) = (open.into(), open.into());
                let [w, n, e, s] = around(tile, stride);
                let changes = [lost & west, lost & north, lost & east, lost & south, prior ^ open];
                for (next, changed) in [w, n, e, s, tile].into_iter().zip(changes) {
                    let is_due = &mut is_due[next.wrapping_add(stride)];
                    due[count] = next as u32; // It stays only if it is counted.
                    count += usize::from(any(changed) & !*is_due);
                    *is_due |= any(changed);
                }
            }
            meter.spend(100)?;
        }
    }
    Ok(())
}
