//! Tests one file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use maze_core::{Format, Limit, Limits, Reader, Route, Solver};

use super::answer_file;
use super::result::{Failure, FileResult};
use crate::answer::{Answer, Style};
use crate::error::{Advised, FileError, FileErrorKind};
use crate::files::{self, Existing};
use crate::input::Input;
use crate::json::FileName;
use crate::judge::{Expected, Judge, ONLY_FIRST_CASE_ADVICE, Routes, Verdict};
use crate::memory::Appender;
use crate::options::Timeout;
use crate::parallel::Cores;
use crate::path::require_regular_file;
use crate::tree::Entry;
use crate::words::evidence;

/// The route or reason shown with a verdict gets little memory, so that a hard maze gives up soon.
const EVIDENCE_MEMORY: u64 = 8 << 20;

const DIFFERENCE_ADVICE: &str = "the answer file differs from our solver; `--force` replaces it";
const SHOWN_ROUTES_ADVICE: &str =
    "the answer file has routes, and only those pass; `--route` accepts any shortest route";

pub struct Checker {
    pub judge: Option<Judge>,
    pub bless: bool,
    pub force: bool,
    /// The time and memory for our solver.
    pub timeout: Option<Duration>,
    pub memory: u64,
    pub jobs: usize,
    pub cores: Cores,
}

/// What our solver makes of an answer file, or of its lack.
enum Opinion {
    Agrees,
    /// The verdict, and any advice.
    Objects(Verdict, Option<&'static str>),
    /// The text to bless.
    Writes(String),
}

impl Checker {
    /// It returns an error only if the program cannot start, which ends all testing.
    pub fn check(
        &self,
        Entry { path, format }: Entry,
        solver: &mut Solver,
    ) -> anyhow::Result<FileResult> {
        let mut result =
            FileResult { input: Input::new(&path), failure: None, usage: None, wrote: None };
        let failure =
            format.and_then(|format| self.find_failure(&path, &format, solver, &mut result));
        result.failure = match failure {
            Ok(failure) => failure,
            Err(error) if error.is::<Advised>() => return Err(error),
            Err(error) => Some(Failure::Error(error)),
        };
        Ok(result)
    }

    /// The usage and any blessed file are noted in the result, so that a later error keeps them.
    fn find_failure(
        &self,
        path: &Path,
        format: &Format,
        solver: &mut Solver,
        FileResult { input, usage, wrote, .. }: &mut FileResult,
    ) -> anyhow::Result<Option<Failure>> {
        let fail = |verdict, advice| Some(self.describe(verdict, input, format, advice));
        // An input is read several times, which a pipe would not allow.
        require_regular_file(path)?;
        let answer_file = answer_file::beside(path);
        // A generator that failed leaves a blank input. Once blessed, any program would pass it.
        ensure!(answer_file.is_some() || !is_blank(input, format)?, "{} is blank", input.name);
        let mut answers =
            answer_file.as_deref().map(|path| answer_file::read(path, format)).transpose()?;
        if answers.is_none() && !self.bless {
            return Ok(Some(Failure::NoAnswerFile));
        }
        if self.bless || self.judge.is_none() {
            match self.ask_solver(input, format, answers.as_deref(), solver)? {
                Opinion::Agrees => {}
                Opinion::Objects(verdict, advice) => return Ok(fail(verdict, advice)),
                Opinion::Writes(ours) => {
                    let target =
                        answer_file.unwrap_or(path.with_extension(answer_file::EXTENSIONS[0]));
                    let existing = if self.force { Existing::Replace } else { Existing::Keep };
                    files::write(&[(target.clone(), &ours)], existing)?;
                    (*wrote, answers) = (Some(target), Some(ours));
                }
            }
        }
        let Some(judge) = &self.judge else { return Ok(None) };
        let cases = judge.options.route.then(|| input.cases(format)).transpose()?;
        let routes = Routes::asked(cases.as_deref());
        let expected = Expected { format, answers: &answers.unwrap_or_default(), routes };
        let file = File::open(path).map_err(|error| input.unreadable(error))?;
        let (verdict, used) = judge.run(&file, &expected)?;
        *usage = Some(used);
        Ok(verdict.and_then(|verdict| {
            let advice = match (&verdict, routes) {
                _ if verdict.answers_only_first_case() => Some(ONLY_FIRST_CASE_ADVICE),
                (Verdict::WrongAnswer(_), Routes::AsShown) if expected.shows_routes() => {
                    Some(SHOWN_ROUTES_ADVICE)
                }
                _ => None,
            };
            fail(verdict, advice)
        }))
    }

    /// Holds the `answers` on file, if there are any, against our solver's.
    fn ask_solver(
        &self,
        input: &Input,
        format: &Format,
        answers: Option<&str>,
        solver: &mut Solver,
    ) -> anyhow::Result<Opinion> {
        let time_out = Opinion::Objects(Verdict::TimeOut(self.timeout.unwrap_or_default()), None);
        let Some(ours) = self.our_answers::<Option<u64>>(input, format, solver)? else {
            return Ok(time_out);
        };
        let Some(answers) = answers else { return Ok(Opinion::Writes(ours)) };
        let old = Expected { format, answers, routes: Routes::Omitted };
        let had_routes = old.shows_routes();
        let cases = if had_routes { input.cases(format)? } else { Vec::new() };
        Ok(match old.check(ours.as_bytes()).or_else(|| old.check_own_routes(&cases)) {
            None => Opinion::Agrees,
            Some(_) if self.force && had_routes => {
                let ours = self.our_answers::<Option<Route>>(input, format, solver)?;
                ours.map_or(time_out, Opinion::Writes)
            }
            Some(_) if self.force => Opinion::Writes(ours),
            Some(verdict) if self.bless => Opinion::Objects(verdict, Some(DIFFERENCE_ADVICE)),
            Some(verdict @ Verdict::WrongRoute { .. }) => {
                Opinion::Objects(verdict, Some("that route is the answer file's"))
            }
            Some(verdict) => Opinion::Objects(verdict, None),
        })
    }

    /// Returns `None` after a time-out. A file that runs out of time or memory beside others is
    /// tried again alone.
    fn our_answers<A: Answer>(
        &self,
        input: &Input,
        format: &Format,
        solver: &mut Solver,
    ) -> Result<Option<String>, FileError> {
        solver.set_memory(self.memory);
        solver.set_share(if self.jobs > 1 { self.memory / self.jobs as u64 } else { u64::MAX });
        match self.cores.shared(|| self.solve_file::<A>(input, format, solver)) {
            (Err(FileError { kind: FileErrorKind::Stopped(..), .. }), _) if self.jobs > 1 => {}
            (Ok(None), true) => {}
            (result, _) => return result,
        }
        solver.set_share(u64::MAX);
        self.cores.alone(|| self.solve_file::<A>(input, format, solver))
    }

    fn solve_file<A: Answer>(
        &self,
        input: &Input,
        format: &Format,
        solver: &mut Solver,
    ) -> Result<Option<String>, FileError> {
        let (timeout, mut text) = (Timeout { limit: self.timeout }, Vec::new());
        let limits = Limits { deadline: timeout.deadline(), ..Limits::default() };
        let file = FileName::new(input.exact_name());
        let style = Style { format: format.clone(), prefix: String::new(), file };
        for (number, case) in (1..).zip(Reader::new(input.open()?, format)) {
            let case = case.map_err(|error| input.unreadable(error))?;
            let answer = match A::find(solver.within(limits), &case) {
                _ if limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
                    return Ok(None);
                }
                Err(stopped) if stopped.limit == Limit::Deadline => return Ok(None),
                found => found.map_err(|stopped| input.stopped(&case, stopped, timeout))?,
            };
            let mut out = Appender(&mut text);
            let written = answer.write(&style, &case, number, &mut out);
            written
                .and_then(|()| out.write_all(b"\n"))
                .map_err(|_| input.no_memory_for_output(&case))?;
        }
        Ok(Some(String::from_utf8_lossy_owned(text)))
    }

    /// Puts a verdict into words. If it blames a case, they give its place and its route or reason.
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
            if let Ok(outcome) = solver.explain(&case) {
                lines.extend(evidence(&outcome, &case, &input.name));
            }
        }
        lines.extend(advice.map(String::from));
        Failure::Verdict(verdict, lines)
    }
}

fn is_blank(input: &Input, format: &Format) -> Result<bool, FileError> {
    let is_blank_up_to = |bytes: u64| -> Result<bool, FileError> {
        let text = format.read_answer_file(input.open()?.take(bytes));
        Ok(text.map_err(|error| input.unreadable(error))?.trim().is_empty())
    };
    // An input may be huge, and its beginning nearly always tells.
    Ok(is_blank_up_to(4096)? && is_blank_up_to(u64::MAX)?)
}
