//! Tests one file.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use maze_core::{Format, Limit, Limits, Reader, Solver};

use super::outcome::{Failure, Outcome};
use crate::error::{Advised, Cause, FileError};
use crate::files::{self, Existing};
use crate::input::Input;
use crate::judge::{Expected, Judge, ONLY_THE_FIRST, Verdict};
use crate::memory::Appender;
use crate::options::Timeout;
use crate::parallel::Turns;
use crate::tree::{Entry, has_extension, require_regular_file};
use crate::words::evidence;

/// In the order in which they are looked for.
pub const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];
/// The route or reason is a courtesy, so a hard maze must not hold up its verdict.
const EVIDENCE_MEMORY: u64 = 8 << 20;

pub struct Checker {
    pub judge: Option<Judge>,
    pub bless: bool,
    pub force: bool,
    /// The time and memory for our solver.
    pub timeout: Option<Duration>,
    pub memory: u64,
    pub jobs: usize,
    pub turns: Turns,
}

impl Checker {
    /// The error is that the program cannot start, which ends all testing.
    pub fn check(
        &self,
        Entry { path, format }: Entry,
        solver: &mut Solver,
    ) -> anyhow::Result<Outcome> {
        let mut outcome =
            Outcome { input: Input::new(&path), failure: None, usage: None, wrote: None };
        outcome.failure = match format
            .and_then(|format| self.find_failure(&path, &format, solver, &mut outcome))
        {
            Ok(failure) => failure,
            Err(error) if error.is::<Advised>() => return Err(error),
            Err(error) => Some(Failure::Error(error)),
        };
        Ok(outcome)
    }

    fn find_failure(
        &self,
        path: &Path,
        format: &Format,
        solver: &mut Solver,
        Outcome { input, usage, wrote, .. }: &mut Outcome,
    ) -> anyhow::Result<Option<Failure>> {
        // An input is read several times, which a pipe would not allow.
        require_regular_file(path)?;
        let mut answer_files =
            ANSWER_EXTENSIONS.iter().map(|extension| path.with_extension(extension));
        let answer_file = answer_files.find(|path| path.exists() && !is_program(path));
        // A generator that failed leaves such a file, and once blessed, any program would pass it.
        ensure!(answer_file.is_some() || !is_blank(input)?, "{} is empty", input.name);
        let mut answers =
            answer_file.as_deref().map(|path| read_answers(path, format)).transpose()?;
        if answers.is_none() && !self.bless {
            return Ok(Some(Failure::NoAnswerFile));
        }
        if self.bless || self.judge.is_none() {
            let Some(ours) = self.our_answers(input, format, solver)? else {
                return Ok(Some(self.describe(
                    Verdict::TimeOut(self.timeout.unwrap_or_default()),
                    input,
                    format,
                    None,
                )));
            };
            // Routes in the answer file are passed over, since our solver gives only the steps.
            let compare =
                |answers| Expected { format, answers, routes_in: Some(&[]) }.check(ours.as_bytes());
            match answers.as_deref().map(compare) {
                Some(None) => {}
                Some(Some(verdict)) if !self.force => {
                    let advice = "the answer file differs from our solver; `--force` replaces it";
                    return Ok(Some(self.describe(
                        verdict,
                        input,
                        format,
                        self.bless.then_some(advice),
                    )));
                }
                _ => {
                    let target = answer_file.unwrap_or(path.with_extension(ANSWER_EXTENSIONS[0]));
                    let existing = if self.force { Existing::Replace } else { Existing::Keep };
                    files::write(&[(target.clone(), &ours)], existing)?;
                    (*wrote, answers) = (Some(target), Some(ours));
                }
            }
        }
        let Some(judge) = &self.judge else { return Ok(None) };
        let cases = judge.options.route.then(|| input.cases(format)).transpose()?;
        let expected =
            Expected { format, answers: &answers.unwrap_or_default(), routes_in: cases.as_deref() };
        let file = File::open(path).map_err(|error| input.unreadable(error))?;
        let (verdict, used) = judge.run(&file, &expected)?;
        *usage = Some(used);
        Ok(verdict.map(|verdict| {
            let advice = verdict.answers_only_the_first().then_some(ONLY_THE_FIRST);
            self.describe(verdict, input, format, advice)
        }))
    }

    /// `None` after a time-out. A file that runs out of time or memory beside others is tried alone.
    fn our_answers(
        &self,
        input: &Input,
        format: &Format,
        solver: &mut Solver,
    ) -> Result<Option<String>, FileError> {
        solver.set_memory(self.memory);
        solver.set_share(if self.jobs > 1 { self.memory / self.jobs as u64 } else { u64::MAX });
        match self.turns.shared(|| self.solve_file(input, format, solver)) {
            (Err(FileError { cause: Cause::Stopped(..), .. }), _) if self.jobs > 1 => {}
            (Ok(None), true) => {}
            (result, _) => return result,
        }
        solver.set_share(u64::MAX);
        self.turns.alone(|| self.solve_file(input, format, solver))
    }

    fn solve_file(
        &self,
        input: &Input,
        format: &Format,
        solver: &mut Solver,
    ) -> Result<Option<String>, FileError> {
        let (timeout, mut text) = (Timeout { limit: self.timeout }, Vec::new());
        let limits = Limits { deadline: timeout.deadline(), ..Limits::default() };
        for (number, case) in (1..).zip(Reader::new(input.open()?, format)) {
            let case = case.map_err(|error| input.unreadable(error))?;
            let steps = match solver.within(limits).solve(&case) {
                _ if limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
                    return Ok(None);
                }
                Err(stopped) if stopped.limit == Limit::Deadline => return Ok(None),
                steps => steps.map_err(|stopped| input.too_hard(&case, stopped, timeout))?,
            };
            let mut out = Appender(&mut text);
            let written = format.write_numbered_answer(number, steps, &mut out);
            written.and_then(|()| out.write_all(b"\n")).map_err(|_| input.too_large(&case))?;
        }
        Ok(Some(String::from_utf8_lossy(&text).into()))
    }

    /// Adds to a verdict about a case its line, and the route or the reason.
    fn describe(
        &self,
        verdict: Verdict,
        input: &Input,
        format: &Format,
        advice: Option<&str>,
    ) -> Failure {
        let read = |index| Reader::new(input.open().ok()?, format).nth(index)?.ok();
        let case = verdict.case().and_then(read);
        let mut lines = verdict.lines(case.as_ref(), &input.name);
        if let Some((index, case)) = verdict.case().zip(case) {
            let mut solver = Solver::new();
            solver.set_memory(self.memory.min(EVIDENCE_MEMORY));
            lines.push(format!("case {} is at {}:{}", index + 1, input.name, case.place()));
            lines.extend(
                solver
                    .explain(&case)
                    .iter()
                    .flat_map(|outcome| evidence(outcome, &case, &input.name)),
            );
        }
        lines.extend(advice.map(String::from));
        Failure::Verdict(verdict, lines)
    }
}

fn is_blank(input: &Input) -> Result<bool, FileError> {
    let mut bytes = BufReader::new(input.open()?).bytes();
    Ok(bytes.all(|byte| byte.is_ok_and(|byte| byte.is_ascii_whitespace())))
}

pub fn read_answers(path: &Path, format: &Format) -> anyhow::Result<String> {
    if path.exists() {
        require_regular_file(path)?;
    }
    let text = File::open(path).and_then(|file| format.read_answer_file(file));
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// A compiler's `a.out` is named as an answer file is, but no text has a run of zero bytes.
pub fn is_program(path: &Path) -> bool {
    let is_binary = || {
        let mut start = [0; 16];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start.windows(4).any(|bytes| bytes == [0; 4])
    };
    has_extension(path, "out") && path.is_file() && is_binary()
}
