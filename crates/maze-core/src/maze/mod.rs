//! The nouns of the problem. This module uses no other.

mod case;
mod goal;
mod keys;
mod place;
mod position;
mod rectangle;
mod route;
mod tile;

pub use case::Case;
pub(crate) use goal::Ending;
pub use goal::{Goal, UnknownGoal};
pub(crate) use keys::ones;
pub use keys::{KeySet, Letter};
pub use place::Place;
pub(crate) use place::SourceMap;
pub use position::{Move, Position};
pub(crate) use rectangle::CHUNK;
pub use rectangle::{Maze, MazeError};
pub use route::{Foul, Pickup, Route, UnknownMove};
pub use tile::{Tile, UnknownTile};
