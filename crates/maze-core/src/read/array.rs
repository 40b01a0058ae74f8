//! A maze as a JSON array of rows, as people paste it.

use std::io;

use super::text::Span;
use crate::fallible;

/// What one line holds of an array.
pub(super) struct Part {
    /// The text between each pair of quotes.
    pub rows: Vec<Span>,
    pub is_last: bool,
}

/// Where the `[` stands if a line begins an array, perhaps after a name, as in `Input: grid = [`.
pub(super) fn opening(line: &[u8]) -> Option<usize> {
    let lead = &line[..memchr::memchr2(b'"', b'\'', line).unwrap_or(line.len())];
    let value =
        line[memchr::memrchr2(b'=', b':', lead).map_or(0, |end| end + 1)..].trim_ascii_start();
    // After a name, only a row or the line's end tells an array from a title such as `Tags: [easy]`.
    let has_rows = matches!(value.strip_prefix(b"[")?.trim_ascii_start(), [] | [b'"' | b'\'', ..]);
    (has_rows || value.len() == line.len()).then_some(line.len() - value.len())
}

/// Reads a line inside an array, or the rest of its first. The inner error is an offset.
///
/// No row spans two lines, so each line is parsed as an array of its own, and nothing piles up.
pub(super) fn part(line: &[u8]) -> io::Result<Result<Part, usize>> {
    let unended = line.strip_suffix(b";").or(line.strip_suffix(b",")).unwrap_or(line);
    // A `]` at the end may be part of a `//` comment, and then closes nothing.
    if let Some(items) = unended.trim_ascii_end().strip_suffix(b"]")
        && let Ok(rows) = rows(items, b"]")?
    {
        return Ok(Ok(Part { rows, is_last: true }));
    }
    Ok(rows(line, b"\n]")?.map(|rows| Part { rows, is_last: false }))
}

/// Whether a line ends as one with rows does.
pub(super) fn ends_in_row(line: &[u8]) -> bool {
    matches!(line.iter().rfind(|byte| !b" ,]".contains(byte)), Some(b'"' | b'\''))
}

/// Parses `items` as an array that `closing` ends.
fn rows(items: &[u8], closing: &[u8]) -> io::Result<Result<Vec<Span>, usize>> {
    let mut array = fallible::with_capacity(items.len() + 3)?;
    [b"[", items, closing].into_iter().for_each(|text| array.extend_from_slice(text));
    let array = String::from_utf8(array).map_err(io::Error::other)?;

    // The parser aborts if memory runs out, so first see that its vector can grow.
    let most = memchr::memchr_iter(b',', items).count() + 1;
    std::hint::black_box(fallible::with_capacity::<&str>(3 * most)?);
    Ok(match json5::from_str::<Vec<&str>>(&array) {
        Ok(rows) => {
            let span = |row: &str| {
                let start = row.as_ptr().addr() - array.as_ptr().addr() - 1;
                start..start + row.len()
            };
            Ok(rows.into_iter().map(span).collect())
        }
        Err(error) => {
            let column = error.position().filter(|at| at.line == 0).map(|at| at.column);
            let offset = column.and_then(|column| array.char_indices().nth(column));
            Err(offset.map_or(items.len(), |(offset, _)| offset.saturating_sub(1)))
        }
    })
}
