//! One line as plain ASCII and the format's own symbols, with a way back to the columns that the user sees.

use std::io;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::fallible::lossy_chars;
use crate::format::{Alphabet, Separator};
use crate::maze::Place;

/// Stands for any character that has no ASCII form.
pub(super) const FOREIGN: u8 = 0x7f;
pub(super) const CTRL_Z: u8 = 0x1a;

/// Offsets into [`Text::plain`].
pub(super) type Span = Range<usize>;

#[derive(Default)]
pub(super) struct Text {
    pub number: u64,
    pub raw: Vec<u8>,
    pub is_utf8: bool,
    /// Every kind of blank is a space here, and a break inside the line is a newline.
    pub plain: Vec<u8>,
    /// The column of each plain byte. Empty if the line is ASCII.
    columns: Vec<u32>,
    /// Where the next piece begins.
    next: Option<usize>,
}

impl Text {
    pub fn load(&mut self, number: u64, mut raw: &[u8], alphabet: &Alphabet) -> io::Result<()> {
        (self.number, self.next) = (number, Some(0));
        self.raw.clear();
        self.plain.clear();
        self.columns.clear();
        self.raw.try_reserve(raw.len())?;
        self.raw.extend_from_slice(raw);
        // No character's plain form is longer than its UTF-8.
        self.plain.try_reserve(raw.len())?;
        // Where a space or a tab means something, one must not turn into the other.
        let keeps_blanks = alphabet.has_space() || alphabet.separator == Separator::Character('\t');
        while keeps_blanks && let [line @ .., CTRL_Z] = raw {
            raw = line;
        }
        let is_blank = |byte| !keeps_blanks && matches!(byte, b'\t'..=b'\r' | CTRL_Z);
        let plain_ascii = |byte| if is_blank(byte) { b' ' } else { byte };
        if raw.is_ascii() {
            self.is_utf8 = true;
            self.plain.extend(raw.iter().map(|&byte| plain_ascii(byte)));
            return Ok(());
        }
        self.is_utf8 = str::from_utf8(raw).is_ok();
        self.columns.try_reserve(raw.len())?;
        for (column, character) in (1..).zip(lossy_chars(raw)) {
            if character.is_ascii() {
                self.plain.push(plain_ascii(character as u8));
            } else if alphabet.claims(character) {
                self.plain.extend(character.encode_utf8(&mut [0; 4]).bytes());
            } else if !plain_form(character, |plain| self.plain.push(plain as u8)) {
                self.plain.push(FOREIGN);
            }
            self.columns.resize(self.plain.len(), column);
        }
        Ok(())
    }

    /// The next stretch between breaks. Nearly every line is a single piece.
    pub fn next_piece(&mut self) -> Option<Span> {
        let start = self.next?;
        let end = memchr::memchr(b'\n', &self.plain[start..]).map(|offset| start + offset);
        self.next = end.map(|end| end + 1);
        Some(start..end.unwrap_or(self.plain.len()))
    }

    pub fn is_spent(&self) -> bool {
        self.next.is_none()
    }

    pub fn trim(&self, span: Span) -> Span {
        let is_text = |&offset: &usize| self.plain[offset] != b' ';
        let start = span.clone().find(is_text).unwrap_or(span.end);
        start..(start..span.end).rfind(is_text).map_or(start, |last| last + 1)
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

/// Hands `push` the ASCII that a character outside it stands for, and tells whether there is any.
pub(super) fn plain_form(character: char, push: impl FnMut(char)) -> bool {
    match character {
        // A byte-order mark begins another file, which parts mazes as a blank line does.
        '\u{feff}' => "\n\n".chars().for_each(push),
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n".chars().for_each(push),
        // What a Chinese or Japanese input method types for the full stop.
        '。' => ".".chars().for_each(push),
        // Elsewhere NFKC would read `™` as two doors and `²` as a digit, which is guessing.
        '！'..='～' | '…' => character.nfkc().for_each(push),
        _ if character.is_whitespace() => " ".chars().for_each(push),
        _ => return false,
    }
    true
}
