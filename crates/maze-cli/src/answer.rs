//! What `maze solve` asks about each maze, and the line that it prints.

use std::io::{self, Write};

use maze_core::{Case, Format, Limited, Outcome, Route, Stopped};

use crate::json::Record;

#[derive(Clone, Copy)]
pub enum Detail {
    Steps,
    Route,
    Json,
}

pub enum Answer {
    Steps(Option<u64>),
    Route(Option<Route>),
    Json(Outcome),
}

impl Detail {
    #[inline]
    pub fn solve(self, solver: Limited<'_>, case: &Case) -> Result<Answer, Stopped> {
        match self {
            Self::Steps => solver.solve(case).map(Answer::Steps),
            Self::Route => solver.route(case).map(Answer::Route),
            Self::Json => solver.explain(case).map(Answer::Json),
        }
    }
}

/// How the answers of one input are written.
pub struct Style {
    pub detail: Detail,
    pub format: Format,
    /// What comes before each answer, unless it is JSON.
    pub prefix: String,
    /// The input's name in JSON.
    pub file: String,
}

impl Style {
    /// Writes the line for a case, given its number from 1.
    #[inline]
    pub fn write(
        &self,
        answer: &Answer,
        case: &Case,
        number: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match answer {
            Answer::Steps(steps) => self.write_steps(*steps, number, out)?,
            Answer::Route(None) => self.write_steps(None, number, out)?,
            Answer::Route(Some(route)) => {
                self.write_steps(Some(route.steps()), number, out)?;
                out.write_all(b" ")?;
                route.write(out)?;
            }
            Answer::Json(outcome) => {
                Record { file: &self.file, number, case }.write(outcome, out)?;
            }
        }
        out.write_all(b"\n")
    }

    #[inline]
    fn write_steps(&self, steps: Option<u64>, number: u64, out: &mut impl Write) -> io::Result<()> {
        if !self.prefix.is_empty() {
            out.write_all(self.prefix.as_bytes())?;
        }
        self.format.write_numbered_answer(number, steps, out)
    }
}
