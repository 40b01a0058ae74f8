//! The way from a worker to standard output.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{Sender, bounded};

use crate::progress::Progress;

/// Printing that takes this long has waited for the reader of standard output.
const STALL: Duration = Duration::from_millis(20);

/// What a worker sends to the main thread.
pub enum Message {
    Answers(Vec<u8>),
    /// Asks for a reply once everything before it is printed.
    Ping(Sender<()>),
    Error(anyhow::Error),
}

impl Message {
    pub fn print(self, progress: &Progress) -> anyhow::Result<()> {
        match self {
            Self::Answers(text) => print(&text, progress),
            Self::Ping(reply) => Ok(reply.send(())?),
            Self::Error(error) => Err(error),
        }
    }
}

fn print(text: &[u8], progress: &Progress) -> anyhow::Result<()> {
    progress.print(text).context("cannot write the answers")
}

thread_local! {
    /// A worker shares this with its solver's heartbeat. A lock would slow tiny mazes by 4%.
    pub static OUTBOX: RefCell<Outbox> = RefCell::default();
}

/// The answers that a worker has found and not yet passed on.
#[derive(Default)]
pub struct Outbox {
    pub text: Vec<u8>,
    /// The main thread has none, and prints for itself.
    pub channel: Option<Sender<Message>>,
    /// Why printing failed.
    pub error: Option<anyhow::Error>,
    /// Whether printing has waited for its reader during this batch.
    pub has_stalled: bool,
}

impl Outbox {
    pub fn flush(&mut self, progress: &Progress) {
        if self.text.is_empty() || self.error.is_some() {
            return;
        }
        match &self.channel {
            // If the main thread has left, no more answers are wanted.
            Some(channel) => drop(channel.send(Message::Answers(std::mem::take(&mut self.text)))),
            None => {
                let began = Instant::now();
                self.error = print(&self.text, progress).err();
                self.has_stalled |= began.elapsed() >= STALL;
            }
        }
        self.text.clear();
    }

    /// Flushes, and returns any error that printing has met.
    pub fn finish(&mut self, progress: &Progress) -> anyhow::Result<()> {
        self.flush(progress);
        self.has_stalled = false;
        self.error.take().map_or(Ok(()), Err)
    }

    /// Waits until all earlier answers are printed, or the main thread has left.
    pub fn wait_for_turn(&mut self, progress: &Progress) {
        self.flush(progress);
        let (ping, reply) = bounded(1);
        if self.channel.as_ref().is_some_and(|channel| channel.send(Message::Ping(ping)).is_ok()) {
            let _ = reply.recv();
        }
    }
}

/// Whether the reader of standard output has left. Only Unix tells that without a write.
#[cfg(unix)]
pub fn is_stdout_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdout = std::io::stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
pub fn is_stdout_closed() -> bool {
    false
}
