//! The fast lane for lines that are already clean.
//!
//! It takes only what is plainly right and never reports: at the first doubt it stops, and the
//! grammar reads that line.

use std::io;

use fearless_simd::{prelude::*, u8x16, u8x32};
use fearless_simd_macros::simd;

use super::draft::{Draft, Drafts};
use super::header::{clean_numbers, side};
use super::lines::{Lines, line_end};
use crate::format::{Alphabet, Header};
use crate::maze::{CHUNK, Maze, Place, Position, Tile};

const LONGEST_HEADER: usize = 64;
/// Rows are copied this many at a time, and then checked in one run.
const RUN: usize = 64;

/// Takes blank lines, then a header with single spaces, kept in `line`.
#[inline(always)]
pub(super) fn header(
    lines: &mut Lines,
    header: &Header,
    line: &mut Vec<u8>,
    drafts: &mut Drafts,
) -> Option<Draft> {
    while let Some(end) = line_end(lines.unread()) {
        lines.skip(end, 1);
    }
    let text = &lines.unread()[..lines.unread().len().min(LONGEST_HEADER)];
    let (numbers, rest) = clean_numbers(text, header.len())?;
    let numbers = header.arrange(numbers);
    let (len, end) = (text.len() - rest.len(), line_end(rest)?);
    let [rows, cols] = [numbers[0], numbers[1]].map(side);
    Maze::check_size(rows, cols).ok()?;
    text[..len].clone_into(line);
    lines.skip(len + end, 1);
    Some(drafts.begin(Place { line: lines.count, column: 1 }, Some(rows), cols, numbers[2]))
}

/// Takes rows that are all tiles and exactly as long as the draft is wide, in runs that end alike.
#[simd]
pub(super) fn rows<S: Simd>(
    simd: S,
    lines: &mut Lines,
    draft: &mut Draft,
    alphabet: &Alphabet,
) -> io::Result<()> {
    let last = draft.most_rows();
    while draft.rows_read < last {
        let (first, cols) = (draft.rows_read, draft.cols);
        let Some(end) = lines.unread().get(cols..).and_then(|text| row_end(text, alphabet)) else {
            break;
        };
        let line = cols + end;
        let most = (last - first).min(RUN).min(lines.unread().len() / line);
        draft.make_room(first + most - 1)?;
        let (cells, text) = (&mut draft.bytes[first * cols..], lines.unread_and_stale());
        let ending = |row: &[u8]| {
            row[cols..].first_chunk().map(|&bytes| u64::from_le_bytes(bytes) << (64 - 8 * end))
        };
        let (mut from, mut to, mut copied, usual) = (text, &mut *cells, 0, ending(text));
        while copied < most
            && let (Some(chunk), Some(room)) = (from.first_chunk::<CHUNK>(), to.first_chunk_mut())
            && ending(from) == usual
        {
            // A narrow row takes one vector, whose surplus the next row overwrites.
            *room = *chunk;
            if cols > CHUNK {
                to[..cols].copy_from_slice(&from[..cols]);
            }
            (from, to, copied) = (&from[line..], &mut to[cols..], copied + 1);
        }
        let (good, start) =
            translate_run(simd, cells, copied * cols, draft.start.is_none(), alphabet);
        let taken = if good == copied * cols { copied } else { good / cols };
        if let Some(start) = start.filter(|&start| start < taken * cols) {
            draft.start = Some(Position::new(first + start / cols, start % cols));
        }
        if taken > 0 {
            draft.source.record_rows(first, lines.count + 1, 1)?;
            draft.rows_read += taken;
            lines.skip(taken * line, taken);
        }
        if taken < most {
            break;
        }
    }
    Ok(())
}

/// The length of the few spaces, if any, and the LF or CRLF that `text` begins with. It is at most 8.
#[inline(always)]
fn row_end(text: &[u8], alphabet: &Alphabet) -> Option<usize> {
    let is_padding = |byte: &&u8| **byte == b' ' && !alphabet.has_space();
    let spaces = text.iter().take(6).take_while(is_padding).count();
    Some(spaces + line_end(&text[spaces..])?)
}

/// Turns the first `len` symbols into tiles. Returns how many come before the first that is no
/// tile or a start too many, and where the start is.
#[inline(always)]
fn translate_run<S: Simd>(
    simd: S,
    cells: &mut [u8],
    len: usize,
    wants_start: bool,
    alphabet: &Alphabet,
) -> (usize, Option<usize>) {
    let mut start = None;
    for (index, chunk) in
        cells.as_chunks_mut::<CHUNK>().0[..len.div_ceil(CHUNK)].iter_mut().enumerate()
    {
        let tiles = translate(u8x32::from_slice(simd, chunk), alphabet);
        tiles.store_slice(chunk);
        let (first, mut starts) = (index * CHUNK, tiles.simd_eq(Tile::Start.byte()).to_bitmask());
        if starts != 0 && wants_start && start.is_none() {
            start = Some(first + starts.trailing_zeros() as usize);
            starts &= starts - 1;
        }
        let wrong = tiles.simd_eq(0).to_bitmask() | starts;
        if wrong != 0 {
            return (len.min(first + wrong.trailing_zeros() as usize), start);
        }
    }
    (len, start)
}

/// Looks each byte up in the alphabet's table, 16 entries per shuffle.
#[inline(always)]
pub(super) fn translate<S: Simd>(symbols: u8x32<S>, alphabet: &Alphabet) -> u8x32<S> {
    let simd = symbols.token();
    let (page, entry) = (symbols & 0xf0, symbols & 0x0f);
    let mut tiles = u8x32::splat(simd, 0);
    for first in [0x20, 0x30, 0x40, 0x50, 0x60, 0x70] {
        let table = u8x32::block_splat(u8x16::from_slice(simd, &alphabet.table[first..first + 16]));
        tiles = page.simd_eq(first as u8).select(table.swizzle_dyn_within_blocks(entry), tiles);
    }
    tiles
}
