//! Formats are never guessed, but an error can name those that the text looks like.

use super::error::Problem;
use super::header::begins_number;
use crate::format::{Format, Frame};

/// The other formats in which a line with this problem would make sense.
pub(super) fn lookalikes(format: &Format, problem: Problem, line: &[u8]) -> Vec<&'static Format> {
    let words = line.split(|&byte| byte == b' ').count();
    let fits = |other: &Format| match (problem, other.frame) {
        (_, Frame::Json) => line.starts_with(b"[\""),
        (Problem::Unknown(_), Frame::Size) => {
            format.frame == Frame::Size && other.alphabet.spells(line)
        }
        (Problem::NotJson | Problem::LongHeader { .. }, frame) if begins_number(line) => {
            words == frame.numbers()
        }
        (Problem::NotJson | Problem::NoHeader, Frame::SizeAndLimit) => other.alphabet.spells(line),
        _ => false,
    };
    Format::ALL.into_iter().filter(|&other| other != format && fits(other)).collect()
}
