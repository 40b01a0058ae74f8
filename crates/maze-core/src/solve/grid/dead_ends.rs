//! Thins a labyrinth down to what matters in it.
//!
//! A shortest route never enters a cell with one way in unless it is the start or holds something
//! wanted, and most of a labyrinth goes that way. What is left is corridors between a few forks.

use fearless_simd::{dispatch, prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::block::{Block, CellSet, any};
use super::layout::{Layout, Tiles};
use super::tiles::{around, step};
use super::{Grid, Kinds};
use crate::maze::KeySet;

impl Grid {
    /// Walls up every dead end without a cell of the `kept` kinds, and forgets the doors in them.
    /// Doors that are locked count as walls. Small mazes are not worth it, and stay as they are.
    pub fn fill_dead_ends(&mut self, kept: Kinds) {
        let Layout::Tiles(Tiles { stride, .. }) = self.layout else { return };
        self.mark(kept);
        dispatch!(self.level, simd => erode(simd, &mut self.blocks, stride));
        self.present = self.present.differing(Kinds::doors(self.present.door_letters()));
        for letter in KeySet::ALL.iter() {
            let doors = &mut self.cells[Kinds::index(letter.door() as u8)];
            doors.retain(|&cell| self.blocks[cell.block()].open.contains(cell));
            if !doors.is_empty() {
                self.present = self.present | Kinds::doors(letter.into());
            }
        }
    }

    /// Lists as [`Kinds::FORKS`] the cells with three or more open neighbours that are not of the
    /// `others`, unless there are more than `most`.
    pub fn find_forks(&mut self, others: Kinds, most: usize) {
        let Layout::Tiles(Tiles { stride, .. }) = self.layout else { return };
        self.mark(others);
        let forks = &mut self.cells[Kinds::index(Kinds::FORK)];
        forks.clear();
        self.present = self.present | Kinds::FORKS;
        for tile in 0..self.blocks.len() {
            forks.extend(
                dispatch!(self.level, simd => forks_in(simd, &self.blocks, tile, stride))
                    .cells(tile),
            );
            if forks.len() > most {
                return forks.clear();
            }
        }
    }
}

#[inline(always)]
fn open_in<S: Simd>(simd: S, blocks: &[Block], tile: usize) -> u64x4<S> {
    blocks.get(tile).map_or(CellSet::default(), |block| block.open).load(simd)
}

/// For each direction, the cells of a tile that a step from a neighbouring tile enters.
#[inline(always)]
fn entering<S: Simd>(simd: S, blocks: &[Block], tile: usize, stride: usize) -> [u64x4<S>; 4] {
    let [left, above, right, below] = around(tile, stride);
    [
        step(open_in(simd, blocks, right)).across[0],
        step(open_in(simd, blocks, below)).across[1],
        step(open_in(simd, blocks, left)).across[2],
        step(open_in(simd, blocks, above)).across[3],
    ]
}

/// The cells with at least two, and at least three, open neighbours.
#[inline(always)]
fn well_connected<S: Simd>(open: u64x4<S>, entering: [u64x4<S>; 4]) -> [u64x4<S>; 2] {
    let inside = step(open).inside;
    let (a, b) = (inside[0] | entering[0], inside[1] | entering[1]);
    let (c, d) = (inside[2] | entering[2], inside[3] | entering[3]);
    [a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b)]
}

#[simd]
fn erode<S: Simd>(simd: S, blocks: &mut [Block], stride: usize) {
    let mut pending = Vec::new();
    for swept in 0..blocks.len() {
        pending.push(swept);
        while let Some(tile) = pending.pop() {
            let (before, kept) = (blocks[tile].open.load(simd), blocks[tile].stops.load(simd));
            if !any(before) {
                continue;
            }
            let (entering, mut open) = (entering(simd, blocks, tile, stride), before);
            loop {
                let dead = open & !(kept | well_connected(open, entering)[0]);
                if !any(dead) {
                    break;
                }
                open ^= dead;
            }
            (blocks[tile].open, blocks[tile].unseen) = (open.into(), open.into());
            for (neighbour, lost) in
                around(tile, stride).into_iter().zip(step(before ^ open).across)
            {
                if neighbour <= swept && any(lost & open_in(simd, blocks, neighbour)) {
                    pending.push(neighbour);
                }
            }
        }
    }
}

#[simd]
fn forks_in<S: Simd>(simd: S, blocks: &[Block], tile: usize, stride: usize) -> CellSet {
    let (open, marked) = (blocks[tile].open.load(simd), blocks[tile].stops.load(simd));
    (open & !marked & well_connected(open, entering(simd, blocks, tile, stride))[1]).into()
}
