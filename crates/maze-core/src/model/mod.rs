//! Facts about one case. Each is built when a rung first needs it, and is then only read.

mod distances;
mod graph;
mod landmarks;
mod network;
mod sites;
mod task;

pub(crate) use distances::{Distances, TourFacts};
pub(crate) use graph::Graph;
pub(crate) use landmarks::{Key, Landmarks};
pub(crate) use network::{Network, Visit};
pub(crate) use sites::Sites;
pub(crate) use task::Task;
