//! The front of a large maze: only the tiles that it touches are stepped, so a flood costs what
//! it reaches, however long the route.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::block::{Block, CellSet, any};
use super::flood::{Arrival, Stops, Wave};
use crate::solve::budget::refill;

/// Work for stepping one tile.
const TILE_WORK: u64 = 10;

/// A tile's cells after one step left, up, right and down.
pub(super) struct Stepped<S: Simd> {
    /// Those that stay inside the tile.
    pub inside: [u64x4<S>; 4],
    /// Those that leave it, as cells of the tile that they enter.
    pub across: [u64x4<S>; 4],
}

#[inline(always)]
pub(super) fn step<S: Simd>(cells: u64x4<S>) -> Stepped<S> {
    let (simd, rows) = (cells.token(), cells.bitcast::<u16x16<S>>());
    let (up, down) = (
        rows.rotate_elements_left::<1>().bitcast::<u64x4<S>>(),
        rows.rotate_elements_right::<1>().bitcast::<u64x4<S>>(),
    );
    let mut edges = [[0; 16]; 2];
    (edges[0][0], edges[1][15]) = (u16::MAX, u16::MAX);
    let top = u16x16::load_array(simd, edges[0]).bitcast::<u64x4<S>>();
    let bottom = u16x16::load_array(simd, edges[1]).bitcast::<u64x4<S>>();
    Stepped {
        inside: [(rows >> 1).bitcast(), up & !bottom, (rows << 1).bitcast(), down & !top],
        across: [(rows << 15).bitcast(), up & bottom, (rows >> 15).bitcast(), down & top],
    }
}

/// The tiles to the left, above, to the right and below. Past the maze, no block has that index.
#[inline(always)]
pub(super) fn around(tile: usize, stride: usize) -> [usize; 4] {
    [tile.wrapping_sub(1), tile.wrapping_sub(stride), tile + 1, tile + stride]
}

/// The slot of a tile that the last flood did not enter.
const DRY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Front {
    /// The tiles of the front with their cells, and those of the step before.
    current: Vec<(usize, CellSet)>,
    previous: Vec<(usize, CellSet)>,
    /// Where each tile last stood in `current`.
    slots: Vec<u32>,
    /// The tiles that the last flood entered, so that forgetting it costs no more than it did.
    wet: Vec<u32>,
}

impl Front {
    pub fn reset(&mut self, tiles: usize) -> Result<(), TryReserveError> {
        self.wet.clear();
        refill(&mut self.slots, tiles, DRY)
    }
}

pub(super) struct TileWave<'a, S> {
    simd: S,
    stride: usize,
    blocks: &'a mut [Block],
    front: &'a mut Front,
    stops: Stops,
    stepped: u64,
}

impl<'a, S: Simd> TileWave<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        stride: usize,
        blocks: &'a mut [Block],
        front: &'a mut Front,
        stops: Stops,
    ) -> Self {
        Self { simd, stride, blocks, front, stops, stepped: 0 }
    }

    /// Puts those of `cells` that are unseen on the front, and adds the marked ones to `met`.
    #[inline(always)]
    fn enter(&mut self, tile: usize, cells: u64x4<S>, met: &mut u64x4<S>) {
        let Some(block) = self.blocks.get_mut(tile) else { return };
        let fresh = cells & block.unseen.load(self.simd);
        if !any(fresh) {
            return;
        }
        block.unseen = (block.unseen.load(self.simd) ^ fresh).into();
        *met |= fresh & block.stops.load(self.simd);
        let Front { current, slots, wet, .. } = &mut *self.front;
        match current.get_mut(slots[tile] as usize) {
            Some((there, cells)) if *there == tile => {
                *cells = (cells.load(self.simd) | fresh).into();
            }
            _ => {
                if std::mem::replace(&mut slots[tile], current.len() as u32) == DRY {
                    wet.push(tile as u32);
                }
                current.push((tile, fresh.into()));
            }
        }
    }
}

impl<S: Simd> Wave for TileWave<'_, S> {
    #[inline(always)]
    fn restart(&mut self) {
        for tile in self.front.wet.drain(..).map(|tile| tile as usize) {
            (self.blocks[tile].unseen, self.front.slots[tile]) = (self.blocks[tile].open, DRY);
        }
    }

    #[inline(always)]
    fn revive(&mut self) {
        for tile in self.front.wet.iter().map(|&tile| tile as usize) {
            let Block { open, unseen, .. } = &self.blocks[tile];
            self.front.current.push((tile, (open.load(self.simd) ^ unseen.load(self.simd)).into()));
        }
    }

    #[inline(always)]
    fn add(&mut self, Arrival { steps, cell }: Arrival) {
        let block = &mut self.blocks[cell.block()];
        let mut fresh = block.unseen.load(self.simd) & CellSet::only(self.simd, cell);
        block.paint(fresh, steps);
        self.enter(cell.block(), fresh, &mut fresh);
    }

    #[inline(always)]
    fn advance(
        &mut self,
        mut now: u64,
        until: u64,
        report: &mut impl FnMut(Arrival) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut previous = std::mem::take(&mut self.front.previous);
        let mut flow = ControlFlow::Continue(());
        while now < until && !self.front.current.is_empty() && flow.is_continue() {
            now += 1;
            previous.clear();
            std::mem::swap(&mut previous, &mut self.front.current);
            self.stepped += previous.len() as u64;
            let mut met = u64x4::splat(self.simd, 0);
            for &(tile, cells) in &previous {
                let Stepped { inside: [left, up, right, down], across } =
                    step(cells.load(self.simd));
                self.enter(tile, left | up | right | down, &mut met);
                let tiles = around(tile, self.stride);
                self.enter(tiles[0], across[0], &mut met);
                self.enter(tiles[1], across[1], &mut met);
                self.enter(tiles[2], across[2], &mut met);
                self.enter(tiles[3], across[3], &mut met);
            }
            if self.stops == Stops::Trace {
                for &(tile, cells) in &self.front.current {
                    self.blocks[tile].paint(cells.load(self.simd), now);
                }
            }
            if any(met) {
                for (tile, cells) in &mut self.front.current {
                    let met = cells.load(self.simd) & self.blocks[*tile].stops.load(self.simd);
                    if any(met) && flow.is_continue() {
                        if self.stops == Stops::Absorb {
                            *cells = (cells.load(self.simd) ^ met).into();
                        }
                        flow = CellSet::from(met)
                            .cells(*tile)
                            .try_for_each(|cell| report(Arrival { steps: now, cell }));
                    }
                }
            }
        }
        self.front.previous = previous;
        flow
    }

    #[inline(always)]
    fn finish(self) -> u64 {
        self.front.current.clear();
        self.stepped * TILE_WORK
    }
}
