//! From a maze's symbols to bitboards and lists of cells.

use std::collections::TryReserveError;

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::block::{Block, Cell};
use super::layout::{Divider, Layout, Rows, Tiles};
use super::{Grid, Kinds};
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile, ones};
use crate::solve::budget::refill;

impl Grid {
    /// Takes a maze with every door locked and nothing marked.
    #[inline]
    pub fn load(&mut self, maze: &Maze, force_tiles: bool) -> Result<(), TryReserveError> {
        self.present.indices().for_each(|kind| self.cells[kind].clear());
        (self.work, self.marked, self.unlocked) = (0, Kinds::NONE, KeySet::EMPTY);
        // Until a scan is complete, any list may need clearing.
        self.present = Kinds::ALL;
        if force_tiles || maze.rows().max(maze.cols()) > Rows::MAX_SIDE {
            dispatch!(self.level, simd => self.scan_tiles(simd, maze))
        } else {
            dispatch!(self.level, simd => self.scan_rows(simd, maze))
        }
    }

    /// Rows are short here, so the symbols are read in one run and cut into rows afterwards.
    #[simd]
    fn scan_rows<S: Simd>(&mut self, simd: S, maze: &Maze) -> Result<(), TryReserveError> {
        let (rows, cols) = (maze.rows(), maze.cols());
        let (layout, by_cols) = (Rows::new(rows, cols), Divider::BY[cols]);
        self.layout = Layout::Rows(layout);
        refill(&mut self.blocks, layout.blocks, Block::default())?;
        let (mut open, mut present) =
            ([0; (Rows::MAX_SIDE * Rows::MAX_SIDE).div_ceil(64) + 1], Kinds::NONE);
        let mut row_starts = [Cell::default(); Rows::MAX_SIDE + 1];
        for (row, first) in row_starts[..rows].iter_mut().enumerate() {
            *first = layout.cell(Position::new(row, 0));
        }
        for first in (0..rows * cols).step_by(CHUNK) {
            let cell = |offset| {
                let row = by_cols.divide(first + offset);
                row_starts[row % row_starts.len()].along(first + offset - row * cols)
            };
            let chunk = scan_chunk(
                simd,
                &maze.padded_bytes()[first..],
                CHUNK,
                cell,
                &mut self.cells,
                &mut present,
            )?;
            open[first / 64] |= chunk << (first % 64);
        }
        for (row, &cell) in row_starts[..rows].iter().enumerate() {
            let word = row * cols / 64;
            let run =
                (u128::from(open[word + 1]) << 64 | u128::from(open[word])) >> (row * cols % 64);
            self.blocks[cell.block()].open.toggle(cell, run as u64 & ((1 << cols) - 1));
        }
        self.present = present;
        Ok(())
    }

    #[simd]
    fn scan_tiles<S: Simd>(&mut self, simd: S, maze: &Maze) -> Result<(), TryReserveError> {
        let layout = Tiles::new(maze.rows(), maze.cols());
        self.layout = Layout::Tiles(layout);
        self.tile_front.reset(layout.blocks)?;
        refill(&mut self.blocks, layout.blocks, Block::default())?;
        let mut present = Kinds::NONE;
        for row in 0..maze.rows() {
            for col in (0..maze.cols()).step_by(CHUNK) {
                let cell = |offset| layout.cell(Position::new(row, col + offset));
                let open = scan_chunk(
                    simd,
                    &maze.padded_bytes()[row * maze.cols() + col..],
                    maze.cols() - col,
                    cell,
                    &mut self.cells,
                    &mut present,
                )?;
                self.blocks[cell(0).block()].open.toggle(cell(0), open % (1 << Tiles::SIDE));
                if let Some(next) = self.blocks.get_mut(cell(0).block() + 1) {
                    next.open.toggle(cell(0), open >> Tiles::SIDE);
                }
            }
        }
        self.blocks.iter_mut().for_each(|block| block.unseen = block.open);
        self.present = present;
        Ok(())
    }
}

/// Lists the cells of a kind among the first `len` symbols, or a vector's worth, and returns the open ones.
#[inline(always)]
fn scan_chunk<S: Simd>(
    simd: S,
    symbols: &[u8],
    len: usize,
    cell: impl Fn(usize) -> Cell,
    lists: &mut [Vec<Cell>; Kinds::COUNT],
    present: &mut Kinds,
) -> Result<u64, TryReserveError> {
    let chunk = &symbols[..CHUNK];
    let (symbols, inside) = (u8x32::from_slice(simd, chunk), (1 << len.min(CHUNK)) - 1);
    for offset in ones(symbols.simd_ge(Tile::Start.byte()).to_bitmask() & inside) {
        let symbol = chunk[offset % CHUNK];
        *present = *present | Kinds::of(symbol);
        let list = &mut lists[Kinds::index(symbol)];
        let cell = cell(offset);
        if list.len() < list.capacity() { list.push(cell) } else { push_growing(list, cell)? }
    }
    let shut = symbols.simd_eq(Tile::Wall.byte()) | (symbols - b'A').simd_lt(26);
    Ok(!shut.to_bitmask() & inside)
}

#[cold]
fn push_growing(list: &mut Vec<Cell>, cell: Cell) -> Result<(), TryReserveError> {
    list.try_reserve(1).map(|()| list.push(cell))
}
