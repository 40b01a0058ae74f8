//! Thins a labyrinth down to what matters in it.
//!
//! A route that enters a cell with one way in must come straight back, so a shortest one never does
//! unless the cell is the start or holds something wanted. Every key of a wanted letter is kept.
//! Most of a labyrinth goes that way, and what is left is corridors between a few forks.

use fearless_simd::{dispatch, prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::block::{Block, CellSet, any};
use super::tiles::{Headings, around, entering, step};
use super::{board::Grid, kinds::Kinds, layout::Layout, page::Page};
use crate::{maze::KeySet, maze::Tile, meter::Meter, meter::Metered};

impl Grid {
    /// Walls up dead ends without a start, one of the `ends` or a key of the `open` letters,
    /// and forgets their doors there. Other doors count as walls. Small mazes are not worth it.
    pub fn fill_dead_ends(&mut self, open: KeySet, ends: Kinds, meter: &Meter) -> Metered {
        let Layout::Tiles { stride } = self.layout else { return Ok(()) };
        dispatch!(self.level, simd => {
            meter.spend(self.set_up(simd, open, Kinds::START | Kinds::keys(open) | ends))?;
            erode(simd, &mut self.blocks, stride, meter)?;
            self.present = self.present & Kinds::doors(KeySet::ALL - open);
            for page in &mut self.pages {
                let doors = page.cells(simd, Kinds::doors(KeySet::ALL).ascii()).load(simd);
                let lost = CellSet::from(doors & !self.blocks[page.block].open.load(simd));
                lost.cells(0).for_each(|door| page.symbols[door.bit()] = Tile::Wall.byte());
                self.present = self.present | page.find_kinds();
            }
            Ok(())
        })
    }

    /// Marks as [`Kinds::FORKS`] the cells with three or more open neighbours that are no `sites`,
    /// unless the maze is small or they are very many. Returns whether it did.
    pub fn find_forks(&mut self, open: KeySet, sites: Kinds) -> bool {
        let Layout::Tiles { stride } = self.layout else { return false };
        dispatch!(self.level, simd => self.set_up(simd, open, sites));
        self.pages.retain(|page| page.kinds != Kinds::FORKS);
        let (first, most, mut count) = (self.pages.len(), (3 * self.count(sites)).min(256), 0);
        dispatch!(self.level, simd => {
            for (tile, Block { open, targets, .. }) in self.blocks.iter().enumerate() {
                let entering = entering(simd, around(tile, stride).map(|at| Some(&self.blocks.get(at)?.open)));
                let [_, forks] = well_connected(open.load(simd), entering);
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

/// The cells with at least two, and at least three, open neighbours.
#[inline(always)]
fn well_connected<S: Simd>(open: u64x4<S>, entering: Headings<S>) -> [u64x4<S>; 2] {
    let inside = step(open).0;
    let (a, b) = (inside[0] | entering[0], inside[1] | entering[1]);
    let (c, d) = (inside[2] | entering[2], inside[3] | entering[3]);
    [a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b)]
}

#[simd]
fn erode<S: Simd>(simd: S, blocks: &mut [Block], stride: usize, meter: &Meter) -> Metered {
    let mut pending = Vec::new();
    for swept in 0..blocks.len() {
        // A labyrinth is about half wall. A tile with far less has few dead ends.
        pending.extend((blocks[swept].open.len() < 160).then_some(swept));
        while let Some(tile) = pending.pop() {
            let (before, kept) = (blocks[tile].open.load(simd), blocks[tile].targets.load(simd));
            let beyond = around(tile, stride).map(|at| Some(&blocks.get(at)?.open));
            let (entering, mut open, mut dead) = (entering(simd, beyond), before, before);
            while any(dead) {
                dead = open & !(kept | well_connected(open, entering)[0]);
                open ^= dead;
            }
            (blocks[tile].open, blocks[tile].unseen) = (open.into(), open.into());
            pending.try_reserve(4)?;
            for (next, lost) in around(tile, stride).into_iter().zip(step(before ^ open).1) {
                if next <= swept && any(lost & blocks[next].open.load(simd)) {
                    pending.push(next);
                }
            }
            meter.spend(60)?;
        }
    }
    Ok(())
}
