//! The reader on any bytes, in any format.

mod formats;

use std::io::{self, Read};

use arbitrary::Unstructured;
use fearless_simd::Level;

use super::method::levels;
use crate::format::{Cases, Format};
use crate::generate::{Generator, Kind, Recipe};
use crate::maze::{Case, Goal, Place};
use crate::read::{ReadError, Reader, SyntaxError};
use crate::validate::{Violation, validate_as};

/// Each case with the place of its header and of every cell, and the error that ended the input.
type Reading = (Vec<(Case, Vec<Place>)>, Option<SyntaxError>);

/// Reads `bytes` in every built-in format, and as a format file. They also choose a format of
/// their own, test data in that format, and typos in that data.
pub fn check_reader(bytes: &[u8]) {
    for format in Format::ALL {
        check_reading(bytes, format);
    }
    match Format::from_toml(&String::from_utf8_lossy(bytes)) {
        Ok(format) if *format.sides().end() <= 100 => {
            let _ = check_test_data(&format, &mut Unstructured::new(bytes));
        }
        Ok(_) => {}
        Err(error) => assert!(error.place.column <= error.line.chars().count() + 2, "{error:?}"),
    }
    let mut u = Unstructured::new(bytes);
    if let Ok(Some(format)) = formats::format(&mut u) {
        check_reading(bytes, &format);
        // It fails only where the bytes run out.
        let _ = check_test_data(&format, &mut u);
    }
}

/// Whatever is generated is valid, and reads back the same.
fn check_test_data(format: &Format, u: &mut Unstructured) -> arbitrary::Result<()> {
    let mut generator = Generator::with_format(u.arbitrary::<u8>()?.into(), format);
    let count = if format.cases() == Cases::One { 1 } else { u.int_in_range(1..=3)? };
    // Many keys would make the limits of some kinds slow to find.
    let recipe = Recipe {
        kind: *u.choose(Kind::ALL)?,
        size: None,
        keys: (format.usual_letters().len() > 10).then_some(1),
    };
    let Ok(cases) = (0..count).map(|_| generator.generate(recipe)).collect::<Result<Vec<_>, _>>()
    else {
        return Ok(());
    };
    let (mut text, shown) =
        (format.spell(&cases).expect("it is made for the format"), describe(format));
    let fits = |Case { maze, .. }: &Case| format.sides().contains(&maze.rows().max(maze.cols()));
    assert!(
        !cases.iter().all(fits) || first_violation(text.as_bytes(), format).is_none(),
        "{:?} {shown}\n{text}",
        first_violation(text.as_bytes(), format)
    );
    let read_back = Reader::new(text.as_bytes(), format).collect::<Result<Vec<_>, _>>();
    assert!(read_back.as_ref().is_ok_and(|read| *read == cases), "{read_back:?} {shown}\n{text}");

    if text.len() < 1 << 10 {
        for _ in 0..u.int_in_range(0..=2)? {
            let characters: Vec<_> = text.char_indices().collect();
            let (&(at, old), &(_, new)) = (u.choose(&characters)?, u.choose(&characters)?);
            let new = *u.choose(&[new, new, ' ', '\t', '\r', ';'])?;
            let end = if u.arbitrary()? { at } else { at + old.len_utf8() };
            text.replace_range(at..end, &String::from_iter(u.arbitrary::<bool>()?.then_some(new)));
        }
        check_reading(text.as_bytes(), format);
    }
    Ok(())
}

/// However the input is split, with the fast lanes on any instruction set or without them, the
/// result is the same; and what is written reads back the same.
fn check_reading(bytes: &[u8], format: &Format) {
    let shown = || format!("{}: {}", describe(format), bytes.escape_ascii());
    let plain = read(bytes, format, None);
    for level in levels() {
        assert_eq!(read(bytes, format, Some(level)), plain, "{level:?}, {}", shown());
    }
    for most in [1, 2 + bytes.len() % 61] {
        let in_pieces = read(ShortReads { bytes, most }, format, Some(Level::new()));
        assert_eq!(in_pieces, plain, "reads of {most}, {}", shown());
    }
    let (cases, error) = plain;
    assert!(
        error.as_ref().is_none_or(|error| error.line.is_empty() && !error.help().is_empty()
            || error.place.column <= error.line.chars().count() + 1),
        "{error:?}, {}",
        shown()
    );
    for (case, places) in &cases {
        // No character stands for more cells than it has bytes, so memory follows the input.
        assert!(places.len() <= 2 * bytes.len(), "{}", shown());
        let text = format.spell(std::slice::from_ref(case)).expect("it was read in the format");
        let (written, _) = read(text.as_bytes(), format, None);
        assert_eq!(written.first().map(|(case, _)| case), Some(case), "{}", shown());
        assert_eq!(case.to_string().parse::<Case>().ok().as_ref(), Some(case), "{}", shown());
    }
    assert!(
        error.is_none() || first_violation(bytes, format).is_some(),
        "valid, but not read, {}",
        shown()
    );
}

fn first_violation(bytes: &[u8], format: &Format) -> Option<Violation> {
    let mut first = None;
    let _ = validate_as(format, bytes, |violation| {
        first = Some(violation);
        Err(io::ErrorKind::InvalidData.into())
    });
    first
}

fn describe(format: &Format) -> String {
    let Format { frame, header, alphabet, .. } = format;
    format!("{format:?} {frame:?} {header:?} {:?} {:?} {alphabet}", format.cases(), alphabet.joint)
}

fn read(input: impl Read, format: &Format, fast_lane: Option<Level>) -> Reading {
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
            // Hints depend on how much of the input had arrived.
            Err(ReadError::Syntax(error)) => {
                reading.1 = Some(SyntaxError {
                    lookalikes: Vec::new(),
                    has_other_symbols: false,
                    ..*error
                });
            }
            Err(ReadError::Io(error)) => panic!("{error}"),
        }
    }
    reading
}

/// A reader that hands out at most `most` bytes at a time.
struct ShortReads<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for ShortReads<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.most.min(buffer.len());
        self.bytes.read(&mut buffer[..most])
    }
}
