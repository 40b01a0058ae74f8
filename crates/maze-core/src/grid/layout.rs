//! Where each cell's bit lies.

use strength_reduce::StrengthReducedU8 as Divisor;

use super::block::{Cell, WORDS};
use crate::maze::{Maze, Position};

/// The side of a tile, and the longest side of a small maze: a row and a wall must fit in a word.
pub(super) const TILE: usize = 16;
pub(super) const SMALL: usize = 63;
/// The rows that a pair of blocks takes in one round.
pub(super) const ROUND: usize = 2 * WORDS;

/// In either layout each row ends in at least one wall, which keeps it apart from the next.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// For small mazes. Each two rows take `pitch` bits in a pair of blocks, the first of which has
    /// the checkerboard's black cells. Rows are dealt out in rounds: to each pair's first word,
    /// then to each pair's second, and so on. The `odd` bits of a word lie in odd columns.
    Rows { pairs: Divisor, pitch: Divisor, odd: u64 },
    /// For large mazes: a block per square tile, and `stride` blocks per row of tiles.
    Tiles { stride: usize },
}

impl Layout {
    pub(super) fn new(maze: &Maze, force_tiles: bool) -> Self {
        if force_tiles || maze.rows().max(maze.cols()) > SMALL {
            return Self::Tiles { stride: maze.cols() / TILE + 1 };
        }
        let pitch = maze.cols() as u8 + 1;
        let pairs = 1 + (maze.rows() as u8 - 1) / (64 / pitch) / ROUND as u8;
        let rounds = (0..64).step_by(pitch.into());
        let odd = rounds.fold(0, |odd, at| odd & !(u64::MAX << at) | 0xaaaa_aaaa_aaaa_aaaa << at);
        Self::Rows { pairs: Divisor::new(pairs), pitch: Divisor::new(pitch), odd }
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
            Self::Rows { pairs, pitch, .. } => {
                let ((slot, pair), pitch) = (div_rem(row / 2, pairs), usize::from(pitch.get()));
                let bit = slot % WORDS * 64 + slot / WORDS * pitch + col;
                Cell::new(2 * pair + (row + col) % 2, bit)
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
            Self::Rows { pairs, pitch, .. } => {
                let ((round, col), pairs) = (div_rem(bit % 64, pitch), usize::from(pairs.get()));
                let upper = 2 * ((round * WORDS + bit / 64) * pairs + block / 2);
                Position::new(upper + (block + col) % 2, col)
            }
        }
    }

    /// The shift from one round of rows to the next, and the bits of a word in odd columns.
    /// A word's last bit is always wall, so a shift by 63 drops a word as one by 64 would.
    pub(super) fn round_and_odd_columns(self) -> (u64, u64) {
        let Self::Rows { pitch, odd, .. } = self else { return (0, 0) };
        (pitch.get().min(63).into(), odd)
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
