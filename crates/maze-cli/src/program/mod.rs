//! Runs someone's solution without trusting it to end, read, or keep quiet.
//!
//! Its input is a file, so nothing waits for it to read. It gets a process group of its own, and
//! the whole group is killed afterwards, so no child that it leaves behind runs on.

mod group;
mod spawn_error;
mod usage;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};

pub use usage::{Peak, Usage};

use crate::parallel::Cores;
use group::Group;

/// How long output may still arrive after the end, if a child outside the group holds a pipe.
const GRACE: Duration = Duration::from_secs(1);
/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 8 << 10;

pub struct Program {
    /// The program and its arguments. There is at least one word.
    pub words: Vec<OsString>,
    pub timeout: Duration,
    pub cores: Cores,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    OutputLimit,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    pub usage: Usage,
}

impl Program {
    /// Runs it to its end, the time limit, or `output_limit` bytes.
    ///
    /// A time-out counts only if the program had a core for nearly all of its time, or had no
    /// other run beside it. Otherwise the load may be to blame, and it runs again alone.
    pub fn run(&self, input: &File, output_limit: usize) -> anyhow::Result<Run> {
        match self.cores.shared(|| self.run_once(input, output_limit)) {
            (Ok(Run { ending: Ending::TimedOut, usage, .. }), true)
                if usage.cpu < self.timeout / 20 * 19 =>
            {
                self.cores.alone(|| self.run_once(input, output_limit))
            }
            (run, _) => run,
        }
    }

    fn run_once(&self, mut input: &File, output_limit: usize) -> anyhow::Result<Run> {
        input.rewind()?;
        let ((output, output_end), (errors, errors_end)) = (io::pipe()?, io::pipe()?);
        let (wake, woken) = unbounded();
        let wake_at_limit = wake.clone();
        let output = Capture::start(output, move |bytes| {
            let is_too_long = bytes.len() > output_limit;
            if is_too_long {
                // Nobody listens if the program has ended already.
                let _ = wake_at_limit.send(());
            }
            !is_too_long
        })?;
        let errors = Capture::start(errors, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(ERROR_BYTES));
            true
        })?;

        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(input.try_clone()?)
            .stdout(output_end)
            .stderr(errors_end);
        let group =
            Group::spawn(command).map_err(|error| spawn_error::explain(&self.words[0], &error))?;
        let (status, usage) = group.finish(self.timeout, (wake, woken))?;

        let deadline = Instant::now() + GRACE;
        let (output, errors) = (output.finish(deadline), errors.finish(deadline));
        let ending = match status {
            _ if output.len() > output_limit => Ending::OutputLimit,
            Some(status) => Ending::Exited(status),
            None => Ending::TimedOut,
        };
        Ok(Run { ending, output, errors, usage })
    }
}

/// What a thread has read from a pipe.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// It disconnects when the thread ends.
    reading: Receiver<()>,
}

impl Capture {
    /// After each read, `goes_on` may change the bytes so far, and says whether more are wanted.
    fn start(
        mut pipe: io::PipeReader,
        goes_on: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let (bytes, (is_reading, reading)) = (Arc::<Mutex<Vec<u8>>>::default(), unbounded());
        let shared = bytes.clone();
        thread::Builder::new().spawn(move || {
            let (_is_reading, mut buffer): (Sender<()>, _) = (is_reading, [0; 1 << 14]);
            // Once `finish` has given up on it, nobody wants the rest.
            while let Ok(len @ 1..) = pipe.read(&mut buffer)
                && Arc::strong_count(&shared) > 1
            {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..len]);
                if !goes_on(&mut bytes) {
                    break;
                }
            }
        })?;
        Ok(Self { bytes, reading })
    }

    fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.reading.recv_deadline(deadline);
        std::mem::take(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
