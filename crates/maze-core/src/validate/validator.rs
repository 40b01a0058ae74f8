//! The rules about how a file is spelled, checked line by line.

use std::io;

use super::census::Census;
use super::rule::{Rule, Violation};
use crate::format::{BlankLines, Cases, Field, Format, Frame, Separator};
use crate::maze::{Case, Letter, Place, Tile};
use crate::read::{begins_number, clean_numbers, loose_numbers, side};

pub(super) struct Validator<'a, F> {
    format: &'a Format,
    report: F,
    /// The byte of the tile for each ASCII character that the statement allows, or 0.
    allowed: [u8; 128],
    /// For each byte, whether it is an allowed symbol that no other rule depends on.
    is_ignored: [bool; 256],
    /// Whether a row may begin with a number.
    has_numerals: bool,
    pub line: u64,
    pub mazes: u64,
    maze: Option<OpenMaze>,
    /// The blank line just before this one, if it is not yet known to be stray.
    blank: Option<Place>,
    /// The number of cases that the file gives, once its line has been read.
    count: Option<Option<(u64, Place)>>,
    has_ended: bool,
}

struct OpenMaze {
    head: Place,
    /// What the header gives, if it can be read. The first row gives the columns of a bare grid.
    rows: Option<u64>,
    cols: Option<u64>,
    limit: u64,
    rows_read: u64,
    census: Census,
    is_valid: bool,
}

/// The symbols that a format's statement allows, each with its tile.
pub fn allowed_symbols(format: &Format) -> impl Iterator<Item = (&str, Tile)> {
    let Format { alphabet, statement, .. } = format;
    let inherited = || alphabet.symbols().skip(alphabet.legend().len());
    let allowed = inherited().filter(move |&(symbol, tile)| match Letter::new(tile.symbol()) {
        Some(letter) => statement.letters.contains(letter),
        // Of the built-in symbols for one tile, the statement has only the first.
        None => inherited().find(|own| own.1 == tile) == Some((symbol, tile)),
    });
    alphabet.symbols().take(alphabet.legend().len()).chain(allowed)
}

impl<'a, F: FnMut(Violation) -> io::Result<()>> Validator<'a, F> {
    pub fn new(format: &'a Format, report: F) -> Self {
        let mut allowed = [0; 128];
        for (symbol, tile) in allowed_symbols(format) {
            if let &[byte] = symbol.as_bytes() {
                allowed[usize::from(byte)] = tile.byte();
            }
        }
        let is_ignored = std::array::from_fn(
            |byte| matches!(allowed.get(byte), Some(&tile @ 1..) if !Census::counts(Tile::of_byte(tile), format)),
        );
        Self {
            format,
            report,
            allowed,
            is_ignored,
            has_numerals: format.alphabet.has_numerals(),
            line: 0,
            mazes: 0,
            maze: None,
            blank: None,
            count: (format.cases() != Cases::Counted).then_some(None),
            has_ended: false,
        }
    }

    fn flag_at(&mut self, place: Place, rule: Rule) -> io::Result<()> {
        self.maze.iter_mut().for_each(|maze| maze.is_valid = false);
        (self.report)(Violation { place, rule })
    }

    /// `offset` counts the characters before the place in the current line.
    pub fn flag(&mut self, offset: usize, rule: Rule) -> io::Result<()> {
        self.flag_at(Place { line: self.line, column: offset + 1 }, rule)
    }

    /// Checks whole lines. Only the input's last may lack its line feed.
    pub fn check_lines(&mut self, mut text: &str) -> io::Result<()> {
        while !text.is_empty() {
            let len = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1);
            self.check_line(&text[..len])?;
            text = &text[len..];
        }
        Ok(())
    }

    fn check_line(&mut self, line: &str) -> io::Result<()> {
        self.line += 1;
        let text = line.trim_end_matches(['\n', '\r']);
        let unmarked = text.trim_start_matches('\u{feff}');
        let has_space = self.format.alphabet.has_space();
        let rest = if has_space { unmarked } else { unmarked.trim_ascii_start() };
        let content = if has_space { rest } else { rest.trim_ascii_end() };
        let indent = text[..text.len() - rest.len()].chars().count();
        if unmarked.len() < text.len() {
            self.flag(0, Rule::ByteOrderMark)?;
        }
        if rest.len() < unmarked.len() {
            self.flag(0, Rule::Whitespace)?;
        }
        match content {
            "" => self.check_blank()?,
            _ if self.has_ended => self.flag(indent, Rule::AfterEnd)?,
            _ if self.count.is_none() => self.check_count(content, indent)?,
            _ if self.format.frame == Frame::Json => self.check_array(content, indent)?,
            _ if self.is_header(content) => self.check_header(content, indent)?,
            _ => self.check_row(content, indent)?,
        }
        if content.len() < rest.len() {
            self.flag(indent + content.chars().count(), Rule::Whitespace)?;
        }
        if &line[text.len()..] != "\n" {
            self.flag(text.chars().count(), Rule::LineEnd)?;
        }
        Ok(())
    }

    pub fn check_end(&mut self) -> io::Result<()> {
        let (statement, end) = (self.format.statement, Place { line: self.line + 1, column: 1 });
        let wants_blank = self.maze.is_some() && statement.blank_lines == BlankLines::AfterEachCase;
        self.close_maze()?;
        match self.blank {
            _ if self.mazes == 0 => return self.flag_at(Place { line: 1, column: 1 }, Rule::Empty),
            Some(place) if !wants_blank => self.flag_at(place, Rule::StrayBlankLine)?,
            None if wants_blank => self.flag_at(end, Rule::MissingBlankLine)?,
            _ => {}
        }
        if statement.closing_zeros && !self.has_ended {
            self.flag_at(end, Rule::MissingEnd)?;
        }
        match self.count.flatten().filter(|&(expected, _)| expected != self.mazes) {
            Some((expected, place)) => {
                self.flag_at(place, Rule::CaseCount { found: self.mazes, expected })
            }
            None => Ok(()),
        }
    }

    fn check_blank(&mut self) -> io::Result<()> {
        let is_possible = self.format.statement.blank_lines != BlankLines::Nowhere;
        if self.maze.is_none() || self.blank.is_some() || !is_possible {
            return self.flag(0, Rule::StrayBlankLine);
        }
        self.blank = Some(Place { line: self.line, column: 1 });
        Ok(())
    }

    fn check_count(&mut self, line: &str, indent: usize) -> io::Result<()> {
        let count = line.parse::<u64>().ok();
        self.count =
            Some(count.map(|count| (count, Place { line: self.line, column: indent + 1 })));
        if count.is_some_and(|count| count.to_string() == line) {
            Ok(())
        } else {
            self.flag(indent, Rule::Count)
        }
    }

    /// Where rows look like numbers too, a header stands only where no row is due.
    fn is_header(&self, line: &str) -> bool {
        let is_over = |maze: &OpenMaze| match maze.rows {
            Some(rows) if maze.rows_read < rows => false,
            Some(_) => self.blank.is_some() || line.contains(' '),
            None => self.blank.is_some(),
        };
        !self.format.header.is_empty()
            && begins_number(line.as_bytes())
            && (!self.has_numerals || self.maze.as_ref().is_none_or(is_over))
    }

    fn check_header(&mut self, line: &str, indent: usize) -> io::Result<()> {
        let (format, numbers) = (self.format, self.format.header.len());
        // Read leniently, so that a badly spelled header still tells what to expect.
        let header = loose_numbers(line.as_bytes(), numbers);
        let has_leading_zero =
            |&offset: &usize| matches!(line.as_bytes()[offset..], [b'0', b'0'..=b'9', ..]);
        let is_exact = matches!(clean_numbers(line.as_bytes(), numbers), Some((_, [])))
            && header.is_some_and(|(_, offsets)| !offsets.iter().any(has_leading_zero));

        self.has_ended = format.statement.closing_zeros
            && header
                .is_some_and(|(written, _)| written[..numbers].iter().all(|&number| number == 0));
        self.part_mazes()?;
        if !self.has_ended {
            self.open_maze(header.map(|(written, _)| format.header.arrange(written)))?;
        }
        if !is_exact {
            self.flag(indent, Rule::Header { numbers })?;
        }
        let Some((written, offsets)) = header.filter(|_| !self.has_ended) else { return Ok(()) };
        for ((&field, number), offset) in format.header.fields().iter().zip(written).zip(offsets) {
            let ([least, most], place) =
                (format.statement.limits, Place { line: self.line, column: indent + offset + 1 });
            if field != Field::Limit {
                self.check_side(number, place)?;
            } else if !(least..=most).contains(&number) {
                self.flag_at(place, Rule::Limit { least, most })?;
            }
        }
        Ok(())
    }

    fn check_side(&mut self, number: u64, place: Place) -> io::Result<()> {
        let [least, most] = self.format.statement.sides;
        if (least..=most).contains(&side(number)) {
            Ok(())
        } else {
            self.flag_at(place, Rule::Side { least, most })
        }
    }

    /// Ends the maze above, before another or the closing zeros.
    fn part_mazes(&mut self) -> io::Result<()> {
        let wants_blank =
            self.maze.is_some() && self.format.statement.blank_lines != BlankLines::Nowhere;
        self.close_maze()?;
        if self.blank.take().is_none() && wants_blank {
            self.flag(0, Rule::MissingBlankLine)
        } else {
            Ok(())
        }
    }

    /// `header` is the rows, the columns and the limit.
    fn open_maze(&mut self, header: Option<[u64; 3]>) -> io::Result<()> {
        self.mazes += 1;
        if self.mazes == 2 && self.format.cases() == Cases::One {
            self.flag(0, Rule::SecondCase)?;
        }
        self.maze = Some(OpenMaze {
            head: Place { line: self.line, column: 1 },
            rows: header.map(|[rows, ..]| rows),
            cols: header.map(|[_, cols, _]| cols),
            limit: header.map_or(Case::NO_LIMIT, |[.., limit]| limit),
            rows_read: 0,
            census: Census::default(),
            is_valid: true,
        });
        Ok(())
    }

    fn check_array(&mut self, line: &str, indent: usize) -> io::Result<()> {
        self.part_mazes()?;
        let rows = line.strip_circumfix("[\"", "\"]");
        let rows = rows.map(|rows| rows.split("\",\""));
        let Some(rows) = rows.filter(|rows| rows.clone().all(|row| !row.contains('"'))) else {
            self.mazes = self.mazes.max(1);
            return self.flag(indent, Rule::Array);
        };
        self.open_maze(None)?;
        rows.into_iter().try_fold(indent + 2, |indent, row| {
            self.check_cells(row, indent).map(|()| indent + row.chars().count() + 3)
        })?;
        Ok(())
    }

    fn check_row(&mut self, row: &str, indent: usize) -> io::Result<()> {
        let wants_rows = |maze: &OpenMaze| maze.rows.is_some_and(|rows| maze.rows_read < rows);
        match (self.blank.take(), &self.maze) {
            (None, Some(_)) => {}
            (Some(place), Some(maze)) if wants_rows(maze) => {
                self.flag_at(place, Rule::StrayBlankLine)?;
            }
            _ => {
                self.close_maze()?;
                self.open_maze(None)?;
                if let numbers @ 1.. = self.format.header.len() {
                    self.flag(indent, Rule::Header { numbers })?;
                }
            }
        }
        self.check_cells(row, indent)
    }

    /// Checks each cell and what stands between them, and returns how many there are.
    fn check_symbols(&mut self, row: &str, indent: usize) -> io::Result<usize> {
        let alphabet = &self.format.alphabet;
        if alphabet.separator == Separator::None {
            let (mut found, mut rest) = (0, row);
            while let Some(skipped) =
                rest.bytes().position(|byte| !self.is_ignored[usize::from(byte)])
            {
                let len = rest[skipped..].chars().next().map_or(1, char::len_utf8);
                self.check_cell(&rest.as_bytes()[skipped..][..len], indent + found + skipped)?;
                (found, rest) = (found + skipped + 1, &rest[skipped + len..]);
            }
            return Ok(found + rest.len());
        }
        let (mut found, mut end, mut column, is_ascii) = (0, 0, indent, row.is_ascii());
        let width = |text: &str| if is_ascii { text.len() } else { text.chars().count() };
        for (offset, cell) in alphabet.cells(row.as_bytes()) {
            let (gap, cell) = (&row[end..offset], &row[offset..offset + cell.len()]);
            // Comparing strings would call `memcmp` for a byte or two.
            if !gap.bytes().eq(if found == 0 { "" } else { &alphabet.joint }.bytes()) {
                self.flag(column, Rule::Separator)?;
            }
            column += width(gap);
            self.check_cell(cell.as_bytes(), column)?;
            (found, end, column) = (found + 1, offset + cell.len(), column + width(cell));
        }
        if end < row.len() && row[end..] != *alphabet.joint.trim_end_matches(' ') {
            self.flag(column, Rule::Whitespace)?;
        }
        Ok(found)
    }

    fn check_cells(&mut self, row: &str, indent: usize) -> io::Result<()> {
        let found = self.check_symbols(row, indent)?;
        let Some(maze) = &mut self.maze else { return Ok(()) };
        maze.rows_read += 1;
        if self.format.header.is_empty() {
            maze.cols.get_or_insert(found as u64);
        }
        match maze.cols.filter(|&cols| cols != found as u64) {
            Some(expected) => self.flag(indent, Rule::RowLength { found, expected }),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn check_cell(&mut self, cell: &[u8], offset: usize) -> io::Result<()> {
        let tile = match *cell {
            [byte] if self.is_ignored[usize::from(byte)] => return Ok(()),
            [byte] => self.allowed.get(usize::from(byte)).copied().filter(|&tile| tile != 0),
            ref word => self.format.alphabet.tile(word),
        };
        let rule = match (tile, &mut self.maze) {
            (Some(tile), Some(maze)) => maze.census.add(Tile::of_byte(tile), self.format)?,
            _ => Some(String::from_utf8_lossy(cell).parse().map_or(Rule::Word, Rule::Tile)),
        };
        rule.map_or(Ok(()), |rule| self.flag(offset, rule))
    }

    fn close_maze(&mut self) -> io::Result<()> {
        let Some(&OpenMaze { head, rows, cols, rows_read, ref census, .. }) = self.maze.as_ref()
        else {
            return Ok(());
        };
        let missing = census.missing(self.format);
        if let Some(expected) = rows.filter(|&rows| rows != rows_read) {
            self.flag_at(head, Rule::RowCount { found: rows_read, expected })?;
        }
        if self.format.header.is_empty() {
            let sides = [rows_read, cols.unwrap_or(0)];
            let bad =
                sides.into_iter().find(|&number| !self.format.sides().contains(&side(number)));
            bad.map_or(Ok(()), |number| self.check_side(number, head))?;
        }
        missing.into_iter().try_for_each(|rule| self.flag_at(head, rule))?;
        let maze =
            self.maze.take().filter(|maze| maze.is_valid && Census::needs_tiles(self.format));
        let rule =
            maze.and_then(|maze| maze.census.check_whole(side(rows_read), maze.limit, self.format));
        rule.map_or(Ok(()), |rule| self.flag_at(head, rule))
    }
}
