//! The errors that commands end with.

use std::fmt::Display;
use std::time::Duration;

use maze_core::{FormatError, Place, ReadError, Stopped};

/// Why the rest of one file goes unanswered.
#[derive(Debug)]
pub struct FileError {
    pub file: String,
    pub kind: FileErrorKind,
}

#[derive(Debug)]
pub enum FileErrorKind {
    Read(ReadError),
    Format(Box<FormatError>),
    /// A search reached a limit. The duration is `--timeout`, for the advice.
    Stopped(Place, Box<Stopped>, Option<Duration>),
    /// A maze's answer or picture did not fit in memory.
    Allocation(Place),
}

impl Display for FileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let file = &self.file;
        match &self.kind {
            FileErrorKind::Read(ReadError::Io(error)) => write!(f, "cannot read {file}: {error}"),
            FileErrorKind::Read(error) => write!(f, "{file}:{error}"),
            FileErrorKind::Format(error) => write!(f, "{file}:{error}"),
            FileErrorKind::Stopped(place, stopped, _) => write!(f, "{file}:{place}: {stopped}"),
            FileErrorKind::Allocation(place) => {
                write!(f, "{file}:{place}: the system refused more memory for the output")
            }
        }
    }
}

impl std::error::Error for FileError {}

/// Bad usage or a program that cannot start, and what to do about it.
#[derive(Debug)]
pub struct Advised {
    pub message: String,
    pub help: Option<String>,
}

impl Display for Advised {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Advised {}

/// Standard output refused the results of a check, so there is no point in going on.
#[derive(Debug)]
pub struct CannotWrite;

impl Display for CannotWrite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("cannot write the results")
    }
}
