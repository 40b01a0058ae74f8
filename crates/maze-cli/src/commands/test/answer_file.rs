//! Finds and reads the answer file of an input.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use maze_core::Format;

use crate::path::{has_extension, require_regular_file};

/// An answer file is looked for with these extensions, in this order.
pub const EXTENSIONS: [&str; 2] = ["ans", "out"];

pub fn beside(input: &Path) -> Option<PathBuf> {
    let mut paths = EXTENSIONS.iter().map(|extension| input.with_extension(extension));
    // A broken link is an answer file that cannot be read, and not a missing one.
    paths.find(|path| path.symlink_metadata().is_ok() && !is_program(path))
}

pub fn read(path: &Path, format: &Format) -> anyhow::Result<String> {
    require_regular_file(path)?;
    let text = File::open(path).and_then(|file| format.read_answer_file(file));
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// Tells a compiler's `a.out` from an answer file, since no text has four zero bytes in a row.
pub fn is_program(path: &Path) -> bool {
    let is_binary = || {
        let mut start = [0; 16];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start.windows(4).any(|bytes| bytes == [0; 4])
    };
    has_extension(path, "out") && path.is_file() && is_binary()
}
