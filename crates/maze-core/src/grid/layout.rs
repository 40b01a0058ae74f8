//! Where each cell's bit lies.

use super::block::{Cell, LANES};
use crate::maze::Position;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Rows(Rows),
    Tiles(Tiles),
}

/// For small mazes. Rows are dealt out to the words in turn: to each block's first word, then to
/// each one's second, and so on. A word takes as many rounds as fit with a wall after each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    pub blocks: usize,
    /// Bits per row.
    pub pitch: usize,
    by_blocks: Divider,
    by_pitch: Divider,
}

/// For large mazes: a block per square tile. Each row ends in at least one wall, which keeps
/// it apart from the next.
#[derive(Clone, Copy)]
pub(super) struct Tiles {
    /// Blocks per row of tiles, and in all.
    pub stride: usize,
    pub blocks: usize,
}

/// Divides a number up to 4096 by one up to 64, with a multiplication.
#[derive(Clone, Copy, Default)]
struct Divider(u32);

impl Divider {
    fn by(divisor: usize) -> Self {
        Self((1_u32 << 20).div_ceil(divisor as u32))
    }

    fn divide(self, number: usize) -> usize {
        (number * self.0 as usize) >> 20
    }
}

impl Rows {
    /// A row and its wall must fit in a word.
    pub const MAX_SIDE: usize = 63;
    /// The step is compiled for a few numbers of blocks. This is the least that holds so many.
    const BLOCKS: [u8; 17] = [1, 1, 2, 3, 4, 6, 6, 8, 8, 10, 10, 13, 13, 13, 16, 16, 16];

    pub fn new(rows: usize, cols: usize) -> Self {
        let (pitch, by_pitch) = (cols + 1, Divider::by(cols + 1));
        let needed = Divider::by(by_pitch.divide(64)).divide(rows - 1) / LANES + 1;
        let blocks = usize::from(Self::BLOCKS[needed]);
        Self { blocks, pitch, by_blocks: Divider::by(blocks), by_pitch }
    }

    /// The shift from one round to the next. A word's last bit is always wall, so a shift by 63
    /// drops a word as one by 64 would.
    pub fn round(&self) -> u64 {
        self.pitch.min(63) as u64
    }

    /// The quotient and the remainder by the number of blocks.
    pub fn split(&self, number: usize) -> (usize, usize) {
        let quotient = self.by_blocks.divide(number);
        (quotient, number - quotient * self.blocks)
    }

    pub fn cell(&self, Position { row, col }: Position) -> Cell {
        let (slot, block) = self.split(row);
        Cell::new(block, slot % LANES * 64 + slot / LANES * self.pitch + col)
    }

    pub fn position(&self, cell: Cell) -> Position {
        let (lane, round) = (cell.bit() / 64, self.by_pitch.divide(cell.bit() % 64));
        let row = (round * LANES + lane) * self.blocks + cell.block();
        Position::new(row, cell.bit() % 64 - round * self.pitch)
    }
}

impl Tiles {
    pub const SIDE: usize = 16;

    pub fn new(rows: usize, cols: usize) -> Self {
        let stride = cols / Self::SIDE + 1;
        Self { stride, blocks: stride * rows.div_ceil(Self::SIDE) }
    }

    pub fn cell(&self, Position { row, col }: Position) -> Cell {
        let tile = row / Self::SIDE * self.stride + col / Self::SIDE;
        Cell::new(tile, row % Self::SIDE * Self::SIDE + col % Self::SIDE)
    }

    pub fn position(&self, cell: Cell) -> Position {
        let (row, col) = (cell.block() / self.stride, cell.block() % self.stride);
        let (down, right) = (cell.bit() / Self::SIDE, cell.bit() % Self::SIDE);
        Position::new(row * Self::SIDE + down, col * Self::SIDE + right)
    }
}

impl Layout {
    pub fn position(&self, cell: Cell) -> Position {
        match self {
            Self::Rows(rows) => rows.position(cell),
            Self::Tiles(tiles) => tiles.position(cell),
        }
    }
}
