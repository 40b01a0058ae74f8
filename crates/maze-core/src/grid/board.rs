//! The bitboards of one maze, and its keys, doors and exits.

use derive_more::Deref;
use fearless_simd::{Level, Simd, dispatch};

use super::block::{Block, Cell, CellSet};
use super::{kinds::Kinds, layout::Layout, page::Page, request::Met, tiles::TileFront};
use crate::maze::KeySet;

#[derive(Deref)]
pub(crate) struct Grid {
    pub isa: Level, // The instruction set.
    #[deref]
    pub(super) layout: Layout,
    pub blocks: Vec<Block>,
    /// The kinds that have any cell, and each block's symbols. A tile with no kind has no page.
    pub present: Kinds,
    pub(super) pages: Vec<Page>,
    /// The doors and the targets that the bitboards are set up for.
    pub(super) setting: (KeySet, Kinds),
    /// For each block, the cells that a traced flood reached after 2 or 3 steps, modulo 4.
    pub(super) phases: Vec<CellSet>,
    /// The buffers of a flood in tiles, and of one in rows.
    pub(super) front: TileFront,
    pub(super) log: Vec<Met>,
}

impl Grid {
    pub fn new(isa: Level) -> Self {
        let (blocks, present, pages, setting, phases, front, log) = Default::default();
        let layout = Layout::Tiles { stride: 1 };
        Self { isa, layout, blocks, present, pages, setting, phases, front, log }
    }

    /// The cells of some kinds, each with its symbol.
    #[inline(always)]
    pub fn marked(&self, kinds: Kinds) -> impl Iterator<Item = (Cell, u8)> {
        self.pages.iter().filter(move |page| page.kinds.meets(kinds)).flat_map(move |page| {
            let cells = dispatch!(self.isa, simd => page.cells(simd, kinds.ascii()));
            cells.cells(page.block).map(|cell| (cell, page.symbols[cell.bit()]))
        })
    }

    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        self.marked(kinds).map(|(cell, _)| cell)
    }

    /// The cell of these kinds, if there is exactly one.
    pub fn single(&self, kinds: Kinds) -> Option<Cell> {
        let mut cells = self.cells(kinds);
        cells.next().filter(|_| cells.next().is_none())
    }

    pub fn count(&self, kinds: Kinds) -> usize {
        let (pages, mut count) = (self.pages.iter().filter(|page| page.kinds.meets(kinds)), 0);
        dispatch!(self.isa, simd => for page in pages {
            count += page.cells(simd, kinds.ascii()).len();
        });
        count
    }

    /// Whether the last flood reached a cell.
    pub fn reached(&self, cell: Cell) -> bool {
        let block = &self.blocks[cell.block()];
        block.open.contains(cell) & !block.unseen.contains(cell)
    }

    /// Opens the doors of `open` alone, and marks the `targets` alone. Returns the work done.
    #[inline(always)]
    pub(super) fn set_up<S: Simd>(&mut self, simd: S, open: KeySet, targets: Kinds) -> usize {
        let (was_open, was_marked) = std::mem::replace(&mut self.setting, (open, targets));
        let (doors, marks) = (Kinds::doors(open) ^ Kinds::doors(was_open), targets ^ was_marked);
        if doors | marks == Kinds::NONE {
            return 0;
        }
        let mut work = self.pages.len();
        for page in self.pages.iter().filter(|page| page.kinds.meets(doors | marks)) {
            let (doors, marks) = (page.cells(simd, doors.ascii()), page.cells(simd, marks.ascii()));
            self.blocks[page.block].open.toggle(doors.load(simd));
            self.blocks[page.block].unseen.toggle(doors.load(simd));
            self.blocks[page.block].targets.toggle(marks.load(simd));
            work += 10;
        }
        work
    }
}
