//! What is asked about each maze, and its line in the output or in an answer file.

use std::io::{self, Write};

use maze_core::{Case, Format, Limited, Outcome, Route, Stopped};

use crate::json::{FileName, Record};
use crate::memory::Appender;

#[derive(Clone, Copy)]
pub enum Detail {
    Steps,
    Route,
    Json,
}

/// How the answers of one input are written.
pub struct Style {
    pub format: Format,
    /// What comes before each answer, unless it is JSON.
    pub prefix: String,
    /// The input's name in JSON.
    pub file: FileName,
}

/// What the solver tells about a maze at one [`Detail`].
pub trait Answer: Sized {
    fn find(solver: Limited<'_>, case: &Case) -> Result<Self, Stopped>;

    /// Writes the line for a case, given its number from 1, without the line feed.
    fn write(&self, style: &Style, case: &Case, number: u64, out: &mut Appender) -> io::Result<()>;
}

impl Answer for Option<u64> {
    #[inline]
    fn find(solver: Limited<'_>, case: &Case) -> Result<Self, Stopped> {
        solver.solve(case)
    }

    #[inline]
    fn write(&self, style: &Style, _: &Case, number: u64, out: &mut Appender) -> io::Result<()> {
        if !style.prefix.is_empty() {
            out.write_all(style.prefix.as_bytes())?;
        }
        style.format.write_numbered_answer(number, *self, out)
    }
}

impl Answer for Option<Route> {
    fn find(solver: Limited<'_>, case: &Case) -> Result<Self, Stopped> {
        solver.route(case)
    }

    fn write(&self, style: &Style, case: &Case, number: u64, out: &mut Appender) -> io::Result<()> {
        self.as_ref().map(Route::steps).write(style, case, number, out)?;
        self.as_ref().map_or(Ok(()), |route| out.write_all(b" ").and_then(|()| route.write(out)))
    }
}

impl Answer for Outcome {
    fn find(solver: Limited<'_>, case: &Case) -> Result<Self, Stopped> {
        solver.explain(case)
    }

    fn write(&self, style: &Style, case: &Case, number: u64, out: &mut Appender) -> io::Result<()> {
        Record { file: &style.file, number, case }.write(self, out)
    }
}
