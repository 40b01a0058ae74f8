//! Reads an input in batches, without waiting for more than one case.

use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use maze_core::{Case, ReadError, Reader};

/// A maze with this many cells is worth another thread at once.
const LARGE_MAZE: usize = 1 << 18;

pub struct Feed {
    reader: Reader<Box<dyn Read + Send>>,
    /// The cases that have gone into batches.
    pub cases_read: u64,
    /// Cases that are read but in no batch yet, and the error that follows them.
    held: Batch,
    /// A maze with more cells than this is far larger than all before it.
    usual_cells: usize,
}

#[derive(Default)]
pub struct Batch {
    /// The number of the first case, from 1.
    pub first: u64,
    pub cases: Vec<Case>,
    /// The error that follows the cases.
    pub error: Option<ReadError>,
}

impl Feed {
    pub fn new(reader: Reader<Box<dyn Read + Send>>) -> Self {
        Self { reader, cases_read: 0, held: Batch::default(), usual_cells: 400 }
    }

    /// Waits for one case, and takes up to `size` if they have arrived. It is false at the end.
    pub fn refill(&mut self, batch: &mut Batch, size: &AtomicUsize) -> bool {
        let (held, most) = (&mut self.held, size.load(Relaxed));
        if held.cases.is_empty() {
            batch.error = self.reader.refill(&mut batch.cases, most).err();
            // Batches that have grown on small mazes would give one thread many hard ones.
            if let Some(at) = batch.cases.iter().position(|case| cells(case) > self.usual_cells) {
                self.usual_cells = cells(&batch.cases[at]).saturating_mul(4);
                size.store(1, Relaxed);
                held.cases = batch.cases.split_off(at + 1);
                held.error = batch.error.take_if(|_| !held.cases.is_empty());
            }
        } else {
            batch.cases.clear();
            batch.cases.extend(held.cases.drain(..most.min(held.cases.len())));
            batch.error = held.error.take_if(|_| held.cases.is_empty());
        }
        batch.first = self.cases_read + 1;
        self.cases_read += batch.cases.len() as u64;
        !batch.cases.is_empty() || batch.error.is_some()
    }
}

impl Batch {
    /// The number of its last case, or of the case before it if it is empty.
    pub fn last(&self) -> u64 {
        self.first + self.cases.len() as u64 - 1
    }

    pub fn is_large(&self) -> bool {
        self.cases.first().is_some_and(|case| cells(case) >= LARGE_MAZE)
    }
}

fn cells(case: &Case) -> usize {
    case.maze.rows() * case.maze.cols()
}
