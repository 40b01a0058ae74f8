//! What each line means, given the lines before it.

use std::collections::BTreeMap;
use std::io;

use serde_json::value::RawValue;

use super::draft::{Draft, Walkers};
use super::error::{LineError, Problem, ReadError, SyntaxError};
use super::header::{Header, begins_number, side};
use super::lookalikes::lookalikes;
use super::text::{Span, Text};
use super::title::Widths;
use super::{fallible, title};
use crate::format::{Format, Frame};
use crate::maze::{Case, Goal, Maze, MazeError, Place};

type Step = Result<Option<Case>, ReadError>;

pub(super) enum State {
    Between,
    /// A title has been read: the error if no maze follows, and the doubt if a bare grid does.
    Titled(Box<SyntaxError>, Option<Problem>),
    Header(Header),
    Rows(Draft),
    /// A header of zeros has been read.
    Closed,
}

pub(super) struct Grammar {
    pub format: &'static Format,
    pub goal: Goal,
    pub walkers: Walkers,
    pub state: State,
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
}

#[derive(Clone, Copy)]
struct Above {
    cols: usize,
    /// A maze with blank lines among its rows is not ended by one.
    has_blank_lines: bool,
}

impl Grammar {
    pub fn new(format: &'static Format) -> Self {
        let (state, text) = (State::Between, Text::default());
        Self {
            format,
            goal: format.goal(),
            walkers: Walkers::One,
            state,
            headers: None,
            text,
            head_line: Vec::new(),
            shared: 0..0,
            suspects: BTreeMap::new(),
            above: None,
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
            State::Rows(draft) => draft.source.head.line,
            _ => 0,
        };
        if head == self.text.number {
            std::mem::swap(&mut self.head_line, &mut self.text.raw);
        }
        self.text.load(number, line)
    }

    /// Reads on in the current line, as far as one header or one row.
    pub fn advance(&mut self) -> Step {
        let shares_line = !self.shared.is_empty();
        let span = if shares_line {
            std::mem::take(&mut self.shared)
        } else {
            self.text.next_piece().unwrap_or_default()
        };
        let first = self.text.plain[span.clone()].first();
        match (std::mem::replace(&mut self.state, State::Between), first) {
            (State::Rows(draft), None) if draft.rows.is_none() => self.finish(draft),
            (state, None) => {
                self.state = state;
                self.blank_line();
                Ok(None)
            }
            (state, Some(b';')) => {
                self.state = state;
                self.comment(span)
            }
            (State::Closed, _) => Err(self.locate((Problem::AfterEnd, span.start))),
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

    /// Only a grid without a header can lose a row to a comment, since a header counts the rows.
    fn comment(&mut self, span: Span) -> Step {
        let place = self.text.place(span.start);
        let widths = Widths::of_comment(&self.text.plain[span], &self.format.alphabet);
        match &self.state {
            State::Rows(draft) if draft.rows.is_none() && widths.contains(draft.cols) => {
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
        let problem = if begins_number(line) {
            // Where digits are tiles, two of them with a space between are still a header.
            (line.len() == cols && alphabet.spells(line)).then_some(Problem::ExtraRow)
        } else {
            // Several rows may be left over on a header's line.
            let word = line.split(|&byte| byte == b' ').next().filter(|_| shares_line);
            let is_row = |text| title::spells_row(text, cols, alphabet);
            (!title::is_row(line) && (is_row(line) || word.is_some_and(is_row)))
                .then_some(Problem::TitleOrExtraRow)
        };
        problem.map_or(Ok(()), |problem| Err(self.locate((problem, span.start))))
    }

    /// Ends whatever has begun, and goes on in another state.
    #[inline(always)]
    pub fn close(&mut self, next: State) -> Step {
        match std::mem::replace(&mut self.state, next) {
            State::Between | State::Closed => Ok(None),
            State::Titled(title, _) => Err(title.into()),
            State::Header(header) => Err(self.short_header(&header)?.into()),
            State::Rows(draft) => self.finish(draft),
        }
    }

    #[inline(always)]
    fn finish(&mut self, draft: Draft) -> Step {
        let head = draft.source.head;
        if draft.rows.is_some() && self.format.frame != Frame::Json {
            self.above = Some(Above { cols: draft.cols, has_blank_lines: draft.has_blank_lines });
        }
        let case = draft.finish(self.goal).map_err(|problem| self.error(problem, head))?;
        if self.walkers == Walkers::Split { self.split(case) } else { Ok(Some(case)) }
    }

    fn split(&self, mut case: Case) -> Step {
        let Err(error) = case.maze.split() else { return Ok(Some(case)) };
        let at = if let MazeError::NoRoomToSplit(at) = error { at } else { case.maze.start() };
        let (problem, place, line) = (error.into(), case.source.place(at), String::new());
        let (format, lookalikes) = (self.format, Vec::new());
        Err(Box::new(SyntaxError { problem, place, line, format, lookalikes }).into())
    }

    /// The first line of a maze, or a title.
    fn begin(&mut self, span: Span, title: Option<(Box<SyntaxError>, Option<Problem>)>) -> Step {
        let (line, place) = (&self.text.plain[span.clone()], self.text.place(span.start));
        // Only a line that is no header is scanned: many cases may follow a header on its line.
        let is_header = begins_number(line);
        let refusal = match (self.format.frame, is_header, !is_header && title::is_row(line)) {
            (Frame::Json, ..) if line.starts_with(b"[") => return self.json(span),
            (_, false, false) if title.is_none() => {
                self.state = State::Titled(
                    self.syntax_error(Problem::StrayText, place)?,
                    title::doubt(line),
                );
                let widths = Widths::of_title(line, &self.format.alphabet);
                self.suspect(widths, Problem::TitleLikeRow, place)?;
                return Ok(None);
            }
            (_, false, false) => Problem::SecondTitle,
            (Frame::Json, ..) => Problem::NotJson,
            (_, true, _) if self.headers == Some(false) && line != b"0 0 0" => Problem::StrayHeader,
            (_, true, _) => {
                self.headers = Some(true);
                let step = self.header(Header::new(place), span);
                return match (title, &self.state) {
                    (Some((title, _)), State::Closed) => Err(title.into()),
                    _ => step,
                };
            }
            _ if self.headers == Some(true) => Problem::ExtraRow,
            (Frame::Size, ..) => Problem::NoHeader,
            (Frame::SizeAndLimit, ..) => {
                if let Some((title, Some(problem))) = title {
                    return Err(Box::new(SyntaxError { problem, ..*title }).into());
                }
                let suspects = std::mem::take(&mut self.suspects).into_iter();
                let rows = suspects.filter(|(widths, _)| widths.contains(span.len()));
                if let Some((_, error)) = rows.min_by_key(|(_, error)| error.place) {
                    return Err(error.into());
                }
                self.headers = Some(false);
                return self.row(Draft::new(place, None, span.len(), Case::NO_LIMIT), span);
            }
        };
        Err(self.locate((refusal, span.start)))
    }

    /// The line after an unfinished header: its next number, unless it is another format's row.
    fn more_header(&mut self, header: Header, span: Span) -> Step {
        let line = &self.text.plain[span.clone()];
        let is_row = header.found == 2 && line.len() as u64 == header.numbers[1];
        let fits = |format: &&Format| {
            is_row && format.frame == Frame::Size && format.alphabet.spells(line)
        };
        let lookalikes: Vec<_> = Format::ALL.into_iter().filter(fits).collect();
        let one_per_line = self.text.number >= header.place.line + 2;
        if begins_number(line) && (one_per_line || lookalikes.is_empty()) {
            return self.header(header, span);
        }
        Err(Box::new(SyntaxError { lookalikes, ..*self.short_header(&header)? }).into())
    }

    fn header(&mut self, mut header: Header, mut span: Span) -> Step {
        let expected = self.format.frame.numbers();
        header.take_numbers(&self.text, &mut span, expected).map_err(|error| self.locate(error))?;
        self.state = if header.found < expected {
            State::Header(header)
        } else if header.numbers[..expected].iter().all(|&number| number == 0) {
            State::Closed
        } else {
            let [rows, cols] = [header.numbers[0], header.numbers[1]].map(side);
            let word = &self.text.plain[self.text.take_word(&mut span.clone(), b" ")];
            let is_row = self.format.alphabet.spells(word)
                && (word.len() == cols || span.len() > word.len());
            if !is_row && !word.is_empty() && word.iter().all(u8::is_ascii_digit) {
                return Err(self.locate((Problem::LongHeader { expected }, span.start)));
            }
            Maze::check_size(rows, cols).map_err(|error| self.error(error.into(), header.place))?;
            State::Rows(Draft::new(header.place, Some(rows), cols, header.numbers[2]))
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
        draft.make_room(draft.rows_read)?;
        if let Err(error) =
            draft.push_row(&self.text, span.clone(), &self.format.alphabet, self.walkers)
        {
            let line = &self.text.plain[span];
            let mut words = line.split(|byte| b" ,".contains(byte)).filter(|word| !word.is_empty());
            let is_header = words.clone().count() == self.format.frame.numbers()
                && words.all(|word| word.iter().all(u8::is_ascii_digit));
            let is_title = !begins_number(line) && !title::is_row(line) && line.contains(&b' ');
            // The next case has begun, so the fault is that this one is cut short.
            let cut_short = draft.rows.is_some() && (is_header || is_title);
            return if cut_short { self.finish(draft) } else { Err(self.locate(error)) };
        }
        draft.locate_row(&self.text, span)?;
        if draft.is_full() {
            return self.finish(draft);
        }
        self.state = State::Rows(draft);
        Ok(None)
    }

    fn json(&mut self, span: Span) -> Step {
        let line = &self.text.plain[span.clone()];
        let not_json = |offset| self.locate((Problem::NotJson, offset));
        // The JSON parser aborts if memory runs out, so first see that its vectors can grow.
        let items = memchr::memchr2_iter(b',', b'[', line).count();
        std::hint::black_box(
            fallible::with_capacity::<&RawValue>(3 * items).map_err(io::Error::from)?,
        );
        let rows: Vec<&RawValue> = serde_json::from_slice(line)
            .map_err(|error| not_json(span.start + error.column().saturating_sub(1)))?;
        let cols = rows.first().map_or(0, |row| row.get().len().saturating_sub(2));
        Maze::check_size(rows.len(), cols)
            .map_err(|error| self.locate((error.into(), span.start)))?;
        let mut draft =
            Draft::new(self.text.place(span.start), Some(rows.len()), cols, Case::NO_LIMIT);
        for row in rows.iter().map(|row| row.get()) {
            let quote = row.as_ptr().addr() - self.text.plain.as_ptr().addr();
            if !row.starts_with('"') {
                return Err(not_json(quote));
            }
            if let Some(space) = row.find(' ') {
                return Err(self.locate((Problem::Space, quote + space)));
            }
            draft.make_room(draft.rows_read)?;
            let cells = quote + 1..quote + row.len() - 1;
            draft
                .push_row(&self.text, cells.clone(), &self.format.alphabet, self.walkers)
                .map_err(|error| self.locate(error))?;
            draft.locate_row(&self.text, cells)?;
        }
        self.finish(draft)
    }

    fn short_header(&self, header: &Header) -> io::Result<Box<SyntaxError>> {
        let expected = self.format.frame.numbers();
        self.syntax_error(Problem::ShortHeader { found: header.found, expected }, header.place)
    }

    fn locate(&self, (problem, offset): LineError) -> ReadError {
        let mut error = self.error(problem, self.text.place(offset));
        if let ReadError::Syntax(error) = &mut error {
            error.lookalikes = lookalikes(self.format, problem, self.text.plain.trim_ascii());
        }
        error
    }

    /// A syntax error, unless there is no memory for a copy of its line.
    #[cold]
    pub fn error(&self, problem: Problem, place: Place) -> ReadError {
        self.syntax_error(problem, place).map_or_else(ReadError::Io, ReadError::Syntax)
    }

    /// An error in the current line, or else in the first line of the current maze.
    fn syntax_error(&self, problem: Problem, place: Place) -> io::Result<Box<SyntaxError>> {
        let line = if place.line == self.text.number { &self.text.raw } else { &self.head_line };
        let (line, format) = (fallible::lossy_string(line)?, self.format);
        Ok(Box::new(SyntaxError { problem, place, line, format, lookalikes: Vec::new() }))
    }
}
