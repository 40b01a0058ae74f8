//! An exact, fast solver for keys-and-doors mazes: HDU 1429 and its siblings.
//!
//! A walker moves one cell up, down, left or right per step. `.` is floor, `*` wall, `@` the
//! start and `^` an exit. Stepping on a lower-case letter takes that key for good, and its capital
//! is a door that the key opens. The answer is the fewest steps to an exit, if that is strictly
//! less than the limit in the header.
//!
//! ```
//! use maze_core::{Case, Solver};
//!
//! let (mut solver, mut case) = (Solver::new(), "2 3 10\n@A^\na**".parse::<Case>()?);
//! assert_eq!(solver.solve(&case)?, Some(4));
//!
//! case.limit = 4;
//! assert_eq!(solver.solve(&case)?, None); // 4 is not under the limit
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Reader`] streams [`Case`]s from any [`Read`](std::io::Read), in any [`Format`].
//! - [`Solver`] gives the [steps](Solver::solve), a [route](Solver::route), or the
//!   [reason](Solver::explain) that there is none, if need be [within](Solver::within) a deadline.
//! - [`lint`] tells a level designer what the keys and doors do.
//! - [`generate`] makes and shrinks test data, [`validate`] holds it to the statement, and
//!   [`reference`](mod@reference) is a slow second opinion.
//!
//! The `serde` feature serializes and deserializes mazes, cases, routes and reasons, in the shapes
//! that `maze --json` prints.

mod bound;
mod explain;
mod fallible;
mod format;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
pub mod generate;
mod grid;
mod limits;
pub mod lint;
mod maze;
mod meter;
mod model;
mod reach;
mod read;
pub mod reference;
mod search;
#[cfg(feature = "serde")]
mod serial;
mod solver;
pub mod validate;
mod walkers;

pub use explain::*;
pub use format::*;
pub use limits::{Cancel, Limit, Limits, OutOfMemory, Stopped};
pub use maze::*;
pub use read::*;
pub use solver::api::{Limited, Solver};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
