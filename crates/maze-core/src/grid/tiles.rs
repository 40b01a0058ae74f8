//! The front of a large maze: only the tiles that it touches are stepped, so a flood costs what
//! it reaches, however long the route.

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::block::{Block, CellSet, any};
use super::kinds::Kinds;
use super::wave::{Arrival, CELL_WORK, Ended, Flood, Mode, Report, Wave};
use crate::meter::Metered;

/// Work for stepping one tile.
const TILE_WORK: usize = 10;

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
    let up = rows.rotate_elements_left::<1>().bitcast::<u64x4<S>>();
    let down = rows.rotate_elements_right::<1>().bitcast::<u64x4<S>>();
    let edge = |row| u16x16::from_fn(simd, |lane| u16::from(lane == row).wrapping_neg());
    let (top, bottom) = (edge(0).bitcast::<u64x4<S>>(), edge(15).bitcast::<u64x4<S>>());
    Stepped {
        inside: [(rows >> 1).bitcast(), up & !bottom, (rows << 1).bitcast(), down & !top],
        across: [(rows << 15).bitcast(), up & bottom, (rows >> 15).bitcast(), down & top],
    }
}

/// The tiles to the left, above, to the right and below. Past the maze, no block has that index.
pub(super) fn around(tile: usize, stride: usize) -> [usize; 4] {
    [tile.wrapping_sub(1), tile.wrapping_sub(stride), tile + 1, tile + stride]
}

/// Steps a front that has one tile to itself, in registers, while it meets no target and enters no
/// other tile. Returns the steps, which are no more than `most`.
#[inline(always)]
fn stay_inside<S: Simd>(wave: &mut Wave<S>, tile: usize, cells: &mut CellSet, most: u64) -> u64 {
    let (simd, blocks) = (wave.simd, &mut *wave.blocks);
    let [a, b, c, d] = entering(simd, blocks, tile, wave.layout.stride(), |block| block.unseen);
    let (mut front, mut unseen) = (cells.load(simd), blocks[tile].unseen.load(simd));
    let (targets, mut steps) = (blocks[tile].targets.load(simd), 0);
    while steps < most {
        let [left, up, right, down] = step(front).inside;
        let next = (left | up | right | down) & unseen;
        if !any(next) | any(next & targets | front & (a | b | c | d)) {
            break;
        }
        (front, unseen, steps) = (next, unseen ^ next, steps + 1);
    }
    (*cells, blocks[tile].unseen) = (front.into(), unseen.into());
    steps
}

/// For each direction, the cells of a tile that a step from some `cells` of the next tile enters.
#[inline(always)]
pub(super) fn entering<S: Simd>(
    simd: S,
    blocks: &[Block],
    tile: usize,
    stride: usize,
    cells: fn(&Block) -> CellSet,
) -> [u64x4<S>; 4] {
    let (tiles, mut entering) = (around(tile, stride), [u64x4::splat(simd, 0); 4]);
    for (heading, entered) in entering.iter_mut().enumerate() {
        let cells = blocks.get(tiles[(heading + 2) % 4]).map_or(CellSet::default(), cells);
        *entered = step(cells.load(simd)).across[heading];
    }
    entering
}

/// The slot of a tile that the last flood did not enter.
const UNVISITED: usize = usize::MAX;

#[derive(Default)]
pub(super) struct TileFront {
    /// The tiles of the front with their cells, and those of the step before.
    current: Vec<(usize, CellSet)>,
    previous: Vec<(usize, CellSet)>,
    /// Where each tile last stood in `current`.
    slots: Vec<usize>,
    /// The tiles that the last flood entered, so that forgetting it costs no more than it did.
    visited: Vec<usize>,
}

impl TileFront {
    /// Makes room for the widest front there can be, so that no flood has to allocate.
    pub fn reset(&mut self, tiles: usize) -> Metered {
        let Self { current, previous, slots, visited } = self;
        for (front, numbers) in [(current, slots), (previous, visited)] {
            front.clear();
            numbers.clear();
            front.try_reserve_exact(tiles).and(numbers.try_reserve_exact(tiles))?;
        }
        self.slots.resize(tiles, UNVISITED);
        Ok(())
    }

    /// Puts those of `cells` that are unseen on the front, and returns the targets among them.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, wave: &mut Wave<S>, tile: usize, cells: u64x4<S>) -> u64x4<S> {
        let simd = wave.simd;
        let Some(block) = wave.blocks.get_mut(tile) else { return u64x4::splat(simd, 0) };
        let fresh = cells & block.unseen.load(simd);
        if !any(fresh) {
            return fresh;
        }
        block.unseen.toggle(fresh);
        match self.current.get_mut(self.slots[tile]) {
            Some((there, cells)) if *there == tile => cells.toggle(fresh),
            _ => {
                if std::mem::replace(&mut self.slots[tile], self.current.len()) == UNVISITED {
                    self.visited.push(tile);
                }
                self.current.push((tile, fresh.into()));
            }
        }
        fresh & block.targets.load(simd)
    }

    #[inline(always)]
    pub fn flood<S: Simd, T>(
        &mut self,
        wave: &mut Wave<S>,
        mut report: impl Report<T>,
    ) -> Ended<T> {
        let (simd, &Flood { mut sources, from, bound, mode, meter, .. }) = (wave.simd, wave.flood);
        self.current.clear();
        if mode == Mode::Resume {
            self.current.extend(self.visited.iter().map(|&at| (at, wave.blocks[at].reached())));
        } else if mode != Mode::Corridors {
            for tile in self.visited.drain(..) {
                (wave.blocks[tile].unseen, self.slots[tile]) = (wave.blocks[tile].open, UNVISITED);
            }
        }
        let pages = if from == Kinds::NONE { &[] } else { wave.pages };
        for page in pages.iter().filter(|page| page.kinds.meets(from)) {
            self.enter(wave, page.block, page.cells(simd, from.ascii()).load(simd));
        }
        let (mut now, last, stride) = (0, bound.saturating_sub(1), wave.layout.stride());
        while now < last {
            while let Some(source) = sources.first().filter(|source| source.steps == now) {
                self.enter(wave, source.cell.block(), source.cell.only(simd, source.cell.block()));
                sources = &sources[1..];
            }
            let until = sources.first().map_or(last, |next| next.steps.min(last));
            self.paint(wave, now);
            while now < until && !self.current.is_empty() {
                if let ([(tile, cells)], false) = (&mut self.current[..], mode == Mode::Trace) {
                    now += stay_inside(wave, *tile, cells, until - now - 1);
                }
                meter.spend(self.current.len() * TILE_WORK)?;
                let (mut previous, mut met) =
                    (std::mem::take(&mut self.previous), u64x4::splat(simd, 0));
                std::mem::swap(&mut previous, &mut self.current);
                for (tile, cells) in previous.drain(..) {
                    let Stepped { inside: [left, up, right, down], across } =
                        step(cells.load(simd));
                    met |= self.enter(wave, tile, left | up | right | down);
                    let tiles = around(tile, stride);
                    met |= self.enter(wave, tiles[0], across[0]);
                    met |= self.enter(wave, tiles[1], across[1]);
                    met |= self.enter(wave, tiles[2], across[2]);
                    met |= self.enter(wave, tiles[3], across[3]);
                }
                (self.previous, now) = (previous, now + 1);
                self.paint(wave, now);
                for (tile, cells) in self.current.iter_mut().take_while(|_| any(met)) {
                    let met = cells.load(simd) & wave.blocks[*tile].targets.load(simd);
                    if !any(met) {
                        continue;
                    }
                    if matches!(mode, Mode::Absorb | Mode::Corridors) {
                        cells.toggle(met);
                    }
                    if mode == Mode::Corridors {
                        wave.blocks[*tile].unseen.toggle(met);
                    }
                    for cell in CellSet::from(met).cells(*tile) {
                        meter.spend(CELL_WORK)?;
                        let symbol = wave.maze.byte(wave.layout.position(cell));
                        if let Some(value) =
                            report(Arrival { steps: now, cell }, symbol).break_value()
                        {
                            return Ok(Some(value));
                        }
                    }
                }
            }
            now = until;
        }
        Ok(None)
    }

    #[inline(always)]
    fn paint<S: Simd>(&self, wave: &mut Wave<S>, now: u64) {
        for &(tile, cells) in self.current.iter().take_while(|_| wave.flood.mode == Mode::Trace) {
            wave.blocks[tile].paint(cells.load(wave.simd), now);
        }
    }
}
