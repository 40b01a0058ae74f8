//! The searches for several walkers.
//!
//! A walker loses nothing by waiting, since doors only open. So some shortest route consists of
//! *legs*: one walker goes straight to a new key while the others stand still, and at last they go
//! to their ends. A state is the keys held, and each walker's start or latest key.

mod a_star;
mod dive;
mod interleave;
mod legs;
mod moves;

pub(crate) use a_star::a_star;
pub(crate) use dive::dive;
pub(crate) use interleave::interleave;
pub(crate) use legs::Legs;
pub(crate) use moves::Moves;
