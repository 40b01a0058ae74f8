//! A file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use maze_core::{Case, Format, ReadError, Reader, Stopped};

use crate::error::{FileError, FileErrorKind};
use crate::escape::printable;
use crate::options::Timeout;
use crate::report;

#[derive(Clone)]
pub struct Input {
    path: Option<PathBuf>,
    /// Safe to print.
    pub name: String,
}

impl Input {
    /// `-` is standard input.
    pub fn new(path: &Path) -> Self {
        let mut input =
            Self { path: (path != Path::new("-")).then(|| path.into()), name: String::new() };
        input.name = printable(&input.exact_name());
        input
    }

    /// The files named, or else standard input.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let or_stdin = paths.is_empty().then_some(Path::new("-"));
        paths.iter().map(PathBuf::as_path).chain(or_stdin).map(Self::new).collect()
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn exact_name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    pub fn is_typed(&self) -> bool {
        self.path.is_none() && io::stdin().is_terminal()
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, FileError> {
        if self.is_typed() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            report::note(format_args!(
                "type or paste mazes, and end with {end}; `maze --help` tells more"
            ));
        }
        match &self.path {
            Some(path) => Ok(Box::new(File::open(path).map_err(|error| self.unreadable(error))?)),
            None => Ok(Box::new(io::stdin())),
        }
    }

    pub fn cases(&self, format: &Format) -> Result<Vec<Case>, FileError> {
        let cases: Result<_, _> = Reader::new(self.open()?, format).collect();
        cases.map_err(|error| self.unreadable(error))
    }

    pub fn unreadable(&self, error: impl Into<ReadError>) -> FileError {
        FileError { file: self.name.clone(), kind: FileErrorKind::Read(error.into()) }
    }

    pub fn stopped(&self, case: &Case, stopped: Stopped, timeout: Timeout) -> FileError {
        FileError {
            file: self.name.clone(),
            kind: FileErrorKind::Stopped(case.place(), stopped.into(), timeout.limit),
        }
    }

    pub fn no_memory_for_output(&self, case: &Case) -> FileError {
        FileError { file: self.name.clone(), kind: FileErrorKind::Allocation(case.place()) }
    }
}
