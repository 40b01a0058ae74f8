//! From a maze's symbols to bitboards and lists of cells.

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::block::{Block, Cell};
use super::board::Grid;
use super::kinds::Kinds;
use super::layout::{Divider, Layout, Rows, Tiles};
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile, ones};
use crate::meter::{Meter, Metered};

impl Grid {
    /// Takes a maze with every door locked and no targets.
    pub fn load(&mut self, maze: &Maze, force_tiles: bool, meter: &Meter) -> Metered {
        self.present.indices().for_each(|kind| self.cells[kind].clear());
        self.blocks.clear();
        // Until a scan is complete, any list may need clearing.
        (self.open, self.targets, self.present) = (KeySet::EMPTY, Kinds::NONE, Kinds::ALL);
        self.present = if force_tiles || maze.rows().max(maze.cols()) > Rows::MAX_SIDE {
            dispatch!(self.level, simd => self.scan_tiles(simd, maze, meter))?
        } else {
            dispatch!(self.level, simd => self.scan_rows(simd, maze))?
        };
        Ok(())
    }

    /// Rows are short here, so the symbols are read in one run and cut into rows afterwards.
    #[simd]
    fn scan_rows<S: Simd>(&mut self, simd: S, maze: &Maze) -> Metered<Kinds> {
        let (rows, cols, mut present) = (maze.rows(), maze.cols(), Kinds::NONE);
        let (layout, by_cols) = (Rows::new(rows, cols), Divider::BY[cols]);
        (self.layout, self.row_front.rows) = (Layout::Rows(layout), layout);
        self.blocks.resize(layout.blocks, Block::default());
        let mut open = [0; (Rows::MAX_SIDE * Rows::MAX_SIDE).div_ceil(64) + 1];
        let mut row_starts = [Cell::default(); Rows::MAX_SIDE + 1];
        (0..rows).for_each(|row| row_starts[row % 64] = layout.cell(Position::new(row, 0)));
        for first in (0..rows * cols).step_by(CHUNK) {
            let cell = |offset| {
                let row = by_cols.divide(first + offset);
                row_starts[row % row_starts.len()].along(first + offset - row * cols)
            };
            let symbols = u8x32::from_slice(simd, &maze.padded_bytes()[first..][..CHUNK]);
            open[first / 64] |= self.list(symbols, CHUNK, cell, &mut present)? << (first % 64);
        }
        for (row, &cell) in row_starts[..rows].iter().enumerate() {
            let (word, bit) = (row * cols / 64, row * cols % 64);
            let run = (u128::from(open[word + 1]) << 64 | u128::from(open[word])) >> bit;
            self.blocks[cell.block()].open.toggle(cell, run as u64 & ((1 << cols) - 1));
        }
        Ok(present)
    }

    #[simd]
    fn scan_tiles<S: Simd>(&mut self, simd: S, maze: &Maze, meter: &Meter) -> Metered<Kinds> {
        let (cols, bytes, mut present) = (maze.cols(), maze.padded_bytes(), Kinds::NONE);
        let layout = Tiles::new(maze.rows(), cols);
        self.layout = Layout::Tiles(layout);
        self.tile_front.reset(layout.stride, layout.blocks)?;
        self.blocks.try_reserve_exact(layout.blocks)?;
        for row in 0..maze.rows() {
            self.blocks.resize((row / Tiles::SIDE + 1) * layout.stride, Block::default());
            meter.spend(cols / 4 + 1)?;
            for col in (0..cols).step_by(CHUNK) {
                let cell = |offset| layout.cell(Position::new(row, col + offset));
                let symbols = u8x32::from_slice(simd, &bytes[row * cols + col..][..CHUNK]);
                let open = self.list(symbols, cols - col, cell, &mut present)?;
                self.blocks[cell(0).block()].open.toggle(cell(0), open % (1 << Tiles::SIDE));
                if let Some(next) = self.blocks.get_mut(cell(0).block() + 1) {
                    next.open.toggle(cell(0), open >> Tiles::SIDE);
                }
            }
        }
        self.blocks.iter_mut().for_each(|block| block.unseen = block.open);
        Ok(present)
    }

    /// Lists the cells of any kind among the first `len` symbols, and returns the open ones.
    #[inline(always)]
    fn list<S: Simd>(
        &mut self,
        symbols: u8x32<S>,
        len: usize,
        cell: impl Fn(usize) -> Cell,
        present: &mut Kinds,
    ) -> Metered<u64> {
        let (bytes, inside) = (*symbols, (1 << len.min(CHUNK)) - 1);
        for offset in ones(symbols.simd_ge(Tile::Start.byte()).to_bitmask() & inside) {
            let list = &mut self.cells[Kinds::index(bytes[offset % CHUNK])];
            *present = *present | Kinds::of(bytes[offset % CHUNK]);
            if list.len() == list.capacity() {
                list.try_reserve(1)?;
            }
            list.push(cell(offset));
        }
        let shut = symbols.simd_eq(Tile::Wall.byte()) | (symbols - b'A').simd_lt(26);
        Ok(!shut.to_bitmask() & inside)
    }
}
