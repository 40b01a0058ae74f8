//! The objects of `--json`, as `docs/json.md` describes them.
//!
//! serde writes most values. Field names, routes and keys are written directly, since scanning them
//! for escapes would take a good part of the time on small mazes.

use std::io::{self, Write};

use maze_core::lint::Report;
use maze_core::{Case, Outcome, Route};
use serde::Serialize;
use serde_json::Value;

/// An input's name, and how each of its objects begins.
pub struct FileName {
    text: String,
    opening: String,
}

impl FileName {
    pub fn new(text: String) -> Self {
        Self { opening: format!(r#"{{"file":{},"case":"#, Value::from(&*text)), text }
    }
}

/// The maze that an object is about.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub file: &'a FileName,
    /// Its number in the file, from 1.
    pub number: u64,
    pub case: &'a Case,
}

impl Record<'_> {
    /// What `maze solve` tells.
    pub fn write(self, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
        self.begin(outcome, out)?;
        out.write_all(b"}")
    }

    /// What `maze lint` tells, which is that and more.
    pub fn write_lint(self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Worded<W> {
            #[serde(flatten)]
            warning: W,
            message: String,
        }
        let (file, case) = (&self.file.text, self.case);
        let warnings = report.warnings.iter().map(|warning| Worded {
            warning,
            message: format!("{file}:{}: {warning}", warning.place(case)),
        });
        self.begin(&report.outcome, out)?;
        field(r#","needs":"#, report.needs, out)?;
        field(r#","order":"#, &report.order, out)?;
        field(r#","warnings":"#, Vec::from_iter(warnings), out)?;
        out.write_all(b"}")
    }

    fn begin(self, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
        let (Self { file, number, case }, route) = (self, outcome.route());
        field(&file.opening, number, out)?;
        field(r#","line":"#, case.place().line, out)?;
        match route {
            Some(route) => write_route(route, case, out)?,
            None => out.write_all(br#","steps":null,"route":null,"keys":[]"#)?,
        }
        if case.maze.walkers() > 1 {
            field(r#","starts":"#, Vec::from_iter(case.maze.starts()), out)?;
        }
        let reason = outcome.reason().map(|reason| reason.in_file(case, &file.text));
        reason.map_or(Ok(()), |reason| field(r#","reason":"#, reason, out))
    }
}

/// The fields `steps`, `route` and `keys`. A key has the shape that serde gives a `Pickup`.
fn write_route(route: &Route, case: &Case, out: &mut impl Write) -> io::Result<()> {
    field(r#","steps":"#, route.steps(), out)?;
    out.write_all(br#","route":""#)?;
    route.write(out)?;
    out.write_all(br#"","keys":["#)?;
    for (index, key) in route.replay(&case.maze, case.goal).unwrap_or_default().iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        out.write_all(br#"{"key":""#)?;
        out.write_all(&[key.letter.key() as u8])?;
        field(r#"","step":"#, key.step, out)?;
        field(r#","position":{"row":"#, key.position.row + 1, out)?;
        field(r#","column":"#, key.position.col + 1, out)?;
        out.write_all(b"}")?;
        if case.maze.walkers() > 1 {
            field(r#","walker":"#, key.walker, out)?;
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"]")
}

#[inline(always)]
fn field(name: &str, value: impl Serialize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(name.as_bytes())?;
    Ok(serde_json::to_writer(out, &value)?)
}
