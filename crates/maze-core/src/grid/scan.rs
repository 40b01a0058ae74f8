//! From a maze's symbols to bitboards and pages.

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::block::{Block, Cell, LANES};
use super::layout::{Layout, Rows, Tiles};
use super::{board::Grid, kinds::Kinds, page::Page};
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile};
use crate::meter::{Meter, Metered};

impl Grid {
    /// Takes a maze with every door locked and no targets.
    pub fn load(&mut self, maze: &Maze, force_tiles: bool, meter: &Meter) -> Metered {
        self.blocks.clear();
        self.pages.clear();
        (self.present, self.setting) = (Kinds::NONE, (KeySet::EMPTY, Kinds::NONE));
        if force_tiles || maze.rows().max(maze.cols()) > Rows::MAX_SIDE {
            let tiles = Tiles::new(maze.rows(), maze.cols());
            self.layout = Layout::Tiles(tiles);
            self.fronts.1.reset(tiles.stride, tiles.blocks)?;
            self.blocks.try_reserve_exact(tiles.blocks)?;
        } else {
            self.fronts.0.rows = Rows::new(maze.rows(), maze.cols());
            self.layout = Layout::Rows(self.fronts.0.rows);
        }
        dispatch!(self.level, simd => match self.layout {
            Layout::Rows(rows) => self.scan(simd, maze, [64, rows.blocks, LANES * rows.blocks], meter, |at| rows.cell(at)),
            Layout::Tiles(tiles) => self.scan(simd, maze, [Tiles::SIDE, 1, 1], meter, |at| tiles.cell(at)),
        })
    }

    /// Goes through squares of a `side` that each fill so many `blocks`. A row's vector spills into
    /// the next word, so the rows go in the order of their bits: a `period` apart, where they can.
    #[inline(always)]
    fn scan<S: Simd>(
        &mut self,
        simd: S,
        maze: &Maze,
        [side, blocks, period]: [usize; 3],
        meter: &Meter,
        cell: impl Fn(Position) -> Cell,
    ) -> Metered {
        let (cols, wall) = (maze.cols(), u8x32::splat(simd, Tile::Wall.byte()));
        let passable = (Kinds::ALL ^ Kinds::doors(KeySet::ALL)).ascii() | 1 << Tile::Floor.byte();
        for top in (0..maze.rows()).step_by(side) {
            for left in (0..cols + 1).step_by(side) {
                let (bottom, right) = (maze.rows().min(top + side), cols.min(left + side));
                let first = self.pages.len();
                self.pages.try_reserve(blocks)?;
                self.pages.extend((0..blocks).map(|_| Page::WALLS));
                let pages = &mut self.pages[first..];
                for col in (left..right).step_by(CHUNK) {
                    let is_inside =
                        u8x32::from_fn(simd, |lane| lane as u8).simd_lt((right - col) as u8);
                    for row in (top..top + period).flat_map(|row| (row..bottom).step_by(period)) {
                        let bytes = u8x32::from_slice(
                            simd,
                            &maze.padded_bytes()[row * cols + col..][..CHUNK],
                        );
                        let cell = cell(Position { row, col });
                        let symbols = &mut pages[cell.block() - self.blocks.len()].symbols;
                        is_inside
                            .select(bytes, wall)
                            .store_slice(&mut symbols[cell.bit()..][..CHUNK]);
                    }
                }
                for page in pages {
                    let open = page.cells(simd, passable);
                    if page.symbols.iter().fold(0, |all, symbol| all | symbol) >= b'@' {
                        page.find_kinds();
                    }
                    (page.block, self.present) = (self.blocks.len(), self.present | page.kinds);
                    self.blocks.push(Block { open, unseen: open, ..Block::default() });
                }
                self.pages.pop_if(|page| page.kinds == Kinds::NONE);
                meter.spend(30 * blocks)?;
            }
        }
        Ok(())
    }
}
