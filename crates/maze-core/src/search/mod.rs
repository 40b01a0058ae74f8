//! The searches. Those on the ladder take facts, and tell a `Progress` what they find and prove.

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
