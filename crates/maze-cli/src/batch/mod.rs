//! Answers one input on all cores, in input order and in bounded memory.
//!
//! The main thread works alone until there is enough to do. From then on a rayon pool reads and
//! solves the batches, each with a channel for its answers, and the main thread prints from those
//! channels in order. It no longer reads, so it can report an error while the pool waits for input.

mod feed;
mod outbox;
mod permits;
mod worker;

use std::cell::Cell;
use std::iter;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{bounded, unbounded};
use maze_core::Reader;
use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::answer::{Detail, Style};
use crate::input::Input;
use crate::memory;
use crate::options::{Jobs, Timeout};
use crate::progress::Progress;
use feed::{Batch, Feed};
use permits::Permits;
use worker::{BATCH_TIME, Context, Worker};

/// How many batches per thread may wait behind a slow one.
const LOOKAHEAD: usize = 16;

thread_local! {
    /// Each thread reuses one batch, which spares the allocator a large block each time.
    static SPARE: Cell<Batch> = Cell::default();
}

/// Prints a line for each case, and returns how many there were.
pub fn answer_all(
    input: &Input,
    memory: u64,
    timeout: Timeout,
    jobs: Jobs,
    detail: Detail,
    style: Style,
) -> anyhow::Result<u64> {
    let progress = Progress::new(&input.name);
    let bytes = input.open()?;
    let bytes = if input.is_typed() { bytes } else { Box::new(progress.counting(bytes)) };
    let reader = Reader::new(bytes, &style.format);
    let (input, permits) = (input.clone(), Permits::new());
    let context = Arc::new(Context {
        input,
        detail,
        style,
        memory,
        timeout,
        progress,
        permits,
        batch_size: 1.into(),
    });
    let result = begin_alone(&context, Feed::new(reader), jobs);
    context.permits.revoke_and_wait();
    context.progress.finish();
    result
}

fn begin_alone(context: &Arc<Context>, mut feed: Feed, jobs: Jobs) -> anyhow::Result<u64> {
    let (mut worker, mut batch) = (Worker::new(context, None), Batch::default());
    let (mut busy, mut has_asked) = (Duration::ZERO, false);
    while feed.refill(&mut batch, &context.batch_size) {
        if !has_asked && (busy >= BATCH_TIME || batch.is_large()) {
            has_asked = true;
            if let Some(pool) = start_pool(jobs.for_searches(context.timeout)) {
                drop(worker);
                return go_on_together(context, &pool, batch, feed);
            }
        }
        busy += worker.answer(&mut batch)?;
    }
    Ok(feed.cases_read)
}

/// `None` if one thread is wanted, or the system allows no more.
fn start_pool(wanted: usize) -> Option<ThreadPool> {
    let threads = memory::room_for_threads(wanted);
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

fn go_on_together(
    context: &Arc<Context>,
    pool: &ThreadPool,
    first: Batch,
    mut feed: Feed,
) -> anyhow::Result<u64> {
    let (queue, channels) = bounded(pool.current_num_threads() * LOOKAHEAD);
    let (shared, share) = (context.clone(), context.memory / pool.current_num_threads() as u64);
    pool.spawn(move || {
        let rest = iter::from_fn(|| {
            let mut batch = SPARE.take();
            feed.refill(&mut batch, &shared.batch_size).then_some(batch)
        });
        // Queuing as they are read keeps the order. It fails once the main thread has left.
        let batches = iter::once(first).chain(rest).map_while(|batch| {
            let (sender, receiver) = unbounded();
            queue.send((batch.last(), receiver)).ok().map(|()| (batch, sender))
        });
        batches.par_bridge().for_each_init(
            || Worker::new(&shared, Some(share)),
            |worker, (mut batch, sender)| {
                worker.answer_through(sender, &mut batch);
                SPARE.set(batch);
            },
        );
    });
    let result = channels.iter().try_fold(0, |_, (last, messages)| {
        messages.iter().try_for_each(|message| message.print(&context.progress)).map(|()| last)
    });
    // After an error, this releases the workers that wait for their turn.
    context.permits.revoke();
    channels.try_iter().for_each(drop);
    result
}
