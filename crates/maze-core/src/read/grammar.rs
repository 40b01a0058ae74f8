//! What each line means, given the lines before it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::draft::{Draft, Drafts};
use super::error::{LineError, Problem, ReadError, SyntaxError};
use super::header::{Numbers, begins_number, is_numbers, marks, number, side};
use super::text::{Span, Text};
use super::title::{Role, Widths};
use super::{array, title};
use crate::fallible;
use crate::format::{Cases, Format, Frame, Separator, Walkers};
use crate::maze::{Case, Goal, Maze, MazeError, Place};

type Step = Result<Option<Case>, ReadError>;

pub(super) enum State {
    /// The number of cases comes next.
    Count,
    Between,
    /// A title has been read: the error if no maze follows, and the doubt if a bare grid does.
    Titled(Box<SyntaxError>, Option<Problem>),
    Header(Numbers),
    Rows(Draft),
    Array(Draft),
    /// A header of zeros has been read, or as many cases as were counted.
    Closed,
}

pub(super) struct Grammar {
    pub format: Arc<Format>,
    pub goal: Goal,
    pub walkers: Walkers,
    pub state: State,
    pub drafts: Drafts,
    /// Whether this file's mazes have headers, once one has shown it.
    pub headers: Option<bool>,
    /// The current line.
    pub text: Text,
    /// The first line of the current maze, for errors that no one cell is to blame for.
    pub head_line: Vec<u8>,
    /// What is left of a line with a header on it, where rows and further cases may follow.
    shared: Span,
    /// The title and comments since the last blank line. Each has the error that it becomes if a
    /// grid without a header follows, and has one of those widths.
    suspects: BTreeMap<Widths, Box<SyntaxError>>,
    /// The maze that the next line touches, and so could be an extra row of.
    above: Option<Above>,
    /// How many more cases may come.
    cases_left: u64,
    /// The number of cases that the file gives, and the error if fewer come.
    count: Option<(u64, Box<SyntaxError>)>,
}

#[derive(Clone, Copy)]
struct Above {
    cols: usize,
    /// A maze with blank lines among its rows is not ended by one.
    has_blank_lines: bool,
}

impl Grammar {
    pub fn new(format: &Format) -> Self {
        Self {
            format: Arc::new(format.clone()),
            goal: format.goal(),
            walkers: format.walkers(),
            state: if format.cases() == Cases::Counted { State::Count } else { State::Between },
            drafts: Drafts::default(),
            headers: None,
            text: Text::default(),
            head_line: Vec::new(),
            shared: 0..0,
            suspects: BTreeMap::new(),
            above: None,
            cases_left: u64::MAX,
            count: None,
        }
    }

    /// Whether the current line has been read to its end.
    #[inline]
    pub fn wants_line(&self) -> bool {
        self.shared.is_empty() && self.text.is_spent()
    }

    pub fn load(&mut self, number: u64, line: &[u8]) -> io::Result<()> {
        let head = match &self.state {
            State::Header(header) => header.place.line,
            State::Rows(draft) | State::Array(draft) => draft.source.head.line,
            _ => 0,
        };
        if head == self.text.number {
            std::mem::swap(&mut self.head_line, &mut self.text.raw);
        }
        self.text.load(number, line, &self.format.alphabet)
    }

    /// Reads on in the current line, as far as one header or one row.
    pub fn advance(&mut self) -> Step {
        let shares_line = !self.shared.is_empty();
        let span = if shares_line {
            std::mem::take(&mut self.shared)
        } else {
            let piece = self.text.next_piece().unwrap_or_default();
            if self.spaces_are_cells() { piece } else { self.text.trim(piece) }
        };
        let (line, alphabet) = (&self.text.plain[span.clone()], &self.format.alphabet);
        // A spreadsheet writes a blank line as a row of empty cells.
        let is_blank = matches!(alphabet.separator, Separator::Character(_))
            && alphabet.cells(line).all(|(_, cell)| cell.is_empty());
        let first = line.first().filter(|_| !is_blank);
        match (std::mem::replace(&mut self.state, State::Between), first) {
            (State::Rows(draft), None) if draft.rows.is_none() => self.finish(draft),
            (state, None) => {
                self.state = state;
                self.blank_line();
                Ok(None)
            }
            (state, Some(b';')) if !self.format.alphabet.claims(';') => {
                self.state = state;
                self.comment(span)
            }
            (State::Closed, _) => {
                let problem = match self.count {
                    Some((expected, _)) if self.cases_left == 0 => Problem::ExtraCase { expected },
                    _ => Problem::AfterEnd,
                };
                Err(self.locate((problem, span.start)))
            }
            (State::Count, _) => self.count(span),
            (State::Array(draft), _) => self.array(draft, span),
            (State::Header(header), _) => self.more_header(header, span),
            (State::Rows(draft), _) if shares_line => self.shared_row(draft, span),
            (State::Rows(draft), _) => self.row(draft, span),
            (State::Titled(title, doubt), _) => self.begin(span, Some((title, doubt))),
            (State::Between, _) => {
                self.refuse_extra_row(span.clone(), shares_line)?;
                self.begin(span, None)
            }
        }
    }

    /// Whether a space is a symbol, and the next line may be a row.
    fn spaces_are_cells(&self) -> bool {
        let Format { alphabet, header, frame, .. } = &*self.format;
        let may_be_bare =
            *frame == Frame::Lines && header.is_optional && self.headers != Some(true);
        alphabet.has_space()
            && (matches!(self.state, State::Rows(_))
                || matches!(self.state, State::Between) && may_be_bare)
    }

    fn count(&mut self, span: Span) -> Step {
        let (place, marks) = (self.text.place(span.start), marks(&self.format));
        let mut words = self.text.plain[span].split(|byte| marks.contains(byte));
        let expected = words.next().and_then(|word| number(word).ok());
        let expected = expected.filter(|_| words.all(<[u8]>::is_empty));
        let expected = expected.ok_or_else(|| self.error(Problem::NoCount, place))?;
        self.count = Some((expected, self.syntax_error(Problem::NoCount, place)?));
        self.cases_left = expected;
        self.state = if expected == 0 { State::Closed } else { State::Between };
        Ok(None)
    }

    /// A blank line parts a maze from the text above and below it.
    #[inline]
    pub fn blank_line(&mut self) {
        if let State::Rows(draft) = &mut self.state {
            draft.has_blank_lines = true;
        }
        self.above.take_if(|above| !above.has_blank_lines);
        if !self.suspects.is_empty() {
            self.suspects.clear();
        }
    }

    /// Only a maze without a header can lose a row to a comment, since a header counts the rows.
    fn comment(&mut self, span: Span) -> Step {
        let (place, line) = (self.text.place(span.start), &self.text.plain[span]);
        let widths = Widths::of_comment(line, &self.format.alphabet);
        match &self.state {
            State::Rows(draft) if draft.rows.is_none() && widths.contains(draft.cols) => {
                return Err(self.error(Problem::CommentOrRow, place));
            }
            State::Array(_)
                if array::ends_in_row(line)
                    || matches!(line[1..].trim_ascii_start(), [b'"' | b'\'', ..]) =>
            {
                return Err(self.error(Problem::CommentOrRow, place));
            }
            State::Between | State::Titled(..) => {
                self.suspect(widths, Problem::CommentOrRow, place)?;
            }
            _ => {}
        }
        Ok(None)
    }

    /// Remembers the current line until the width of the grid below it is known.
    fn suspect(&mut self, widths: Widths, problem: Problem, place: Place) -> io::Result<()> {
        if self.headers != Some(true) && !self.suspects.contains_key(&widths) {
            self.suspects.insert(widths, self.syntax_error(problem, place)?);
        }
        Ok(())
    }

    /// Refuses a row below a full maze that would otherwise pass for a title or a header.
    fn refuse_extra_row(&mut self, span: Span, shares_line: bool) -> Result<(), ReadError> {
        let Some(Above { cols, .. }) = self.above.take() else { return Ok(()) };
        let (line, alphabet) = (&self.text.plain[span.clone()], &self.format.alphabet);
        let problem = if !alphabet.is_plain() {
            None
        } else if begins_number(line) {
            // Where digits are tiles, two of them with a space between are still a header.
            (line.len() == cols && alphabet.spells(line)).then_some(Problem::ExtraRow)
        } else {
            // Several rows may be left over on a header's line.
            let word = line.split(|&byte| byte == b' ').next().filter(|_| shares_line);
            let is_row = |text| title::spells_row(text, cols, alphabet);
            (!title::is_row(line, alphabet) && (is_row(line) || word.is_some_and(is_row)))
                .then_some(Problem::TitleOrExtraRow)
        };
        problem.map_or(Ok(()), |problem| Err(self.locate((problem, span.start))))
    }

    /// Ends whatever has begun. After the last case, it is called once more.
    pub fn end_input(&mut self) -> Step {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Titled(title, _) => Err(title.into()),
            State::Header(header) => Err(self.short_header(&header)),
            State::Rows(draft) => self.finish(draft),
            State::Array(draft) => Err(self.error(Problem::OpenArray, draft.source.head)),
            State::Count | State::Between | State::Closed => match self.count.take() {
                Some((expected, mut error)) if self.cases_left > 0 => {
                    error.problem =
                        Problem::MissingCases { found: expected - self.cases_left, expected };
                    Err(error.into())
                }
                _ => Ok(None),
            },
        }
    }

    /// Ends the maze whose rows have been arriving.
    pub fn end_rows(&mut self) -> Step {
        match std::mem::replace(&mut self.state, State::Between) {
            State::Rows(draft) => self.finish(draft),
            _ => Ok(None),
        }
    }

    /// Notes that a maze has ended.
    #[inline(always)]
    pub fn count_case(&mut self, draft: &Draft) {
        if draft.rows.is_some() {
            self.above = Some(Above { cols: draft.cols, has_blank_lines: draft.has_blank_lines });
        }
        self.cases_left -= 1;
        if self.cases_left == 0 {
            self.state = State::Closed;
        }
    }

    fn finish(&mut self, draft: Draft) -> Step {
        let head = draft.source.head;
        self.count_case(&draft);
        let case = draft.finish(self.goal).map_err(|problem| self.error(problem, head))?;
        if self.walkers == Walkers::Split { self.split(case) } else { Ok(Some(case)) }
    }

    fn split(&self, mut case: Case) -> Step {
        let Err(error) = case.maze.split() else { return Ok(Some(case)) };
        let at = if let MazeError::NoRoomToSplit(at) = error { at } else { case.maze.start() };
        let place = case.source.place(at);
        Err(SyntaxError::new(error.into(), place, String::new(), self.format.clone()).into())
    }

    /// The first line of a maze, or a title.
    fn begin(&mut self, span: Span, title: Option<(Box<SyntaxError>, Option<Problem>)>) -> Step {
        let (line, place) = (&self.text.plain[span.clone()], self.text.place(span.start));
        let Format { alphabet, header, frame, .. } = &*self.format;
        let is_zeros =
            || is_numbers(line, header.len()) && line.iter().all(|byte| b"0 ".contains(byte));
        let refusal = match title::role(&self.text, span.clone(), &self.format, self.headers) {
            Role::Array(bracket) => {
                let draft = self.drafts.begin(self.text.place(bracket), None, 0, Case::NO_LIMIT);
                return self.array(draft, bracket + 1..span.end);
            }
            Role::Title if title.is_some() => Problem::SecondTitle,
            Role::Title | Role::Name => {
                let (doubt, widths) = (
                    title::doubt(line, &self.format),
                    Widths::of_title(&self.text, span, alphabet),
                );
                self.state = State::Titled(self.syntax_error(Problem::StrayText, place)?, doubt);
                self.suspect(widths, Problem::TitleLikeRow, place)?;
                return Ok(None);
            }
            Role::Header if self.headers == Some(false) && !is_zeros() => Problem::StrayHeader,
            Role::Header => {
                self.headers = Some(true);
                let step = self.header(Numbers::new(place), span);
                return match (title, &self.state) {
                    (Some((title, _)), State::Closed) => Err(title.into()),
                    _ => step,
                };
            }
            Role::Row if *frame == Frame::Json => Problem::NotJson,
            Role::Row if self.headers == Some(true) => Problem::ExtraRow,
            Role::Row if !header.is_optional => Problem::NoHeader,
            Role::Row => {
                if let Some((title, Some(problem))) = title {
                    return Err(Box::new(SyntaxError { problem, ..*title }).into());
                }
                let cols = LazyCell::new(|| {
                    if alphabet.is_plain() { line.len() } else { alphabet.cells(line).count() }
                });
                let suspects = std::mem::take(&mut self.suspects).into_iter();
                let rows = suspects.filter(|(widths, _)| widths.contains(*cols));
                if let Some((_, error)) = rows.min_by_key(|(_, error)| error.place) {
                    return Err(error.into());
                }
                self.headers = Some(false);
                let draft = self.drafts.begin(place, None, 0, Case::NO_LIMIT);
                return self.row(draft, span);
            }
        };
        Err(self.locate((refusal, span.start)))
    }

    /// The line after an unfinished header: its next number, unless it is another format's row.
    fn more_header(&mut self, header: Numbers, span: Span) -> Step {
        let line = &self.text.plain[span.clone()];
        let [_, cols, _] = self.format.header.arrange(header.written);
        let one_per_line = self.text.number >= header.place.line + header.found as u64;
        let spells =
            |other: &&Format| other.header.len() == header.found && other.alphabet.spells(line);
        let is_row = line.len() as u64 == cols && Format::ALL.iter().any(spells);
        if begins_number(line) && (one_per_line || !is_row) {
            return self.header(header, span);
        }
        Err(self.short_header(&header))
    }

    fn header(&mut self, mut header: Numbers, mut span: Span) -> Step {
        let (Format { alphabet, .. }, expected) = (&*self.format, self.format.header.len());
        header.take(&self.text, &mut span, &self.format).map_err(|error| self.locate(error))?;
        // Rows share a header's line only where a space cannot be part of one.
        if !alphabet.is_plain() {
            let marks = marks(&self.format);
            if let Some(more) = span.find(|&offset| !marks.contains(&self.text.plain[offset])) {
                return Err(self.long_header(&header, more));
            }
        }
        self.state = if header.found < expected {
            State::Header(header)
        } else if header.written[..expected].iter().all(|&number| number == 0) {
            State::Closed
        } else {
            let [rows, cols, limit] = self.format.header.arrange(header.written);
            let [rows, cols] = [rows, cols].map(side);
            let word = &self.text.plain[self.text.take_word(&mut span.clone(), b" ")];
            let is_row = alphabet.spells(word) && (word.len() == cols || span.len() > word.len());
            if !is_row && !word.is_empty() && word.iter().all(u8::is_ascii_digit) {
                return Err(self.long_header(&header, span.start));
            }
            Maze::check_size(rows, cols).map_err(|error| self.error(error.into(), header.place))?;
            State::Rows(self.drafts.begin(header.place, Some(rows), cols, limit))
        };
        self.shared = span;
        Ok(None)
    }

    /// A row on its header's line: as many words as it takes to fill it.
    fn shared_row(&mut self, draft: Draft, mut span: Span) -> Step {
        let mut row = self.text.take_word(&mut span, b" ");
        if row.len() == 1 {
            for _ in 1..draft.cols {
                if !span.is_empty() {
                    row.end = self.text.take_word(&mut span, b" ").end;
                }
            }
        }
        self.shared = span;
        self.row(draft, row)
    }

    fn row(&mut self, mut draft: Draft, span: Span) -> Step {
        let Format { alphabet, header, .. } = &*self.format;
        if let Err(error) = draft.push_row(&self.text, span.clone(), alphabet, self.walkers)? {
            let line = &self.text.plain[span];
            let is_title =
                !begins_number(line) && !title::is_row(line, alphabet) && line.contains(&b' ');
            // The next case has begun, so the fault is that this one is cut short.
            let is_next = alphabet.is_plain() && is_title
                || is_numbers(line, header.len())
                    && (alphabet.is_plain() || !alphabet.has_numerals());
            return if draft.rows.is_some() && is_next {
                self.finish(draft)
            } else {
                Err(self.locate(error))
            };
        }
        if draft.is_full() {
            return self.finish(draft);
        }
        self.state = State::Rows(draft);
        Ok(None)
    }

    /// A line inside an array, or the rest of its first.
    fn array(&mut self, mut draft: Draft, span: Span) -> Step {
        let part = array::part(&self.text.plain[span.clone()])?;
        let part = part.map_err(|offset| self.locate((Problem::NotJson, span.start + offset)))?;
        for row in part.rows {
            let row = span.start + row.start..span.start + row.end;
            let pushed = draft.push_row(&self.text, row, &self.format.alphabet, self.walkers)?;
            pushed.map_err(|error| self.locate(error))?;
        }
        match (part.is_last, draft.rows_read) {
            (true, 0) => return Err(self.error(MazeError::Empty.into(), draft.source.head)),
            (true, _) => return self.finish(draft),
            (false, _) => self.state = State::Array(draft),
        }
        Ok(None)
    }

    fn short_header(&self, header: &Numbers) -> ReadError {
        let expected = self.format.header.len();
        self.error(Problem::ShortHeader { found: header.found, expected }, header.place)
    }

    /// A header that began on an earlier line is blamed there, since that may be a count of cases.
    fn long_header(&self, header: &Numbers, extra: usize) -> ReadError {
        let is_one_line = header.place.line == self.text.number;
        let place = if is_one_line { self.text.place(extra) } else { header.place };
        self.error(Problem::LongHeader { expected: self.format.header.len() }, place)
    }

    fn locate(&self, (problem, offset): LineError) -> ReadError {
        self.error(problem, self.text.place(offset))
    }

    /// A syntax error, unless there is no memory for a copy of its line.
    #[cold]
    pub fn error(&self, problem: Problem, place: Place) -> ReadError {
        self.syntax_error(problem, place).map_or_else(ReadError::Io, ReadError::Syntax)
    }

    /// An error in the current line, or else in the first line of the current maze.
    fn syntax_error(&self, problem: Problem, place: Place) -> io::Result<Box<SyntaxError>> {
        let line = if place.line == self.text.number { &self.text.raw } else { &self.head_line };
        Ok(SyntaxError::new(problem, place, fallible::lossy_string(line)?, self.format.clone()))
    }
}
