//! The objects of `--json`, as `docs/json.md` describes them.
//!
//! serde writes most values. Names and routes are written directly, since scanning them for escapes
//! would take a good part of the time on small mazes.

use std::io::{self, Write};

use maze_core::lint::Report;
use maze_core::{Case, Outcome, Route};
use serde::Serialize;

/// The maze that an object is about.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub file: &'a str,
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
        let (file, case) = (self.file, self.case);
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
        field(r#"{"file":"#, file, out)?;
        field(r#","case":"#, number, out)?;
        field(r#","line":"#, case.place().line, out)?;
        field(r#","steps":"#, route.map(Route::steps), out)?;
        if let Some(route) = route {
            out.write_all(br#","route":""#)?;
            route.write(out)?;
            out.write_all(b"\"")?;
        } else {
            out.write_all(br#","route":null"#)?;
        }

        let has_several = case.maze.walkers() > 1;
        let keys = route.and_then(|route| route.replay(&case.maze, case.goal).ok());
        out.write_all(br#","keys":["#)?;
        for (index, key) in keys.iter().flatten().enumerate() {
            field(if index == 0 { r#"{"key":"# } else { r#",{"key":"# }, key.letter, out)?;
            field(r#","step":"#, key.step, out)?;
            field(r#","position":"#, key.position, out)?;
            if has_several {
                field(r#","walker":"#, key.walker, out)?;
            }
            out.write_all(b"}")?;
        }
        out.write_all(b"]")?;

        if has_several {
            field(r#","starts":"#, Vec::from_iter(case.maze.starts()), out)?;
        }
        let reason = outcome.reason().map(|reason| reason.in_file(case, file));
        reason.map_or(Ok(()), |reason| field(r#","reason":"#, reason, out))
    }
}

#[inline(always)]
fn field(name: &str, value: impl Serialize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(name.as_bytes())?;
    Ok(serde_json::to_writer(out, &value)?)
}
