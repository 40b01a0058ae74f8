//! How a judge wants its answers spelled.

use core::fmt::NumBuffer;
use std::borrow::Cow;
use std::io;

pub(super) const CASE: &str = "{case}";
pub(super) const STEPS: &str = "{steps}";

/// Text in which [`CASE`] and [`STEPS`] stand for numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Template {
    pub text: Cow<'static, str>,
    shape: Shape,
}

/// The usual templates are written without being parsed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Steps,
    Text,
    Mixed,
}

impl Template {
    pub const fn new(text: &'static str) -> Self {
        Self { shape: Shape::of(text.as_bytes()), text: Cow::Borrowed(text) }
    }

    pub fn owned(text: &str) -> Self {
        Self { shape: Shape::of(text.as_bytes()), text: Cow::Owned(text.into()) }
    }

    #[inline(always)]
    pub fn write(&self, case: u64, steps: u64, out: &mut impl io::Write) -> io::Result<()> {
        match self.shape {
            Shape::Steps => out.write_all(steps.format_into(&mut NumBuffer::new()).as_bytes()),
            Shape::Text => out.write_all(self.text.as_bytes()),
            Shape::Mixed => self.write_pieces(case, steps, out),
        }
    }

    #[inline(never)]
    fn write_pieces(&self, case: u64, steps: u64, out: &mut impl io::Write) -> io::Result<()> {
        let mut digits = NumBuffer::new();
        self.pieces().try_for_each(|piece| match piece {
            CASE => out.write_all(case.format_into(&mut digits).as_bytes()),
            STEPS => out.write_all(steps.format_into(&mut digits).as_bytes()),
            _ => out.write_all(piece.as_bytes()),
        })
    }

    /// If `text` begins with the template's words, returns any steps among them, and the rest.
    pub fn read<'a>(&self, case: u64, text: &'a str) -> Option<(Option<u64>, &'a str)> {
        let is_blank = |character: char| character.is_ascii_whitespace();
        let (mut steps, mut rest, mut wants_blank) = (None, text.trim_ascii_start(), false);
        let mut digits = NumBuffer::new();
        for piece in self.pieces() {
            let piece = if piece == CASE { case.format_into(&mut digits) } else { piece };
            for (index, word) in piece.split(is_blank).enumerate() {
                wants_blank |= index > 0;
                if word.is_empty() {
                    continue;
                }
                if std::mem::take(&mut wants_blank) && rest.len() < text.trim_ascii_start().len() {
                    rest = rest.strip_prefix(is_blank)?.trim_ascii_start();
                }
                rest = if word == STEPS {
                    let len = rest.bytes().take_while(u8::is_ascii_digit).count();
                    steps = Some(rest[..len].parse().ok()?);
                    &rest[len..]
                } else {
                    rest.strip_prefix(word)?
                };
            }
        }
        rest.chars().next().is_none_or(is_blank).then_some((steps, rest))
    }

    /// Each `{word}`, and the text between them. Any other brace is text.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let mut rest = &*self.text;
        std::iter::from_fn(move || {
            let text_len = || rest.bytes().skip(1).take_while(|&byte| byte != b'{').count() + 1;
            let len = placeholder(rest).map_or_else(text_len, str::len);
            let piece;
            (piece, rest) = rest.split_at_checked(len)?;
            Some(piece)
        })
    }
}

impl Shape {
    const fn of(text: &[u8]) -> Self {
        let mut rest = text;
        while let [first, others @ ..] = rest
            && *first != b'{'
        {
            rest = others;
        }
        match (text, rest) {
            (b"{steps}", _) => Self::Steps,
            (_, []) => Self::Text,
            _ => Self::Mixed,
        }
    }
}

/// The `{word}` that a text begins with.
pub(super) fn placeholder(text: &str) -> Option<&str> {
    let len = text.strip_prefix('{')?.bytes().take_while(u8::is_ascii_alphabetic).count();
    text.get(..len + 2).filter(|word| word.ends_with('}'))
}
