//! A maze as bitboards, and the floods that the searches are built on.

mod all_pairs;
mod block;
mod board;
mod dead_ends;
mod flood;
mod kinds;
mod layout;
mod page;
mod request;
mod rows;
mod scan;
mod table;
mod tiles;

pub(crate) use block::Cell;
pub(crate) use board::Grid;
pub(crate) use kinds::Kinds;
pub(crate) use layout::by_size;
pub(crate) use request::{Arrival, Flood, Mode};
pub(crate) use table::{LANES, NO_PATH, Table};
