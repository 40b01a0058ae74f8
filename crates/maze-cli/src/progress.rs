//! One line of progress on standard error: only on a terminal, and only once work has lasted.

use std::io::{self, IsTerminal, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{BinaryBytes, HumanCount, ProgressBar};
use maze_core::Solver;

const PATIENCE: Duration = Duration::from_millis(500);

/// Whoever does the work updates it, so it needs no thread. The line goes when the last clone does.
#[derive(Clone)]
pub struct Progress(Arc<Line>);

struct Line {
    label: String,
    /// `None` if nobody is watching.
    began: Option<Instant>,
    bar: OnceLock<ProgressBar>,
    bytes: AtomicU64,
    mazes: AtomicU64,
}

impl Progress {
    pub fn new(label: &str) -> Self {
        let began = io::stderr().is_terminal().then(Instant::now);
        Self(Arc::new(Line {
            label: label.into(),
            began,
            bar: OnceLock::new(),
            bytes: 0.into(),
            mazes: 0.into(),
        }))
    }

    pub fn show(&self, message: impl FnOnce() -> String) {
        if self.0.began.is_some_and(|began| began.elapsed() > PATIENCE) {
            let bar = self.0.bar.get_or_init(ProgressBar::new_spinner);
            bar.set_message(format!("{}: {}", self.0.label, message()));
        }
    }

    /// Counts finished work, and shows the totals.
    pub fn add(&self, bytes: usize, mazes: u64) {
        let bytes = self.0.bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64;
        let mazes = HumanCount(self.0.mazes.fetch_add(mazes, Relaxed) + mazes);
        self.show(|| {
            if bytes > 0 {
                format!("{}, {mazes} mazes", BinaryBytes(bytes))
            } else {
                format!("{mazes} mazes")
            }
        });
    }

    /// Counts the bytes that are read from `input`.
    pub fn counting<R: Read>(&self, input: R) -> Counting<R> {
        Counting { input, progress: self.clone() }
    }

    /// A solver that shows the time spent on a hard maze. Store each maze's line in the counter.
    pub fn solver(&self) -> (Solver, Arc<AtomicU64>) {
        let (mut solver, line) = (Solver::new(), Arc::new(AtomicU64::new(0)));
        let (progress, watched, mut since) = (self.clone(), line.clone(), (0, Instant::now()));
        solver.set_heartbeat(move || {
            let line = watched.load(Relaxed);
            if line != since.0 {
                since = (line, Instant::now());
            } else if since.1.elapsed() > PATIENCE {
                progress.show(|| {
                    format!("{:.1}s on the maze at line {line}", since.1.elapsed().as_secs_f64())
                });
            }
        });
        (solver, line)
    }

    /// Takes the line away while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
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
