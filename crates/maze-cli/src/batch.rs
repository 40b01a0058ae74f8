//! Answers one input on all cores, in input order and in bounded memory.
//!
//! Each worker in turn reads a batch, solves it, and hands in the text. Whoever hands in the batch
//! that is due prints it, and any that were waiting behind it. So a worker that waits for slow
//! input holds back no answer.

use std::collections::BTreeMap;
use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_core::{Case, OutOfMemory, Reader, Solver};

use crate::input::Input;
use crate::options::MazeOptions;
use crate::progress::Progress;

/// Batches grow until they take about this long, and another thread starts after this much work.
const BATCH_TIME: Duration = Duration::from_micros(250);
const MAX_BATCH: usize = 1024;
/// A maze with this many cells is worth another thread at once.
const LARGE_MAZE: usize = 1 << 18;
/// How many batches per worker may wait behind a slow one.
const LOOKAHEAD: u64 = 16;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Whether more memory could give a better answer.
#[derive(PartialEq, Eq)]
pub enum Answer {
    Final,
    Cramped,
}

/// Appends the line for one case, given its number from 1.
pub trait Render:
    Fn(&mut Solver, &Case, u64, &mut Vec<u8>) -> Result<Answer, OutOfMemory> + Sync
{
}
impl<F: Fn(&mut Solver, &Case, u64, &mut Vec<u8>) -> Result<Answer, OutOfMemory> + Sync> Render
    for F
{
}

/// Prints a line for each case, and returns how many there were.
pub fn answer_all(
    input: &Input<'_>,
    options: &MazeOptions,
    jobs: Option<NonZeroUsize>,
    render: impl Render,
) -> anyhow::Result<u64> {
    let progress = Progress::new(&input.name);
    let bytes = input.open()?;
    let bytes = if input.is_typed() { bytes } else { Box::new(progress.counting(bytes)) };
    let reader = Reader::new(bytes, options.format).with_goal(options.goal()?);
    let pool = Pool {
        input,
        render,
        progress,
        memory: options.memory,
        jobs,
        feed: Mutex::new(Feed { reader, cases: 0, batches: 0 }),
        sink: Mutex::default(),
        printed: Condvar::new(),
        whole_budget: RwLock::new(()),
        workers: AtomicUsize::new(1),
        stopped: AtomicBool::new(false),
    };
    thread::scope(|scope| pool.work(scope, Duration::ZERO));
    let error = lock(&pool.sink).error.take();
    error.map_or(Ok(lock(&pool.feed).cases), Err)
}

struct Pool<'a, F> {
    input: &'a Input<'a>,
    render: F,
    progress: Progress,
    memory: u64,
    jobs: Option<NonZeroUsize>,
    feed: Mutex<Feed>,
    sink: Mutex<Sink>,
    printed: Condvar,
    /// Held shared to search within a share of the memory, and alone to search with all of it.
    whole_budget: RwLock<()>,
    workers: AtomicUsize,
    stopped: AtomicBool,
}

struct Feed {
    reader: Reader<Box<dyn Read + Send>>,
    cases: u64,
    batches: u64,
}

#[derive(Default)]
struct Sink {
    due: u64,
    waiting: BTreeMap<u64, Batch>,
    error: Option<anyhow::Error>,
}

/// The answers of one batch, and the error that follows them.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    error: Option<anyhow::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<F: Render> Pool<'_, F> {
    fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| *CORES, usize::from)
    }

    /// Works until the input ends. Each worker starts at most one more, once `busy` justifies it.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut busy: Duration) {
        let (mut solver, line) = self.progress.solver();
        let (mut cases, mut size, mut may_hire) = (Vec::new(), 1, true);
        while let Some((turn, first, mut batch)) = self.take(size, &mut cases) {
            let is_large =
                cases.first().is_some_and(|case| case.maze.rows() * case.maze.cols() >= LARGE_MAZE);
            if (busy >= BATCH_TIME || is_large) && std::mem::take(&mut may_hire) {
                self.hire(scope);
            }
            let began = Instant::now();
            let (is_alone, mut shared) =
                (self.workers.load(Relaxed) == 1, self.whole_budget.read());
            let share = if is_alone { self.memory } else { self.memory / self.jobs() as u64 };
            solver.set_memory(share);
            for (number, case) in (first..).zip(&cases) {
                line.store(case.place().line, Relaxed);
                let len = batch.text.len();
                let mut result = (self.render)(&mut solver, case, number, &mut batch.text);
                if result != Ok(Answer::Final) && !is_alone {
                    drop(shared);
                    batch.text.truncate(len);
                    let alone = self.whole_budget.write();
                    if self.stopped.load(Relaxed) {
                        return;
                    }
                    solver.set_memory(self.memory);
                    result = (self.render)(&mut solver, case, number, &mut batch.text);
                    solver.set_memory(share);
                    drop(alone);
                    shared = self.whole_budget.read();
                }
                if let Err(error) = result {
                    batch.text.truncate(len);
                    batch.error = Some(self.input.too_hard(case, error).into());
                    break;
                }
            }
            drop(shared);
            let took = began.elapsed();
            busy += took;
            size = if took < BATCH_TIME { (2 * size).min(MAX_BATCH) } else { size.div_ceil(2) };
            self.hand_in(turn, batch);
            if !self.input.is_typed() {
                self.progress.add(0, cases.len() as u64);
            }
        }
    }

    fn hire<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        if self.workers.load(Relaxed) < self.jobs() {
            self.workers.fetch_add(1, Relaxed);
            // If the system has no thread to give, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, || self.work(scope, BATCH_TIME));
            // A new thread may be left on this core for milliseconds. Waking up finds an idle one.
            thread::sleep(Duration::from_micros(1));
        }
    }

    /// Waits for one case, and takes up to `size` if they have arrived. Returns the batch's turn,
    /// the number of its first case, and the error that ended it.
    fn take(&self, size: usize, cases: &mut Vec<Case>) -> Option<(u64, u64, Batch)> {
        cases.clear();
        let (mut feed, mut batch) = (lock(&self.feed), Batch::default());
        if self.stopped.load(Relaxed) {
            return None;
        }
        let mut next = Some(feed.reader.next()?);
        while let Some(result) = next {
            match result {
                Ok(case) => cases.push(case),
                Err(error) => batch.error = Some(self.input.unreadable(error).into()),
            }
            next = if cases.len() < size { feed.reader.next_buffered() } else { None };
        }
        let taken = (feed.batches, feed.cases + 1, batch);
        feed.batches += 1;
        feed.cases += cases.len() as u64;
        Some(taken)
    }

    fn hand_in(&self, turn: u64, batch: Batch) {
        let mut guard = lock(&self.sink);
        let sink = &mut *guard;
        sink.waiting.insert(turn, batch);
        while sink.error.is_none()
            && let Some(batch) = sink.waiting.remove(&sink.due)
        {
            let written = self.progress.print(&batch.text);
            sink.error = written.context("cannot write the answers").err().or(batch.error);
            sink.due += 1;
        }
        self.stopped.store(sink.error.is_some(), Relaxed);
        let workers = self.workers.load(Relaxed) as u64;
        if workers > 1 {
            self.printed.notify_all();
            drop(self.printed.wait_while(guard, |sink| {
                sink.error.is_none() && turn > sink.due + LOOKAHEAD * workers
            }));
        }
    }
}
