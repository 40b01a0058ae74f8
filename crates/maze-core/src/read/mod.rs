//! Bytes to cases. `lines` splits the stream, `text` makes a line plain, and `grammar` says what
//! it means. `clean` and `words` are fast lanes past the last two.

mod array;
mod clean;
mod decode;
mod draft;
mod error;
mod grammar;
mod header;
mod lines;
mod lookalikes;
mod text;
mod title;
mod words;

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;

use fearless_simd::{Level, dispatch};

pub use decode::read_text;
pub(crate) use error::describe;
pub use error::{Problem, ReadError, SyntaxError};
pub(crate) use header::{begins_number, clean_numbers, loose_numbers, side};
pub(crate) use lines::MAX_LINE;

use crate::format::{Field, Format, Walkers};
use crate::maze::{Case, Goal, Place, Tile};
use decode::{Decoded, decode};
use draft::Draft;
use grammar::{Grammar, State};
use lines::{Lines, Next};
use words::Words;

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
    input: Decoded<R>,
    lines: Lines,
    grammar: Grammar,
    /// The fast lane's cache, where a cell may be more than a byte.
    words: Option<Words>,
    done: bool,
    /// Tests turn the fast lane off, to hold it to the grammar.
    pub(crate) fast_lane: Option<Level>,
}

impl<R: Read> Reader<R> {
    /// A reader whose cases have the format's own goal and walkers.
    pub fn new(input: R, format: &Format) -> Self {
        Self {
            input: decode(input),
            lines: Lines::default(),
            grammar: Grammar::new(format),
            words: (!format.alphabet.is_bytewise()).then(Words::new),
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
    #[inline(always)]
    pub fn next_buffered(&mut self) -> Option<Result<Case, ReadError>> {
        match self.take_clean_case() {
            Some(case) => Some(Ok(case)),
            None => self.parse_buffered().map_err(|error| self.fail(error)).transpose(),
        }
    }

    /// Replaces `cases` with the next ones: it waits for one, and takes more if they have arrived,
    /// up to `most` in all. At the end of the input, `cases` is left empty. On small mazes this is
    /// faster than iterating, since it reuses the memory of the old cases.
    ///
    /// # Errors
    /// The input is refused or cannot be read. `cases` then has those before the error.
    ///
    /// ```
    /// use maze_core::{Format, Reader};
    ///
    /// let mut reader = Reader::new("1 2 9\n@^\n1 3 9\n@.^\n".as_bytes(), Format::HDU1429);
    /// let mut cases = Vec::new();
    /// reader.refill(&mut cases, 100)?;
    /// assert_eq!(cases.len(), 2);
    /// reader.refill(&mut cases, 100)?;
    /// assert!(cases.is_empty());
    /// # Ok::<(), maze_core::ReadError>(())
    /// ```
    pub fn refill(&mut self, cases: &mut Vec<Case>, most: usize) -> Result<(), ReadError> {
        self.grammar.drafts.recycle(cases);
        cases.extend(self.next().transpose()?);
        while cases.len() < most
            && let Some(case) = self.next_buffered()
        {
            cases.push(case?);
        }
        Ok(())
    }

    /// The usual case, a clean header and clean rows, without the grammar's changes of state.
    /// Whatever else it has begun is left to [`Self::parse_buffered`].
    #[inline(always)]
    fn take_clean_case(&mut self) -> Option<Case> {
        let mut draft = self.take_clean_header()?;
        // A failed allocation is tried again, and then reported.
        let _ = take_clean_rows(
            self.fast_lane,
            &mut self.words,
            &mut self.lines,
            &mut draft,
            &self.grammar.format,
        );
        match draft.start {
            Some(start) if draft.is_full() && self.grammar.walkers != Walkers::Split => {
                self.grammar.count_case(&draft);
                Some(draft.into_case(start, self.grammar.goal))
            }
            _ => {
                self.grammar.state = State::Rows(draft);
                None
            }
        }
    }

    #[inline(always)]
    fn take_clean_header(&mut self) -> Option<Draft> {
        let Self { lines, grammar, fast_lane: Some(_), done: false, .. } = self else {
            return None;
        };
        if !(matches!(grammar.state, State::Between)
            && grammar.headers == Some(true)
            && grammar.wants_line())
        {
            return None;
        }
        let count = lines.count;
        let Grammar { format, head_line, drafts, .. } = grammar;
        let draft = clean::header(lines, &format.header, head_line, drafts);
        if draft.is_none() && lines.count > count {
            grammar.blank_line();
        }
        draft
    }

    /// Stops, and adds to an error what the input looks like.
    #[cold]
    fn fail(&mut self, mut error: ReadError) -> ReadError {
        self.done = true;
        if let (ReadError::Syntax(error), Some((text, goes_on))) =
            (&mut error, self.lines.opening())
        {
            let Grammar { format, walkers, .. } = &self.grammar;
            let reads = |&other: &&Format| {
                let start = other.symbol(Tile::Start).unwrap_or_default();
                **format != *other
                    && memchr::memmem::find(text, start.as_bytes()).is_some()
                    && Reader::new(text, other).with_walkers(*walkers).reads_a_case(goes_on)
            };
            error.lookalikes = Format::ALL.into_iter().filter(reads).collect();
            error.has_other_symbols = lookalikes::has_other_symbols(text, format);
        }
        error
    }

    /// Whether there is a case and no error. If the input `goes_on`, it may end anywhere.
    fn reads_a_case(&mut self, goes_on: bool) -> bool {
        let mut has_case = false;
        loop {
            match self.parse_buffered() {
                Ok(Some(_)) => has_case = true,
                Ok(None) if self.done || goes_on && has_case => return has_case,
                Ok(None) if self.lines.fill(&mut self.input).is_ok() => {}
                _ => return false,
            }
        }
    }

    #[inline(never)]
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
                        return self.grammar.end_input().inspect(|case| self.done = case.is_none());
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

    fn take_clean_lines(&mut self) -> Result<Option<Case>, ReadError> {
        if let Some(draft) = self.take_clean_header() {
            self.grammar.state = State::Rows(draft);
        }
        let Grammar { state: State::Rows(draft), format, .. } = &mut self.grammar else {
            return Ok(None);
        };
        take_clean_rows(self.fast_lane, &mut self.words, &mut self.lines, draft, format)?;
        if draft.is_full() { self.grammar.end_rows() } else { Ok(None) }
    }
}

#[inline(always)]
fn take_clean_rows(
    level: Option<Level>,
    words: &mut Option<Words>,
    lines: &mut Lines,
    draft: &mut Draft,
    Format { alphabet, .. }: &Format,
) -> io::Result<()> {
    match (level, words) {
        (None, _) => Ok(()),
        (Some(level), None) => dispatch!(level, simd => clean::rows(simd, lines, draft, alphabet)),
        (Some(level), Some(words)) => words.take_rows(level, lines, draft, alphabet),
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

/// Parses text with exactly one maze in the default format, or a case as it is printed.
impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (text, format) = match without_goal(text) {
            Some((text, format)) => (Cow::Owned(text), Cow::Owned(format)),
            None => (Cow::Borrowed(text), Cow::Borrowed(<&Format>::default())),
        };
        let mut reader = Reader::new(text.as_bytes(), &format);
        let place = match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(case), None) => return Ok(case),
            (_, second) => second.map_or(Place { line: 1, column: 1 }, |case| case.place()),
        };
        Err(reader.grammar.error(Problem::NotOneMaze, place))
    }
}

/// If the first line is a header that ends in a goal: the text without that, and its format.
fn without_goal(text: &str) -> Option<(String, Format)> {
    let first = text.lines().next()?;
    let (numbers, goal) = first.rsplit_once(' ')?;
    let count = (2..=3).find(|&count| header::is_numbers(numbers.as_bytes(), count))?;
    let fields = [Field::Rows, Field::Cols, Field::Limit].into_iter().take(count);
    let builder = <&Format>::default().builder().header(fields).walkers(Walkers::Several);
    let format = builder.goal(goal.parse().ok()?).build().ok()?;
    Some(([numbers, &text[first.len()..]].concat(), format))
}
