//! Where each cell's bit lies.

use super::block::{Cell, LANES};
use crate::maze::Position;

/// The side of a tile.
pub(super) const TILE: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    Rows(Rows),
    /// A block per tile of 16x16 cells, `stride` to a row, with a ring of empty tiles around them.
    Tiles {
        stride: usize,
        tile_rows: usize,
    },
}

/// Row `r` lies in block `r % blocks`, so the rows above and below a whole block are the blocks
/// before and after it. A word holds as many rows as fit with a wall between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows {
    pub blocks: usize,
    /// Bits per row, and rows per word.
    pub pitch: usize,
    pub per_word: usize,
    /// To divide by each of the above.
    reciprocals: [Reciprocal; 3],
}

impl Rows {
    /// The quotient and the remainder by the number of blocks.
    #[inline(always)]
    pub fn split(&self, number: usize) -> (usize, usize) {
        let quotient = self.reciprocals[0].divide(number);
        (quotient, number - quotient * self.blocks)
    }
}

/// Divides numbers up to 128 by one up to 64, with a multiplication.
#[derive(Clone, Copy, Debug)]
struct Reciprocal(u16);

impl Reciprocal {
    const OF: [Self; 65] = {
        let (mut table, mut divisor) = ([Self(0); 65], 1);
        while divisor < table.len() {
            table[divisor] = Self((1_u16 << 15).div_ceil(divisor as u16));
            divisor += 1;
        }
        table
    };

    #[inline(always)]
    fn divide(self, number: usize) -> usize {
        (number * self.0 as usize) >> 15
    }
}

impl Layout {
    /// The longest side that [`Layout::Rows`] can hold.
    pub const MAX_ROWS_SIDE: usize = 64;

    #[inline]
    pub fn rows(rows: usize, cols: usize) -> Self {
        let pitch = (cols + 1).min(64);
        let per_word = Reciprocal::OF[pitch].divide(64);
        let needed = Reciprocal::OF[per_word].divide(rows + per_word - 1).div_ceil(LANES);
        let blocks = super::rows::blocks_for(needed);
        let reciprocals = [blocks, pitch, per_word].map(|divisor| Reciprocal::OF[divisor]);
        Self::Rows(Rows { blocks, pitch, per_word, reciprocals })
    }

    pub fn tiles(rows: usize, cols: usize) -> Self {
        Self::Tiles { stride: cols.div_ceil(TILE) + 1, tile_rows: rows.div_ceil(TILE) + 2 }
    }

    pub fn blocks(&self) -> usize {
        match *self {
            Self::Rows(rows) => rows.blocks,
            Self::Tiles { stride, tile_rows } => stride * tile_rows,
        }
    }

    #[inline(always)]
    pub fn cell(&self, Position { row, col }: Position) -> Cell {
        match *self {
            Self::Rows(rows @ Rows { pitch, per_word, reciprocals: [.., by_per_word], .. }) => {
                let (slot, block) = rows.split(row);
                let lane = by_per_word.divide(slot);
                Cell::new(block, lane * 64 + (slot - lane * per_word) * pitch + col)
            }
            Self::Tiles { stride, .. } => {
                Cell::new((row / TILE + 1) * stride + col / TILE, row % TILE * TILE + col % TILE)
            }
        }
    }

    #[inline(always)]
    pub fn position(&self, cell: Cell) -> Position {
        let (block, bit) = (cell.block(), cell.bit());
        match *self {
            Self::Rows(Rows { blocks, pitch, per_word, reciprocals: [_, by_pitch, _] }) => {
                let within = by_pitch.divide(bit % 64);
                Position::new(
                    (bit / 64 * per_word + within) * blocks + block,
                    bit % 64 - within * pitch,
                )
            }
            Self::Tiles { stride, .. } => Position::new(
                (block / stride - 1) * TILE + bit / TILE,
                block % stride * TILE + bit % TILE,
            ),
        }
    }
}
