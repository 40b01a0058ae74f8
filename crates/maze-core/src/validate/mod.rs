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

use std::io::{self, BufRead, ErrorKind};

pub use crate::format::hdu1429::{LETTERS, LIMITS, SIDES};
pub use rule::{Rule, Violation};
pub use validator::allowed_symbols;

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
    let (mut validator, mut lines) = (Validator::new(format, report), Vec::new());
    while read_lines(&mut input, &mut lines)? {
        let unreadable = match lines[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if validator.line == 0 => Some(Rule::Utf16),
            _ => (lines.len() > MAX_LINE).then_some(Rule::LongLine),
        };
        if let Some(rule) = unreadable {
            validator.line += 1;
            return validator.flag(0, rule).map(|()| validator.mazes);
        }
        match str::from_utf8(&lines) {
            Ok(text) => validator.check_lines(text)?,
            Err(_) => validator.check_lines(&fallible::lossy_string(&lines)?)?,
        }
    }
    validator.check_end().map(|()| validator.mazes)
}

/// Reads the whole lines that are at hand, or else waits for one, and tells whether there was any.
/// It gives more than [`MAX_LINE`] bytes only of a single line that is too long.
fn read_lines(input: &mut impl BufRead, lines: &mut Vec<u8>) -> io::Result<bool> {
    const MOST_AT_ONCE: usize = 1 << 16;
    lines.clear();
    while lines.last() != Some(&b'\n') && lines.len() <= MAX_LINE {
        let bytes = match input.fill_buf() {
            Ok([]) => break,
            Ok(bytes) => &bytes[..bytes.len().min(MOST_AT_ONCE)],
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let find = if lines.is_empty() { memchr::memrchr } else { memchr::memchr };
        let len = find(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        lines.try_reserve(len)?;
        lines.extend_from_slice(&bytes[..len]);
        input.consume(len);
    }
    Ok(!lines.is_empty())
}
