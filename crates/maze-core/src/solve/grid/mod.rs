//! A maze as bitboards, and the one flood that every search is built on.

mod block;
mod dead_ends;
mod flood;
mod kinds;
mod layout;
mod rows;
mod scan;
mod tiles;
mod trace;

use fearless_simd::Level;

pub(crate) use block::Cell;
pub(crate) use flood::{Arrival, Stops};
pub(crate) use kinds::Kinds;

use crate::maze::{KeySet, Position};
use block::Block;
use layout::{Layout, Tiles};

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
            layout: Layout::Tiles(Tiles::new(0, 0)),
            blocks: Vec::new(),
            cells: std::array::from_fn(|_| Vec::new()),
            present: Kinds::NONE,
            unlocked: KeySet::EMPTY,
            marked: Kinds::NONE,
            row_front: rows::Front::default(),
            tile_front: tiles::Front::default(),
        }
    }

    pub fn present(&self) -> Kinds {
        self.present
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles(_))
    }

    /// The cells of some kinds, kind by kind.
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        kinds.indices().flat_map(|kind| self.cells[kind].iter().copied())
    }

    /// The cells of a single kind.
    #[inline]
    pub fn cells_of(&self, kind: Kinds) -> &[Cell] {
        kind.indices().next().map_or(&[], |kind| &self.cells[kind])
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
        let blocks = self.blocks.as_mut_slice();
        for kind in changed.indices() {
            self.work += 2 * self.cells[kind].len() as u64;
            for &cell in &self.cells[kind] {
                let block = &mut blocks[cell.block()];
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
        let blocks = self.blocks.as_mut_slice();
        for kind in changed.indices() {
            self.cells[kind].iter().for_each(|&cell| blocks[cell.block()].stops.toggle(cell, 1));
        }
    }
}
