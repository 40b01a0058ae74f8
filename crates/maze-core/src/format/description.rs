//! The `Format` type, and what it tells a reader, a generator or a judge.

use std::fmt;
use std::io;
use std::ops::RangeInclusive;

use super::alphabet::Alphabet;
use super::answers::Template;
use super::layout::{Cases, Field, Frame, Header, Walkers};
use super::statement::Statement;
use crate::maze::{Ending, Goal, KeySet, Tile};

/// How a judge's or a game's files are spelled, what they may hold, and how answers are written.
/// Formats are never guessed.
///
/// Take a built-in one, [load](Self::from_toml) one, or [build](Self::builder) one.
#[derive(Clone, PartialEq, Eq)]
pub struct Format {
    pub(super) name: &'static str,
    pub(crate) frame: Frame,
    pub(crate) header: Header,
    pub(super) cases: Cases,
    pub(super) goal: Goal,
    pub(super) walkers: Walkers,
    pub(crate) alphabet: Alphabet,
    pub(super) answer: Template,
    pub(super) no_answer: Template,
    pub(crate) statement: Statement,
}

impl Format {
    /// The name of a built-in format, or else `custom`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What ends the walk.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many walkers a maze has.
    pub fn walkers(&self) -> Walkers {
        self.walkers
    }

    /// How many cases a file holds.
    pub fn cases(&self) -> Cases {
        self.cases
    }

    /// The numbers of rows, and of columns, that the statement allows.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.statement.sides[0]..=self.statement.sides[1]
    }

    /// The limits that the statement allows, or `None` if the header has no limit.
    pub fn limits(&self) -> Option<RangeInclusive<u64>> {
        let [least, most] = self.statement.limits;
        self.header.fields().contains(&Field::Limit).then_some(least..=most)
    }

    /// The symbol that a tile is written with, if the format has one.
    pub fn symbol(&self, tile: Tile) -> Option<&str> {
        self.alphabet.symbol(tile)
    }

    /// Writes what the judge expects for the first case, without a newline.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_answer(&self, steps: Option<u64>, out: &mut impl io::Write) -> io::Result<()> {
        self.write_numbered_answer(1, steps, out)
    }

    /// Writes what the judge expects for a case, given its number from 1, without a newline.
    ///
    /// # Errors
    /// Those of `out`.
    #[inline]
    pub fn write_numbered_answer(
        &self,
        case: u64,
        steps: Option<u64>,
        out: &mut impl io::Write,
    ) -> io::Result<()> {
        match steps {
            Some(steps) => self.answer.write(case, steps, out),
            None => self.no_answer.write(case, 0, out),
        }
    }

    /// Reads an answer to the case of this number from the beginning of `text`, whatever the
    /// whitespace between its words. It returns the steps, or `None` for no route, and the rest.
    ///
    /// ```
    /// use maze_core::Format;
    ///
    /// let text = "Escape possible\nin 7 steps. More";
    /// assert_eq!(Format::KEYTASK.read_answer(1, text), Some((Some(7), " More")));
    /// assert_eq!(Format::HDU1429.read_answer(1, "-1"), Some((None, "")));
    /// assert_eq!(Format::HDU1429.read_answer(1, "-12"), None);
    /// ```
    pub fn read_answer<'a>(&self, case: u64, text: &'a str) -> Option<(Option<u64>, &'a str)> {
        let readings = [&self.no_answer, &self.answer].map(|template| template.read(case, text));
        readings.into_iter().flatten().min_by_key(|(_, rest)| rest.len())
    }

    /// Whether an answer may hold a character.
    pub(crate) fn answers_with(&self, character: char) -> bool {
        self.answer.text.contains(character) || self.no_answer.text.contains(character)
    }

    /// Whether every valid maze has an exit. Where the goal needs one, a reader refuses a grid
    /// with neither header nor exit, so a format without a header needs one whatever its statement.
    pub(crate) fn needs_exit(&self) -> bool {
        self.goal.ending() == Ending::Exit && (self.statement.needs_exit || self.header.is_empty())
    }

    /// The letters that the statement allows, and that can be written as keys and as doors.
    pub(crate) fn usual_letters(&self) -> KeySet {
        self.statement.letters & self.alphabet.pairs()
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
