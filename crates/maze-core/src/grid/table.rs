//! Rows of numbers for vector code: each fills whole vectors, and begins on a cache line.

use std::ops::{Index, IndexMut};

use crate::meter::{Meter, Metered};

/// The steps of a path that does not exist. Twice this fits in 31 bits, and `memset` can write it.
pub(crate) const NO_PATH: u32 = 0x3f3f_3f3f;
/// The numbers in a vector, if they have 32 bits.
pub(crate) const LANES: usize = 16;

pub(crate) struct Table<T = u32> {
    /// The rows begin at `first`. Asking the allocator for aligned memory would be far slower.
    numbers: Vec<T>,
    first: usize,
    pub width: usize,
}

impl<T: Copy> Table<T> {
    #[inline(always)]
    pub fn new(rows: usize, cols: usize, value: T, meter: &Meter) -> Metered<Self> {
        let width = cols.next_multiple_of(LANES);
        let numbers = meter.filled(rows * width + LANES, value)?;
        Ok(Self { first: numbers.as_ptr().align_offset(64) % LANES, numbers, width })
    }

    /// All rows, one after another.
    pub fn flat_mut(&mut self) -> &mut [T] {
        &mut self.numbers[self.first..]
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.numbers[self.first + row * self.width..][..self.width]
    }
}

impl<T> IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.numbers[self.first + row * self.width..][..self.width]
    }
}
