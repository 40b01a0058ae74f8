//! The maze itself.

use std::collections::TryReserveError;
use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use super::keys::{KeySet, Letter};
use super::position::{Move, Position};
use super::tile::{Tile, UnknownTile};

/// Cells handled by one vector instruction.
pub(crate) const CHUNK: usize = 32;

/// A rectangle of tiles with a start for each walker. Most mazes have one.
///
/// It prints as its rows, and parses from them. [`Case`](crate::Case) and
/// [`Reader`](crate::Reader) take headers, comments and other symbols too.
///
/// ```
/// use maze_core::{Maze, Position, Tile};
///
/// let mut maze: Maze = "@.b\na*^".parse()?;
/// assert_eq!(maze[Position::new(1, 2)], Tile::Exit);
/// assert_eq!(String::from_iter(maze.keys().iter().map(|letter| letter.key())), "ab");
///
/// maze.set(Position::new(0, 1), 'A'.try_into()?)?;
/// assert_eq!(maze.to_string(), "@Ab\na*^\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    rows: usize,
    cols: usize,
    /// The first start, and how many there are.
    start: Position,
    walkers: usize,
    /// Each tile's symbol, row by row, then [`CHUNK`] walls so that a vector can load anywhere.
    bytes: Vec<u8>,
}

/// Why some tiles are not a [`Maze`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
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
    #[error("a second start")]
    SecondStart,
    #[error("too many starts: the limit is {} walkers", Maze::MAX_WALKERS)]
    TooManyStarts,
    /// This is the cell in the way, or else the start, which lies at the edge.
    #[error("no room to split the start: the eight cells around it must be floor")]
    NoRoomToSplit(Position),
    #[error("{0} is outside the maze")]
    Outside(Position),
    #[error("{0}: {1}")]
    UnknownTile(Position, UnknownTile),
    /// This is where the row ends, or should have.
    #[error("{0}: the row is not as long as the first")]
    UnevenRow(Position),
}

impl Maze {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The most cells.
    pub const MAX_CELLS: usize = 1 << 28;
    /// The most walkers.
    pub const MAX_WALKERS: usize = 9;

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
        match Self::from_fn_with_walkers(rows, cols, tile) {
            Ok(Self { walkers: 2.., .. }) | Err(MazeError::TooManyStarts) => {
                Err(MazeError::SecondStart)
            }
            maze => maze,
        }
    }

    /// As [`Self::from_fn`], with a walker on each start.
    ///
    /// # Errors
    /// A side of 0, a size past the limits, no start, or more than [`Self::MAX_WALKERS`].
    pub fn from_fn_with_walkers(
        rows: usize,
        cols: usize,
        tile: impl FnMut(Position) -> Tile,
    ) -> Result<Self, MazeError> {
        Self::check_size(rows, cols)?;
        Self::from_fn_in(Vec::with_capacity(rows * cols + CHUNK), rows, cols, tile)
    }

    /// As [`Self::from_fn_with_walkers`] for a checked size, in an empty buffer that the caller
    /// has allocated with room for the cells and [`CHUNK`] more.
    pub(crate) fn from_fn_in(
        mut bytes: Vec<u8>,
        rows: usize,
        cols: usize,
        mut tile: impl FnMut(Position) -> Tile,
    ) -> Result<Self, MazeError> {
        for row in 0..rows {
            bytes.extend((0..cols).map(|col| tile(Position { row, col }).byte()));
        }
        Self::from_bytes(rows, cols, bytes)
    }

    /// The caller vouches for the size and the symbols, and has reserved [`CHUNK`] bytes more.
    pub(crate) fn from_bytes(rows: usize, cols: usize, bytes: Vec<u8>) -> Result<Self, MazeError> {
        let mut starts = memchr::memchr_iter(Tile::Start.byte(), &bytes);
        let start = starts.next().ok_or(MazeError::NoStart)?;
        let (start, walkers) = (Position::new(start / cols, start % cols), 1 + starts.count());
        if walkers > Self::MAX_WALKERS {
            return Err(MazeError::TooManyStarts);
        }
        Ok(Self::from_checked(rows, cols, (start, walkers), bytes))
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

    /// The caller vouches for the size, the symbols, the first start and the number of them.
    #[inline]
    pub(crate) fn from_checked(
        rows: usize,
        cols: usize,
        (start, walkers): (Position, usize),
        mut bytes: Vec<u8>,
    ) -> Self {
        bytes.extend_from_slice(&[Tile::Wall.byte(); CHUNK]);
        Self { rows, cols, start, walkers, bytes }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where the walker begins, or the first of several.
    pub fn start(&self) -> Position {
        self.start
    }

    /// How many walkers there are.
    pub fn walkers(&self) -> usize {
        self.walkers
    }

    /// Where each walker begins. Walkers are numbered from 1 in this order, which is reading order.
    pub fn starts(&self) -> impl Iterator<Item = Position> {
        // The later starts are looked for only if there are any.
        let later = (self.walkers > 1).then(|| self.positions(Tile::Start).skip(1));
        [self.start].into_iter().chain(later.into_iter().flatten().take(self.walkers - 1))
    }

    /// Turns one walker into four, as the second half of Advent of Code 2019 day 18 does: the start
    /// and its four neighbours become walls, and its four diagonal neighbours become starts.
    ///
    /// # Errors
    /// There are several walkers already, or the eight cells around the start are not all floor.
    ///
    /// ```
    /// let mut case: maze_core::Case = "...^\n.@..\n....".parse()?;
    /// case.maze.split()?;
    /// assert_eq!(case.maze.to_string(), "@*@^\n***.\n@*@.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(&mut self) -> Result<(), MazeError> {
        if self.walkers > 1 {
            return Err(MazeError::SecondStart);
        }
        let (start, corner) = (self.start, self.start.step(Move::Up).step(Move::Left));
        if !self.contains(corner) || !self.contains(start.step(Move::Down).step(Move::Right)) {
            return Err(MazeError::NoRoomToSplit(start));
        }
        let square = (0..9).map(|cell| Position::new(corner.row + cell / 3, corner.col + cell % 3));
        let is_taken = |&at: &Position| at != start && self.get(at) != Some(Tile::Floor);
        if let Some(at) = square.clone().find(is_taken) {
            return Err(MazeError::NoRoomToSplit(at));
        }
        for at in square {
            let (index, is_corner) = (self.offset(at), at.row != start.row && at.col != start.col);
            self.bytes[index] = if is_corner { Tile::Start } else { Tile::Wall }.byte();
        }
        (self.start, self.walkers) = (corner, 4);
        Ok(())
    }

    /// The tile at `position`, or `None` outside the maze.
    #[inline]
    pub fn get(&self, position: Position) -> Option<Tile> {
        self.contains(position).then(|| Tile::OF_BYTE[usize::from(self.byte(position))])
    }

    /// Puts a tile at `position`, and returns the one that was there.
    ///
    /// Each start is a walker. To move a start, set the new one first and then clear the old.
    ///
    /// # Errors
    /// The position is outside the maze, or this would leave no start or more than
    /// [`Self::MAX_WALKERS`]. The maze is then unchanged.
    pub fn set(&mut self, position: Position, tile: Tile) -> Result<Tile, MazeError> {
        let old = self.get(position).ok_or(MazeError::Outside(position))?;
        let index = self.offset(position);
        if (old == Tile::Start) != (tile == Tile::Start) {
            let others = self.starts().filter(|&start| start != position);
            let starts = Vec::from_iter(others.chain((tile == Tile::Start).then_some(position)));
            if starts.len() > Self::MAX_WALKERS {
                return Err(MazeError::TooManyStarts);
            }
            self.start = *starts.iter().min().ok_or(MazeError::NoStart)?;
            self.walkers = starts.len();
        }
        self.bytes[index] = tile.byte();
        Ok(old)
    }

    /// A copy in which the doors of some letters are walls.
    pub(crate) fn with_doors_walled(&self, letters: KeySet) -> Result<Self, TryReserveError> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.bytes.len())?;
        bytes.extend_from_slice(&self.bytes);
        for door in letters.iter().flat_map(|letter| self.positions(Tile::Door(letter))) {
            bytes[self.offset(door)] = Tile::Wall.byte();
        }
        Ok(Self { bytes, ..*self })
    }

    /// The cells that hold a tile, in reading order.
    pub fn positions(&self, tile: Tile) -> impl Iterator<Item = Position> {
        let offsets = memchr::memchr_iter(tile.byte(), &self.bytes[..self.rows * self.cols]);
        offsets.map(|offset| Position::new(offset / self.cols, offset % self.cols))
    }

    /// Every cell with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Tile)> {
        self.lines().enumerate().flat_map(|(row, line)| {
            (0..)
                .zip(line)
                .map(move |(col, &byte)| (Position { row, col }, Tile::OF_BYTE[usize::from(byte)]))
        })
    }

    #[inline]
    pub(crate) fn contains(&self, position: Position) -> bool {
        position.row < self.rows && position.col < self.cols
    }

    #[inline]
    pub(crate) fn byte(&self, position: Position) -> u8 {
        self.bytes[self.offset(position)]
    }

    #[inline]
    fn offset(&self, position: Position) -> usize {
        position.row * self.cols + position.col
    }

    /// The symbols of all rows, and [`CHUNK`] more.
    pub(crate) fn padded_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives up its buffer.
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// How many cells it has.
    pub(crate) fn area(&self) -> u64 {
        (self.rows() * self.cols()) as u64
    }

    /// The letters that have a key here. [`Self::positions`] tells where the keys lie.
    pub fn keys(&self) -> KeySet {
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

/// # Panics
/// The position is outside the maze. [`Maze::get`] does not panic.
impl Index<Position> for Maze {
    type Output = Tile;

    #[track_caller]
    fn index(&self, position: Position) -> &Tile {
        assert!(self.contains(position), "{}", MazeError::Outside(position));
        &Tile::OF_BYTE[usize::from(self.byte(position))]
    }
}

/// Parses one row per line, with a walker on each start.
impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let rows = Vec::from_iter(text.trim_end().lines());
        let cols = rows.first().map_or(0, |row| row.len());
        for (row, line) in rows.iter().enumerate() {
            for (col, symbol) in line.chars().enumerate() {
                let unknown = |tile| MazeError::UnknownTile(Position { row, col }, tile);
                Tile::try_from(symbol).map_err(unknown)?;
            }
            if line.len() != cols {
                return Err(MazeError::UnevenRow(Position::new(row, cols.min(line.len()))));
            }
        }
        let tile = |at: Position| Tile::of_byte(rows[at.row].as_bytes()[at.col]);
        Self::from_fn_with_walkers(rows.len(), cols, tile)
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
