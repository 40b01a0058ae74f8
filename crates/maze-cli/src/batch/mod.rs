//! Answers one input on all cores, in input order and in bounded memory.
//!
//! The main thread works alone until there is enough to do. From then on each worker in turn reads
//! a batch, and queues a channel for its answers. The main thread prints from those channels in
//! order. It no longer reads, so it can report an error while a worker still waits for input.

mod feed;
mod outbox;
mod permits;
mod worker;

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use maze_core::Reader;

use crate::answer::Style;
use crate::input::Input;
use crate::memory;
use crate::options::{MazeOptions, Timeout};
use crate::progress::Progress;
use feed::{Batch, Feed};
use outbox::{Message, OUTBOX};
use permits::Permits;
use worker::{BATCH_TIME, Context, Worker};

/// How many batches per worker may wait behind a slow one.
const LOOKAHEAD: usize = 16;
/// The queue is allocated at once, so it does not grow with an absurd `--jobs`.
const MAX_QUEUE: usize = 1 << 12;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Prints a line for each case, and returns how many there were.
pub fn answer_all(
    input: &Input,
    options: &MazeOptions,
    timeout: Timeout,
    jobs: Option<NonZeroUsize>,
    style: Style,
) -> anyhow::Result<u64> {
    let progress = Progress::new(&input.name);
    let bytes = input.open()?;
    let bytes = if input.is_typed() { bytes } else { Box::new(progress.counting(bytes)) };
    let reader = Reader::new(bytes, options.format).with_goal(options.goal()?);
    let (input, memory, permits) = (input.clone(), options.memory, Permits::new());
    let pool = Arc::new(Pool {
        context: Arc::new(Context { input, style, memory, timeout, progress, permits }),
        feed: Mutex::new(Feed { reader, cases: 0 }),
        jobs,
    });
    let result = pool.run();
    pool.context.permits.revoke_and_wait();
    pool.context.progress.finish();
    result.map(|()| pool.feed().cases)
}

struct Pool {
    context: Arc<Context>,
    feed: Mutex<Feed>,
    jobs: Option<NonZeroUsize>,
}

impl Pool {
    fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| *CORES, usize::from)
    }

    fn share(&self) -> u64 {
        self.context.memory / self.jobs() as u64
    }

    fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The main thread's part.
    fn run(self: &Arc<Self>) -> anyhow::Result<()> {
        let (mut worker, mut busy) = (Worker::new(&self.context), Duration::ZERO);
        let mut batch = Batch::default();
        while self.feed().refill(&mut batch, worker.batch_size()) {
            if (busy >= BATCH_TIME || batch.is_large()) && self.jobs() > 1 {
                let (queue, batches) =
                    bounded(self.jobs().saturating_mul(LOOKAHEAD).min(MAX_QUEUE));
                if self.spawn(&queue, self.jobs() - 1) {
                    let result = self.hand_over(worker, batch, queue, &batches);
                    // After an error, this releases the workers that wait for their turn.
                    self.context.permits.revoke();
                    batches.try_iter().for_each(drop);
                    return result;
                }
            }
            busy += worker.answer(&mut batch)?;
        }
        Ok(())
    }

    /// Answers a last batch, lets a worker take the main thread's place, and prints the rest.
    fn hand_over(
        self: &Arc<Self>,
        mut worker: Worker<'_>,
        mut batch: Batch,
        queue: Sender<Receiver<Message>>,
        batches: &Receiver<Receiver<Message>>,
    ) -> anyhow::Result<()> {
        worker.set_share(self.share());
        worker.answer(&mut batch)?;
        drop((worker, batch));
        self.spawn(&queue, 1);
        drop(queue);
        batches.iter().flatten().try_for_each(|message| message.print(&self.context.progress))
    }

    /// Starts the first of `count` workers, and tells whether the system allowed it.
    fn spawn(self: &Arc<Self>, queue: &Sender<Receiver<Message>>, count: usize) -> bool {
        let (pool, queue) = (self.clone(), queue.clone());
        count > 0 && memory::spawn(move || _ = pool.work(&queue, count - 1)).is_ok()
    }

    /// A worker's part. It starts the next of `more` workers only once it has found work itself.
    fn work(self: &Arc<Self>, queue: &Sender<Receiver<Message>>, mut more: usize) -> Option<()> {
        let mut worker = Worker::new(&self.context);
        worker.set_share(self.share());
        let mut batch = Batch::default();
        loop {
            let (sender, receiver) = unbounded();
            let mut feed = self.feed();
            // Queuing under the lock keeps the order. It fails once the main thread has left.
            queue.send(receiver).ok()?;
            feed.refill(&mut batch, worker.batch_size()).then_some(())?;
            drop(feed);
            self.spawn(queue, std::mem::take(&mut more));
            OUTBOX.with_borrow_mut(|outbox| outbox.channel = Some(sender.clone()));
            if let Err(error) = worker.answer(&mut batch) {
                return sender.send(Message::Error(error)).ok();
            }
            // The main thread moves on to the next batch when this channel closes.
            OUTBOX.with_borrow_mut(|outbox| outbox.channel = None);
        }
    }
}
