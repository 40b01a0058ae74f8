//! From a maze's symbols to bitboards and pages.

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::layout::{Layout, PAIR, SMALL, TILE};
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
        dispatch!(self.level, simd => match self.is_tiled() {
            true => self.scan::<_, TILE>(simd, maze, meter),
            false => self.scan::<_, { SMALL + 1 }>(simd, maze, meter),
        })
    }

    /// Goes through the maze in squares that each fill whole blocks: tiles, or all of a small maze.
    #[simd]
    fn scan<S: Simd, const SIDE: usize>(&mut self, simd: S, maze: &Maze, meter: &Meter) -> Metered {
        let layout = if SIDE == TILE { Layout::Tiles { stride: 0 } } else { self.layout };
        let pairs = if let Layout::Rows { pairs, .. } = layout { pairs.get().into() } else { 0 };
        let (blocks, period) = if SIDE == TILE { (1, TILE) } else { (2 * pairs, PAIR * pairs) };
        let (rows, cols, wall) = (maze.rows(), maze.cols(), u8x32::splat(simd, Tile::Wall.byte()));
        let passable = (!Kinds::doors(KeySet::ALL)).ascii() | 1 << Tile::Floor.byte();
        let lanes = u8x32::from_fn(simd, |lane| lane as u8);
        let lefts = |top| (0..cols + 1).step_by(SIDE).map(move |left| (top, left));
        for (top, left) in (0..rows).step_by(SIDE).flat_map(lefts) {
            // Touching the next row of tiles in the order of its bytes has the CPU fetch it early.
            let ahead = maze.padded_bytes().get((top + SIDE) * cols + left * SIDE..);
            let ahead = ahead.and_then(<[u8]>::first_chunk::<256>).filter(|_| cols < 2048);
            std::hint::black_box(ahead.map(|run| run[0] | run[64] | run[128] | run[192]));
            let first = self.pages.try_reserve(blocks).map(|()| self.pages.len())?;
            self.pages.extend((0..blocks).map(|_| Page::WALLS));
            let pages = &mut self.pages[first..][..blocks];
            for col in (left..cols.min(left + SIDE)).step_by(CHUNK) {
                let inside = lanes.simd_lt(SIDE.min(cols - col) as u8);
                // A row's vector spills over the bits after it, so the rows go word by word.
                let (mut first, mut row, height) = (0, 0, SIDE.min(rows - top).next_multiple_of(2));
                for _ in 0..height {
                    // In a small maze, the odd columns of a block come from the other of two rows.
                    let (own, other) = (top + row, (top + row) ^ usize::from(SIDE != TILE));
                    let [own, other] = [own, other].map(|row| (row * cols + col).min(rows * cols));
                    let own = u8x32::from_slice(simd, &maze.padded_bytes()[own..][..CHUNK]);
                    let other = u8x32::from_slice(simd, &maze.padded_bytes()[other..][..CHUNK]);
                    let cell = layout.cell(Position::new(row, col - left));
                    let symbols = &mut pages[cell.block()].symbols[cell.bit()..][..CHUNK];
                    inside
                        .select((lanes & 1).simd_eq(0).select(own, other), wall)
                        .store_slice(symbols);
                    first += usize::from(row + period >= height);
                    row = if row + period >= height { first } else { row + period };
                }
            }
            for page in pages {
                let open = page.cells(simd, passable);
                (page.block, self.present) =
                    (self.blocks.len(), self.present | page.find_kinds(simd));
                self.blocks.push(Block { open, unseen: open, ..Block::default() });
            }
            self.pages.pop_if(|page| SIDE == TILE && page.kinds == Kinds::NONE);
            meter.spend(30 * blocks)?;
        }
        Ok(())
    }
}
