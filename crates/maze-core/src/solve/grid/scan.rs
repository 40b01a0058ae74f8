//! From a maze's symbols to bitboards and lists of cells.

use std::collections::TryReserveError;

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::block::{Block, Cell};
use super::layout::{Layout, Rows, Tiles};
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

    #[simd]
    fn scan_rows<S: Simd>(&mut self, simd: S, maze: &Maze) -> Result<(), TryReserveError> {
        let layout = Rows::new(maze.rows(), maze.cols());
        self.layout = Layout::Rows(layout);
        refill(&mut self.blocks, layout.blocks, Block::default())?;
        let mut present = Kinds::NONE;
        for row in 0..maze.rows() {
            let (first, mut col) = (layout.cell(Position::new(row, 0)), 0);
            let open = &mut self.blocks[first.block()].open;
            while col < maze.cols() {
                let cell = |offset| first.along(col + offset);
                open.toggle(
                    cell(0),
                    scan_chunk(
                        simd,
                        maze,
                        Position { row, col },
                        cell,
                        &mut self.cells,
                        &mut present,
                    )?,
                );
                col += CHUNK;
            }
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
                    maze,
                    Position { row, col },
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

/// Lists the cells of a kind among a vector's worth from `first` on, and returns the open ones.
#[inline(always)]
fn scan_chunk<S: Simd>(
    simd: S,
    maze: &Maze,
    first: Position,
    cell: impl Fn(usize) -> Cell,
    lists: &mut [Vec<Cell>; Kinds::COUNT],
    present: &mut Kinds,
) -> Result<u64, TryReserveError> {
    let chunk = &maze.padded_bytes()[first.row * maze.cols() + first.col..][..CHUNK];
    let (symbols, inside) =
        (u8x32::from_slice(simd, chunk), (1 << (maze.cols() - first.col).min(CHUNK)) - 1);
    for offset in ones(symbols.simd_ge(Tile::Start.byte()).to_bitmask() & inside) {
        let symbol = chunk[offset % CHUNK];
        *present = *present | Kinds::of(symbol);
        let list = &mut lists[Kinds::index(symbol)];
        if list.len() == list.capacity() {
            list.try_reserve(1)?;
        }
        list.push(cell(offset));
    }
    let shut = symbols.simd_eq(Tile::Wall.byte()) | (symbols - b'A').simd_lt(26);
    Ok(!shut.to_bitmask() & inside)
}
