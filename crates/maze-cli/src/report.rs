//! Exit codes, errors and notes on standard error, and the result lines of checks.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::Context;
use maze_core::generate::Impossible;
use maze_core::{Limit, OutOfMemory, Place, ReadError, Route};

use crate::error::{Advised, CannotWrite, FileError, FileErrorKind};
use crate::escape::{is_unprintable, printable};
use crate::{advice, words};

/// The exit code. Across files the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    LimitReached = 3,
    KattisValid = 42,
    KattisInvalid = 43,
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Prints an error, and returns the exit code that it stands for.
pub fn error(error: &anyhow::Error) -> Status {
    let title = Level::ERROR.primary_title(printable(&format!("{error:#}")));
    let help = |text: String| Level::HELP.message(printable(&text));
    let (group, status) = match error.downcast_ref::<FileError>().map(|error| &error.kind) {
        Some(FileErrorKind::Read(ReadError::Syntax(syntax))) => (
            Group::with_title(title)
                .elements((!syntax.line.is_empty()).then(|| snippet(&syntax.line, syntax.place)))
                .elements(advice::for_syntax(syntax).into_iter().map(help)),
            Status::BadInput,
        ),
        Some(FileErrorKind::Format(error)) => (
            Group::with_title(title)
                .element(snippet(&error.line, error.place))
                .elements(advice::for_format(&error.mistake).map(help)),
            Status::BadInput,
        ),
        Some(FileErrorKind::Stopped(_, stopped, timeout)) => {
            let note =
                stopped.best_known.as_ref().map(|route| Level::NOTE.message(words::route(route)));
            let help = limit_help(stopped.limit, *timeout).map(help);
            (Group::with_title(title).elements(note).elements(help), Status::LimitReached)
        }
        _ if is_out_of_memory(error) => (Group::with_title(title), Status::LimitReached),
        _ => {
            let advice = error.downcast_ref::<Advised>().and_then(|error| error.help.clone());
            (Group::with_title(title).elements(advice.map(help)), Status::BadInput)
        }
    };
    say(Renderer::styled().render(&[group]));
    status
}

/// Prints an error or a warning about a level, with its line and a route if there are any.
pub fn finding(level: Level, title: &str, line: Option<&str>, at: Place, route: Option<&Route>) {
    let group = Group::with_title(level.primary_title(title))
        .elements(line.map(|line| snippet(line, at)))
        .elements(route.map(|route| Level::NOTE.message(words::route(route))));
    say(Renderer::styled().render(&[group]));
}

fn is_out_of_memory(error: &anyhow::Error) -> bool {
    match error.downcast_ref::<FileError>().map(|error| &error.kind) {
        Some(FileErrorKind::Read(ReadError::Io(error))) => error.kind() == ErrorKind::OutOfMemory,
        Some(FileErrorKind::Allocation(_)) => true,
        _ => {
            error.is::<OutOfMemory>() || matches!(error.downcast_ref(), Some(Impossible::Memory(_)))
        }
    }
}

fn limit_help(limit: Limit, timeout: Option<Duration>) -> Option<String> {
    match limit {
        Limit::Memory(bytes) => Some(format!("raise `--memory`, which is {}", words::bytes(bytes))),
        Limit::Allocation => {
            Some("the machine has less memory to spare than `--memory` allows".into())
        }
        Limit::Deadline => {
            Some(format!("raise `--timeout`, which is {}", words::seconds(timeout?)))
        }
        _ => None,
    }
}

/// The part of the bad line around the caret.
fn snippet(line: &str, place: Place) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
    const CONTEXT: usize = 50;
    let skipped = place.column.saturating_sub(1 + CONTEXT);
    let mut symbols = line.chars().skip(skipped).map(|symbol| match symbol {
        '\t' => symbol,
        _ if is_unprintable(symbol) => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    });
    let mut line = String::from(if skipped > 0 { "…" } else { "" });
    line.extend(symbols.by_ref().take(place.column - 1 - skipped));
    let first = line.len();
    line.push(symbols.next().unwrap_or(' '));
    let caret = first..line.len();
    line.extend(symbols.by_ref().take(CONTEXT));
    line.extend(symbols.next().map(|_| '…'));
    Snippet::source(line)
        .line_start(place.line as usize)
        .annotation(AnnotationKind::Primary.span(caret))
}

pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

fn say(text: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Lets a check carry on when its reader has left, so that its exit code still tells the result.
pub fn unless_closed(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context(CannotWrite),
    }
}

/// Prints a line of a check's result on standard output.
pub fn result(line: impl Display) -> anyhow::Result<()> {
    unless_closed(writeln!(io::stdout(), "{line}"))
}
