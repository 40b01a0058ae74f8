//! Solves batches on one thread.

use std::io::{self, ErrorKind, Write};
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use maze_core::{Cancel, Case, Limit, Limits, Outcome, Route, Solver, Stopped};

use super::feed::Batch;
use super::outbox::{Message, OUTBOX, Outbox, is_stdout_closed};
use super::permits::{Permits, Shared};
use crate::answer::{Answer, Detail, Style};
use crate::input::Input;
use crate::memory::Appender;
use crate::options::Timeout;
use crate::progress::Progress;

/// Batches grow until they take about this long, and threads start after this much work.
pub const BATCH_TIME: Duration = Duration::from_micros(500);
const MAX_BATCH: usize = 1024;

/// What the workers on one input have in common.
pub struct Context {
    pub input: Input,
    pub detail: Detail,
    pub style: Style,
    pub memory: u64,
    pub timeout: Timeout,
    pub progress: Progress,
    pub permits: Permits,
    /// The most cases to read at a time.
    pub batch_size: AtomicUsize,
}

pub struct Worker<'a> {
    context: &'a Context,
    solver: Solver,
    /// This worker's part of the memory, unless it is the only worker.
    share: Option<u64>,
    /// The solver's heartbeat reads the current maze's line here.
    line: Arc<AtomicU64>,
}

impl<'a> Worker<'a> {
    pub fn new(context: &'a Arc<Context>, share: Option<u64>) -> Self {
        let (mut show_time, line) = context.progress.stopwatch();
        let mut solver = Solver::new();
        solver.set_memory(context.memory);
        solver.set_share(share.unwrap_or(u64::MAX));
        let shared = context.clone();
        solver.set_heartbeat(move || {
            // A hard maze must not hold back earlier answers, or outlast its reader.
            OUTBOX.with_borrow_mut(|outbox| outbox.flush(&shared.progress));
            if OUTBOX.with_borrow(|outbox| outbox.error.is_some()) || is_stdout_closed() {
                shared.permits.revoke();
            }
            show_time();
        });
        Self { context, solver, share, line }
    }

    /// As [`Self::answer`], for the main thread to print. It moves on when the channel closes.
    pub fn answer_through(&mut self, channel: Sender<Message>, batch: &mut Batch) {
        OUTBOX.with_borrow_mut(|outbox| outbox.channel = Some(channel.clone()));
        if let Err(error) = self.answer(batch) {
            drop(channel.send(Message::Error(error)));
        }
        OUTBOX.with_borrow_mut(|outbox| outbox.channel = None);
    }

    /// Passes on the answers of a batch up to the first error, and returns how long it took.
    pub fn answer(&mut self, batch: &mut Batch) -> anyhow::Result<Duration> {
        let (Context { input, progress, batch_size, .. }, began) = (self.context, Instant::now());
        let answered = match self.context.detail {
            Detail::Steps => self.answer_cases::<Option<u64>>(batch),
            Detail::Route => self.answer_cases::<Option<Route>>(batch),
            Detail::Json => self.answer_cases::<Outcome>(batch),
        };
        let (took, size) = (began.elapsed(), batch_size.load(Relaxed));
        let size = if took < BATCH_TIME { (2 * size).min(MAX_BATCH) } else { size.div_ceil(2) };
        batch_size.store(size, Relaxed);

        OUTBOX.with_borrow_mut(|outbox| outbox.finish(progress)).and(answered)?;
        if !input.is_typed() {
            progress.add(0, batch.cases.len() as u64);
        }
        batch.error.take().map_or(Ok(took), |error| Err(input.unreadable(error).into()))
    }

    fn answer_cases<A: Answer>(&mut self, batch: &Batch) -> anyhow::Result<()> {
        let (Context { input, style, timeout, .. }, mut permit) = (self.context, None);
        for (number, case) in (batch.first..).zip(&batch.cases) {
            self.line.store(case.place().line, Relaxed);
            let answer: A = self
                .solve(case, &mut permit)
                // Permits end when the output is closed, or after an error that is told instead.
                .ok_or_else(|| io::Error::from(ErrorKind::BrokenPipe))?
                .map_err(|stopped| input.stopped(case, *stopped, *timeout))?;
            let written = OUTBOX.with_borrow_mut(|Outbox { text, .. }| {
                let (len, mut out) = (text.len(), Appender(text));
                let written = answer.write(style, case, number, &mut out);
                written.and_then(|()| out.write_all(b"\n")).inspect_err(|_| text.truncate(len))
            });
            written.map_err(|_| input.no_memory_for_output(case))?;
        }
        Ok(())
    }

    /// Solves a case within this worker's share, or else alone. It is `None` if permits have ended.
    #[inline]
    fn solve<A: Answer>(
        &mut self,
        case: &Case,
        permit: &mut Option<Shared<'a>>,
    ) -> Option<Result<A, Box<Stopped>>> {
        loop {
            let Some(Shared { cancel, .. }) = permit else {
                OUTBOX.with_borrow_mut(|outbox| outbox.flush(&self.context.progress));
                *permit = Some(self.context.permits.shared()?);
                continue;
            };
            let deadline = self.context.timeout.deadline();
            match self.attempt(case, deadline, cancel) {
                // Another maze needs all the memory, so this one starts afresh after it.
                None => *permit = None,
                // The time may have gone on printing earlier answers, which is done by now.
                Some(Err(stopped))
                    if stopped.limit == Limit::Deadline
                        && OUTBOX.with_borrow_mut(|outbox| take(&mut outbox.has_stalled)) => {}
                Some(Err(stopped))
                    if self.share.is_some()
                        && matches!(stopped.limit, Limit::Memory(_) | Limit::Allocation) =>
                {
                    *permit = None;
                    return self.solve_alone(case, deadline);
                }
                result => return result,
            }
        }
    }

    /// Only the earliest unanswered maze goes alone, so that a later one never holds it up.
    #[cold]
    fn solve_alone<A: Answer>(
        &mut self,
        case: &Case,
        deadline: Option<Instant>,
    ) -> Option<Result<A, Box<Stopped>>> {
        let paused = Instant::now();
        OUTBOX.with_borrow_mut(|outbox| outbox.wait_for_turn(&self.context.progress));
        let permit = self.context.permits.exclusive()?;
        let deadline = deadline.and_then(|deadline| deadline.checked_add(paused.elapsed()));
        self.solver.set_share(u64::MAX);
        let result = self.attempt(case, deadline, &permit.cancel);
        self.solver.set_share(self.share.unwrap_or(u64::MAX));
        result
    }

    /// It is `None` if the search was cancelled, which may have cut an explanation short.
    #[inline(always)]
    fn attempt<A: Answer>(
        &mut self,
        case: &Case,
        deadline: Option<Instant>,
        cancel: &Cancel,
    ) -> Option<Result<A, Box<Stopped>>> {
        let solver = self.solver.within(Limits { deadline, cancel: Some(cancel) });
        // A small result stays in registers.
        let result = A::find(solver, case).map_err(Box::new);
        (!cancel.is_cancelled()).then_some(result)
    }
}
