//! Where each cell's bit lies.

use strength_reduce::StrengthReducedU8 as Divisor;

use super::block::{Cell, WORDS};
use crate::maze::{Maze, Position};

/// The side of a tile, and the longest side of a small maze: a row and a wall must fit in a word.
pub(super) const TILE: usize = 16;
pub(super) const SMALL: usize = 63;
/// The words in a pair of blocks.
pub(super) const PAIR: usize = 2 * WORDS;

/// In either layout each row ends in at least one wall, which keeps it apart from the next.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// For small mazes. Rows of `pitch` bits are dealt out to the words in rounds: to the first
    /// word of each pair of blocks, then to each pair's second, and so on.
    Rows { pairs: Divisor, pitch: Divisor },
    /// For large mazes: a block per square tile, and `stride` blocks per row of tiles.
    Tiles { stride: usize },
}

impl Layout {
    pub(super) fn new(maze: &Maze, force_tiles: bool) -> Self {
        if force_tiles || maze.rows().max(maze.cols()) > SMALL {
            return Self::Tiles { stride: maze.cols() / TILE + 1 };
        }
        let pitch = maze.cols() as u8 + 1;
        let pairs = 1 + (maze.rows() as u8 - 1) / (64 / pitch) / PAIR as u8;
        Self::Rows { pairs: Divisor::new(pairs), pitch: Divisor::new(pitch) }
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
            Self::Rows { pairs, pitch } => {
                let (slot, pair) = div_rem(row, pairs);
                Cell::new(2 * pair, slot % PAIR * 64 + slot / PAIR * usize::from(pitch.get()) + col)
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
            Self::Rows { pairs, pitch } => {
                let ((round, col), word) = (div_rem(bit % 64, pitch), block % 2 * WORDS + bit / 64);
                Position::new((round * PAIR + word) * usize::from(pairs.get()) + block / 2, col)
            }
        }
    }

    /// The shift from one round of rows to the next. A word's last bit is always wall, so a shift
    /// by 63 drops a word as one by 64 would.
    pub(super) fn round(self) -> u64 {
        if let Self::Rows { pitch, .. } = self { pitch.get().min(63).into() } else { 0 }
    }

    /// The bits of a word of rows that lie in odd columns.
    pub(super) fn odd_columns(self) -> u64 {
        let rows = (0..64).step_by(self.round() as usize);
        rows.fold(0, |odd, first| odd & !(u64::MAX << first) | 0xaaaa_aaaa_aaaa_aaaa << first)
    }
}

/// The instance of a method that is compiled for a size, which is one of some or of 1 to 8.
macro_rules! by_size {
    ($method:ident, $size:expr, $($all:literal)*) => { [$(Self::$method::<_, $all>),*][$size - 1] };
    ($method:ident, $size:expr) => { by_size!($method, $size, 1 2 3 4 5 6 7 8) };
}
pub(crate) use by_size;

fn div_rem(number: usize, divisor: Divisor) -> (usize, usize) {
    let (quotient, remainder) = Divisor::div_rem(number as u8, divisor);
    (quotient.into(), remainder.into())
}
