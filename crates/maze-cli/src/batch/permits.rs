//! Says which searches may run: many within their shares of the memory, one with all of it, or none.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use maze_core::Cancel;

pub struct Permits {
    memory: RwLock<()>,
    /// Stops the searches that are running. It is `None` once no more may start.
    running: Mutex<Option<Cancel>>,
}

/// The right to search, until it is dropped or cancelled.
pub struct Permit<Guard> {
    pub cancel: Cancel,
    _guard: Guard,
}

pub type Shared<'a> = Permit<RwLockReadGuard<'a, ()>>;

impl Permits {
    pub fn new() -> Self {
        Self { memory: RwLock::new(()), running: Mutex::new(Some(Cancel::new())) }
    }

    fn running(&self) -> MutexGuard<'_, Option<Cancel>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn shared(&self) -> Option<Shared<'_>> {
        let guard = self.memory.read().unwrap_or_else(PoisonError::into_inner);
        Some(Permit { cancel: self.running().clone()?, _guard: guard })
    }

    /// Cancels the other searches instead of waiting for them, since one of them may never end.
    pub fn exclusive(&self) -> Option<Permit<RwLockWriteGuard<'_, ()>>> {
        self.running().as_ref()?.cancel();
        let guard = self.memory.write().unwrap_or_else(PoisonError::into_inner);
        let cancel = Cancel::new();
        *self.running().as_mut()? = cancel.clone();
        Some(Permit { cancel, _guard: guard })
    }

    /// Cancels every search, and lets no other start.
    pub fn revoke(&self) {
        if let Some(cancel) = self.running().take() {
            cancel.cancel();
        }
    }

    /// Also waits for the searches to stop, so that the next input has the memory to itself.
    pub fn revoke_and_wait(&self) {
        self.revoke();
        drop(self.memory.write());
    }
}
