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
    let (unread, buffer) = (lines.unread(), lines.unread_and_stale());
    let (cols, first, mut taken) = (draft.cols, draft.rows_read, 0);
    let last = draft.rows.unwrap_or_else(|| Maze::MAX_SIDE.min(Maze::MAX_CELLS / cols));
    while draft.rows_read < last && taken + cols + CHUNK <= buffer.len() {
        let Some(end) = unread.get(taken + cols..).and_then(line_end) else { break };
        draft.reserve_row()?;
        if row(simd, &buffer[taken..], draft, alphabet).is_none() {
            draft.bytes.truncate(draft.rows_read * cols);
            break;
        }
        taken += cols + end;
    }
    if taken > 0 {
        draft.source.record(Position::new(first, 0), Place { line: lines.count + 1, column: 1 });
        lines.skip(taken, draft.rows_read - first);
    }
    Ok(())
}

#[inline(always)]
fn row<S: Simd>(simd: S, text: &[u8], draft: &mut Draft, alphabet: &Alphabet) -> Option<()> {
    let (filled, mut start) = (draft.bytes.len() + draft.cols, draft.start);
    for (col, chunk) in (0..draft.cols).step_by(CHUNK).zip(text.as_chunks::<CHUNK>().0) {
        let tiles = translate(u8x32::from_slice(simd, chunk), alphabet);
        let inside = (1 << (draft.cols - col).min(CHUNK)) - 1;
        if tiles.simd_eq(0).to_bitmask() & inside != 0 {
            return None;
        }
        let starts = tiles.simd_eq(Tile::Start.byte()).to_bitmask() & inside;
        if starts != 0 {
            let position = Position::new(draft.rows_read, col + starts.trailing_zeros() as usize);
            if !starts.is_power_of_two() || start.replace(position).is_some() {
                return None;
            }
        }
        draft.bytes.extend_from_slice(tiles.as_slice());
    }
    draft.bytes.truncate(filled);
    (draft.start, draft.rows_read) = (start, draft.rows_read + 1);
    Some(())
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
