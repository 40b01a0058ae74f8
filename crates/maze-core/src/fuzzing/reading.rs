//! The reader on any bytes.

use std::io::{self, Read};

use fearless_simd::Level;

use super::method::levels;
use crate::format::Format;
use crate::maze::{Case, Goal, Place};
use crate::read::{ReadError, Reader, SyntaxError};
use crate::validate::validate;

/// Each case with the place of its header and of every cell, and the error that ended the input.
type Reading = (Vec<(Case, Vec<Place>)>, Option<SyntaxError>);

/// Reads `bytes` in every format. However the input is split, with the fast lane on any
/// instruction set or without it, the result is the same; and what is written reads back the same.
pub fn check_reader(bytes: &[u8]) {
    let shown = bytes.escape_ascii();
    for format in Format::ALL {
        let plain = read(bytes, format, None);
        for level in levels() {
            assert_eq!(
                read(bytes, format, Some(level)),
                plain,
                "{level:?}, {}: {shown}",
                format.name()
            );
        }
        for most in [1, 2 + bytes.len() % 61] {
            assert_eq!(
                read(Trickle { bytes, most }, format, Some(Level::new())),
                plain,
                "reads of {most}, {}: {shown}",
                format.name()
            );
        }
        let (cases, error) = plain;
        assert!(
            error.as_ref().is_none_or(|error| error.place.column <= error.line.chars().count() + 1
                && !error.help().is_empty()),
            "{error:?}: {shown}"
        );
        for (case, places) in &cases {
            // No character stands for more cells than it has bytes, so memory follows the input.
            assert!(places.len() <= 2 * bytes.len(), "{shown}");
            let (written, _) = read(format.spell(case).as_bytes(), format, None);
            assert_eq!(
                written.first().map(|(case, _)| case),
                Some(case),
                "{}: {shown}",
                format.name()
            );
        }
        if format == Format::HDU1429 {
            let valid = validate(bytes, |_| Err(io::ErrorKind::InvalidData.into())).ok();
            assert!(
                valid.is_none_or(|mazes| error.is_none() && mazes == cases.len() as u64),
                "valid, but not read: {shown}"
            );
        }
    }
}

fn read(input: impl Read, format: &'static Format, fast_lane: Option<Level>) -> Reading {
    let mut reader = Reader::new(input, format).with_goal(Goal::Keys);
    reader.fast_lane = fast_lane;
    let mut reading = Reading::default();
    for case in reader {
        match case {
            Ok(case) => {
                let cells = case.maze.tiles().filter_map(|(position, _)| case.place_of(position));
                let places = [case.place()].into_iter().chain(cells).collect();
                reading.0.push((case, places));
            }
            Err(ReadError::Syntax(error)) => reading.1 = Some(*error),
            Err(ReadError::Io(error)) => panic!("{error}"),
        }
    }
    reading
}

/// Hands out at most so many bytes per read.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.most.min(buffer.len());
        self.bytes.read(&mut buffer[..most])
    }
}
