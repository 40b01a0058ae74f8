//! Reads an input in batches, without waiting for more than one case.

use std::io::Read;

use maze_core::{Case, ReadError, Reader};

/// A maze with this many cells is worth another thread at once.
const LARGE_MAZE: usize = 1 << 18;

pub struct Feed {
    pub reader: Reader<Box<dyn Read + Send>>,
    pub cases_read: u64,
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
    /// Waits for one case, and takes up to `size` if they have arrived. It is false at the end.
    pub fn refill(&mut self, batch: &mut Batch, size: usize) -> bool {
        batch.error = self.reader.refill(&mut batch.cases, size).err();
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
        self.cases.first().is_some_and(|case| case.maze.rows() * case.maze.cols() >= LARGE_MAZE)
    }
}
