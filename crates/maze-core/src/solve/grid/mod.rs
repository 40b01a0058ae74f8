//! A maze as bitboards, and the one flood that every search is built on.

mod cell_set;
mod dead_ends;
mod flood;
mod kinds;
mod layout;
mod rows;
mod tiles;
mod trace;

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

pub(crate) use flood::{Arrival, Stops};
pub(crate) use kinds::Kinds;
pub(crate) use layout::Cell;

use crate::maze::{CHUNK, KeySet, Maze, Position, Tile, ones};
use cell_set::CellSet;
use layout::Layout;

pub(crate) struct Grid {
    pub level: Level,
    /// Effort so far, in rough nanoseconds. It is counted, never timed, so every run chooses alike.
    pub work: u64,
    layout: Layout,
    /// The cells of each kind, and the kinds that have any.
    cells: [Vec<Cell>; Kinds::COUNT],
    present: Kinds,
    /// What a flood may enter: all but walls and the doors that are not `unlocked`.
    open: CellSet,
    unlocked: KeySet,
    /// What a flood reports: the cells of the `marked` kinds.
    stops: CellSet,
    marked: Kinds,
    /// The open cells that the last flood did not reach.
    unseen: CellSet,
    /// The cells reached in the latest step. Empty between floods.
    front: CellSet,
    /// The cells that a traced flood reached after 2 or 3 steps, modulo 4.
    phase: CellSet,
    queues: tiles::Queues,
}

impl Grid {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            work: 0,
            layout: Layout::default(),
            cells: std::array::from_fn(|_| Vec::new()),
            present: Kinds::NONE,
            open: CellSet::default(),
            unlocked: KeySet::EMPTY,
            stops: CellSet::default(),
            marked: Kinds::NONE,
            unseen: CellSet::default(),
            front: CellSet::default(),
            phase: CellSet::default(),
            queues: tiles::Queues::default(),
        }
    }

    /// Takes a maze with every door locked and nothing marked.
    pub fn load(&mut self, maze: &Maze, force_tiles: bool) -> Result<(), TryReserveError> {
        self.layout = if force_tiles || maze.rows().max(maze.cols()) > Layout::MAX_ROWS_SIDE {
            Layout::tiles(maze.rows(), maze.cols())
        } else {
            Layout::rows(maze.rows())
        };
        self.present.indices().for_each(|kind| self.cells[kind].clear());
        (self.work, self.present, self.marked, self.unlocked) =
            (0, Kinds::NONE, Kinds::NONE, KeySet::EMPTY);
        self.queues.reset();
        self.phase.words.clear();
        for set in [&mut self.open, &mut self.stops, &mut self.front] {
            set.reset(self.layout.words())?;
        }
        dispatch!(self.level, simd => self.scan(simd, maze))?;
        self.unseen.copy_from(&self.open)
    }

    #[simd]
    fn scan<S: Simd>(&mut self, simd: S, maze: &Maze) -> Result<(), TryReserveError> {
        let (layout, cols) = (self.layout, maze.cols());
        for row in 0..maze.rows() {
            let chunks = maze.padded_bytes()[row * cols..].as_chunks::<CHUNK>().0;
            for (col, chunk) in (0..cols).step_by(CHUNK).zip(chunks) {
                let symbols = u8x32::from_slice(simd, chunk);
                let inside = (1 << (cols - col).min(CHUNK)) - 1;
                let shut = symbols.simd_eq(Tile::Wall.byte()) | (symbols - b'A').simd_lt(26);
                let open = !shut.to_bitmask() & inside;
                let first = layout.cell(Position { row, col });
                let words = &mut self.open.words[first.word()..];
                match layout {
                    Layout::Rows { .. } => words[0] |= open << first.bit(),
                    Layout::Tiles { .. } => {
                        for (word, byte) in words.iter_mut().zip((open as u32).to_le_bytes()) {
                            *word |= u64::from(byte) << first.bit();
                        }
                    }
                }
                for offset in ones(symbols.simd_ge(Tile::Start.byte()).to_bitmask() & inside) {
                    let symbol = chunk[offset % CHUNK];
                    self.present = self.present | Kinds::of(symbol);
                    let cells = &mut self.cells[Kinds::index(symbol)];
                    cells.try_reserve(1)?;
                    cells.push(layout.cell(Position { row, col: col + offset }));
                }
            }
        }
        Ok(())
    }

    pub fn present(&self) -> Kinds {
        self.present
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(&self) -> bool {
        matches!(self.layout, Layout::Tiles { .. })
    }

    /// The cells of some kinds: by kind, then in reading order.
    pub fn cells(&self, kinds: Kinds) -> impl Iterator<Item = Cell> {
        kinds.indices().flat_map(|kind| self.cells[kind].iter().copied())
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
    pub fn reached(&self, position: Position) -> bool {
        let cell = self.cell(position);
        self.open.contains(cell) && !self.unseen.contains(cell)
    }

    /// Opens the doors of `letters` and locks all others.
    #[inline]
    pub fn unlock(&mut self, letters: KeySet) {
        let changed = Kinds::doors(letters).differing(Kinds::doors(self.unlocked));
        self.unlocked = letters;
        for kind in changed.indices() {
            self.work += self.cells[kind].len() as u64;
            for &cell in &self.cells[kind] {
                self.open.toggle(cell);
                self.unseen.toggle(cell);
            }
        }
    }

    /// Has floods report the cells of `kinds` and no others.
    #[inline]
    pub fn mark(&mut self, kinds: Kinds) {
        let changed = kinds.differing(self.marked);
        self.marked = kinds;
        for kind in changed.indices() {
            self.cells[kind].iter().for_each(|&cell| self.stops.toggle(cell));
        }
    }
}
