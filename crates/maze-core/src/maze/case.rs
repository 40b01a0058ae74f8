use std::fmt;

use super::goal::Goal;
use super::place::{Place, SourceMap};
use super::position::Position;
use super::rectangle::Maze;

/// One question: the fewest steps through a maze to its goal, if strictly under the limit.
///
/// It parses from text with one maze in the default format, and from whatever it prints. With a
/// limit, one walker and the exit as its goal, it prints in that format. Any other case ends its
/// header with its goal, and leaves out a limit that it does not have.
///
/// ```
/// use maze_core::{Case, Goal};
///
/// let mut case: Case = "a@^".parse()?;
/// case.goal = Goal::Keys;
/// assert_eq!(case.to_string(), "1 3 keys\na@^\n");
/// assert_eq!(case.to_string().parse::<Case>()?, case);
/// # Ok::<(), maze_core::ReadError>(())
/// ```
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
    /// The rows and columns that `source` is about.
    pub(crate) source_size: [u32; 2],
}

impl Case {
    /// A limit that no shortest route reaches.
    pub const NO_LIMIT: u64 = u64::MAX;

    /// A case that was not read from text. Its places are those of its printed form.
    pub fn new(maze: Maze, goal: Goal, limit: u64) -> Self {
        Self::read(maze, goal, limit, SourceMap::new(Place { line: 1, column: 1 }, true))
    }

    #[inline]
    pub(crate) fn read(maze: Maze, goal: Goal, limit: u64, source: SourceMap) -> Self {
        Self { source_size: size(&maze), maze, goal, limit, source }
    }

    /// Where the case begins in its text: the header, or else the first row.
    pub fn place(&self) -> Place {
        self.source.head
    }

    /// Where a cell stands in the text, or `None` outside the maze.
    ///
    /// A place belongs to a cell and not to its tile, so it outlasts [`Maze::set`]. Once the maze
    /// is replaced by one of another size, the text has no such cells, and none has a place.
    pub fn place_of(&self, position: Position) -> Option<Place> {
        let is_in_text = size(&self.maze) == self.source_size && self.maze.contains(position);
        is_in_text.then(|| self.source.place(position))
    }
}

fn size(maze: &Maze) -> [u32; 2] {
    [maze.rows() as u32, maze.cols() as u32]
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
        let Self { maze, goal, limit, .. } = self;
        write!(f, "{} {}", maze.rows(), maze.cols())?;
        if *limit != Self::NO_LIMIT {
            write!(f, " {limit}")?;
        }
        if *limit == Self::NO_LIMIT || *goal != Goal::Exit || maze.walkers() > 1 {
            write!(f, " {}", goal.name())?;
        }
        write!(f, "\n{maze}")
    }
}
