//! A process and all that it starts.

use std::any::Any;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::Wait4;

use super::usage::Usage;
use crate::signals;

pub(super) struct Group(Box<dyn ChildWrapper>);

/// A message on this channel ends the wait for a process.
type Wakeup = (Sender<()>, Receiver<()>);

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
        wakeup: Wakeup,
    ) -> io::Result<(Option<ExitStatus>, Usage)> {
        let has_ended = self.wait(timeout, wakeup);
        // It fails only if the group is gone already.
        let _ = self.0.start_kill();
        signals::hold().retain(|&group| group != self.0.id());
        let leader: Box<dyn Any> = self.0.into_inner();
        let used = leader.downcast::<Child>().map_err(|_| io::ErrorKind::Unsupported)?.wait4()?;
        Ok((has_ended?.then_some(used.status), Usage::new(&used.rusage)))
    }

    fn leader(&mut self) -> io::Result<&mut Child> {
        let leader: &mut dyn Any = self.0.inner_mut();
        leader.downcast_mut().ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// Returns `false` after a time-out. The process is left unreaped, so that no other group can
    /// get its number before it is killed.
    #[cfg(unix)]
    fn wait(&mut self, timeout: Duration, (wake, woken): Wakeup) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

        let leader = Pid::from_child(self.leader()?);
        std::thread::Builder::new().spawn(move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(leader), options));
            wake.send(())
        })?;
        Ok(woken.recv_timeout(timeout).is_ok())
    }

    /// A program that passes the output limit finds its pipe closed, and ends by that or times out.
    #[cfg(windows)]
    fn wait(&mut self, timeout: Duration, _: Wakeup) -> io::Result<bool> {
        Ok(wait_timeout::ChildExt::wait_timeout(self.leader()?, timeout)?.is_some())
    }
}
