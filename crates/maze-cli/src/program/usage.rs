//! The time and memory of a run.

use std::fmt;
use std::time::Duration;

use wait4::ResourceUsage;

use crate::{procfs, words};

/// What a process used, together with the children that it waited for.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    pub peak: Peak,
}

/// The most resident memory. An exact peak ranks above any upper bound.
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
    pub(super) fn new(used: &ResourceUsage) -> Self {
        let own_peak = procfs::own_status("VmHWM").and_then(|kib| kib.parse::<u64>().ok());
        // The kernel's counts of resident pages lag a little behind, so a mebibyte is added.
        let is_exact = own_peak.is_none_or(|kib| used.maxrss > (kib << 10) + (1 << 20));
        Self { cpu: used.utime + used.stime, peak: Peak { is_exact, bytes: used.maxrss } }
    }

    pub fn time(self) -> String {
        format!("{:.3}s CPU", self.cpu.as_secs_f64())
    }
}
