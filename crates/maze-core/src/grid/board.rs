//! The bitboards of one maze, and its keys, doors and exits.

use fearless_simd::{Level, Simd, dispatch};

use super::all_pairs::Word;
use super::block::{Block, Cell};
use super::layout::{Layout, Tiles};
use super::page::{Page, marked};
use super::{kinds::Kinds, rows::RowFront, tiles::TileFront};
use crate::maze::{KeySet, Position};

pub(crate) struct Grid {
    pub level: Level,
    pub(super) layout: Layout,
    pub blocks: Vec<Block>,
    /// The kinds that have any cell, and the symbols of the blocks that have any of those.
    pub present: Kinds,
    pub(super) pages: Vec<Page>,
    /// The doors and the targets that the bitboards are set up for.
    pub(super) setting: (KeySet, Kinds),
    pub(super) fronts: (RowFront, TileFront),
    pub(super) words: Vec<Word>,
}

impl Grid {
    pub fn new(level: Level) -> Self {
        let (blocks, present, pages, setting, fronts, words) = Default::default();
        let layout = Layout::Tiles(Tiles::new(0, 0));
        Self { level, layout, blocks, present, pages, setting, fronts, words }
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles(_))
    }

    /// The cells of some kinds, each with its symbol.
    #[inline(always)]
    pub fn marked(&self, kinds: Kinds) -> impl Iterator<Item = (Cell, u8)> {
        marked(self.level, &self.pages, kinds)
    }

    #[inline(always)]
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        self.marked(kinds).map(|(cell, _)| cell)
    }

    pub fn count(&self, kinds: Kinds) -> usize {
        let (pages, mut count) = (self.pages.iter().filter(|page| page.kinds.meets(kinds)), 0);
        dispatch!(self.level, simd => for page in pages {
            count += page.cells(simd, kinds.ascii()).0.map(u64::count_ones).iter().sum::<u32>();
        });
        count as usize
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
    #[inline(always)]
    pub(super) fn set_up<S: Simd>(&mut self, simd: S, open: KeySet, targets: Kinds) -> usize {
        let (was_open, was_marked) = std::mem::replace(&mut self.setting, (open, targets));
        let (doors, marks) = (Kinds::doors(open) ^ Kinds::doors(was_open), targets ^ was_marked);
        let (pages, mut work) =
            (if doors | marks == Kinds::NONE { &[] } else { &self.pages[..] }, 0);
        for page in pages.iter().filter(|page| page.kinds.meets(doors | marks)) {
            let Block { open, unseen, targets, .. } = &mut self.blocks[page.block];
            let toggled = page.cells(simd, doors.ascii()).load(simd);
            (*open, *unseen) =
                ((open.load(simd) ^ toggled).into(), (unseen.load(simd) ^ toggled).into());
            *targets = (targets.load(simd) ^ page.cells(simd, marks.ascii()).load(simd)).into();
            work += 10;
        }
        work + pages.len()
    }
}
