//! The front of a large maze: only the tiles that it touches are stepped, so a flood costs what
//! it reaches, however long the route.

use std::mem::{replace, swap, take};

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::{block::Block, block::CellSet, block::any, request::Mode};
use crate::{fallible::filled, fallible::with_capacity, meter::Metered};

/// The slot of a tile that the last flood did not enter.
const UNVISITED: usize = usize::MAX;
/// Four sets of cells, in the order left, up, right and down.
pub(super) type Headings<S> = [u64x4<S>; 4];

/// The cells of a tile that a step enters from its `own` cells, and from those [`beside`] it.
#[inline(always)]
pub(super) fn step<S: Simd>(own: u64x4<S>, [west, north, east, south]: Headings<S>) -> Headings<S> {
    let [own, west, north, east, south] = [own, west, north, east, south].map(Bytes::bitcast);
    let (up, down) = (u16x16::slide::<1>(own, south), north.slide::<15>(own));
    [own >> 1 | east, up, own << 1 | west, down].map(Bytes::bitcast)
}

/// The tiles left, above, right and below, if in range. Rows wrap, but each ends in a wall.
pub(super) fn around(tile: usize, stride: usize) -> [usize; 4] {
    [tile.wrapping_sub(1), tile.wrapping_sub(stride), tile + 1, tile + stride]
}

/// Loads the tiles [`around`] one for [`step`]. Each side tile gives only its nearest column.
#[inline(always)]
pub(super) fn beside<S: Simd>(simd: S, around: [Option<&CellSet>; 4]) -> Headings<S> {
    let rows = |cells: Option<&CellSet>| cells.unwrap_or(&CellSet([0; _])).load(simd).bitcast();
    let [west, north, east, south]: [u16x16<S>; 4] = around.map(rows);
    [west >> 15, north, east << 15, south].map(Bytes::bitcast)
}

#[derive(Default)]
pub(super) struct TileFront {
    /// The tiles of the front with their cells, and those of the step before.
    pub current: Vec<(usize, CellSet)>,
    previous: Vec<(usize, CellSet)>,
    /// Where each tile last stood in `current`.
    slots: Vec<usize>,
    /// The tiles that the last flood entered, so that forgetting it costs no more than it did.
    visited: Vec<usize>,
    stride: usize,
}

impl TileFront {
    /// Makes room for the widest front there can be, so that no flood has to allocate.
    pub fn new(tiles: usize, stride: usize) -> Metered<Self> {
        let (current, previous) = (with_capacity(tiles)?, with_capacity(tiles)?);
        let (slots, visited) = (filled(UNVISITED, tiles)?, with_capacity(tiles)?);
        Ok(Self { current, previous, slots, visited, stride })
    }

    /// Forgets the last flood or, to resume it, takes every cell that it reached.
    #[inline(always)]
    pub fn begin<S: Simd>(&mut self, simd: S, blocks: &mut [Block], mode: Mode) {
        self.current.clear();
        if mode == Mode::Resume {
            let reached = |at: usize| blocks[at].open.load(simd) ^ blocks[at].unseen.load(simd);
            self.current.extend(self.visited.iter().map(|&tile| (tile, reached(tile).into())));
        } else if mode != Mode::Corridors {
            for tile in self.visited.drain(..) {
                (blocks[tile].unseen, self.slots[tile]) = (blocks[tile].open, UNVISITED);
            }
        }
    }

    /// Puts the unseen cells of a `set` on the front, and returns the targets among them.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, board: &mut [Block], tile: usize, set: u64x4<S>) -> u64x4<S> {
        let simd = set.token();
        let Some(block) = board.get_mut(tile) else { return u64x4::splat(simd, 0) };
        let fresh = set & block.unseen.load(simd);
        if !any(fresh) {
            return fresh;
        }
        block.unseen.toggle(fresh);
        match self.current.get_mut(self.slots[tile]) {
            Some((there, cells)) if *there == tile => cells.toggle(fresh),
            _ => {
                if replace(&mut self.slots[tile], self.current.len()) == UNVISITED {
                    self.visited.push(tile);
                }
                self.current.push((tile, fresh.into()));
            }
        }
        fresh & block.targets.load(simd)
    }

    /// Takes one step, and returns some cells if it met any target.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, blocks: &mut [Block]) -> u64x4<S> {
        let (mut previous, [zero, mut met]) = (take(&mut self.previous), [simd.splat_u64x4(0); 2]);
        previous.clear();
        swap(&mut previous, &mut self.current);
        for &(tile, cells) in &previous {
            let [a, b, c, d] = step(cells.load(simd), [zero; 4]);
            // Taken as its own four neighbours, a tile gives the cells that it sends across.
            let across = step(zero, beside(simd, [Some(&cells); 4]));
            let tiles = around(tile, self.stride);
            met |= self.enter(blocks, tiles[0], across[0]);
            met |= self.enter(blocks, tiles[1], across[1]);
            met |= self.enter(blocks, tiles[2], across[2]);
            met |= self.enter(blocks, tiles[3], across[3]);
            // Its own tile goes last: with few walls that order measures up to a third faster.
            met |= self.enter(blocks, tile, a | b | c | d);
        }
        self.previous = previous;
        met
    }

    /// If the front lies in `N` tiles, steps it in registers until it comes next to a target or to
    /// another tile's unseen cell. Returns the steps, which are no more than `most`.
    #[inline(always)]
    pub fn coast<S: Simd, const N: usize>(&mut self, simd: S, all: &mut [Block], most: u64) -> u64 {
        let Some(tiles) = self.current.as_mut_array::<N>() else { return 0 };
        let (mut parts, mut steps) = ([[simd.splat_u64x4(0); 3]; N], 0);
        for (part, &(tile, cells)) in parts.iter_mut().zip(&*tiles) {
            let beyond = around(tile, self.stride).map(|at| Some(&all.get(at)?.unseen));
            let (unseen, targets) = (all[tile].unseen.load(simd), all[tile].targets.load(simd));
            let [a, b, c, d] = step(unseen & targets, beside(simd, beyond));
            *part = [cells.load(simd), unseen, a | b | c | d];
        }
        while steps < most && parts.iter().all(|&[front, _, rim]| any(front) & !any(front & rim)) {
            for [front, unseen, _] in &mut parts {
                let [a, b, c, d] = step(*front, [simd.splat_u64x4(0); 4]);
                (*front, *unseen) = ((a | b | c | d) & *unseen, !(a | b | c | d) & *unseen);
            }
            steps += 1;
        }
        for ((tile, cells), [front, unseen, _]) in tiles.iter_mut().zip(parts) {
            (*cells, all[*tile].unseen) = (front.into(), unseen.into());
        }
        steps
    }
}
