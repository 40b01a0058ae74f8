//! The fast lane for rows whose cells are words, or characters outside ASCII.
//!
//! A row is taken in blocks of 64 bytes, each beginning with a cell. Vectors find where the cells
//! end, put each one's tile on its first byte, and squeeze out the other bytes. That takes a pass
//! for each word of several bytes, so it is done only for the first few that are met. A block with
//! any other word goes cell by cell, through a cache of what the alphabet has said.

use std::io;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x32, u8x64};
use fearless_simd_macros::simd;

use super::clean::translate;
use super::draft::{Draft, OVERHANG};
use super::lines::{Lines, line_end};
use crate::format::{Alphabet, Separator};
use crate::maze::{Position, Tile, ones};

const BLOCK: usize = OVERHANG;
/// A word is cached if it has at most this many bytes.
const KEY: usize = 8;
const CACHE_BITS: u32 = 10;
const COMMON_WORDS: usize = 16;

/// A block, and enough after it to load another from anywhere in its first word.
type Window = [u8; BLOCK + KEY];

#[derive(Clone, Copy, Default)]
struct Word {
    /// The bytes, and zeros after them.
    key: u64,
    len: u8,
    tile: u8,
    /// The characters before the symbol, and from there to the next word.
    lead: u8,
    rest: u8,
}

pub(super) struct Words {
    cache: Box<[Word; 1 << CACHE_BITS]>,
    common: Vec<Word>,
    /// For each cell of a row, its columns from the cell before; and room for a vector's overhang.
    gaps: Vec<u8>,
}

impl Words {
    pub fn new() -> Self {
        Self { cache: Box::new([Word::default(); _]), common: Vec::new(), gaps: Vec::new() }
    }

    /// Takes rows that are all symbols, and exactly as many as the draft is wide.
    #[inline(never)]
    pub fn take_rows(
        &mut self,
        level: Level,
        lines: &mut Lines,
        draft: &mut Draft,
        alphabet: &Alphabet,
    ) -> io::Result<()> {
        dispatch!(level, simd => rows(simd, self, lines, draft, alphabet))
    }

    /// Fills `cols` of `cells` from a line, which `text` holds with a window more. Returns how
    /// many are starts, or `None` if the line is no clean row.
    #[inline(always)]
    fn row<S: Simd>(
        &mut self,
        simd: S,
        mut text: &[u8],
        cells: &mut [u8],
        cols: usize,
        alphabet: &Alphabet,
    ) -> Option<u32> {
        let skip = usize::from(alphabet.separator != Separator::None);
        let (mut col, mut starts) = (0, 0);
        self.gaps[0] = 1;
        while col < cols {
            let window = text.first_chunk()?;
            let ends = ends(simd, window, text.len() - size_of::<Window>(), alphabet.separator)?;
            let (count, last) = (ends.count_ones() as usize, ends.checked_ilog2()? as usize);
            if count > cols - col {
                return None;
            }
            let firsts = (ends << skip | 1) & !(u64::MAX << last);
            let (mut tiles, rests) = self.squeeze(simd, window, (firsts, ends), alphabet);
            let taken = !u64::MAX.unbounded_shl(count as u32);
            if tiles.simd_eq(0).to_bitmask() & taken == 0 && firsts.count_ones() as usize == count {
                tiles.store_slice(&mut cells[col..][..BLOCK]);
                rests.store_slice(&mut self.gaps[col + 1..][..BLOCK]);
            } else {
                self.look_up_each(window, ends, &mut cells[col..], col, alphabet)?;
                tiles = u8x64::from_slice(simd, &cells[col..][..BLOCK]);
            }
            starts += (tiles.simd_eq(Tile::Start.byte()).to_bitmask() & taken).count_ones();
            (col, text) = (col + count, &text[last + skip..]);
        }
        let rest = &text[..text.len().saturating_sub(size_of::<Window>())];
        rest.iter().all(|&byte| byte == b' ' && !alphabet.has_space()).then_some(starts)
    }

    /// For each cell of a block, its tile, or 0 unless it is one byte or a common word; and its
    /// characters up to the next.
    #[inline(always)]
    fn squeeze<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        (firsts, ends): (u64, u64),
        alphabet: &Alphabet,
    ) -> (u8x64<S>, u8x64<S>) {
        let low = translate(u8x32::from_slice(simd, &window[..32]), alphabet);
        let high = translate(u8x32::from_slice(simd, &window[32..64]), alphabet);
        let mut tiles = mask8x64::from_bitmask(simd, ends >> 1)
            .select(low.combine(high), u8x64::splat(simd, 0));
        let mut rests = u8x64::splat(simd, 2);
        for word in &self.common {
            let mut found = ends >> word.len;
            for (offset, byte) in
                word.key.to_le_bytes().into_iter().enumerate().take(word.len.into())
            {
                found &=
                    u8x64::from_slice(simd, &window[offset..][..BLOCK]).simd_eq(byte).to_bitmask();
            }
            let found = mask8x64::from_bitmask(simd, found);
            tiles = found.select(u8x64::splat(simd, word.tile), tiles);
            rests = found.select(u8x64::splat(simd, word.rest), rests);
        }
        let firsts = mask8x64::from_bitmask(simd, firsts);
        (tiles.compress(firsts), rests.compress(firsts))
    }

    /// Takes a block cell by cell. `col` is the number of its first cell.
    #[inline(never)]
    fn look_up_each(
        &mut self,
        window: &Window,
        ends: u64,
        cells: &mut [u8],
        col: usize,
        alphabet: &Alphabet,
    ) -> Option<()> {
        let (mut from, skip) = (0, usize::from(alphabet.separator != Separator::None));
        let (mut behind, gaps) = (self.gaps[col], &mut self.gaps[col..]);
        for ((end, cell), gap) in ones(ends).zip(cells).zip(&mut *gaps) {
            let (bytes, len) = (u64::from_le_bytes(*window[from..].first_chunk()?), end - from);
            let key = bytes & u64::MAX.checked_shr(8 * KEY.saturating_sub(len) as u32)?;
            let word = &mut self.cache
                [(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
            if word.key != key || usize::from(word.len) != len || len > KEY {
                *word = look_up(key, &window[from..end], skip, alphabet)?;
                let is_new = || self.common.iter().all(|common| common.key != key);
                if (2..=KEY).contains(&len)
                    && word.lead == 0
                    && self.common.len() < COMMON_WORDS
                    && is_new()
                {
                    self.common.push(*word);
                }
            }
            (*cell, *gap, behind, from) = (word.tile, behind + word.lead, word.rest, end + skip);
        }
        gaps[ends.count_ones() as usize] = behind;
        Some(())
    }
}

#[simd]
fn rows<S: Simd>(
    simd: S,
    words: &mut Words,
    lines: &mut Lines,
    draft: &mut Draft,
    alphabet: &Alphabet,
) -> io::Result<()> {
    let cols = draft.cols;
    words.gaps.try_reserve(cols + BLOCK)?;
    words.gaps.resize(cols + BLOCK, 0);
    while draft.rows_read < draft.most_rows()
        && let Some((len, end)) = peek(simd, lines)
        && let Some(text) = lines.unread_and_stale().get(..len + size_of::<Window>())
        && len >= cols
    {
        let (row, line) = (draft.rows_read, lines.count + 1);
        draft.make_room(row)?;
        let cells = &mut draft.bytes[row * cols..];
        match words.row(simd, text, cells, cols, alphabet) {
            Some(0) => {}
            Some(1) if draft.start.is_none() => {
                draft.start =
                    memchr::memchr(Tile::Start.byte(), cells).map(|col| Position { row, col });
            }
            _ => break,
        }
        if alphabet.separator == Separator::None {
            draft.source.record_rows(row, line, 1)?;
        } else {
            draft.source.record_gaps(row, line, &words.gaps[..cols])?;
        }
        draft.rows_read += 1;
        lines.skip(len + end, 1);
    }
    Ok(())
}

/// As [`Lines::peek`], without its calls if the line ends in the first block.
#[inline(always)]
fn peek<S: Simd>(simd: S, lines: &mut Lines) -> Option<(usize, usize)> {
    let block = u8x64::from_slice(simd, lines.unread_and_stale().get(..BLOCK)?);
    match (block.simd_eq(b'\n') | block.simd_eq(b'\r')).to_bitmask().trailing_zeros() as usize {
        BLOCK => lines.peek(),
        len => Some((len, line_end(lines.unread().get(len..)?)?)),
    }
}

/// The offsets at which cells end in a block, of a line that has `len` bytes left.
#[inline(always)]
fn ends<S: Simd>(simd: S, window: &Window, len: usize, separator: Separator) -> Option<u64> {
    let block = u8x64::from_slice(simd, &window[..BLOCK]);
    let ends = match separator {
        Separator::None => !(block & 0xc0).simd_eq(0x80).to_bitmask() & !1,
        Separator::Character(mark) if mark.is_ascii() => block.simd_eq(mark as u8).to_bitmask(),
        Separator::Character(_) => return None,
        Separator::Blanks => {
            let blanks = (block.simd_eq(b' ') | block.simd_eq(b'\t')).to_bitmask();
            blanks & !(blanks << 1 | 1)
        }
    };
    // The line's end also ends a cell, unless a separator has just done so.
    let is_ended =
        separator != Separator::None && (1..BLOCK).contains(&len) && ends >> (len - 1) & 1 == 1;
    Some(if len < BLOCK { ends & !(u64::MAX << len) | u64::from(!is_ended) << len } else { ends })
}

#[cold]
fn look_up(key: u64, bytes: &[u8], skip: usize, alphabet: &Alphabet) -> Option<Word> {
    let is_padding = |character| match alphabet.separator {
        Separator::None => false,
        Separator::Blanks => matches!(character, ' ' | '\t'),
        Separator::Character(_) => character == ' ' && !alphabet.has_space(),
    };
    let rest = str::from_utf8(bytes).ok()?.trim_start_matches(is_padding);
    Some(Word {
        key,
        len: bytes.len() as u8,
        tile: alphabet.tile(rest.trim_end_matches(is_padding).as_bytes())?,
        lead: (bytes.len() - rest.len()) as u8,
        rest: (rest.chars().count() + skip) as u8,
    })
}
