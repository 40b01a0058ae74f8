//! One line as plain ASCII, with a way back to the columns that the user sees.

use std::io;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::fallible::lossy_chars;
use crate::maze::Place;

/// Stands for any character that has no ASCII form.
pub(super) const FOREIGN: u8 = 0x7f;
const CTRL_Z: u8 = 0x1a;

/// Offsets into [`Text::plain`].
pub(super) type Span = Range<usize>;

#[derive(Default)]
pub(super) struct Text {
    pub number: u64,
    pub raw: Vec<u8>,
    /// Every kind of blank is a space here, and a break inside the line is a newline.
    pub plain: Vec<u8>,
    /// The column of each plain byte. Empty if the line is ASCII.
    columns: Vec<u32>,
    /// Where the next piece begins.
    next: Option<usize>,
}

impl Text {
    pub fn load(&mut self, number: u64, raw: &[u8]) -> io::Result<()> {
        (self.number, self.next) = (number, Some(0));
        self.raw.clear();
        self.plain.clear();
        self.columns.clear();
        self.raw.try_reserve(raw.len())?;
        self.raw.extend_from_slice(raw);
        // No character's plain form is longer than its UTF-8.
        self.plain.try_reserve(raw.len())?;
        if raw.is_ascii() {
            self.plain.extend(raw.iter().map(|&byte| plain_ascii(byte)));
            return Ok(());
        }
        self.columns.try_reserve(raw.len())?;
        let (is_utf8, mut after_invalid) = (str::from_utf8(raw).is_ok(), false);
        for (column, symbol) in (1..).zip(lossy_chars(raw)) {
            match symbol {
                // A byte-order mark begins another file, which parts mazes as a blank line does.
                '\u{feff}' => self.plain.extend(b"\n\n"),
                '\u{85}' | '\u{2028}' | '\u{2029}' => self.plain.push(b'\n'),
                // What a Chinese or Japanese input method types for the full stop.
                '。' => self.plain.push(b'.'),
                // In Big5 and Shift JIS these are also the second halves of characters.
                '@' | '^' if after_invalid => self.plain.push(FOREIGN),
                _ if !has_plain_form(symbol) => self.plain.push(FOREIGN),
                _ => self.plain.extend(symbol.nfkc().map(|plain| match u8::try_from(plain) {
                    Ok(byte) if byte.is_ascii() => plain_ascii(byte),
                    _ => FOREIGN,
                })),
            }
            after_invalid = !is_utf8 && !symbol.is_ascii();
            self.columns.resize(self.plain.len(), column);
        }
        Ok(())
    }

    /// The next stretch between breaks, trimmed. Nearly every line is a single piece.
    pub fn next_piece(&mut self) -> Option<Span> {
        let start = self.next?;
        let end = memchr::memchr(b'\n', &self.plain[start..]).map(|offset| start + offset);
        self.next = end.map(|end| end + 1);
        Some(self.trim(start..end.unwrap_or(self.plain.len())))
    }

    pub fn is_spent(&self) -> bool {
        self.next.is_none()
    }

    pub fn trim(&self, span: Span) -> Span {
        let text = self.plain[span.clone()].trim_ascii_start();
        let start = span.end - text.len();
        start..start + text.trim_ascii_end().len()
    }

    /// Takes from the front of `span` up to the next of `separators`, and any spaces after that.
    pub fn take_word(&self, span: &mut Span, separators: &[u8]) -> Span {
        let text = &self.plain[span.clone()];
        let len = text.iter().position(|byte| separators.contains(byte)).unwrap_or(text.len());
        let word = span.start..span.start + len;
        *span = self.trim(word.end..span.end);
        word
    }

    pub fn place(&self, offset: usize) -> Place {
        let column = match (self.columns.get(offset), self.columns.last()) {
            (Some(&column), _) => column as usize,
            (None, Some(&last)) => last as usize + 1,
            (None, None) => offset + 1,
        };
        Place { line: self.number, column }
    }

    /// The character as it was written.
    pub fn original(&self, offset: usize) -> char {
        let column = self.place(offset).column;
        lossy_chars(&self.raw).nth(column - 1).unwrap_or(' ')
    }
}

/// NFKC would also read `™` as two doors and `²` as a digit, which is guessing.
fn has_plain_form(symbol: char) -> bool {
    symbol.is_ascii() || symbol.is_whitespace() || matches!(symbol, '！'..='～' | '…')
}

fn plain_ascii(byte: u8) -> u8 {
    if matches!(byte, b'\t'..=b'\r' | CTRL_Z) { b' ' } else { byte }
}
