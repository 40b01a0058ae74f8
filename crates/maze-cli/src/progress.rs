//! One line of progress on standard error: only on a terminal, and only once work has lasted.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::words::{bytes, count};

const PATIENCE: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// Whoever does the work updates it, so it needs no thread. The line goes when the last clone does.
#[derive(Clone)]
pub struct Progress(Arc<Totals>);

#[derive(Default)]
struct Totals {
    label: String,
    bytes: AtomicU64,
    mazes: AtomicU64,
    /// `None` if nobody is watching. It is hidden until it is first due.
    line: Option<ProgressBar>,
}

impl Progress {
    pub fn new(label: &str) -> Self {
        let line = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear)
        });
        // Only the end of a long name, to leave room for the numbers.
        let label = label.chars().skip(label.chars().count().saturating_sub(24)).collect();
        Self(Arc::new(Totals { label, line, ..Totals::default() }))
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        let Some(line) = self.0.line.as_ref().filter(|line| !line.is_finished()) else { return };
        if line.elapsed() >= if line.is_hidden() { PATIENCE } else { REFRESH } {
            if line.is_hidden() {
                line.set_draw_target(ProgressDrawTarget::stderr());
            }
            line.reset_elapsed();
            line.set_message(format!("{}: {}", self.0.label, message()));
        }
    }

    /// Counts finished work, and shows the totals.
    pub fn add(&self, read: usize, mazes: u64) {
        if self.0.line.is_none() {
            return;
        }
        let read = self.0.bytes.fetch_add(read as u64, Relaxed) + read as u64;
        let mazes = self.0.mazes.fetch_add(mazes, Relaxed) + mazes;
        self.show(|| match (read, mazes) {
            (_, 0) => bytes(read),
            (0, _) => count(mazes, "maze"),
            _ => format!("{}, {}", bytes(read), count(mazes, "maze")),
        });
    }

    /// Counts the bytes that are read from `input`.
    pub fn counting<R: Read>(&self, input: R) -> Counting<R> {
        Counting { input, progress: self.clone() }
    }

    /// A heartbeat that shows the time spent on a hard maze. Store each maze's line in the counter.
    pub fn stopwatch(&self) -> (impl FnMut() + Send + use<>, Arc<AtomicU64>) {
        let line = Arc::new(AtomicU64::new(0));
        let (progress, watched, mut since) = (self.clone(), line.clone(), (0, Instant::now()));
        let heartbeat = move || {
            let line = watched.load(Relaxed);
            if line != since.0 {
                since = (line, Instant::now());
            } else if since.1.elapsed() > PATIENCE {
                progress.show(|| {
                    format!("{:.1}s on the maze at line {line}", since.1.elapsed().as_secs_f64())
                });
            }
        };
        (heartbeat, line)
    }

    /// Takes the line away for good, although a thread that waits for input may hold a clone.
    pub fn finish(&self) {
        self.0.line.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Takes the line away while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0.line {
            Some(line) => line.suspend(print),
            None => print(),
        }
    }

    /// As [`Self::aside`], for standard output, which is in the way only on a terminal.
    pub fn print(&self, text: &[u8]) -> io::Result<()> {
        let print = || io::stdout().write_all(text);
        if self.0.line.is_some() && io::stdout().is_terminal() {
            self.aside(print)
        } else {
            print()
        }
    }
}

pub struct Counting<R> {
    input: R,
    progress: Progress,
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&bytes| self.progress.add(bytes, 0))
    }
}
