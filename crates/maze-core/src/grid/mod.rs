//! A maze as bitboards, and the one flood that the searches are built on.

mod all_pairs;
mod block;
mod board;
mod dead_ends;
mod flood;
mod kinds;
mod layout;
mod page;
mod rows;
mod scan;
mod table;
mod tiles;
mod wave;

pub(crate) use block::Cell;
pub(crate) use board::Grid;
pub(crate) use kinds::Kinds;
pub(crate) use table::{LANES, NO_WAY, Table};
pub(crate) use wave::{Arrival, Flood, Mode};
