//! Cases to text.

use core::fmt::NumBuffer;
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
    /// For the byte of each tile, the separator and its symbol; or nothing if it has none.
    cells: Box<[String; 256]>,
    /// The same as single bytes, if all are.
    bytes: Option<[u8; 256]>,
    /// The cases that the file is to hold, and those written so far.
    count: u64,
    written: u64,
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
        let (alphabet, mut cells) = (&format.alphabet, Box::new([const { String::new() }; 256]));
        for (symbol, tile) in alphabet.symbols() {
            let cell = &mut cells[usize::from(tile.byte())];
            if cell.is_empty() {
                *cell = [&alphabet.joint, symbol].concat();
            }
        }
        let byte = |tile: usize| cells[tile].bytes().next().unwrap_or(0);
        let bytes = alphabet.is_bytewise().then(|| std::array::from_fn(byte));
        Ok(Self { out, format, cells, bytes, count, written: 0 })
    }

    /// Writes the next case. Its goal is not written, and its walkers show only as their starts.
    ///
    /// # Errors
    /// The format cannot express the case, and then nothing is written. Or those of `out`.
    pub fn write(&mut self, case @ Case { maze, .. }: &Case) -> Result<(), WriteError> {
        let Self { out, format, cells, bytes, written, .. } = self;
        let cell = |tile: &u8| cells[usize::from(*tile)].as_bytes();
        let tiles = &maze.padded_bytes()[..maze.rows() * maze.cols()];
        if let Some(&tile) = tiles.iter().find(|tile| cell(tile).is_empty()) {
            return Err(WriteError::NoSymbol(Tile::of_byte(tile)));
        }
        if case.limit != Case::NO_LIMIT && format.limits().is_none() {
            return Err(WriteError::Limit);
        }
        let blank_lines = format.statement.blank_lines;
        *written += 1;
        if *written > 1 && blank_lines == BlankLines::BetweenCases {
            out.write_all(b"\n")?;
        }
        write_header(out, format, [maze.rows() as u64, maze.cols() as u64, case.limit])?;
        let [open, between, close] = match format.frame {
            Frame::Lines => ["", "\n", "\n"],
            Frame::Json => ["[\"", "\",\"", "\"]\n"],
        };
        let mut text = [0; 256];
        for (index, row) in tiles.chunks(maze.cols()).enumerate() {
            out.write_all(if index == 0 { open } else { between }.as_bytes())?;
            if let Some(bytes) = bytes {
                for part in row.chunks(text.len()) {
                    text.iter_mut()
                        .zip(part)
                        .for_each(|(to, &tile)| *to = bytes[usize::from(tile)]);
                    out.write_all(&text[..part.len()])?;
                }
            } else {
                out.write_all(&cell(&row[0])[format.alphabet.joint.len()..])?;
                row[1..].iter().try_for_each(|tile| out.write_all(cell(tile)))?;
            }
        }
        out.write_all(close.as_bytes())?;
        if blank_lines == BlankLines::AfterEachCase {
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Ends the file, and flushes it.
    ///
    /// # Errors
    /// The file begins with a count of cases that it does not hold. Or those of `out`.
    pub fn finish(mut self) -> io::Result<()> {
        let Self { count, written, .. } = self;
        if self.format.cases == Cases::Counted && written != count {
            let message = format!("the file counts {count} cases, but has {written}");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        if self.format.statement.closing_zeros {
            write_header(&mut self.out, self.format, [0; 3])?;
        }
        self.out.flush()
    }
}

/// Writes those of rows, columns and limit that the format wants.
fn write_header(out: &mut impl Write, format: &Format, numbers: [u64; 3]) -> io::Result<()> {
    (1..).zip(format.header.fields()).try_for_each(|(count, &field)| {
        out.write_all(numbers[field as usize].format_into(&mut NumBuffer::new()).as_bytes())?;
        out.write_all(if count == format.header.len() { b"\n" } else { b" " })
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
