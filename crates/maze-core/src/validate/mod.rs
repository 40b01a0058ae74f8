//! The strict reading of a format's statement, for those who set tests.
//!
//! ```
//! let mut found = Vec::new();
//! maze_core::validate::validate("2 2 0\n@k\n.^\n".as_bytes(), |violation| {
//!     found.push(violation.to_string());
//!     Ok(())
//! })?;
//! assert_eq!(found.len(), 2);
//! assert_eq!(found[0], "1:5: the limit must be 1 to 2147483647");
//! # Ok::<(), std::io::Error>(())
//! ```

mod census;
mod rule;
mod validator;

use std::io::{self, BufRead, Read};

pub use crate::format::hdu1429::{LETTERS, LIMITS, SIDES};
pub use rule::{Rule, Violation};

use crate::fallible;
use crate::format::Format;
use crate::read::MAX_LINE;
use validator::Validator;

/// As [`validate_as`], in the default format.
///
/// # Errors
/// Those of `input` and `report`.
pub fn validate(
    input: impl BufRead,
    report: impl FnMut(Violation) -> io::Result<()>,
) -> io::Result<u64> {
    validate_as(<&Format>::default(), input, report)
}

/// Calls `report` for every violation of a format's statement, and returns the number of mazes.
///
/// # Errors
/// Those of `input` and `report`.
pub fn validate_as(
    format: &Format,
    mut input: impl BufRead,
    report: impl FnMut(Violation) -> io::Result<()>,
) -> io::Result<u64> {
    let (mut validator, mut line) = (Validator::new(format, report), Vec::new());
    while read_line(&mut input, &mut line)? {
        validator.line += 1;
        if line.len() > MAX_LINE {
            return validator.flag(0, Rule::LongLine).map(|()| validator.mazes);
        }
        match str::from_utf8(&line) {
            Ok(text) => validator.check_line(text)?,
            Err(_) => validator.check_line(&fallible::lossy_string(&line)?)?,
        }
        line.clear();
    }
    validator.check_end().map(|()| validator.mazes)
}

/// Reads a line, or one byte more than [`MAX_LINE`] of it, and tells whether there was one.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    // `read_until` aborts if memory runs out, so it is given only as much as has been reserved.
    while line.last() != Some(&b'\n') && line.len() <= MAX_LINE {
        line.try_reserve(1)?;
        let room = line.capacity().min(MAX_LINE + 1) - line.len();
        if input.by_ref().take(room as u64).read_until(b'\n', line)? == 0 {
            break;
        }
    }
    Ok(!line.is_empty())
}
