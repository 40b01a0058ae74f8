//! Dies of a signal only after killing the programs that run, and never while files are half made.
//!
//! On Windows, Ctrl-C reaches the programs by itself.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The process groups that are running.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Returns the list of running process groups. While it is held, no signal ends `maze`.
pub fn hold() -> MutexGuard<'static, Vec<u32>> {
    #[cfg(unix)]
    {
        static LISTENER: std::sync::Once = std::sync::Once::new();
        // Without the listener, signals end `maze` at once, as they do any program.
        LISTENER.call_once(|| drop(listen()));
    }
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Only Linux tells safe code what is ignored. Elsewhere a hang-up is left alone, for `nohup`.
    let ignored =
        crate::procfs::own_status("SigIgn").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
    let is_handled = |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;
    let handled = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(is_handled);
    let mut signals = signal_hook::iterator::Signals::new::<_, i32>([])?;
    let handle = signals.handle();
    std::thread::Builder::new().spawn(move || {
        // Once it is caught, a file that outgrows `ulimit -f` is an ordinary write error.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let groups = GROUPS.lock().unwrap_or_else(PoisonError::into_inner);
            for group in groups.iter().filter_map(|&group| Pid::from_raw(group as i32)) {
                // It fails only if the group is gone already.
                let _ = kill_process_group(group, Signal::KILL);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    handled.into_iter().try_for_each(|signal| handle.add_signal(signal))
}
