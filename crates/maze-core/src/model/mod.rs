//! Facts about one case. Each is built when a rung first needs it, and is then only read.

mod distances;
mod graph;
mod landmarks;
mod network;
mod sites;
mod table;
mod task;

pub(crate) use distances::{Distances, TourFacts};
pub(crate) use graph::{Graph, NO_WAY};
pub(crate) use landmarks::{Key, Landmarks};
pub(crate) use network::{Network, Visit};
pub(crate) use sites::Sites;
pub(crate) use table::{LANES, Table};
pub(crate) use task::{Reach, Task};
