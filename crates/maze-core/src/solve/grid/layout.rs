//! Where each cell's bit lies in a bitboard.

use crate::maze::Position;

/// The index of a cell's bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    #[inline(always)]
    pub(super) fn new(word: usize, bit: usize) -> Self {
        Self((word << 6 | bit) as u32)
    }

    #[inline(always)]
    pub(super) fn word(self) -> usize {
        self.0 as usize >> 6
    }

    #[inline(always)]
    pub(super) fn bit(self) -> usize {
        self.0 as usize & 63
    }
}

/// Words in a vector.
pub(super) const LANES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// A word per row, with row `r` in vector `r % vectors`: the rows above and below a whole
    /// vector are then the vectors before and after it.
    Rows { vectors: usize },
    /// A word per tile of 8x8 cells, `stride` to a row, with a ring of empty tiles around them.
    Tiles { stride: usize, tile_rows: usize },
}

impl Layout {
    /// The longest side that [`Layout::Rows`] can hold.
    pub const MAX_ROWS_SIDE: usize = 64;

    pub fn rows(rows: usize) -> Self {
        Self::Rows { vectors: rows.div_ceil(LANES) }
    }

    pub fn tiles(rows: usize, cols: usize) -> Self {
        Self::Tiles { stride: cols.div_ceil(8) + 1, tile_rows: rows.div_ceil(8) + 2 }
    }

    pub fn words(self) -> usize {
        match self {
            Self::Rows { vectors } => vectors * LANES,
            Self::Tiles { stride, tile_rows } => stride * tile_rows,
        }
    }

    #[inline(always)]
    pub fn cell(self, Position { row, col }: Position) -> Cell {
        match self {
            Self::Rows { vectors } => {
                let lane = (1..LANES).filter(|lane| row >= lane * vectors).count();
                Cell::new((row - lane * vectors) * LANES + lane, col)
            }
            Self::Tiles { stride, .. } => {
                Cell::new((row / 8 + 1) * stride + col / 8, row % 8 * 8 + col % 8)
            }
        }
    }

    #[inline(always)]
    pub fn position(self, cell: Cell) -> Position {
        let (word, bit) = (cell.word(), cell.bit());
        match self {
            Self::Rows { vectors } => Position::new(word % LANES * vectors + word / LANES, bit),
            Self::Tiles { stride, .. } => {
                Position::new((word / stride - 1) * 8 + bit / 8, word % stride * 8 + bit % 8)
            }
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::rows(0)
    }
}
