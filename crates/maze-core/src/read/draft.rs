//! A maze whose rows are still arriving.

use std::io;

use super::error::{LineError, Problem};
use super::text::{Span, Text};
use crate::format::{Alphabet, Separator, Walkers};
use crate::maze::{CHUNK, Case, Ending, Goal, Maze, MazeError, Place, Position, SourceMap, Tile};

/// A header is believed this far; past it, memory is taken as rows arrive.
const TRUSTED_CELLS: usize = 1 << 16;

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
    #[inline(always)]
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

    /// How many rows there can be.
    #[inline]
    pub fn most_rows(&self) -> usize {
        self.rows.unwrap_or_else(|| Maze::MAX_SIDE.min(Maze::MAX_CELLS / self.cols))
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

    /// Adds the row in `span`. The outer error is that memory ran out.
    pub fn push_row(
        &mut self,
        text: &Text,
        span: Span,
        alphabet: &Alphabet,
        walkers: Walkers,
    ) -> io::Result<Result<(), LineError>> {
        let (row, line) = (self.rows_read, &text.plain[span.clone()]);
        let found = match self.count_cells(text, span.clone(), alphabet) {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        if (row, self.rows) == (0, None) {
            self.cols = found;
        }
        let expected = self.cols;
        if let Err(error) = Maze::check_size(row + 1, expected) {
            return Ok(Err((error.into(), span.start)));
        } else if found < expected {
            return Ok(Err((Problem::ShortRow { found, expected }, span.end)));
        }
        self.make_room(row)?;
        for (col, (offset, cell)) in alphabet.cells(line).enumerate() {
            let (offset, tile) = (span.start + offset, alphabet.tile(cell).unwrap_or_default());
            if col == expected {
                return Ok(Err((Problem::LongRow { found, expected }, offset)));
            }
            if tile == Tile::Start.byte()
                && let Err(error) = self.add_start(Position { row, col }, walkers)
            {
                return Ok(Err((error.into(), offset)));
            }
            self.bytes[row * expected + col] = tile;
            self.source.record(Position { row, col }, text.place(offset))?;
        }
        self.rows_read += 1;
        Ok(Ok(()))
    }

    /// Refuses what is no symbol. Without a separator, spaces may part all cells under a header.
    fn count_cells(
        &self,
        text: &Text,
        span: Span,
        alphabet: &Alphabet,
    ) -> Result<usize, LineError> {
        let (mut count, mut end, mut space, mut has_joined_cells) = (0, span.start, None, false);
        for (offset, cell) in alphabet.cells(&text.plain[span.clone()]) {
            let offset = span.start + offset;
            if alphabet.tile(cell).is_none() {
                let problem = match cell.len() {
                    0 => Problem::EmptyCell,
                    2.. if alphabet.separator != Separator::None => Problem::UnknownWord,
                    _ => Problem::Unknown(text.original(offset)),
                };
                return Err((problem, offset));
            }
            space = space.or((offset > end).then_some(end));
            has_joined_cells |= count > 0 && offset == end;
            (count, end) = (count + 1, offset + cell.len());
        }
        match space.or((end < span.end).then_some(end)) {
            Some(space)
                if alphabet.separator == Separator::None
                    && (self.rows.is_none() || has_joined_cells) =>
            {
                Err((Problem::Space, space))
            }
            _ => Ok(count),
        }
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
