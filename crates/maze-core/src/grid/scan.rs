//! From a maze's symbols to bitboards and lists of cells.

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::layout::{Layout, Rows, Tiles};
use super::{block::Block, board::Grid, kinds::Kinds, symbols::Symbols};
use crate::maze::{CHUNK, KeySet, Maze, Position, Tile, ones};
use crate::meter::{Meter, Metered};

impl Grid {
    /// Takes a maze with every door locked and no targets.
    pub fn load(&mut self, maze: &Maze, force_tiles: bool, meter: &Meter) -> Metered {
        self.blocks.clear();
        self.symbols.clear();
        if force_tiles || maze.rows().max(maze.cols()) > Rows::MAX_SIDE {
            return dispatch!(self.level, simd => self.scan_tiles(simd, maze, meter));
        }
        let rows = Rows::new(maze.rows(), maze.cols());
        self.blocks.resize(rows.blocks, Block::default());
        self.present =
            dispatch!(self.level, simd => Symbols::load(simd, &mut self.symbols, maze, rows));
        // No flood asks for these targets, so the first one sets the bitboards up.
        (self.layout, self.fronts.0.rows, self.setting.1) = (Layout::Rows(rows), rows, Kinds::ALL);
        Ok(())
    }

    #[simd]
    fn scan_tiles<S: Simd>(&mut self, simd: S, maze: &Maze, meter: &Meter) -> Metered {
        let (cols, tiles) = (maze.cols(), Tiles::new(maze.rows(), maze.cols()));
        (self.layout, self.setting) = (Layout::Tiles(tiles), (KeySet::EMPTY, Kinds::NONE));
        self.lists.iter_mut().for_each(Vec::clear);
        self.fronts.1.reset(tiles.stride, tiles.blocks)?;
        self.blocks.try_reserve_exact(tiles.blocks)?;
        for row in 0..maze.rows() {
            self.blocks.resize((row / Tiles::SIDE + 1) * tiles.stride, Block::default());
            meter.spend(cols / 4 + 1)?;
            for col in (0..cols).step_by(CHUNK) {
                let bytes = &maze.padded_bytes()[row * cols + col..][..CHUNK];
                let (run, inside) =
                    (u8x32::from_slice(simd, bytes), (1 << CHUNK.min(cols - col)) - 1);
                for offset in ones(run.simd_ge(Tile::Start.byte()).to_bitmask() & inside) {
                    let list = &mut self.lists[Kinds::index(bytes[offset % CHUNK])];
                    list.try_reserve(1)?;
                    list.push(tiles.cell(Position::new(row, col + offset)));
                }
                let shut = run.simd_eq(Tile::Wall.byte()) | (run - b'A').simd_lt(26);
                let (open, first) =
                    (!shut.to_bitmask() & inside, tiles.cell(Position { row, col }));
                self.blocks[first.block()].open.toggle(first, open % (1 << Tiles::SIDE));
                if let Some(next) = self.blocks.get_mut(first.block() + 1) {
                    next.open.toggle(first, open >> Tiles::SIDE);
                }
            }
        }
        let listed = (0..).zip(&self.lists).filter(|(_, list)| !list.is_empty());
        self.present = Kinds(listed.map(|(kind, _)| 1 << kind).sum());
        self.blocks.iter_mut().for_each(|block| block.unseen = block.open);
        Ok(())
    }
}
