//! Allocations that may be large. They fail with an error where the usual ones would abort.

use std::io::{self, Write};

/// The address space of a thread's stack and heap. Small allocations abort if it is not there.
const THREAD_BYTES: usize = 68 << 20;

pub fn with_capacity<T>(capacity: usize) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// Fails unless this many bytes could be had now.
pub fn check_room(bytes: usize) -> io::Result<()> {
    with_capacity::<u8>(bytes).map(|block| drop(std::hint::black_box(block)))
}

/// For how many of the `wanted` threads there is room, beside the one that asks.
pub fn room_for_threads(wanted: usize) -> usize {
    let blocks = (0..=wanted).map_while(|_| with_capacity::<u8>(THREAD_BYTES).ok());
    std::hint::black_box(blocks.collect::<Vec<_>>()).len().saturating_sub(1)
}

/// Appends to a vector.
pub struct Appender<'a>(pub &'a mut Vec<u8>);

impl Write for Appender<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.try_reserve(bytes.len())?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
