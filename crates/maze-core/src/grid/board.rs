//! The bitboards of one maze, and its keys, doors and exits.

use fearless_simd::{Level, Simd, dispatch};

use super::all_pairs::Word;
use super::block::{Block, Cell};
use super::layout::{Layout, Tiles};
use super::{kinds::Kinds, rows::RowFront, symbols::Symbols, tiles::TileFront};
use crate::maze::{KeySet, Position};

pub(crate) struct Grid {
    pub level: Level,
    pub(super) layout: Layout,
    pub blocks: Vec<Block>,
    /// The kinds that have any cell. A large maze lists those cells, and a small one looks them up.
    pub present: Kinds,
    pub(super) lists: [Vec<Cell>; Kinds::COUNT],
    pub(super) symbols: Vec<Symbols>,
    /// The doors and the targets that the bitboards are set up for.
    pub(super) setting: (KeySet, Kinds),
    pub(super) fronts: (RowFront, TileFront),
    pub(super) words: Vec<Word>,
}

impl Grid {
    pub fn new(level: Level) -> Self {
        let (blocks, present, symbols, setting, fronts, words) = Default::default();
        let (layout, lists) = (Layout::Tiles(Tiles::new(0, 0)), [const { Vec::new() }; _]);
        Self { level, layout, blocks, present, lists, symbols, setting, fronts, words }
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles(_))
    }

    /// The cells of some kinds, each with its symbol.
    #[inline(always)]
    pub fn marked(&self, kinds: Kinds) -> impl Iterator<Item = (Cell, u8)> {
        marked(self.level, &self.symbols, &self.lists, kinds & self.present)
    }

    #[inline(always)]
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        self.marked(kinds).map(|(cell, _)| cell)
    }

    pub fn count(&self, kinds: Kinds) -> usize {
        if self.is_tiled() {
            return kinds.indices().map(|kind| self.lists[kind].len()).sum();
        }
        let mut count = 0;
        dispatch!(self.level, simd => for symbols in &self.symbols {
            count += symbols.cells(simd, kinds).0.map(u64::count_ones).iter().sum::<u32>();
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
        if self.is_tiled() || (open, targets) == self.setting {
            return self.toggle(open, targets);
        }
        self.setting = (open, targets);
        let shut = Kinds::doors(KeySet::ALL - open) | Kinds::of(Kinds::END);
        for (block, symbols) in self.blocks.iter_mut().zip(&self.symbols) {
            let open = symbols.cells(simd, Kinds::ALL ^ shut).load(simd);
            block.unseen = (block.unseen.load(simd) ^ block.open.load(simd) ^ open).into();
            (block.open, block.targets) = (open.into(), symbols.cells(simd, targets));
        }
        10 * self.blocks.len()
    }

    /// The same for a large maze, cell by cell.
    pub(super) fn toggle(&mut self, open: KeySet, targets: Kinds) -> usize {
        let (was_open, was_marked) = std::mem::replace(&mut self.setting, (open, targets));
        let (doors, marks) = (Kinds::doors(open) ^ Kinds::doors(was_open), targets ^ was_marked);
        let (blocks, mut toggled) = (self.blocks.as_mut_slice(), 0);
        let mut cells = |kinds: Kinds| {
            let lists = (kinds & self.present).indices().map(|kind| &self.lists[kind]);
            toggled += lists.clone().map(Vec::len).sum::<usize>();
            lists.flatten()
        };
        cells(doors).for_each(|&door| {
            blocks[door.block()].open.toggle(door, 1);
            blocks[door.block()].unseen.toggle(door, 1);
        });
        cells(marks).for_each(|&cell| blocks[cell.block()].targets.toggle(cell, 1));
        2 * toggled
    }
}

/// A maze has either symbols or lists.
#[inline(always)]
pub(super) fn marked(
    level: Level,
    symbols: &[Symbols],
    lists: &[Vec<Cell>],
    kinds: Kinds,
) -> impl Iterator<Item = (Cell, u8)> {
    let small = symbols.iter().enumerate().flat_map(move |(block, symbols)| {
        let cells = dispatch!(level, simd => symbols.cells(simd, kinds)).cells(block);
        cells.map(|cell| (cell, symbols.0[cell.bit()]))
    });
    let list = |kind: usize| lists[kind].iter().map(move |&cell| (cell, b'@' + kind as u8));
    small.chain(if symbols.is_empty() { kinds } else { Kinds::NONE }.indices().flat_map(list))
}
