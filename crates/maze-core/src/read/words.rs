//! The fast lane for rows whose cells are words, or characters outside ASCII.
//!
//! Vectors find where the cells end. A cell with its padding is then a key of eight bytes into a
//! small cache of what the alphabet has said about it.

use std::io;

use fearless_simd::{prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::draft::Draft;
use super::lines::Lines;
use crate::format::{Alphabet, Separator};
use crate::maze::{Position, Tile, ones};

const BLOCK: usize = 64;
const CACHE_BITS: u32 = 10;

#[derive(Clone, Copy)]
struct Word {
    /// The length in the top byte and the text below it. It is 0 for a word too long for that.
    key: u64,
    tile: u8,
    /// The characters before the symbol, and from there to the next word.
    lead: u8,
    rest: u8,
}

pub(super) struct Words {
    cache: Box<[Word; 1 << CACHE_BITS]>,
    /// For each cell of a row, its columns from the cell before.
    gaps: Vec<u8>,
}

impl Words {
    pub fn new() -> Self {
        let empty = Word { key: u64::MAX, tile: 0, lead: 0, rest: 0 };
        Self { cache: Box::new([empty; _]), gaps: Vec::new() }
    }
}

/// Takes rows that are all symbols, and exactly as many as the draft is wide.
#[simd]
pub(super) fn rows<S: Simd>(
    simd: S,
    words: &mut Words,
    lines: &mut Lines,
    draft: &mut Draft,
    alphabet: &Alphabet,
) -> io::Result<()> {
    words.gaps.try_reserve(draft.cols)?;
    while draft.rows_read < draft.most_rows()
        && let Some((len, end)) = lines.peek()
        && let Some(text) = lines.unread_and_stale().get(..len + BLOCK)
        && len >= draft.cols
    {
        let (row, cols) = (draft.rows_read, draft.cols);
        draft.make_room(row)?;
        words.gaps.resize(cols, 0);
        let cells = &mut draft.bytes[row * cols..][..cols];
        if translate(simd, words, text, cells, alphabet).is_none() {
            break;
        }
        let mut starts = memchr::memchr_iter(Tile::Start.byte(), cells);
        match (starts.next(), starts.next()) {
            (None, _) => {}
            (Some(col), None) if draft.start.is_none() => draft.start = Some(Position { row, col }),
            _ => break,
        }
        draft.source.record_row(row, lines.count + 1, &words.gaps)?;
        draft.rows_read += 1;
        lines.skip(len + end, 1);
    }
    Ok(())
}

/// Fills `cells` from a line, which `text` holds with [`BLOCK`] bytes more.
#[inline(always)]
fn translate<S: Simd>(
    simd: S,
    Words { cache, gaps }: &mut Words,
    text: &[u8],
    cells: &mut [u8],
    alphabet: &Alphabet,
) -> Option<()> {
    let (len, mut slots) = (text.len() - BLOCK, cells.iter_mut().zip(gaps));
    let skip = usize::from(matches!(alphabet.separator, Separator::Character(_)));
    let (mut from, mut behind, mut after_blank) = (0, 1_u8, 1);
    for first in (0..=len).step_by(BLOCK) {
        let block = u8x64::from_slice(simd, &text[first..first + BLOCK]);
        let mut ends = match alphabet.separator {
            Separator::None => !(block & 0xc0).simd_eq(0x80).to_bitmask() & !u64::from(first == 0),
            Separator::Character(mark) if mark.is_ascii() => block.simd_eq(mark as u8).to_bitmask(),
            Separator::Character(_) => return None,
            Separator::Blanks => {
                let blanks = (block.simd_eq(b' ') | block.simd_eq(b'\t')).to_bitmask();
                blanks & !(blanks << 1 | std::mem::replace(&mut after_blank, blanks >> 63))
            }
        };
        if len - first < BLOCK {
            ends = ends & ((1 << (len - first)) - 1) | 1 << (len - first);
        }
        for end in ones(ends).map(|offset| first + offset) {
            let Some((cell, gap)) = slots.next() else {
                // A separator may also end the row.
                return (end == len
                    && text[from..end].iter().all(|&byte| byte == b' ')
                    && (from == end || !alphabet.has_space()))
                .then_some(());
            };
            let (bytes, size) = (u64::from_le_bytes(*text[from..].first_chunk()?), end - from);
            let key =
                if size < 8 { bytes & ((1 << (8 * size)) - 1) | (size as u64) << 56 } else { 0 };
            let word =
                &mut cache[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
            if word.key != key || key == 0 {
                *word = look_up(key, &text[from..end], skip, alphabet)?;
            }
            (*cell, *gap) = (word.tile, behind + word.lead);
            (from, behind) = (end + skip, word.rest);
        }
    }
    slots.next().is_none().then_some(())
}

#[inline(never)]
fn look_up(key: u64, text: &[u8], skip: usize, alphabet: &Alphabet) -> Option<Word> {
    let is_padding = |character| match alphabet.separator {
        Separator::Blanks => matches!(character, ' ' | '\t'),
        _ => character == ' ' && !alphabet.has_space(),
    };
    // Two words' characters must fit a byte together.
    let text = str::from_utf8(text).ok().filter(|text| text.len() < 127)?;
    let rest = text.trim_start_matches(is_padding);
    let tile = alphabet.tile(rest.trim_end_matches(is_padding).as_bytes())?;
    Some(Word {
        key,
        tile,
        lead: (text.len() - rest.len()) as u8,
        rest: (rest.chars().count() + skip) as u8,
    })
}
