use std::fmt;

use super::goal::Goal;
use super::place::{Place, SourceMap};
use super::position::Position;
use super::rectangle::Maze;

/// One question: the fewest steps through a maze to its goal, if strictly under the limit.
///
/// It parses from text with one maze, and prints as HDU 1429 input.
#[derive(Clone, Debug)]
pub struct Case {
    /// The grid.
    pub maze: Maze,
    /// What ends the walk.
    pub goal: Goal,
    /// A route counts only with fewer steps than this. Larger numbers in a header, and no
    /// header at all, read as [`Case::NO_LIMIT`].
    pub limit: u64,
    pub(crate) source: SourceMap,
}

impl Case {
    /// A limit that no shortest route reaches.
    pub const NO_LIMIT: u64 = u64::MAX;

    /// A case that was not read from text. Its places are those of its printed form.
    pub fn new(maze: Maze, goal: Goal, limit: u64) -> Self {
        Self { maze, goal, limit, source: SourceMap::new(Place { line: 1, column: 1 }) }
    }

    /// Where the case begins in its text: the header, or else the first row.
    pub fn place(&self) -> Place {
        self.source.head
    }

    /// Where a cell stands in the text, or `None` outside the maze.
    pub fn place_of(&self, position: Position) -> Option<Place> {
        self.maze.get(position).map(|_| self.source.place(position))
    }
}

/// Cases are equal when they ask the same question, wherever they were read.
impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        (&self.maze, self.goal, self.limit) == (&other.maze, other.goal, other.limit)
    }
}

impl Eq for Case {}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}\n{}", self.maze.rows(), self.maze.cols(), self.limit, self.maze)
    }
}
