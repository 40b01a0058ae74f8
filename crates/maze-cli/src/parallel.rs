//! Does independent work on several threads, and hands over the results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Calls `work` on each item, with a state for each thread, until `take` returns an error.
pub fn in_order<T: Send, S, R: Send>(
    items: Vec<T>,
    threads: usize,
    state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, T) -> R + Sync + Send,
    mut take: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let threads = threads.min(items.len()).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    // The receiver is dropped before the scope waits, which ends the work after an error.
    pool.in_place_scope(|scope| {
        let (sender, results) = crossbeam_channel::unbounded();
        scope.spawn(move |_| {
            let items = items.into_iter().enumerate().par_bridge();
            items.try_for_each_init(state, |state, (index, item)| {
                sender.send((index, work(state, item))).ok()
            });
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                take(result)?;
                next += 1;
            }
        }
        Ok(())
    })
}

/// Lets work share the machine, or have it alone.
#[derive(Default)]
pub struct Cores {
    lock: RwLock<()>,
    begun: AtomicUsize,
    ended: AtomicUsize,
}

impl Cores {
    /// Works beside others, and tells whether there were any.
    pub fn shared<R>(&self, work: impl FnOnce() -> R) -> (R, bool) {
        let _guard = self.lock.read().unwrap_or_else(PoisonError::into_inner);
        let ended = self.ended.load(SeqCst);
        self.begun.fetch_add(1, SeqCst);
        let result = work();
        let had_company = self.begun.load(SeqCst) > ended + 1;
        self.ended.fetch_add(1, SeqCst);
        (result, had_company)
    }

    pub fn alone<R>(&self, work: impl FnOnce() -> R) -> R {
        let _guard = self.lock.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}
