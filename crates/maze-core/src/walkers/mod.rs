//! The solver for several walkers, built on the parts of that for one.
//!
//! A walker loses nothing by waiting, since doors only open. So some shortest route consists of
//! *legs*: one walker goes straight to a new key while the others stand still, and at last they go
//! to their ends. A state is the keys held, and each walker's start or latest key.

mod a_star;
mod alone;
pub(crate) mod bound;
mod dive;
mod interleave;
pub(crate) mod ladder;
mod legs;
mod moves;
pub(crate) mod prize_tours;
mod refine;
pub(crate) mod region_tours;
mod regions;
pub(crate) mod spanning_forest;
