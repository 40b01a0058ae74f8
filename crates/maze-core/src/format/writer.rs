//! Cases to text.

use std::io::{self, Write};

use super::description::Format;
use super::layout::{Cases, Frame};
use super::statement::BlankLines;
use crate::maze::{Case, Tile};

/// Why a case was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the format has no symbol for the tile `{}`", .0.symbol())]
    NoSymbol(Tile),
    #[error("the case has a limit, and the format has no place for one")]
    Limit,
}

/// Writes a file of cases exactly as a format's statement spells it. It does not buffer.
#[derive(Debug)]
pub struct Writer<'a, W> {
    out: W,
    format: &'a Format,
    /// The symbol for the byte of each tile, or nothing.
    symbols: [&'a str; 128],
    has_begun: bool,
}

impl<'a, W: Write> Writer<'a, W> {
    /// Begins a file that is to hold `count` cases.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn new(mut out: W, format: &'a Format, count: u64) -> io::Result<Self> {
        if format.cases == Cases::Counted {
            writeln!(out, "{count}")?;
        }
        let mut symbols = [""; 128];
        for (symbol, tile) in format.alphabet.symbols() {
            if let unset @ &mut "" = &mut symbols[usize::from(tile.byte())] {
                *unset = symbol;
            }
        }
        Ok(Self { out, format, symbols, has_begun: false })
    }

    /// Writes the next case. No format has a place for its goal.
    ///
    /// # Errors
    /// The format cannot express the case, and then nothing is written. Or those of `out`.
    pub fn write(&mut self, case @ Case { maze, .. }: &Case) -> Result<(), WriteError> {
        let Self { out, format, symbols, has_begun } = self;
        let symbol = |tile: &u8| symbols[usize::from(*tile)];
        let tiles = &maze.padded_bytes()[..maze.rows() * maze.cols()];
        if let Some(&tile) = tiles.iter().find(|tile| symbol(tile).is_empty()) {
            return Err(WriteError::NoSymbol(Tile::of_byte(tile)));
        }
        if case.limit != Case::NO_LIMIT && format.limits().is_none() {
            return Err(WriteError::Limit);
        }
        let blank_lines = format.statement.blank_lines;
        if std::mem::replace(has_begun, true) && blank_lines == BlankLines::BetweenCases {
            writeln!(out)?;
        }
        write_header(out, format, [maze.rows() as u64, maze.cols() as u64, case.limit])?;
        let [open, between, close] = match format.frame {
            Frame::Lines => ["", "\n", "\n"],
            Frame::Json => ["[\"", "\",\"", "\"]\n"],
        };
        let joint = format.alphabet.joint.as_bytes();
        for (index, row) in tiles.chunks(maze.cols()).enumerate() {
            out.write_all(if index == 0 { open } else { between }.as_bytes())?;
            for (col, tile) in row.iter().enumerate() {
                if col > 0 && !joint.is_empty() {
                    out.write_all(joint)?;
                }
                match *symbol(tile).as_bytes() {
                    // A length that is known makes this a single store.
                    [byte] => out.write_all(&[byte])?,
                    ref bytes => out.write_all(bytes)?,
                }
            }
        }
        out.write_all(close.as_bytes())?;
        if blank_lines == BlankLines::AfterEachCase {
            writeln!(out)?;
        }
        Ok(())
    }

    /// Ends the file, and flushes it.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn finish(mut self) -> io::Result<()> {
        if self.format.statement.closing_zeros {
            write_header(&mut self.out, self.format, [0; 3])?;
        }
        self.out.flush()
    }
}

/// Writes those of rows, columns and limit that the format wants.
fn write_header(out: &mut impl Write, format: &Format, numbers: [u64; 3]) -> io::Result<()> {
    (1..).zip(format.header.fields()).try_for_each(|(count, &field)| {
        let end = if count == format.header.len() { '\n' } else { ' ' };
        write!(out, "{}{end}", numbers[field as usize])
    })
}

impl Format {
    /// The text of a file with these cases. A [`Writer`] streams it.
    ///
    /// # Errors
    /// The format cannot express a case.
    ///
    /// ```
    /// use maze_core::{Case, Format};
    ///
    /// let case: Case = "@b*B^".parse()?;
    /// assert_eq!(Format::KEYTASK.spell(&[case])?, "1 5\n*b#BX\n\n0 0\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spell(&self, cases: &[Case]) -> Result<String, WriteError> {
        let mut text = Vec::new();
        let mut writer = Writer::new(&mut text, self, cases.len() as u64)?;
        cases.iter().try_for_each(|case| writer.write(case))?;
        writer.finish()?;
        Ok(String::from_utf8(text).map_err(io::Error::other)?)
    }
}
