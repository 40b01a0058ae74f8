//! The searches. Each takes facts, and reports to a `Progress` what it finds and proves.

pub(crate) mod a_star;
mod beam;
pub(crate) mod bitmask_bfs;
mod cheats;
mod dominance;
pub(crate) mod exchange;
pub(crate) mod label_correcting;
mod layers;
pub(crate) mod level;
pub(crate) mod level_bound;
pub(crate) mod matrix;
pub(crate) mod progress;
pub(crate) mod refine;
pub(crate) mod successors;
