//! Splits a stream into lines, and never waits for input unless told to.

use std::io::{self, ErrorKind, Read};

use crate::fallible;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;

/// The buffer starts small, which is cheap for one small maze, and doubles while reads fill it.
/// It holds the largest maze of any built-in statement, for [`Lines::opening`].
const FIRST_READ: usize = 16 << 10;
const FULL_READ: usize = 64 << 10;
/// No read fills this much at the end of the buffer, so that vectors can load past any line.
const SLACK: usize = 128;

#[derive(Default)]
pub(super) struct Lines {
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and `buffer[start..searched]` holds no line end.
    start: usize,
    searched: usize,
    end: usize,
    /// The last line ended in a CR whose LF, if any, had not arrived.
    after_cr: bool,
    ended: bool,
    has_dropped_opening: bool,
    /// How many lines have been taken.
    pub count: u64,
}

pub(super) enum Next<'a> {
    Line(&'a [u8]),
    /// The beginning of a line past [`MAX_LINE`].
    TooLong(&'a [u8]),
    NeedInput,
    End,
}

impl Lines {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The unread bytes and the rest of the buffer, so that a vector can load past their end.
    #[inline]
    pub fn unread_and_stale(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Passes over `lines` whole lines of `bytes` in all.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.count += lines as u64;
    }

    /// The first bytes of the input, while they are at hand, and whether it is likely to go on.
    pub fn opening(&self) -> Option<(&[u8], bool)> {
        let text = &self.buffer[..self.end.min(FIRST_READ)];
        (!self.has_dropped_opening).then_some((text, self.end >= FIRST_READ))
    }

    /// Where the next line ends, or else what has arrived of it.
    fn search(&mut self) -> usize {
        let from = self.searched.max(self.start);
        let found = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]);
        self.searched = found.map_or(self.end, |offset| from + offset);
        self.searched
    }

    /// The lengths of the next line and of its LF or CRLF, if they have arrived.
    pub fn peek(&mut self) -> Option<(usize, usize)> {
        let len = self.search() - self.start;
        Some((len, line_end(&self.unread()[len..]).filter(|_| len <= MAX_LINE)?))
    }

    pub fn next(&mut self) -> Next<'_> {
        let (start, stop) = (self.start, self.search());
        if stop - start > MAX_LINE {
            return Next::TooLong(&self.buffer[start..stop]);
        }
        let ending = match &self.buffer[stop..self.end] {
            [] if !self.ended => return Next::NeedInput,
            [] if stop == start => return Next::End,
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            rest => {
                self.after_cr = rest == b"\r";
                1
            }
        };
        self.skip(stop - start + ending, 1);
        Next::Line(&self.buffer[start..stop])
    }

    /// Waits for one read.
    pub fn fill(&mut self, input: &mut impl Read) -> io::Result<()> {
        let mut room = self.buffer.len().saturating_sub(SLACK);
        let was_full = self.end == room;
        if self.start > 0 && (was_full || self.has_dropped_opening) {
            self.has_dropped_opening = true;
            self.buffer.copy_within(self.start..self.end, 0);
            self.searched = self.searched.saturating_sub(self.start);
            self.end -= std::mem::take(&mut self.start);
        }
        if was_full && room < FULL_READ.max(2 * self.end) {
            room = (2 * room).clamp(FIRST_READ, MAX_LINE + FULL_READ);
            fallible::grow(&mut self.buffer, 0, room + SLACK)?;
        }
        let count = match input.read(&mut self.buffer[self.end..room]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            count => count?,
        };
        self.end += count;
        self.ended = count == 0;
        if std::mem::take(&mut self.after_cr) && self.unread().starts_with(b"\n") {
            self.start += 1;
        }
        Ok(())
    }
}

/// The length of the LF or CRLF that `text` begins with.
#[inline]
pub(super) fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}
