//! What happens when a search outgrows its memory.

use std::collections::TryReserveError;

/// The search was given up for lack of memory. It tells what had been proven by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{}: no route has fewer than {at_least} steps, and {}",
    budget.map_or("the system refused more memory", |_| "the search reached its memory budget"),
    best_known.map_or("none is known".into(), |steps| format!("the best one known has {steps}"))
)]
pub struct OutOfMemory {
    /// The budget in bytes, or `None` if an allocation failed before it was reached.
    pub budget: Option<u64>,
    /// No route has fewer steps than this.
    pub at_least: u64,
    /// The length of the shortest route found, whatever the case's limit.
    pub best_known: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exhausted {
    Budget,
    Allocation,
}

impl From<TryReserveError> for Exhausted {
    fn from(_: TryReserveError) -> Self {
        Self::Allocation
    }
}

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self { budget: None, at_least: 0, best_known: None }
    }
}

/// Sets a buffer to `len` copies of `value`, or fails where `vec!` would abort.
#[inline(always)]
pub(super) fn refill<T: Clone>(
    buffer: &mut Vec<T>,
    len: usize,
    value: T,
) -> Result<(), TryReserveError> {
    buffer.clear();
    buffer.try_reserve_exact(len)?;
    buffer.resize(len, value);
    Ok(())
}
