//! The output validator of a Kattis problem package.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, bail};
use maze_core::Format;

use super::answer_file;
use crate::files::{self, Existing};
use crate::input::Input;
use crate::judge::{Expected, Routes, Verdict};
use crate::report::Status;

pub fn validate_output(
    paths: &[PathBuf],
    format: &Format,
    wants_routes: bool,
) -> anyhow::Result<Status> {
    let [input, answers, feedback] = paths else {
        bail!("`--kattis` takes three paths: INPUT ANSWER FEEDBACK_DIR");
    };
    let input = Input::new(input);
    let (cases, answers) = (input.cases(format)?, answer_file::read(answers, format)?);
    let routes = Routes::asked(wants_routes.then_some(&cases));
    let expected = Expected { format, answers: &answers, routes };
    let (most, mut output) = (expected.output_limit() as u64, Vec::new());
    io::stdin()
        .take(most.saturating_add(1))
        .read_to_end(&mut output)
        .context("cannot read the output")?;
    let verdict = if output.len() as u64 > most {
        Some(Verdict::OutputLimit)
    } else {
        expected.check(&output)
    };
    let Some(verdict) = verdict else { return Ok(Status::KattisValid) };
    let lines = verdict.lines(verdict.case().and_then(|index| cases.get(index)), &input.name);
    let message = lines.join("\n") + "\n";
    files::write(&[(feedback.join("judgemessage.txt"), &message)], Existing::Replace)?;
    Ok(Status::KattisInvalid)
}
