//! Allocations that may be large. They fail with an error where the usual ones would abort.

use std::io::{self, Write};
use std::thread;

/// A thread aborts if memory runs out as it starts, so it needs this much to spare.
const THREAD_BYTES: usize = 64 << 20;

pub fn with_capacity<T>(capacity: usize) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// Starts a thread that nobody waits for.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::hint::black_box(with_capacity::<u8>(THREAD_BYTES)?);
    thread::Builder::new().spawn(work).map(drop)
}

/// Appends to a vector.
pub struct Appender<'a>(pub &'a mut Vec<u8>);

impl Write for Appender<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.try_reserve(bytes.len())?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
