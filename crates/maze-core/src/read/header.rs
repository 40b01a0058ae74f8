//! The numbers above a maze: as they arrive, perhaps over several lines, or from one whole line.

use super::error::{LineError, Problem};
use super::text::{Span, Text};
use crate::format::{Format, Separator};
use crate::maze::Place;

/// The numbers that have arrived of one header.
pub(super) struct Numbers {
    pub place: Place,
    /// As they are written. Those that are missing stay at their maximum, which is no limit.
    pub written: [u64; 3],
    pub found: usize,
}

impl Numbers {
    pub fn new(place: Place) -> Self {
        Self { place, written: [u64::MAX; 3], found: 0 }
    }

    /// Takes numbers from the front of `span` until the header is whole or the span empty.
    pub fn take(&mut self, text: &Text, span: &mut Span, format: &Format) -> Result<(), LineError> {
        let marks = marks(format);
        while self.found < format.header.len() && span.start < span.end {
            let word = text.take_word(span, &marks);
            self.written[self.found] =
                number(&text.plain[word.clone()]).map_err(|problem| (problem, word.start))?;
            self.found += 1;
            if text.plain[span.clone()].first().is_some_and(|byte| marks.contains(byte)) {
                *span = text.trim(span.start + 1..span.end);
            }
        }
        Ok(())
    }
}

/// What may stand between the numbers.
pub(super) fn marks(format: &Format) -> [u8; 4] {
    match format.alphabet.separator {
        Separator::Character(mark) if mark.is_ascii() => [b' ', b'\t', b',', mark as u8],
        _ => *b" \t,,",
    }
}

/// Whether a line starts as a header does.
pub(crate) fn begins_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..])
}

/// If a line is just `count` numbers, with spaces or commas between them: each, and its offset.
pub(crate) fn loose_numbers(line: &[u8], count: usize) -> Option<([u64; 3], [usize; 3])> {
    let next_word = |from| (from..line.len()).find(|&at| !matches!(line[at], b' ' | b','));
    let (mut numbers, mut offsets, mut rest) = ([u64::MAX; 3], [0; 3], line);
    for index in 0..count {
        offsets[index] = next_word(line.len() - rest.len())?;
        (numbers[index], rest) = leading_number(&line[offsets[index]..])?;
    }
    (count > 0 && next_word(line.len() - rest.len()).is_none()).then_some((numbers, offsets))
}

pub(super) fn is_numbers(line: &[u8], count: usize) -> bool {
    loose_numbers(line, count).is_some()
}

/// The `count` numbers with single spaces that `text` begins with, and the rest.
#[inline(always)]
pub(crate) fn clean_numbers(text: &[u8], count: usize) -> Option<([u64; 3], &[u8])> {
    let (mut numbers, mut rest) = ([u64::MAX; 3], text);
    for (index, number) in numbers.iter_mut().enumerate().take(count) {
        let digits = if index > 0 { rest.strip_prefix(b" ")? } else { rest };
        (*number, rest) = leading_number(digits)?;
    }
    Some((numbers, rest))
}

pub(super) fn number(word: &[u8]) -> Result<u64, Problem> {
    match (word, leading_number(word.strip_prefix(b"+").unwrap_or(word))) {
        (_, Some((number, []))) => Ok(number),
        (_, Some((_, [b'.', b'0'..=b'9', ..]))) => Err(Problem::Fraction),
        ([b'-', b'0'..=b'9', ..], _) => Err(Problem::Negative),
        _ => Err(Problem::NotANumber),
    }
}

/// The number that `text` begins with, which saturates, and the rest.
#[inline]
fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (mut number, mut rest) = (0_u64, text);
    while let [digit @ b'0'..=b'9', others @ ..] = rest {
        number =
            if number < u64::MAX / 10 { number * 10 + u64::from(digit - b'0') } else { u64::MAX };
        rest = others;
    }
    (rest.len() < text.len()).then_some((number, rest))
}

pub(crate) fn side(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
