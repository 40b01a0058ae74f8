//! How a caller limits a search, and what a search that reaches a limit has to tell.

use std::cell::RefCell;
use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::maze::Route;

/// When to give a search up. See [`Solver::within`](crate::Solver::within).
///
/// A search looks at these about every millisecond, so an easy maze may be answered regardless.
///
/// ```
/// use std::time::{Duration, Instant};
/// use maze_core::{Case, Limits, Solver};
///
/// let case: Case = "a@A^".parse()?;
/// let limits = Limits { deadline: Some(Instant::now() + Duration::from_secs(9)), cancel: None };
/// let route = match Solver::new().within(limits).route(&case) {
///     Ok(shortest) => shortest,
///     Err(stopped) => stopped.best_known,
/// };
/// assert_eq!(route.map(|route| route.steps()), Some(4));
/// # Ok::<(), maze_core::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    /// The search stops once this moment has passed.
    pub deadline: Option<Instant>,
    /// The search stops once this handle, or a clone of it, is cancelled.
    pub cancel: Option<&'a Cancel>,
}

/// What a solver's owner has set for all its searches.
pub(crate) struct Settings {
    /// The most bytes, and the part of them that is free while other threads search too.
    pub budget: u64,
    pub share: u64,
    pub heartbeat: RefCell<Box<dyn FnMut() + Send>>,
}

impl Settings {
    /// The whole budget is one thread's, and nobody hears the heartbeat.
    pub fn new(budget: u64) -> Self {
        Self { budget, share: u64::MAX, heartbeat: RefCell::new(Box::new(|| {})) }
    }
}

/// Stops searches from another thread. Clones share one flag, which is never reset.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose [`Limits`] hold this handle.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The memory budget, or the solver's share of it, which is this many bytes.
    #[error("the search reached its memory budget")]
    Memory(u64),
    /// An allocation failed before the budget was reached.
    #[error("the system refused more memory")]
    Allocation,
    /// The deadline passed.
    #[error("the search reached its time limit")]
    Deadline,
    /// The handle was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
}

/// The search reached a limit. It tells what had been proven and found by then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit}: {}", gap(*at_least, best_known.as_ref().map(Route::steps)))]
#[non_exhaustive]
pub struct Stopped {
    /// What stopped it.
    pub limit: Limit,
    /// No route has fewer steps than this.
    pub at_least: u64,
    /// The shortest route found, whatever the case's limit.
    pub best_known: Option<Route>,
}

/// A search without [`Limits`] was given up, which only a lack of memory can cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", budget.map_or(Limit::Allocation, Limit::Memory), gap(*at_least, *best_known))]
pub struct OutOfMemory {
    /// The budget in bytes, or `None` if an allocation failed before it was reached.
    pub budget: Option<u64>,
    /// No route has fewer steps than this.
    pub at_least: u64,
    /// The length of the shortest route found, whatever the case's limit.
    pub best_known: Option<u64>,
}

fn gap(at_least: u64, best_known: Option<u64>) -> String {
    let best = best_known
        .map_or("none is known".into(), |steps| format!("the best one known has {steps}"));
    format!("no route has fewer than {at_least} steps, and {best}")
}

impl Stopped {
    /// The error of a search that had no deadline and no handle.
    pub(crate) fn out_of_memory(self) -> OutOfMemory {
        OutOfMemory {
            budget: if let Limit::Memory(bytes) = self.limit { Some(bytes) } else { None },
            at_least: self.at_least,
            best_known: self.best_known.as_ref().map(Route::steps),
        }
    }
}

impl From<OutOfMemory> for Stopped {
    fn from(OutOfMemory { budget, at_least, .. }: OutOfMemory) -> Self {
        Self { limit: budget.map_or(Limit::Allocation, Limit::Memory), at_least, best_known: None }
    }
}

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self { budget: None, at_least: 0, best_known: None }
    }
}
