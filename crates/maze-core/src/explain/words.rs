//! Reasons in plain words.

use std::fmt::{self, Display, Formatter};

use super::reason::{Cause, Lock, Reason};
use crate::maze::{Case, Place, Position, Tile};

/// A [`Reason`] with the case and the file that it is about. It prints a line for each thing to
/// blame, which starts with its `FILE:LINE:COLUMN`.
#[derive(Clone, Copy, Debug)]
pub struct Explanation<'a> {
    pub(crate) reason: &'a Reason,
    pub(crate) case: &'a Case,
    file: &'a str,
}

/// What a reason says about one of the things that it blames.
struct Sentence<'a> {
    reason: &'a Reason,
    index: usize,
    /// With a source, cells are told by their place in the file, and else by row and column.
    source: Option<Explanation<'a>>,
}

impl Reason {
    /// Ties the reason to the case that it was given for, and to the name of that case's file.
    ///
    /// ```
    /// use maze_core::{Case, Solver};
    ///
    /// let case: Case = "1 3 9\n@*^".parse()?;
    /// let outcome = Solver::new().explain(&case)?;
    /// let words = outcome.reason().map(|reason| reason.in_file(&case, "a.in").to_string());
    /// assert_eq!(words.as_deref(), Some("a.in:2:3: walls cut off the exit"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_file<'a>(&'a self, case: &'a Case, file: &'a str) -> Explanation<'a> {
        Explanation { reason: self, case, file }
    }

    fn sentences<'a>(
        &'a self,
        source: Option<Explanation<'a>>,
    ) -> impl Iterator<Item = Sentence<'a>> {
        let count = if let Self::Locked(locks) = self { locks.len() } else { 1 };
        (0..count).map(move |index| Sentence { reason: self, index, source })
    }
}

impl<'a> Explanation<'a> {
    /// Each line on its own: the place of what it blames, and its words.
    pub fn sentences(self) -> impl Iterator<Item = (Place, impl Display + use<'a>)> {
        let sentences = self.reason.sentences(Some(self));
        sentences.map(move |sentence| (self.place(sentence.blamed()), sentence))
    }

    fn place(self, cell: Option<Position>) -> Place {
        cell.and_then(|cell| self.case.place_of(cell)).unwrap_or(self.case.place())
    }
}

impl Sentence<'_> {
    fn blamed(&self) -> Option<Position> {
        match self.reason {
            &Reason::WalledOff(cell) => Some(cell),
            Reason::Locked(locks) => locks[self.index].chain.first().map(|link| link.door),
            _ => None,
        }
    }

    /// Says where a cell is, unless its place has come before the sentence.
    fn locate(&self, cell: Position, f: &mut Formatter<'_>) -> fmt::Result {
        match self.source {
            None => write!(f, " ({cell})"),
            Some(_) if self.blamed() == Some(cell) => Ok(()),
            Some(source) => write!(f, " ({}:{})", source.file, source.place(Some(cell))),
        }
    }

    fn lock(&self, Lock { chain, cause }: &Lock, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, link) in chain.iter().enumerate() {
            f.write_str(if index == 0 { "the way needs door " } else { " lies behind door " })?;
            link.letter.door().fmt(f)?;
            self.locate(link.door, f)?;
            f.write_str(", whose key")?;
            link.key.map_or(Ok(()), |key| self.locate(key, f))?;
        }
        match *cause {
            Cause::KeyMissing => f.write_str(" is not in the maze"),
            Cause::KeyWalledIn => f.write_str(" is walled in"),
            Cause::OwnDoor => f.write_str(" lies behind its own door"),
            Cause::Cycle(first) => {
                write!(f, " lies behind door {}: a cycle of doors, ", first.door())?;
                for link in chain.iter().skip_while(|link| link.letter != first) {
                    write!(f, "{} → ", link.letter.door())?;
                }
                first.door().fmt(f)
            }
        }
    }

    fn too_long(&self, least: &str, steps: u64, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the best route needs {least}{steps} step{}", if steps == 1 { "" } else { "s" })?;
        match self.source {
            Some(source) => write!(f, "; the limit is fewer than {}", source.case.limit),
            None => f.write_str(", which is not under the limit"),
        }
    }
}

impl Display for Sentence<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.reason {
            Reason::NoExit => f.write_str("there is no exit"),
            &Reason::WalledOff(cell) => match self.source.and_then(|it| it.case.maze.get(cell)) {
                Some(Tile::Key(letter)) => write!(f, "walls cut off key {}", letter.key()),
                Some(_) => f.write_str("walls cut off the exit"),
                None => write!(f, "walls cut off a cell that the goal needs ({cell})"),
            },
            Reason::Locked(locks) => self.lock(&locks[self.index], f),
            Reason::TooLong(route) => self.too_long("", route.steps(), f),
            &Reason::TooLongAtLeast(steps) => self.too_long("at least ", steps, f),
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.sentences(None).try_for_each(|sentence| {
            write!(f, "{}{sentence}", if sentence.index == 0 { "" } else { "\n" })
        })
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.sentences().enumerate().try_for_each(|(index, (place, sentence))| {
            if index > 0 {
                f.write_str("\n")?;
            }
            write!(f, "{}:{place}: {sentence}", self.file)
        })
    }
}
