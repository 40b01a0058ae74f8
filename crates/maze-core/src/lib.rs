//! x
mod maze;
mod read;
pub mod reference;
mod solve;

pub use maze::{
    Case, Foul, Goal, Letter, Maze, MazeError, Move, Pickup, Place, Position, Route, Tile,
    UnknownMove,
};
pub use read::{Format, Problem, ReadError, Reader, SyntaxError};
pub use solve::{OutOfMemory, Solver};
