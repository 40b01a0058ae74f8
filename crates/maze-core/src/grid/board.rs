//! The bitboards of one maze, and its lists of keys, doors and exits.

use fearless_simd::Level;

use super::block::{Block, Cell};
use super::kinds::Kinds;
use super::layout::{Layout, Tiles};
use super::rows::RowFront;
use super::tiles::TileFront;
use crate::maze::{KeySet, Position};

pub(crate) struct Grid {
    pub level: Level,
    pub(super) layout: Layout,
    pub blocks: Vec<Block>,
    /// The cells of each kind, and the kinds that have any.
    pub(super) cells: [Vec<Cell>; Kinds::COUNT],
    pub present: Kinds,
    /// The doors and the targets that the bitboards are set up for.
    pub(super) open: KeySet,
    pub(super) targets: Kinds,
    pub(super) row_front: RowFront,
    pub(super) tile_front: TileFront,
}

impl Grid {
    pub fn new(level: Level) -> Self {
        let (blocks, present, open, targets, row_front, tile_front) = Default::default();
        let (layout, cells) = (Layout::Tiles(Tiles::new(0, 0)), [const { Vec::new() }; _]);
        Self { level, layout, blocks, cells, present, open, targets, row_front, tile_front }
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles(_))
    }

    /// The cells of some kinds, kind by kind.
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        kinds.indices().flat_map(|kind| self.cells[kind].iter().copied())
    }

    pub fn count(&self, kinds: Kinds) -> usize {
        kinds.indices().map(|kind| self.cells[kind].len()).sum()
    }

    pub fn cell(&self, position: Position) -> Cell {
        match self.layout {
            Layout::Rows(rows) => rows.cell(position),
            Layout::Tiles(tiles) => tiles.cell(position),
        }
    }

    pub fn position(&self, cell: Cell) -> Position {
        self.layout.position(cell)
    }

    /// Whether the last flood reached a cell.
    pub fn reached(&self, cell: Cell) -> bool {
        self.blocks[cell.block()].was_reached(cell)
    }

    /// Opens the doors of `open` alone, and marks the `targets` alone. Returns the work done.
    pub(super) fn set_up(&mut self, open: KeySet, targets: Kinds) -> usize {
        let doors = Kinds::doors(open) ^ Kinds::doors(std::mem::replace(&mut self.open, open));
        let marks = targets ^ std::mem::replace(&mut self.targets, targets);
        let (blocks, mut toggled) = (self.blocks.as_mut_slice(), 0);
        for cells in (doors & self.present).indices().map(|kind| &self.cells[kind]) {
            toggled += cells.len();
            for &cell in cells {
                let block = &mut blocks[cell.block()];
                block.open.toggle(cell, 1);
                block.unseen.toggle(cell, 1);
            }
        }
        for cells in (marks & self.present).indices().map(|kind| &self.cells[kind]) {
            toggled += cells.len();
            cells.iter().for_each(|&cell| blocks[cell.block()].targets.toggle(cell, 1));
        }
        2 * toggled
    }
}
