//! The checks behind the fuzz targets, which `cargo test` also runs seeded. Each one panics with
//! the input that shows the fault. This module is no stable API.

mod lint;
mod method;
mod parts;
mod reading;
mod reasons;
mod sketch;
mod solving;
mod states;
mod symmetry;
mod trial;
mod walkers;

pub use reading::check_reader;
pub use solving::check_against_reference;
pub use symmetry::check_symmetries;
pub use trial::{SymmetryTrial, Trial};
