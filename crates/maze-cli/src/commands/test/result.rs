//! The result of one file, as text or as JSON.

use std::path::PathBuf;

use serde::Serialize;

use crate::escape::printable;
use crate::input::Input;
use crate::judge::Verdict;
use crate::program::Usage;
use crate::report::{self, Status};

pub struct FileResult {
    pub input: Input,
    pub failure: Option<Failure>,
    /// What the program used, if it ran.
    pub usage: Option<Usage>,
    /// The answer file that was blessed.
    pub wrote: Option<PathBuf>,
}

pub enum Failure {
    /// It comes with the lines that describe it, which are safe to print.
    Verdict(Verdict, Vec<String>),
    NoAnswerFile,
    /// The test could not be carried out.
    Error(anyhow::Error),
}

#[derive(Serialize)]
struct Record<'a> {
    file: String,
    verdict: &'static str,
    message: Option<String>,
    case: Option<usize>,
    expected: Option<&'a str>,
    found: Option<&'a str>,
    cpu_seconds: Option<f64>,
    peak_bytes: Option<u64>,
    wrote: Option<String>,
}

impl FileResult {
    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.failure {
            Some(Failure::Verdict(verdict, _)) => Some(verdict),
            _ => None,
        }
    }

    /// Prints it, and returns the exit code that it stands for.
    pub fn print(&self, as_json: bool) -> anyhow::Result<Status> {
        let (status, verdict, lines) = match &self.failure {
            None => (Status::Done, "passed", Vec::new()),
            Some(Failure::Verdict(verdict, lines)) => {
                (Status::CheckFailed, verdict.name(), lines.clone())
            }
            Some(Failure::NoAnswerFile) => {
                let line = "no .ans or .out file beside it; `--bless` writes one";
                (Status::CheckFailed, "no_answer_file", vec![line.into()])
            }
            Some(Failure::Error(error)) => {
                (report::error(error), "error", vec![printable(&format!("{error:#}"))])
            }
        };
        let wrote = self.wrote.as_ref().map(|path| path.display().to_string());
        if as_json {
            let difference = match self.verdict() {
                Some(Verdict::WrongAnswer(difference)) => Some(difference),
                _ => None,
            };
            report::result(serde_json::to_string(&Record {
                file: self.input.exact_name(),
                verdict,
                message: self.failure.as_ref().map(|_| lines.join("\n")),
                case: self.verdict().and_then(Verdict::case).map(|index| index + 1),
                expected: difference.and_then(|difference| difference.expected.as_deref()),
                found: difference.and_then(|difference| difference.found.as_deref()),
                cpu_seconds: self.usage.map(|usage| usage.cpu.as_secs_f64()),
                peak_bytes: self.usage.map(|usage| usage.peak.bytes),
                wrote,
            })?)?;
            return Ok(status);
        }
        if let Some(path) = wrote {
            report::result(format_args!("wrote {}", printable(&path)))?;
        }
        let used = self.usage.map(|usage| format!("{}, {}", usage.time(), usage.peak));
        let lines: Vec<_> = lines.into_iter().chain(used).collect();
        if !lines.is_empty() {
            let word = if self.failure.is_some() { "FAIL" } else { "ok" };
            report::result(format_args!("{word} {}: {}", self.input.name, lines.join("\n  ")))?;
        }
        Ok(status)
    }
}
