//! From a maze's symbols to bitboards and pages.

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::layout::{Layout, ROUND, SMALL, TILE};
use super::{block::Block, board::Grid, kinds::Kinds, page::Page, tiles::TileFront};
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile};
use crate::meter::{Meter, Metered};

impl Grid {
    /// Takes a maze with every door locked and no targets.
    pub fn load(&mut self, maze: &Maze, force_tiles: bool, meter: &Meter) -> Metered {
        self.blocks.clear();
        self.pages.clear();
        (self.present, self.setting) = Default::default();
        self.layout = Layout::new(maze, force_tiles);
        if let Layout::Tiles { stride } = self.layout {
            let tiles = stride * maze.rows().div_ceil(TILE);
            self.front = TileFront::new(tiles, stride)?;
            self.blocks.try_reserve_exact(tiles)?;
        }
        dispatch!(self.isa, simd => match self.is_tiled() {
            true => self.scan::<_, TILE>(simd, maze, meter),
            false => self.scan::<_, { SMALL + 1 }>(simd, maze, meter),
        })
    }

    /// Goes through the maze in squares that each fill whole blocks: tiles, or all of a small maze.
    #[simd]
    fn scan<S: Simd, const SIDE: usize>(&mut self, simd: S, maze: &Maze, meter: &Meter) -> Metered {
        let layout = if SIDE == TILE { Layout::Tiles { stride: 0 } } else { self.layout };
        let pairs = if let Layout::Rows { pairs, .. } = layout { pairs.get().into() } else { 0 };
        let (blocks, period) = if SIDE == TILE { (1, TILE) } else { (2 * pairs, ROUND * pairs) };
        let (rows, cols, wall) = (maze.rows(), maze.cols(), u8x32::splat(simd, Tile::Wall.byte()));
        let passable = (!Kinds::doors(KeySet::ALL)).ascii() | 1 << Tile::Floor.byte();
        let (bytes, lanes) = (maze.padded_bytes(), u8x32::from_fn(simd, |lane| lane as u8));
        // On a checkerboard, two rows swap their odd columns.
        let is_swapped = (lanes & u8::from(SIDE != TILE)).simd_eq(1);
        let lefts = |top| (0..cols + 1).step_by(SIDE).map(move |left| (top, left));
        for (top, left) in (0..rows).step_by(SIDE).flat_map(lefts) {
            // Touching the next row of tiles in the order of its bytes has the CPU fetch it early.
            let ahead = bytes.get((top + SIDE) * cols + left * SIDE..).filter(|_| cols < 2048);
            let ahead = ahead.and_then(<[u8]>::first_chunk::<256>);
            std::hint::black_box(ahead.map(|run| run[0] | run[64] | run[128] | run[192]));
            let first = self.pages.try_reserve(blocks).map(|()| self.pages.len())?;
            self.pages.extend((0..blocks).map(|_| Page::WALLS));
            let pages = &mut self.pages[first..][..blocks];
            for col in (left..cols.min(left + SIDE)).step_by(CHUNK) {
                let inside = lanes.simd_lt(SIDE.min(cols - col) as u8);
                // A vector spills over the bits after its row, so the rows go word by word.
                let (mut first, mut row, height) = (0, 0, SIDE.min(rows - top));
                for _ in 0..height.div_ceil(2) {
                    let from = |row: usize| &bytes[((top + row) * cols + col).min(rows * cols)..];
                    let upper = u8x32::from_slice(simd, &from(row)[..CHUNK]);
                    let lower = u8x32::from_slice(simd, &from(row + 1)[..CHUNK]);
                    for (row, own, other) in [(row & !1, upper, lower), (row | 1, lower, upper)] {
                        let cell = layout.cell(Position::new(row, col - left));
                        let symbols = &mut pages[cell.block()].symbols[cell.bit()..][..CHUNK];
                        inside.select(is_swapped.select(other, own), wall).store_slice(symbols);
                    }
                    first += 2 * usize::from(row + period >= height);
                    row = if row + period >= height { first } else { row + period };
                }
            }
            for page in pages {
                let (open, kinds) = (page.cells(simd, passable), page.classify(simd));
                (page.block, self.present) = (self.blocks.len(), self.present | kinds);
                self.blocks.push(Block { open, unseen: open, ..Block::default() });
            }
            self.pages.pop_if(|page| SIDE == TILE && page.kinds == Kinds::NONE);
            meter.spend(30 * blocks)?;
        }
        Ok(())
    }
}
