//! Lower bounds on the steps that are left. A bound reads facts and returns a number.

mod exit_distance;
mod held_karp;
mod lower_bound;
mod one_tree;
pub(crate) mod spanning_tree;

pub(crate) use exit_distance::ExitDistance;
pub(crate) use held_karp::{HeldKarp, MAX_KEYS};
pub(crate) use lower_bound::{HOPELESS, LowerBound};
pub(crate) use one_tree::OneTree;
