//! Runs someone's solution without trusting it to end, read, or keep quiet.
//!
//! Its input is a file, so nothing waits for it to read. It gets a process group of its own, and
//! the whole group is killed afterwards, so no child that it leaves behind runs on.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use command_group::{CommandGroup, GroupChild};

/// The longest wait between two looks at whether the program has ended.
const POLL: Duration = Duration::from_millis(10);
/// How long output may still arrive after the end, if a child outside the group holds the pipe.
const GRACE: Duration = Duration::from_millis(200);

/// Ctrl-C does not reach another process group, so a handler passes it on.
static RUNNING: Mutex<Option<GroupChild>> = Mutex::new(None);

pub struct Program {
    /// The program and its arguments; never empty.
    pub words: Vec<OsString>,
    pub timeout: Duration,
    pub shows_errors: bool,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
}

fn running() -> MutexGuard<'static, Option<GroupChild>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_running() {
    if let Some(mut group) = running().take() {
        // Both fail only if it is gone already.
        let _ = group.kill();
        let _ = group.inner().wait();
    }
}

impl Program {
    /// Runs it to its end, the time limit, or `most_output` bytes.
    pub fn run(&self, input: Stdio, most_output: usize) -> anyhow::Result<Run> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without the handler, the program merely outlives an interrupted `maze`.
            let _ = ctrlc::set_handler(|| {
                kill_running();
                std::process::exit(130)
            });
        });
        let run = self.watch(input, most_output);
        kill_running();
        run.with_context(|| format!("cannot run {}", self.words[0].display()))
    }

    fn watch(&self, input: Stdio, most_output: usize) -> io::Result<Run> {
        let (mut pipe, output_end) = io::pipe()?;
        let errors = if self.shows_errors { Stdio::inherit() } else { Stdio::null() };
        let mut slot = running();
        *slot = Some(
            Command::new(&self.words[0])
                .args(&self.words[1..])
                .stdin(input)
                .stdout(output_end)
                .stderr(errors)
                .group_spawn()?,
        );
        drop(slot);
        let (sender, chunks) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(len @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..len].to_vec()).is_ok()
            {}
        })?;

        let (began, mut output, mut exit) = (Instant::now(), Vec::new(), None);
        let ending = loop {
            let received = chunks.recv_timeout(POLL);
            output.extend(received.as_deref().unwrap_or_default());
            let is_drained = received == Err(RecvTimeoutError::Disconnected);
            if exit.is_none() {
                let status =
                    running().as_mut().map(|group| group.inner().try_wait()).transpose()?.flatten();
                exit = status.map(|status| (status, Instant::now())).inspect(|_| kill_running());
            }
            match exit {
                _ if output.len() > most_output => break Ending::Flooded,
                Some((status, at)) if is_drained || (received.is_err() && at.elapsed() > GRACE) => {
                    break Ending::Exited(status);
                }
                None if began.elapsed() > self.timeout => break Ending::TimedOut,
                Some((_, at)) if at.elapsed() > self.timeout.max(GRACE) => break Ending::TimedOut,
                None if is_drained => thread::sleep(POLL.min(began.elapsed() / 16)),
                _ => {}
            }
        };
        Ok(Run { ending, output })
    }
}
