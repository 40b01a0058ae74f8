//! Bytes to cases. `lines` splits the stream, `text` makes a line plain ASCII, and `grammar` says
//! what it means. `clean` is a fast lane past the last two.

mod clean;
mod draft;
mod error;
pub(crate) mod fallible;
mod grammar;
mod header;
mod lines;
mod lookalikes;
mod text;
mod title;

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use fearless_simd::{Level, dispatch};

use crate::format::Format;
pub use draft::Walkers;
pub(crate) use error::describe;
pub use error::{Problem, ReadError, SyntaxError};
pub(crate) use header::leading_number;
pub(crate) use lines::MAX_LINE;

use crate::maze::{Case, Goal, Place};
use grammar::{Grammar, State};
use lines::{Lines, Next};

/// Reads cases from a stream, one at a time, and stops after the first error.
///
/// It buffers its input, and yields a case as soon as its last row has arrived.
///
/// ```
/// use maze_core::{Format, Reader};
///
/// let text = "1 3\n*.X\n\n1 2\nX*\n\n0 0\n";
/// let cases: Vec<_> = Reader::new(text.as_bytes(), Format::KEYTASK).collect::<Result<_, _>>()?;
/// assert_eq!(cases[1].maze.to_string(), "^@\n");
/// assert_eq!(cases[1].place().line, 4);
/// # Ok::<(), maze_core::ReadError>(())
/// ```
pub struct Reader<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    lines: Lines,
    grammar: Grammar,
    done: bool,
    /// Tests turn the fast lane off, to hold it to the grammar.
    pub(crate) fast_lane: Option<Level>,
}

impl<R: Read> Reader<R> {
    /// A reader whose cases have the format's own goal.
    pub fn new(input: R, format: &'static Format) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input,
            lines: Lines::default(),
            grammar: Grammar::new(format),
            done: false,
            fast_lane: Some(Level::new()),
        }
    }

    /// Gives the cases another goal.
    #[must_use]
    pub fn with_goal(mut self, goal: Goal) -> Self {
        self.grammar.goal = goal;
        self
    }

    /// Lets the mazes have several walkers.
    ///
    /// ```
    /// use maze_core::{Format, Reader, Solver, Walkers};
    ///
    /// let text = "@A^\n***\n@.a";
    /// let mut reader = Reader::new(text.as_bytes(), Format::HDU1429).with_walkers(Walkers::Several);
    /// let route = Solver::new().route(&reader.next().unwrap()?)?;
    /// assert_eq!(route.unwrap().to_string(), "2rr1rr");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_walkers(mut self, walkers: Walkers) -> Self {
        self.grammar.walkers = walkers;
        self
    }

    /// Like [`next`](Iterator::next), but `None` also where that would wait for input.
    #[inline]
    pub fn next_buffered(&mut self) -> Option<Result<Case, ReadError>> {
        let next = self.parse_buffered().transpose();
        self.done |= matches!(next, Some(Err(_)));
        next
    }

    #[inline]
    fn parse_buffered(&mut self) -> Result<Option<Case>, ReadError> {
        while !self.done {
            if self.grammar.wants_line() {
                if let Some(case) = self.take_clean_lines()? {
                    return Ok(Some(case));
                }
                let number = self.lines.count + 1;
                match self.lines.next() {
                    Next::Line(line) => self.grammar.load(number, line)?,
                    Next::NeedInput => break,
                    Next::End => {
                        self.done = true;
                        return self.grammar.close(State::Closed);
                    }
                    Next::TooLong(line) => {
                        self.grammar.load(number, &line[..1 << 10])?;
                        return Err(self
                            .grammar
                            .error(Problem::LongLine, Place { line: number, column: 1 }));
                    }
                }
            }
            if let Some(case) = self.grammar.advance()? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    #[inline]
    fn take_clean_lines(&mut self) -> Result<Option<Case>, ReadError> {
        let Self { lines, grammar, fast_lane: Some(level), .. } = self else { return Ok(None) };
        if matches!(grammar.state, State::Between) && grammar.headers == Some(true) {
            let count = lines.count;
            match clean::header(lines, grammar.format.frame.numbers(), &mut grammar.head_line) {
                Some(draft) => grammar.state = State::Rows(draft),
                None if lines.count > count => grammar.blank_line(),
                None => {}
            }
        }
        let State::Rows(draft) = &mut grammar.state else { return Ok(None) };
        dispatch!(*level, simd => clean::rows(simd, lines, draft, &grammar.format.alphabet))?;
        if draft.is_full() { grammar.close(State::Between) } else { Ok(None) }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let next = self.next_buffered();
            if next.is_some() || self.done {
                return next;
            }
            if let Err(error) = self.lines.fill(&mut self.input) {
                self.done = true;
                return Some(Err(error.into()));
            }
        }
    }
}

/// Parses text with exactly one maze in the default format, whose goal is the exit.
impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), Format::HDU1429);
        let place = match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(case), None) => return Ok(case),
            (_, second) => second.map_or(Place { line: 1, column: 1 }, |case| case.place()),
        };
        Err(reader.grammar.error(Problem::NotOneMaze, place))
    }
}
