//! The maze itself.

use std::fmt;

use super::keys::{KeySet, Letter};
use super::position::Position;
use super::tile::Tile;

/// Cells handled by one vector instruction.
pub(crate) const CHUNK: usize = 32;

/// A rectangle of tiles with exactly one start.
#[derive(Clone, PartialEq, Eq)]
pub struct Maze {
    rows: usize,
    cols: usize,
    start: Position,
    /// Each tile's symbol, row by row, then [`CHUNK`] walls so that a vector can load anywhere.
    bytes: Vec<u8>,
}

/// Why some tiles are not a [`Maze`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MazeError {
    #[error("a maze needs at least one row and one column")]
    Empty,
    #[error(
        "the maze is too large: the limits are {} rows or columns and {} cells",
        Maze::MAX_SIDE,
        Maze::MAX_CELLS
    )]
    TooLarge,
    #[error("the maze has no start")]
    NoStart,
    #[error("a second start: only one walker is supported")]
    SecondStart,
}

impl Maze {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The most cells.
    pub const MAX_CELLS: usize = 1 << 28;

    /// Builds a maze from the tile at each position, asked for in reading order.
    ///
    /// # Errors
    /// A side of 0, a size past the limits, or not exactly one start.
    ///
    /// ```
    /// use maze_core::{Maze, Tile};
    ///
    /// let row = [Tile::Start, Tile::Floor, Tile::Exit];
    /// assert_eq!(Maze::from_fn(1, 3, |at| row[at.col])?.to_string(), "@.^\n");
    /// # Ok::<(), maze_core::MazeError>(())
    /// ```
    pub fn from_fn(
        rows: usize,
        cols: usize,
        tile: impl FnMut(Position) -> Tile,
    ) -> Result<Self, MazeError> {
        Self::check_size(rows, cols)?;
        Self::from_fn_in(Vec::with_capacity(rows * cols + CHUNK), rows, cols, tile)
    }

    /// As [`Self::from_fn`] for a checked size, in an empty buffer that the caller has allocated
    /// with room for the cells and [`CHUNK`] more.
    pub(crate) fn from_fn_in(
        mut bytes: Vec<u8>,
        rows: usize,
        cols: usize,
        mut tile: impl FnMut(Position) -> Tile,
    ) -> Result<Self, MazeError> {
        for row in 0..rows {
            bytes.extend((0..cols).map(|col| tile(Position { row, col }).byte()));
        }
        let mut starts = memchr::memchr_iter(Tile::Start.byte(), &bytes);
        let start = starts.next().ok_or(MazeError::NoStart)?;
        if starts.next().is_some() {
            return Err(MazeError::SecondStart);
        }
        Ok(Self::from_checked(rows, cols, Position::new(start / cols, start % cols), bytes))
    }

    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), MazeError> {
        if rows.min(cols) == 0 {
            Err(MazeError::Empty)
        } else if rows.max(cols) > Self::MAX_SIDE || rows.saturating_mul(cols) > Self::MAX_CELLS {
            Err(MazeError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// The caller vouches for the size, the symbols and the one start.
    #[inline]
    pub(crate) fn from_checked(
        rows: usize,
        cols: usize,
        start: Position,
        mut bytes: Vec<u8>,
    ) -> Self {
        bytes.extend_from_slice(&[Tile::Wall.byte(); CHUNK]);
        Self { rows, cols, start, bytes }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the walker begins.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The tile at `position`, or `None` outside the maze.
    #[inline]
    pub fn get(&self, position: Position) -> Option<Tile> {
        self.contains(position).then(|| Tile::of_byte(self.byte(position)))
    }

    /// Every cell with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Tile)> {
        self.lines().enumerate().flat_map(|(row, line)| {
            (0..).zip(line).map(move |(col, &byte)| (Position { row, col }, Tile::of_byte(byte)))
        })
    }

    #[inline]
    pub(crate) fn contains(&self, position: Position) -> bool {
        position.row < self.rows && position.col < self.cols
    }

    #[inline]
    pub(crate) fn byte(&self, position: Position) -> u8 {
        self.bytes[position.row * self.cols + position.col]
    }

    /// The symbols of all rows, and [`CHUNK`] more.
    pub(crate) fn padded_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The letters that have a key here.
    pub(crate) fn keys(&self) -> KeySet {
        let chunks = self.bytes.as_chunks::<CHUNK>().0.iter();
        let with_keys =
            chunks.filter(|chunk| chunk.iter().fold(0, |most, &byte| byte.max(most)) >= b'a');
        with_keys
            .flatten()
            .filter(|&&byte| byte >= b'a')
            .map(|&byte| Letter::of_byte(byte))
            .collect()
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.cols).take(self.rows)
    }
}

/// The rows in HDU 1429's symbols, each ending in a newline.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines()
            .try_for_each(|line| writeln!(f, "{}", str::from_utf8(line).map_err(|_| fmt::Error)?))
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
