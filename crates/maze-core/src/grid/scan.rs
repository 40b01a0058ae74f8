//! From a maze's symbols to bitboards and pages.

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::layout::{Layout, PAIR, SMALL, TILE};
use super::{block::Block, board::Grid, kinds::Kinds, page::Page};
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
            self.front.reset(tiles, stride).and(Ok(self.blocks.try_reserve_exact(tiles)?))?;
        }
        dispatch!(self.level, simd => match self.is_tiled() {
            true => self.scan::<_, TILE>(simd, maze, meter),
            false => self.scan::<_, { SMALL + 1 }>(simd, maze, meter),
        })
    }

    /// Goes through the maze in squares that each fill whole blocks: tiles, or all of a small maze.
    #[simd]
    fn scan<S: Simd, const SIDE: usize>(&mut self, simd: S, maze: &Maze, meter: &Meter) -> Metered {
        let pairs = if let Layout::Rows { pairs, .. } = self.layout { pairs.get() } else { 0 };
        let [blocks, period] =
            [2, PAIR].map(|by| if SIDE == TILE { 1 } else { by * pairs as usize });
        let (rows, cols, wall) = (maze.rows(), maze.cols(), u8x32::splat(simd, Tile::Wall.byte()));
        let passable = (!Kinds::doors(KeySet::ALL)).ascii() | 1 << Tile::Floor.byte();
        let lefts = |top| (0..cols + 1).step_by(SIDE).map(move |left| (top, left));
        for (top, left) in (0..rows).step_by(SIDE).flat_map(lefts) {
            let (bottom, right) = (rows.min(top + SIDE), cols.min(left + SIDE));
            let first = self.pages.try_reserve(blocks).map(|()| self.pages.len())?;
            self.pages.extend((0..blocks).map(|_| Page::WALLS));
            let (layout, pages) = (self.layout, &mut self.pages[first..]);
            for col in (left..right).step_by(CHUNK) {
                let inside = u8x32::from_fn(simd, |lane| lane as u8).simd_lt((right - col) as u8);
                // A row's vector spills over the bits after it, so the rows go word by word.
                let (mut first, mut row) = (top, top);
                for _ in top..bottom {
                    let (cell, bytes) = (layout.cell(Position { row, col }), maze.padded_bytes());
                    let bytes = u8x32::from_slice(simd, &bytes[row * cols + col..][..CHUNK]);
                    let symbols = &mut pages[cell.block() - self.blocks.len()].symbols;
                    inside.select(bytes, wall).store_slice(&mut symbols[cell.bit()..][..CHUNK]);
                    first += usize::from(row + period >= bottom);
                    row = if row + period >= bottom { first } else { row + period };
                }
            }
            for page in pages {
                let open = page.cells(simd, passable);
                (page.block, self.present) = (self.blocks.len(), self.present | page.find_kinds());
                self.blocks.push(Block { open, unseen: open, ..Block::default() });
            }
            self.pages.pop_if(|page| SIDE == TILE && page.kinds == Kinds::NONE);
            meter.spend(30 * blocks)?;
        }
        Ok(())
    }
}
