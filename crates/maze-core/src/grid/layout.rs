//! Where each cell's bit lies.

use strength_reduce::StrengthReducedU8 as Divisor;

use super::block::{Cell, WORDS};
use crate::maze::{Maze, Position};

/// The side of a tile, and the longest side of a small maze: a row and a wall must fit in a word.
pub(super) const TILE: usize = 16;
pub(super) const SMALL: usize = 63;

/// In either layout each row ends in at least one wall, which keeps it apart from the next.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// For small mazes. Rows of `pitch` bits are dealt out to the words in rounds: to each block's
    /// first word, then to each one's second, and so on.
    Rows { blocks: Divisor, pitch: Divisor },
    /// For large mazes: a block per square tile, and `stride` blocks per row of tiles.
    Tiles { stride: usize },
}

impl Layout {
    pub(super) fn new(maze: &Maze, force_tiles: bool) -> Self {
        if force_tiles || maze.rows().max(maze.cols()) > SMALL {
            return Self::Tiles { stride: maze.cols() / TILE + 1 };
        }
        let pitch = maze.cols() as u8 + 1;
        let blocks = 2 + (maze.rows() as u8 - 1) / (64 / pitch) / (2 * WORDS as u8) * 2;
        Self::Rows { blocks: Divisor::new(blocks), pitch: Divisor::new(pitch) }
    }

    /// Whether floods step only the tiles at their front, rather than the whole board.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tiles { .. })
    }

    #[inline(always)]
    pub fn cell(self, Position { row, col }: Position) -> Cell {
        match self {
            Self::Tiles { stride } => {
                Cell::new(row / TILE * stride + col / TILE, row % TILE * TILE + col % TILE)
            }
            Self::Rows { blocks, pitch } => {
                let (slot, block) = div_rem(row, blocks);
                Cell::new(block, slot % WORDS * 64 + slot / WORDS * usize::from(pitch.get()) + col)
            }
        }
    }

    #[inline(always)]
    pub fn position(self, cell: Cell) -> Position {
        let (block, bit) = (cell.block(), cell.bit());
        match self {
            Self::Tiles { stride } => {
                let (row, col) = (block / stride * TILE, block % stride * TILE);
                Position::new(row + bit / TILE, col + bit % TILE)
            }
            Self::Rows { blocks, pitch } => {
                let (round, col) = div_rem(bit % 64, pitch);
                Position::new((round * WORDS + bit / 64) * usize::from(blocks.get()) + block, col)
            }
        }
    }

    /// The shift from one round of rows to the next. A word's last bit is always wall, so a shift
    /// by 63 drops a word as one by 64 would.
    pub(super) fn round(self) -> u64 {
        if let Self::Rows { pitch, .. } = self { pitch.get().min(63).into() } else { 0 }
    }
}

fn div_rem(number: usize, divisor: Divisor) -> (usize, usize) {
    let (quotient, remainder) = Divisor::div_rem(number as u8, divisor);
    (quotient.into(), remainder.into())
}
