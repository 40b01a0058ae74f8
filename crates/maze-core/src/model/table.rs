//! Rows of numbers for vector code: each fills whole vectors, and begins on a cache line.

use std::ops::{Index, IndexMut};

use crate::meter::{Meter, Metered};

/// The numbers in a vector.
pub(crate) const LANES: usize = 16;

pub(crate) struct Table {
    /// The rows begin at `first`. Asking the allocator for aligned memory would be far slower.
    numbers: Vec<u32>,
    first: usize,
    pub width: usize,
}

impl Table {
    pub fn new(rows: usize, cols: usize, value: u32, meter: &Meter) -> Metered<Self> {
        let width = cols.next_multiple_of(LANES);
        let numbers = meter.filled(rows * width + LANES, value)?;
        Ok(Self { first: numbers.as_ptr().align_offset(4 * LANES) % LANES, numbers, width })
    }

    /// All rows, one after another.
    pub fn flat(&mut self) -> &mut [u32] {
        &mut self.numbers[self.first..]
    }
}

impl Index<usize> for Table {
    type Output = [u32];

    fn index(&self, row: usize) -> &[u32] {
        &self.numbers[self.first + row * self.width..][..self.width]
    }
}

impl IndexMut<usize> for Table {
    fn index_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.numbers[self.first + row * self.width..][..self.width]
    }
}
