//! The numbers above a maze, which may be spread over lines.

use super::error::{LineError, Problem};
use super::text::{Span, Text};
use crate::maze::Place;

pub(super) struct Header {
    pub place: Place,
    /// Rows, columns and limit. A format without a limit leaves the last at its maximum.
    pub numbers: [u64; 3],
    pub found: usize,
}

impl Header {
    pub fn new(place: Place) -> Self {
        Self { place, numbers: [u64::MAX; 3], found: 0 }
    }

    /// Takes numbers from the front of `span` until there are `expected` or it is empty.
    pub fn take_numbers(
        &mut self,
        text: &Text,
        span: &mut Span,
        expected: usize,
    ) -> Result<(), LineError> {
        while self.found < expected && span.start < span.end {
            let word = text.take_word(span, b" ,");
            self.numbers[self.found] =
                number(&text.plain[word.clone()]).map_err(|problem| (problem, word.start))?;
            self.found += 1;
            if text.plain[span.clone()].starts_with(b",") {
                *span = text.trim(span.start + 1..span.end);
            }
        }
        Ok(())
    }
}

/// Whether a line that starts like this is a header.
pub(super) fn begins_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'+' | b'-', ..])
}

fn number(word: &[u8]) -> Result<u64, Problem> {
    match (word, leading_number(word.strip_prefix(b"+").unwrap_or(word))) {
        (_, Some((number, []))) => Ok(number),
        (_, Some((_, [b'.', b'0'..=b'9', ..]))) => Err(Problem::Fraction),
        ([b'-', b'0'..=b'9', ..], _) => Err(Problem::Negative),
        _ => Err(Problem::NotANumber),
    }
}

/// The number that `text` begins with, which saturates, and the rest.
#[inline]
pub(crate) fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (mut number, mut rest) = (0_u64, text);
    while let [digit @ b'0'..=b'9', others @ ..] = rest {
        number =
            if number < u64::MAX / 10 { number * 10 + u64::from(digit - b'0') } else { u64::MAX };
        rest = others;
    }
    (rest.len() < text.len()).then_some((number, rest))
}

pub(super) fn side(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
