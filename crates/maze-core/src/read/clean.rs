//! The fast lane for lines that are already clean.
//!
//! It takes only what is plainly right and never reports: at the first doubt it stops, and the
//! grammar reads that line.

use std::io;

use fearless_simd::{prelude::*, u8x16, u8x32};
use fearless_simd_macros::simd;

use super::draft::Draft;
use super::format::Alphabet;
use super::lines::Lines;
use crate::maze::{CHUNK, Maze, Place, Position, Tile};

const LONGEST_HEADER: usize = 64;

/// The length of the LF or CRLF that `text` begins with.
#[inline]
fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Takes blank lines, then a header of `count` numbers with single spaces, kept in `line`.
#[inline]
pub(super) fn header(lines: &mut Lines, count: usize, line: &mut Vec<u8>) -> Option<Draft> {
    while let Some(end) = line_end(lines.unread()) {
        lines.skip(end, 1);
    }
    let text = &lines.unread()[..lines.unread().len().min(LONGEST_HEADER)];
    let (mut numbers, mut rest) = ([u64::MAX; 3], text);
    for (index, number) in numbers.iter_mut().enumerate().take(count) {
        let digits = if index > 0 { rest.strip_prefix(b" ")? } else { rest };
        (*number, rest) = super::header::leading_number(digits)?;
    }
    let (len, end) = (text.len() - rest.len(), line_end(rest)?);
    let [rows, cols] = [numbers[0], numbers[1]].map(super::header::side);
    Maze::check_size(rows, cols).ok()?;
    text[..len].clone_into(line);
    lines.skip(len + end, 1);
    Some(Draft::new(Place { line: lines.count, column: 1 }, Some(rows), cols, numbers[2]))
}

/// Takes rows that are all tiles and exactly as long as the draft is wide.
#[simd]
pub(super) fn rows<S: Simd>(
    simd: S,
    lines: &mut Lines,
    draft: &mut Draft,
    alphabet: &Alphabet,
) -> io::Result<()> {
    let (unread, buffer, cols, first) =
        (lines.unread(), lines.unread_and_stale(), draft.cols, draft.rows_read);
    let last = draft.rows.unwrap_or_else(|| Maze::MAX_SIDE.min(Maze::MAX_CELLS / cols));
    let (mut row, mut taken) = (first, 0);
    while row < last
        && let Some(end) = unread.get(taken + cols..).and_then(line_end)
        && let Some(text) = buffer.get(taken..taken + cols.next_multiple_of(CHUNK))
    {
        draft.make_room(row)?;
        let Some((starts, col)) =
            translate_row(simd, text, cols, &mut draft.bytes[row * cols..], alphabet)
        else {
            break;
        };
        if starts > 0 {
            if starts > 1 || draft.start.is_some() {
                break;
            }
            draft.start = Some(Position { row, col });
        }
        (row, taken) = (row + 1, taken + cols + end);
    }
    if row > first {
        draft.rows_read = row;
        draft.source.record(Position::new(first, 0), Place { line: lines.count + 1, column: 1 });
        lines.skip(taken, row - first);
    }
    Ok(())
}

/// The number of starts and the column of one, or `None` if not all `cols` symbols are tiles.
#[inline(always)]
fn translate_row<S: Simd>(
    simd: S,
    text: &[u8],
    cols: usize,
    row: &mut [u8],
    alphabet: &Alphabet,
) -> Option<(u32, usize)> {
    let (mut unknown, mut count, mut start, mut col) = (0, 0, 0, 0);
    while col < cols {
        let tiles = translate(u8x32::from_slice(simd, &text[col..col + CHUNK]), alphabet);
        tiles.store_slice(&mut row[col..col + CHUNK]);
        let inside = (1 << (cols - col).min(CHUNK)) - 1;
        let starts = tiles.simd_eq(Tile::Start.byte()).to_bitmask() & inside;
        unknown |= tiles.simd_eq(0).to_bitmask() & inside;
        count += starts.count_ones();
        start = if starts == 0 { start } else { col + starts.trailing_zeros() as usize };
        col += CHUNK;
    }
    (unknown == 0).then_some((count, start))
}

/// Looks each byte up in the alphabet's table, 16 entries per shuffle.
#[inline(always)]
fn translate<S: Simd>(symbols: u8x32<S>, alphabet: &Alphabet) -> u8x32<S> {
    let simd = symbols.token();
    let (page, entry) = (symbols & 0xf0, symbols & 0x0f);
    let mut tiles = u8x32::splat(simd, 0);
    for first in [0x20, 0x30, 0x40, 0x50, 0x60, 0x70] {
        let table = u8x32::block_splat(u8x16::from_slice(simd, &alphabet.table[first..first + 16]));
        tiles = page.simd_eq(first as u8).select(table.swizzle_dyn_within_blocks(entry), tiles);
    }
    tiles
}
