//! Lower bounds on the steps that are left. A bound reads facts and returns a number.

mod exit_distance;
mod held_karp;
mod lower_bound;
mod manhattan;
mod one_tree;
mod region_tours;
mod spanning_forest;
mod spanning_tree;

pub(crate) use exit_distance::ExitDistance;
pub(crate) use held_karp::{HeldKarp, MAX_KEYS};
pub(crate) use lower_bound::{HOPELESS, LowerBound, WalkersBound};
pub(crate) use manhattan::Manhattan;
pub(crate) use one_tree::OneTree;
pub(crate) use region_tours::RegionTours;
pub(crate) use spanning_forest::SpanningForest;
