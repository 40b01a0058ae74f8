//! One meter for work, memory, time and cancellation. Every long loop, and every large buffer but
//! the grid's, tells the meter, and the meter can say stop.
//!
//! Work is counted in rough nanoseconds and never timed, and memory by what a search asks for and
//! not by what an earlier one left allocated. So a maze takes the same path in every run.

use std::{cell::Cell, collections::TryReserveError, time::Instant};

use derive_more::{Deref, DerefMut};

use crate::{fallible, limits::Cancel, limits::Limits, limits::Settings};

/// Work between two looks at the clock and the handle, and between two heartbeats.
const POLL_WORK: u64 = 1 << 19;
const HEARTBEAT_WORK: u64 = 1 << 24;

/// An allowance that is never spent.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// Why the meter says stop. The first three end an attempt, the rest the search. It fills a word
/// so that a result moves in whole words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(crate) enum Stop {
    Allowance,
    Budget,
    Allocation,
    Share,
    Deadline,
    Cancelled,
}

pub(crate) type Metered<T = ()> = Result<T, Stop>;

impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::Allocation
    }
}

pub(crate) struct Meter<'a> {
    /// The work so far, that at which the current attempt ends, and that at which to poll next.
    pub work: Cell<u64>,
    pub allowed: Cell<u64>,
    checkpoint: Cell<u64>,
    /// The bytes that a failed attempt frees, and those that outlive it.
    pub bytes: Cell<u64>,
    pub kept: Cell<u64>,
    pub limits: &'a Limits<'a>,
    pub settings: &'a Settings,
}

impl<'a> Meter<'a> {
    pub fn new(allowance: u64, settings: &'a Settings, limits: &'a Limits) -> Self {
        let [work, bytes, kept, allowed, checkpoint] =
            [0, 0, 0, allowance, allowance.min(POLL_WORK)].map(Cell::new);
        Self { work, allowed, checkpoint, bytes, kept, limits, settings }
    }

    #[inline(always)]
    pub fn spend(&self, work: usize) -> Metered {
        let before = self.work.replace(self.work.get() + work as u64);
        if self.work.get() < self.checkpoint.get() { Ok(()) } else { self.poll(before) }
    }

    /// Gives up now if this much more work would pass the allowance.
    pub fn foresee(&self, work: u64) -> Metered {
        let fits = self.work.get().saturating_add(work) < self.allowed.get();
        if fits { Ok(()) } else { Err(Stop::Allowance) }
    }

    #[cold]
    fn poll(&self, before: u64) -> Metered {
        if before / HEARTBEAT_WORK < self.work.get() / HEARTBEAT_WORK {
            self.settings.heartbeat.borrow_mut()();
        }
        if self.limits.cancel.is_some_and(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        } else if self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Deadline);
        }
        self.checkpoint.set(self.allowed.get().min((self.work.get() / POLL_WORK + 1) * POLL_WORK));
        self.foresee(0)
    }

    /// Counts memory that is about to be taken.
    pub fn reserve(&self, bytes: usize) -> Metered {
        self.bytes.update(|held| held.saturating_add(bytes as u64));
        match self.bytes.get().saturating_add(self.kept.get()) {
            total if total > self.settings.budget => Err(Stop::Budget),
            total if total > self.settings.share => Err(Stop::Share),
            _ => Ok(()),
        }
    }

    /// A counted `Vec::with_capacity` that fails where that would abort.
    pub fn with_capacity<T>(&self, len: usize) -> Metered<Vec<T>> {
        self.reserve(len.saturating_mul(size_of::<T>()))?;
        Ok(fallible::with_capacity(len)?)
    }

    /// The same for `vec![value; len]`. Fresh pages are slow to touch, so it goes part by part.
    #[inline(always)]
    pub fn filled<T: Copy>(&self, len: usize, value: T) -> Metered<Vec<T>> {
        let mut items = self.with_capacity(len)?;
        while let more @ 1.. = (len - items.len()).min(1 << 16) {
            items.extend(std::iter::repeat_n(value, more));
            self.spend(more * size_of::<T>() / 16)?;
        }
        Ok(items)
    }

    /// Leaves the current attempt no more than this much further work.
    pub fn cut(&self, work: u64) -> Metered {
        self.allowed.update(|allowed| allowed.min(self.work.get().saturating_add(work)));
        self.checkpoint.update(|checkpoint| checkpoint.min(self.allowed.get()));
        self.foresee(0)
    }

    /// Runs a job that frees all its memory by the time that it ends.
    pub fn scoped<T>(&self, job: impl FnOnce() -> T) -> T {
        let (bytes, result) = (self.bytes.get(), job());
        self.bytes.set(bytes);
        result
    }
}

/// A vector whose growth is counted, and fails where a vector's would abort.
#[derive(Default, Deref, DerefMut)]
pub(crate) struct Buffer<T> {
    #[deref]
    #[deref_mut]
    items: Vec<T>,
    /// The items that the meter has been told of, beside the first few, which are free.
    paid: usize,
}

impl<T> Buffer<T> {
    const FREE: usize = 32;

    /// Empties the buffer for another attempt, which pays for it anew.
    pub fn reset(&mut self) {
        self.items.clear();
        self.paid = 0;
    }

    #[inline(always)]
    pub fn reserve(&mut self, more: usize, meter: &Meter) -> Metered {
        if self.len() + more <= Self::FREE + self.paid { Ok(()) } else { self.grow(more, meter) }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T, meter: &Meter) -> Metered {
        self.reserve(1, meter).map(|()| self.items.push(item))
    }

    pub fn append(&mut self, items: impl ExactSizeIterator<Item = T>, meter: &Meter) -> Metered {
        self.reserve(items.len(), meter).map(|()| self.items.extend(items))
    }

    #[cold]
    fn grow(&mut self, more: usize, meter: &Meter) -> Metered {
        let paid = (self.len() + more - Self::FREE).max(self.paid + self.paid / 4 + 4 * Self::FREE);
        // Items are numbered in 32 bits.
        u32::try_from(Self::FREE + paid).map_err(|_| Stop::Allocation)?;
        meter.reserve((paid - self.paid) * size_of::<T>())?;
        self.items.try_reserve(Self::FREE + paid - self.items.len())?;
        self.paid = paid;
        Ok(())
    }
}
