//! Holds a program to the right answers, and to its limits.

mod compare;
mod trial;
mod verdict;
mod worst;

pub use compare::Expected;
pub use trial::{Judge, JudgeOptions};
pub use verdict::{ONLY_THE_FIRST, Verdict};
pub use worst::Worst;
