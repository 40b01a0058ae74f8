//! A maze as bitboards, and the one flood that every search is built on.

mod block;
mod dead_ends;
mod flood;
mod kinds;
mod layout;
mod rows;
mod tiles;
mod trace;

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

pub(crate) use block::Cell;
pub(crate) use flood::{Arrival, Stops};
pub(crate) use kinds::Kinds;

use super::budget::refill;
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile};
use block::Block;
use layout::{Layout, TILE};

pub(crate) struct Grid {
    pub level: Level,
    /// Effort so far, in rough nanoseconds. It is counted, never timed, so every run chooses alike.
    pub work: u64,
    layout: Layout,
    blocks: Vec<Block>,
    /// The cells of each kind, and the kinds that have any.
    cells: [Vec<Cell>; Kinds::COUNT],
    present: Kinds,
    unlocked: KeySet,
    marked: Kinds,
    row_front: rows::Front,
    tile_front: tiles::Front,
}

impl Grid {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            work: 0,
            layout: Layout::tiles(0, 0),
            blocks: Vec::new(),
            cells: std::array::from_fn(|_| Vec::new()),
            present: Kinds::NONE,
            unlocked: KeySet::EMPTY,
            marked: Kinds::NONE,
            row_front: rows::Front::default(),
            tile_front: tiles::Front::default(),
        }
    }

    /// Takes a maze with every door locked and nothing marked.
    #[inline]
    pub fn load(&mut self, maze: &Maze, force_tiles: bool) -> Result<(), TryReserveError> {
        self.present.indices().for_each(|kind| self.cells[kind].clear());
        (self.work, self.present, self.marked, self.unlocked) =
            (0, Kinds::NONE, Kinds::NONE, KeySet::EMPTY);
        if force_tiles || maze.rows().max(maze.cols()) > Layout::MAX_ROWS_SIDE {
            self.layout = Layout::tiles(maze.rows(), maze.cols());
            self.tile_front.reset(self.layout.blocks())?;
        } else {
            self.layout = Layout::rows(maze.rows(), maze.cols());
        }
        dispatch!(self.level, simd => self.scan(simd, maze))
    }

    #[simd]
    fn scan<S: Simd>(&mut self, simd: S, maze: &Maze) -> Result<(), TryReserveError> {
        refill(&mut self.blocks, self.layout.blocks(), Block::default())?;
        let (layout, cols, blocks) = (self.layout, maze.cols(), &mut self.blocks[..]);
        for row in 0..maze.rows() {
            let chunks = maze.padded_bytes()[row * cols..].as_chunks::<CHUNK>().0;
            for (col, chunk) in (0..cols).step_by(CHUNK).zip(chunks) {
                let symbols = u8x32::from_slice(simd, chunk);
                let inside = (1 << (cols - col).min(CHUNK)) - 1;
                let shut = symbols.simd_eq(Tile::Wall.byte()) | (symbols - b'A').simd_lt(26);
                let open = !shut.to_bitmask() & inside;
                let special = symbols.simd_ge(Tile::Start.byte()).to_bitmask() & inside;
                let first = layout.cell(Position { row, col });
                // The special cells are parked in `stops` until they are listed.
                let mut put = |block: usize, open: u64, special: u64| {
                    blocks[block].open.toggle(first, open);
                    blocks[block].stops.toggle(first, special);
                };
                if let Layout::Rows(_) = layout {
                    put(first.block(), open, special);
                } else {
                    put(first.block(), open % (1 << TILE), special % (1 << TILE));
                    put(first.block() + 1, open >> TILE, special >> TILE);
                }
            }
        }
        let mut present = Kinds::NONE;
        for (index, block) in blocks.iter_mut().enumerate() {
            block.unseen = block.open;
            for cell in std::mem::take(&mut block.stops).cells(index) {
                let symbol = maze.byte(layout.position(cell));
                present = present | Kinds::of(symbol);
                let cells = &mut self.cells[Kinds::index(symbol)];
                if let Err(error) = cells.try_reserve(1) {
                    self.present = present;
                    return Err(error);
                }
                cells.push(cell);
            }
        }
        self.present = present;
        Ok(())
    }

    pub fn present(&self) -> Kinds {
        self.present
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles { .. })
    }

    /// The cells of some kinds, kind by kind.
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        kinds.indices().flat_map(|kind| self.cells[kind].iter().copied())
    }

    pub fn count(&self, kinds: Kinds) -> usize {
        kinds.indices().map(|kind| self.cells[kind].len()).sum()
    }

    #[inline(always)]
    pub fn cell(&self, position: Position) -> Cell {
        self.layout.cell(position)
    }

    #[inline(always)]
    pub fn position(&self, cell: Cell) -> Position {
        self.layout.position(cell)
    }

    /// Whether the last flood reached a cell.
    #[inline(always)]
    pub fn reached(&self, position: Position) -> bool {
        let cell = self.cell(position);
        let block = &self.blocks[cell.block()];
        block.open.contains(cell) && !block.unseen.contains(cell)
    }

    /// Opens the doors of `letters` and locks all others.
    #[inline]
    pub fn unlock(&mut self, letters: KeySet) {
        let changed = Kinds::doors(letters).differing(Kinds::doors(self.unlocked));
        self.unlocked = letters;
        for kind in changed.indices() {
            self.work += 2 * self.cells[kind].len() as u64;
            for &cell in &self.cells[kind] {
                let block = &mut self.blocks[cell.block()];
                block.open.toggle(cell, 1);
                block.unseen.toggle(cell, 1);
            }
        }
    }

    /// Has floods report the cells of `kinds` and no others.
    #[inline]
    pub fn mark(&mut self, kinds: Kinds) {
        let changed = kinds.differing(self.marked);
        self.marked = kinds;
        for kind in changed.indices() {
            self.cells[kind]
                .iter()
                .for_each(|&cell| self.blocks[cell.block()].stops.toggle(cell, 1));
        }
    }
}
