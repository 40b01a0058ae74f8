//! A maze whose rows are still arriving.

use std::io;

use super::error::{LineError, Problem};
use super::text::{Span, Text};
use crate::format::Alphabet;
use crate::maze::{CHUNK, Case, Ending, Goal, Maze, MazeError, Place, Position, SourceMap, Tile};

/// A header is believed this far; past it, memory is taken as rows arrive.
const TRUSTED_CELLS: usize = 1 << 16;

/// How many walkers the mazes of an input have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Walkers {
    /// One. A second start is refused, since it is usually a typo.
    #[default]
    One,
    /// One on each start, up to [`Maze::MAX_WALKERS`].
    Several,
    /// Four, made from the one start by [`Maze::split`].
    Split,
}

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

impl Draft {
    #[inline]
    pub fn new(head: Place, rows: Option<usize>, cols: usize, limit: u64) -> Self {
        let cells = rows.unwrap_or(1).saturating_mul(cols).min(TRUSTED_CELLS);
        let mut bytes = Vec::with_capacity(cells + CHUNK);
        bytes.resize(cells + CHUNK, Tile::Wall.byte());
        Self {
            rows,
            cols,
            limit,
            rows_read: 0,
            has_blank_lines: false,
            start: None,
            more_starts: 0,
            bytes,
            source: SourceMap::new(head),
        }
    }

    pub fn is_full(&self) -> bool {
        self.rows == Some(self.rows_read)
    }

    /// Makes room for a row, and for a vector's overhang.
    #[inline]
    pub fn make_room(&mut self, row: usize) -> io::Result<()> {
        let needed = (row + 1) * self.cols + CHUNK;
        if self.bytes.len() < needed {
            self.bytes.try_reserve(needed - self.bytes.len())?;
            self.bytes.resize(needed, Tile::Wall.byte());
        }
        Ok(())
    }

    /// Adds the row in `span`: one word, or under a header one word per cell.
    pub fn push_row(
        &mut self,
        text: &Text,
        span: Span,
        alphabet: &Alphabet,
        walkers: Walkers,
    ) -> Result<(), LineError> {
        let row = self.rows_read;
        Maze::check_size(row + 1, self.cols).map_err(|error| (error.into(), span.start))?;
        let cells = || span.clone().filter(|&offset| text.plain[offset] != b' ');
        if let Some(offset) = cells().find(|&offset| alphabet.tile(text.plain[offset]).is_none()) {
            return Err((Problem::Unknown(text.original(offset)), offset));
        }
        let line = &text.plain[span.clone()];
        if let Some(space) = memchr::memchr(b' ', line)
            && (self.rows.is_none() || line.windows(2).any(|pair| !pair.contains(&b' ')))
        {
            return Err((Problem::Space, span.start + space));
        }
        let (found, expected) = (cells().count(), self.cols);
        if found < expected {
            return Err((Problem::ShortRow { found, expected }, span.end));
        }
        for (col, offset) in cells().enumerate() {
            if col == expected {
                return Err((Problem::LongRow { found, expected }, offset));
            }
            let byte = alphabet.table[usize::from(text.plain[offset])];
            if byte == Tile::Start.byte() {
                self.add_start(Position { row, col }, walkers).map_err(|e| (e.into(), offset))?;
            }
            self.bytes[row * self.cols + col] = byte;
        }
        self.rows_read += 1;
        Ok(())
    }

    fn add_start(&mut self, at: Position, walkers: Walkers) -> Result<(), MazeError> {
        self.more_starts += usize::from(*self.start.get_or_insert(at) != at);
        match self.more_starts {
            1.. if walkers != Walkers::Several => Err(MazeError::SecondStart),
            Maze::MAX_WALKERS.. => Err(MazeError::TooManyStarts),
            _ => Ok(()),
        }
    }

    /// Notes where the cells of the row that was just added stand.
    pub fn locate_row(&mut self, text: &Text, span: Span) -> io::Result<()> {
        for (col, offset) in span.filter(|&offset| text.plain[offset] != b' ').enumerate() {
            self.source.try_reserve()?;
            self.source.record(Position { row: self.rows_read - 1, col }, text.place(offset));
        }
        Ok(())
    }

    /// Any problem here is the whole maze's.
    #[inline(always)]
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
            return Err(Problem::NoExit);
        }
        let starts = (start, 1 + self.more_starts);
        let maze = Maze::from_checked(self.rows_read, self.cols, starts, self.bytes);
        Ok(Case { maze, goal, limit: self.limit, source: self.source })
    }
}
