//! The `maze` command.

mod advice;
mod answer;
mod batch;
mod commands;
mod draw;
mod error;
mod escape;
mod files;
mod findings;
mod format;
mod format_files;
mod input;
mod json;
mod judge;
mod memory;
mod options;
mod parallel;
mod path;
mod procfs;
mod program;
mod progress;
mod report;
mod signals;
mod suite;
mod tree;
mod words;

use std::process::ExitCode;

use report::Status;

fn main() -> ExitCode {
    let status = commands::run().unwrap_or_else(|error| {
        if report::is_closed_pipe(&error) { Status::Done } else { report::error(&error) }
    });
    ExitCode::from(status as u8)
}
