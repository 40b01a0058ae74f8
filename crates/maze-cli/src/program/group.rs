//! A process and all that it starts.

use std::any::Any;
use std::fmt;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::Wait4;

use crate::{signals, words};

/// What a process used, together with the children that it waited for.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    pub peak: Peak,
}

/// The most resident memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peak {
    /// Linux never reports less than the parent has had, so a small peak is only an upper bound.
    pub is_exact: bool,
    pub bytes: u64,
}

impl fmt::Display for Peak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.is_exact { "" } else { "at most " };
        write!(f, "{bound}{}", words::bytes(self.bytes))
    }
}

impl Usage {
    pub fn time(self) -> String {
        format!("{:.3}s CPU", self.cpu.as_secs_f64())
    }
}

pub(super) struct Group(Box<dyn ChildWrapper>);

/// A message on this channel ends the wait for a process.
type Alarm = (Sender<()>, Receiver<()>);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = signals::hold();
        let group = command.spawn()?;
        running.push(group.id());
        Ok(Self(group))
    }

    /// Waits for the first process, kills what is left, and returns no status after a time-out.
    pub fn finish(
        mut self,
        timeout: Duration,
        alarm: Alarm,
    ) -> io::Result<(Option<ExitStatus>, Usage)> {
        let has_ended = self.wait(timeout, alarm);
        // It fails only if the group is gone already.
        let _ = self.0.start_kill();
        signals::hold().retain(|&group| group != self.0.id());
        let used = self.leader()?.wait4()?;
        let own_peak = signals::own_status("VmHWM").and_then(|kib| kib.parse::<u64>().ok());
        let bytes = used.rusage.maxrss;
        // The kernel's counts of resident pages lag a little behind.
        let is_exact = own_peak.is_none_or(|kib| bytes > (kib << 10) + (1 << 20));
        let usage =
            Usage { cpu: used.rusage.utime + used.rusage.stime, peak: Peak { is_exact, bytes } };
        Ok((has_ended?.then_some(used.status), usage))
    }

    fn leader(&mut self) -> io::Result<&mut Child> {
        let leader: &mut dyn Any = self.0.inner_mut();
        leader.downcast_mut().ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// The process is left unreaped, so that its group's number cannot be another's when it is killed.
    #[cfg(unix)]
    fn wait(&mut self, timeout: Duration, (wake, woken): Alarm) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

        let leader = Pid::from_child(self.leader()?);
        std::thread::Builder::new().spawn(move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(leader), options));
            wake.send(())
        })?;
        Ok(woken.recv_timeout(timeout).is_ok())
    }

    /// A program that floods its output finds the pipe closed, and ends by that or by the time limit.
    #[cfg(windows)]
    fn wait(&mut self, timeout: Duration, _: Alarm) -> io::Result<bool> {
        Ok(wait_timeout::ChildExt::wait_timeout(self.leader()?, timeout)?.is_some())
    }
}
