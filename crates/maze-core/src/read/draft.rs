//! A maze whose rows are still arriving.

use std::io;

use super::error::{LineError, Problem};
use super::text::{Span, Text};
use crate::format::{Alphabet, Separator, Walkers};
use crate::maze::{CHUNK, Case, Ending, Goal, Maze, MazeError, Place, Position, SourceMap, Tile};

/// A header is believed this far; past it, memory is taken as rows arrive.
const TRUSTED_CELLS: usize = 1 << 16;
/// The room that a grid without a header begins with.
const BARE_CELLS: usize = 512;
/// A larger buffer is kept only if its maze filled a quarter of it, and is freed unless the next
/// batch takes it.
const SMALL_BUFFER: usize = 2048;
/// The room after the last row, where the widest vector may be stored.
pub(super) const OVERHANG: usize = 2 * CHUNK;

pub(super) struct Draft {
    /// `None` without a header.
    pub rows: Option<usize>,
    pub cols: usize,
    pub limit: u64,
    pub rows_read: usize,
    pub has_blank_lines: bool,
    /// The first start, and how many more there are.
    pub start: Option<Position>,
    more_starts: usize,
    /// The rows so far, and room for more.
    pub bytes: Vec<u8>,
    pub source: SourceMap,
}

/// Begins drafts, in the memory of earlier mazes if there is any.
#[derive(Default)]
pub(super) struct Drafts {
    spare: Vec<Vec<u8>>,
}

impl Drafts {
    #[inline(always)]
    pub fn begin(&mut self, head: Place, rows: Option<usize>, cols: usize, limit: u64) -> Draft {
        let cells = rows.map_or(BARE_CELLS, |rows| rows.saturating_mul(cols).min(TRUSTED_CELLS));
        let mut bytes = self.spare.pop().unwrap_or_default();
        bytes.resize(cells + OVERHANG, Tile::Wall.byte());
        Draft {
            rows,
            cols,
            limit,
            rows_read: 0,
            has_blank_lines: false,
            start: None,
            more_starts: 0,
            bytes,
            source: SourceMap::new(head, rows.is_some()),
        }
    }

    /// Empties `cases` and keeps their buffers. The next maze takes that of the first case.
    #[inline]
    pub fn recycle(&mut self, cases: &mut Vec<Case>) {
        self.spare.retain(|unused| unused.capacity() <= SMALL_BUFFER);
        let buffers = cases.drain(..).rev().map(|case| case.maze.into_bytes());
        self.spare
            .extend(buffers.filter(|bytes| bytes.capacity() <= SMALL_BUFFER.max(4 * bytes.len())));
    }
}

impl Draft {
    pub fn is_full(&self) -> bool {
        self.rows == Some(self.rows_read)
    }

    /// How many rows there can be.
    #[inline]
    pub fn most_rows(&self) -> usize {
        self.rows.unwrap_or_else(|| Maze::MAX_SIDE.min(Maze::MAX_CELLS / self.cols))
    }

    /// Makes room for a row, and for the [`OVERHANG`].
    #[inline]
    pub fn make_room(&mut self, row: usize) -> io::Result<()> {
        let needed = (row + 1) * self.cols + OVERHANG;
        if self.bytes.len() < needed {
            self.bytes.try_reserve(needed - self.bytes.len())?;
            self.bytes.resize(needed, Tile::Wall.byte());
        }
        Ok(())
    }

    /// Adds the row in `span`. Without a separator, spaces may part all cells under a header.
    ///
    /// The outer error is that memory ran out. After either error, no further row can be added.
    pub fn push_row(
        &mut self,
        text: &Text,
        span: Span,
        alphabet: &Alphabet,
        walkers: Walkers,
    ) -> io::Result<Result<(), LineError>> {
        let (row, sets_width) = (self.rows_read, (self.rows_read, self.rows) == (0, None));
        if sets_width {
            self.cols = span.len().min(Maze::MAX_SIDE);
        }
        self.make_room(row)?;
        let (mut found, mut end, mut space, mut has_joined_cells) = (0, span.start, None, false);
        let (mut bad_start, mut surplus, mut next_column, mut pitch) = (None, None, 0, 0);
        for (offset, cell) in alphabet.cells(&text.plain[span.clone()]) {
            let (at, offset) = (Position::new(row, found), span.start + offset);
            let Some(tile) = alphabet.tile(cell) else {
                return Ok(Err((unknown(cell, text.original(offset), alphabet), offset)));
            };
            space = space.or((offset > end).then_some(end));
            has_joined_cells |= found > 0 && offset == end;
            (found, end) = (found + 1, offset + cell.len());
            if at.col >= self.cols {
                surplus = surplus.or(Some(offset));
                continue;
            }
            self.bytes[row * self.cols + at.col] = tile;
            if tile == Tile::Start.byte() && bad_start.is_none() {
                bad_start = self.add_start(at, walkers).err().map(|error| (error.into(), offset));
            }
            let place = text.place(offset);
            if place.column != next_column {
                pitch = self.source.record(at, place)?;
            }
            next_column = place.column + pitch;
        }
        if sets_width {
            self.cols = found;
        }
        let expected = self.cols;
        let refuses_spaces =
            alphabet.separator == Separator::None && (self.rows.is_none() || has_joined_cells);
        let error = if let Some(space) = space.or((end < span.end).then_some(end))
            && refuses_spaces
        {
            Some((Problem::Space, space))
        } else if let Err(error) = Maze::check_size(row + 1, expected) {
            Some((error.into(), span.start))
        } else if found < expected {
            Some((Problem::ShortRow { found, expected }, span.end))
        } else {
            bad_start.or(surplus.map(|offset| (Problem::LongRow { found, expected }, offset)))
        };
        self.rows_read += usize::from(error.is_none());
        Ok(error.map_or(Ok(()), Err))
    }

    fn add_start(&mut self, at: Position, walkers: Walkers) -> Result<(), MazeError> {
        self.more_starts += usize::from(*self.start.get_or_insert(at) != at);
        match self.more_starts {
            1.. if walkers != Walkers::Several => Err(MazeError::SecondStart),
            Maze::MAX_WALKERS.. => Err(MazeError::TooManyStarts),
            _ => Ok(()),
        }
    }

    /// Any problem here is the whole maze's.
    pub fn finish(mut self, goal: Goal) -> Result<Case, Problem> {
        if let Some(expected) = self.rows.filter(|_| !self.is_full()) {
            return Err(Problem::MissingRows { found: self.rows_read, expected });
        }
        self.bytes.truncate(self.rows_read * self.cols);
        let start = self.start.ok_or(MazeError::NoStart)?;
        if self.rows.is_none()
            && goal.ending() == Ending::Exit
            && !self.bytes.contains(&Tile::Exit.byte())
        {
            let has_key =
                self.bytes.iter().any(|&tile| matches!(Tile::of_byte(tile), Tile::Key(_)));
            return Err(if has_key { Problem::NoExit } else { Problem::NoExitOrKey });
        }
        Ok(self.into_case(start, goal))
    }

    #[inline(always)]
    pub fn into_case(mut self, start: Position, goal: Goal) -> Case {
        self.bytes.truncate(self.rows_read * self.cols);
        let starts = (start, 1 + self.more_starts);
        let maze = Maze::from_checked(self.rows_read, self.cols, starts, self.bytes);
        Case::read(maze, goal, self.limit, self.source)
    }
}

/// What is wrong with a cell that is no symbol, given its first character as it was written.
fn unknown(cell: &[u8], first: char, alphabet: &Alphabet) -> Problem {
    match cell.len() {
        0 => Problem::EmptyCell,
        2.. if alphabet.separator != Separator::None => Problem::UnknownWord,
        _ => Problem::Unknown(first),
    }
}
