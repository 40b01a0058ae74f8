//! A file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use maze_core::{Case, OutOfMemory, ReadError};

use crate::report::{self, Cause, FileError};

pub struct Input<'a> {
    path: Option<&'a Path>,
    /// Safe to print.
    pub name: String,
}

impl<'a> Input<'a> {
    /// `-` is standard input.
    pub fn new(path: &'a Path) -> Self {
        let mut input =
            Self { path: (path != Path::new("-")).then_some(path), name: String::new() };
        input.name = report::printable(&input.exact_name());
        input
    }

    /// The files named, or else standard input.
    pub fn all(paths: &'a [PathBuf]) -> Vec<Self> {
        let or_stdin = paths.is_empty().then_some(Path::new("-"));
        paths.iter().map(PathBuf::as_path).chain(or_stdin).map(Self::new).collect()
    }

    pub fn exact_name(&self) -> String {
        self.path.map_or("<stdin>".into(), |path| path.display().to_string())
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
        match self.path {
            Some(path) => Ok(Box::new(File::open(path).map_err(|error| self.unreadable(error))?)),
            None => Ok(Box::new(io::stdin())),
        }
    }

    pub fn unreadable(&self, error: impl Into<ReadError>) -> FileError {
        FileError { file: self.name.clone(), cause: Cause::Read(error.into()) }
    }

    pub fn too_hard(&self, case: &Case, error: OutOfMemory) -> FileError {
        FileError { file: self.name.clone(), cause: Cause::Memory(case.place(), error) }
    }
}
