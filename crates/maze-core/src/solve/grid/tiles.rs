//! The front of a large maze: only the 8x8 tiles that it touches are stepped, so a flood costs
//! what it reaches, however long the route.

use std::ops::ControlFlow;

use super::Cell;
use super::cell_set::CellSet;
use super::flood::{Front, Wave};
use crate::maze::ones;

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// Work for stepping one tile.
const TILE_WORK: u64 = 5;

/// A tile's cells after one step left, up, right and down: those that stay inside it.
#[inline(always)]
pub(super) fn inside(cells: u64) -> [u64; 4] {
    [(cells & !LEFT_EDGE) >> 1, cells >> 8, (cells & !RIGHT_EDGE) << 1, cells << 8]
}

/// Likewise those that leave it, as cells of the tile that they enter.
#[inline(always)]
pub(super) fn across(cells: u64) -> [u64; 4] {
    [(cells & LEFT_EDGE) << 7, cells << 56, (cells & RIGHT_EDGE) >> 7, cells >> 56]
}

/// The tiles to the left, above, to the right and below.
#[inline(always)]
pub(super) fn around(tile: usize, stride: usize) -> [usize; 4] {
    [tile - 1, tile - stride, tile + 1, tile + stride]
}

#[derive(Default)]
pub(super) struct Queues {
    /// The front: tiles with their cells.
    active: Vec<(usize, u64)>,
    /// The tiles entered in the current step.
    entered: Vec<u32>,
    /// The tiles that the last flood entered, so that forgetting it costs no more than it did.
    wet: Vec<u32>,
}

impl Queues {
    pub fn reset(&mut self) {
        self.wet.clear();
    }
}

pub(super) struct TileWave<'a> {
    stride: usize,
    open: &'a [u64],
    stops: &'a [u64],
    unseen: &'a mut [u64],
    /// Gathers the next front during a step.
    next: &'a mut [u64],
    queues: &'a mut Queues,
    stepped: u64,
}

impl<'a> TileWave<'a> {
    #[inline(always)]
    pub fn new(
        stride: usize,
        open: &'a CellSet,
        stops: &'a CellSet,
        unseen: &'a mut CellSet,
        next: &'a mut CellSet,
        queues: &'a mut Queues,
    ) -> Self {
        let (open, len) = (&open.words, open.words.len());
        let (stops, unseen, next) =
            (&stops.words[..len], &mut unseen.words[..len], &mut next.words[..len]);
        Self { stride, open, stops, unseen, next, queues, stepped: 0 }
    }

    /// Puts cells that have just left `unseen` on the front.
    #[inline(always)]
    fn activate(&mut self, tile: usize, cells: u64) {
        if self.unseen[tile] | cells == self.open[tile] {
            self.queues.wet.push(tile as u32);
        }
        self.queues.active.push((tile, cells));
    }
}

impl Wave for TileWave<'_> {
    #[inline(always)]
    fn restart(&mut self) {
        for tile in self.queues.wet.drain(..) {
            self.unseen[tile as usize] = self.open[tile as usize];
        }
    }

    #[inline(always)]
    fn revive(&mut self) {
        let Queues { active, wet, .. } = &mut *self.queues;
        active.extend(
            wet.iter()
                .map(|&tile| tile as usize)
                .map(|tile| (tile, self.open[tile] ^ self.unseen[tile])),
        );
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell) {
        let fresh = self.unseen[cell.word()] & 1 << cell.bit();
        if fresh != 0 {
            self.unseen[cell.word()] ^= fresh;
            self.activate(cell.word(), fresh);
        }
    }

    #[inline(always)]
    fn step(&mut self) -> Front {
        let Queues { active, entered, .. } = &mut *self.queues;
        if entered.len() <= 5 * active.len() {
            entered.resize(10 * active.len() + 1, 0);
        }
        let (entered, mut count) = (&mut entered[..], 0);
        // Without branches: which neighbours a front enters is too hard to predict.
        let mut enter = |tile: usize, cells: u64| {
            let (fresh, gathered) = (cells & self.unseen[tile], self.next[tile]);
            self.unseen[tile] ^= fresh;
            self.next[tile] = gathered | fresh;
            entered[count] = tile as u32;
            count += usize::from((gathered == 0) & (fresh != 0));
        };
        for &(tile, cells) in active.iter() {
            let ([left, up, right, down], tiles, leaving) =
                (inside(cells), around(tile, self.stride), across(cells));
            enter(tile, left | up | right | down);
            for side in 0..4 {
                enter(tiles[side], leaving[side]);
            }
        }
        self.stepped += active.len() as u64;
        active.clear();
        let mut stopped = 0;
        for index in 0..count {
            let tile = self.queues.entered[index] as usize;
            let cells = std::mem::take(&mut self.next[tile]);
            stopped |= cells & self.stops[tile];
            self.activate(tile, cells);
        }
        match (stopped, count) {
            (0, 0) => Front::Empty,
            (0, _) => Front::Moving,
            _ => Front::OnStops,
        }
    }

    #[inline(always)]
    fn report(
        &mut self,
        absorb: bool,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (tile, cells) in &mut self.queues.active {
            let stopped = *cells & self.stops[*tile];
            if absorb {
                *cells ^= stopped;
            }
            ones(stopped).try_for_each(|bit| visit(Cell::new(*tile, bit)))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn paint(&self, phase: &mut [u64], value: u64) {
        for &(tile, cells) in &self.queues.active {
            phase[tile] = phase[tile] & !cells | cells & value;
        }
    }

    #[inline(always)]
    fn finish(self) -> u64 {
        self.queues.active.clear();
        self.stepped * TILE_WORK
    }
}
