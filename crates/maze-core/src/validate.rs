//! The strict reading of HDU 1429's statement, for those who set tests.
//!
//! ```
//! let mut found = Vec::new();
//! maze_core::validate::validate("2 2 0\n@k\n.^\n".as_bytes(), |violation| {
//!     found.push(violation.to_string());
//!     Ok(())
//! })?;
//! assert_eq!(found.len(), 2);
//! assert_eq!(found[0], "1:5: the limit must be 1 to 2147483647");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use crate::maze::Place;
use crate::read::{MAX_LINE, describe, fallible, leading_number};

/// The numbers of rows and of columns that the statement allows.
pub const SIDES: RangeInclusive<usize> = 2..=20;
/// The limits that the statement allows.
pub const LIMITS: RangeInclusive<u64> = 1..=i32::MAX as u64;
/// How many letters the statement allows, from `a`.
pub const LETTERS: usize = 10;

/// A broken rule and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {rule}")]
pub struct Violation {
    /// The character to blame, or else the maze's header.
    pub place: Place,
    /// What is wrong there.
    pub rule: Rule,
}

/// The ways to break the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Rule {
    #[error("the input holds no maze")]
    Empty,
    #[error("expected a header of three numbers, with single spaces and no signs or leading zeros")]
    Header,
    #[error("a side must be {} to {}", SIDES.start(), SIDES.end())]
    Side,
    #[error("the limit must be {} to {}", LIMITS.start(), LIMITS.end())]
    Limit,
    #[error("the row has {found} cells, not {expected}")]
    RowLength { found: usize, expected: u64 },
    #[error("the maze has {found} rows, not {expected}")]
    RowCount { found: u64, expected: u64 },
    #[error("{} is none of . * @ ^ a-j A-J", describe(*.0))]
    Tile(char),
    #[error("the maze has no `{0}`")]
    Missing(char),
    #[error("a second `{0}`")]
    Repeated(char),
    #[error("a blank line must separate the cases")]
    MissingBlankLine,
    #[error("a blank line belongs only between two cases, and only one")]
    StrayBlankLine,
    #[error("whitespace at the start or end of a line")]
    Whitespace,
    #[error("a line must end in a line feed alone")]
    LineEnd,
    #[error("a byte-order mark")]
    ByteOrderMark,
    #[error("the line is longer than {} MiB; the rest is not checked", MAX_LINE >> 20)]
    LongLine,
}

/// Calls `report` for every violation in `input`, and returns the number of mazes.
///
/// # Errors
/// Those of `input` and `report`.
pub fn validate(
    mut input: impl BufRead,
    report: impl FnMut(Violation) -> io::Result<()>,
) -> io::Result<u64> {
    let mut validator = Validator { report, line: 0, mazes: 0, maze: None, blank: None };
    let mut line = Vec::new();
    while read_line(&mut input, &mut line)? {
        validator.line += 1;
        if line.len() > MAX_LINE {
            return validator.flag(0, Rule::LongLine).map(|()| validator.mazes);
        }
        match str::from_utf8(&line) {
            Ok(text) => validator.check_line(text)?,
            Err(_) => validator.check_line(&fallible::lossy_string(&line)?)?,
        }
        line.clear();
    }
    validator.close_maze()?;
    match validator.blank {
        _ if validator.mazes == 0 => {
            validator.flag_at(Place { line: 1, column: 1 }, Rule::Empty)?;
        }
        Some(place) => validator.flag_at(place, Rule::StrayBlankLine)?,
        None => {}
    }
    Ok(validator.mazes)
}

/// Reads a line, or one byte more than [`MAX_LINE`] of it, and tells whether there was one.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    // `read_until` aborts if memory runs out, so it is given only as much as has been reserved.
    while line.last() != Some(&b'\n') && line.len() <= MAX_LINE {
        line.try_reserve(1)?;
        let room = line.capacity().min(MAX_LINE + 1) - line.len();
        if input.by_ref().take(room as u64).read_until(b'\n', line)? == 0 {
            break;
        }
    }
    Ok(!line.is_empty())
}

struct Validator<F> {
    report: F,
    line: u64,
    mazes: u64,
    maze: Option<OpenMaze>,
    /// The blank line just before this one, if it is not yet known to be stray.
    blank: Option<Place>,
}

struct OpenMaze {
    head: Place,
    /// Rows and columns, if the header gives them.
    size: Option<[u64; 2]>,
    rows: u64,
    /// Whether each of [`UNIQUE`] has been seen.
    seen: [bool; 2],
}

const UNIQUE: [char; 2] = ['@', '^'];

impl<F: FnMut(Violation) -> io::Result<()>> Validator<F> {
    fn flag_at(&mut self, place: Place, rule: Rule) -> io::Result<()> {
        (self.report)(Violation { place, rule })
    }

    fn flag(&mut self, offset: usize, rule: Rule) -> io::Result<()> {
        self.flag_at(Place { line: self.line, column: offset + 1 }, rule)
    }

    fn check_line(&mut self, line: &str) -> io::Result<()> {
        let text = line.trim_end_matches(['\n', '\r']);
        let unmarked = text.trim_start_matches('\u{feff}');
        let content = unmarked.trim_ascii();
        let indent = text[..text.len() - unmarked.trim_ascii_start().len()].chars().count();
        if unmarked.len() < text.len() {
            self.flag(0, Rule::ByteOrderMark)?;
        }
        if unmarked.starts_with([' ', '\t', '\r', '\x0c']) {
            self.flag(0, Rule::Whitespace)?;
        }
        match content.bytes().next() {
            None => self.check_blank()?,
            Some(b'0'..=b'9' | b'+' | b'-') => self.check_header(content, indent)?,
            Some(_) => self.check_row(content, indent)?,
        }
        if !content.is_empty() && !unmarked.ends_with(content) {
            self.flag(indent + content.chars().count(), Rule::Whitespace)?;
        }
        if &line[text.len()..] != "\n" {
            self.flag(text.chars().count(), Rule::LineEnd)?;
        }
        Ok(())
    }

    fn check_blank(&mut self) -> io::Result<()> {
        if self.maze.is_none() || self.blank.is_some() {
            return self.flag(0, Rule::StrayBlankLine);
        }
        self.blank = Some(Place { line: self.line, column: 1 });
        Ok(())
    }

    fn check_header(&mut self, header: &str, indent: usize) -> io::Result<()> {
        let follows_maze = self.maze.is_some();
        self.close_maze()?;
        if self.blank.take().is_none() && follows_maze {
            self.flag(0, Rule::MissingBlankLine)?;
        }
        // Read leniently, so that a badly spelled header still tells what to expect.
        let words = header.split([' ', '\t', ',']).scan(indent, |offset, word| {
            Some((std::mem::replace(offset, *offset + word.len() + 1), word))
        });
        let numbers = words.filter(|(_, word)| !word.is_empty()).map(|(offset, word)| {
            leading_number(word.as_bytes())
                .filter(|(_, rest)| rest.is_empty())
                .map(|(number, _)| (offset, number))
        });
        let Some(&[rows, cols, limit]) = numbers.take(4).collect::<Option<Vec<_>>>().as_deref()
        else {
            self.open_maze(None);
            return self.flag(indent, Rule::Header);
        };
        self.open_maze(Some([rows.1, cols.1]));
        if header.split(' ').count() != 3
            || header.contains(['\t', ','])
            || header.split(' ').any(|word| word.len() > 1 && word.starts_with('0'))
        {
            self.flag(indent, Rule::Header)?;
        }
        for (offset, side) in [rows, cols] {
            if !usize::try_from(side).is_ok_and(|side| SIDES.contains(&side)) {
                self.flag(offset, Rule::Side)?;
            }
        }
        if LIMITS.contains(&limit.1) { Ok(()) } else { self.flag(limit.0, Rule::Limit) }
    }

    fn open_maze(&mut self, size: Option<[u64; 2]>) {
        self.mazes += 1;
        self.maze = Some(OpenMaze {
            head: Place { line: self.line, column: 1 },
            size,
            rows: 0,
            seen: [false; 2],
        });
    }

    fn check_row(&mut self, row: &str, indent: usize) -> io::Result<()> {
        let blank = self.blank.take();
        let wants_rows = |maze: &OpenMaze| maze.size.is_some_and(|[rows, _]| maze.rows < rows);
        match (&self.maze, blank) {
            (Some(_), None) => {}
            (Some(maze), Some(place)) if wants_rows(maze) => {
                self.flag_at(place, Rule::StrayBlankLine)?;
            }
            _ => {
                self.close_maze()?;
                self.open_maze(None);
                self.flag(indent, Rule::Header)?;
            }
        }
        let Some(mut maze) = self.maze.take() else { return Ok(()) };
        let mut found = 0;
        for (offset, symbol) in (indent..).zip(row.chars()) {
            found += 1;
            if let Some(unique) = UNIQUE.iter().position(|&unique| unique == symbol) {
                if std::mem::replace(&mut maze.seen[unique], true) {
                    self.flag(offset, Rule::Repeated(symbol))?;
                }
            } else if !matches!(symbol, '.' | '*' | 'a'..='j' | 'A'..='J') {
                self.flag(offset, Rule::Tile(symbol))?;
            }
        }
        if let Some([_, expected]) = maze.size.filter(|&[_, cols]| cols != found as u64) {
            self.flag(indent, Rule::RowLength { found, expected })?;
        }
        self.maze = Some(OpenMaze { rows: maze.rows + 1, ..maze });
        Ok(())
    }

    fn close_maze(&mut self) -> io::Result<()> {
        let Some(maze) = self.maze.take() else { return Ok(()) };
        if let Some([expected, _]) = maze.size.filter(|&[rows, _]| rows != maze.rows) {
            self.flag_at(maze.head, Rule::RowCount { found: maze.rows, expected })?;
        }
        let mut missing = UNIQUE.into_iter().zip(maze.seen).filter(|(_, seen)| !seen);
        missing.try_for_each(|(symbol, _)| self.flag_at(maze.head, Rule::Missing(symbol)))
    }
}
