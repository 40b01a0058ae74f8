//! Holds a program to the right answers, and to its limits.

mod compare;
mod run;
mod verdict;
mod worst;

pub use compare::{Expected, Routes};
pub use run::{Judge, JudgeOptions};
pub use verdict::{ONLY_FIRST_CASE_ADVICE, Verdict};
pub use worst::Worst;
