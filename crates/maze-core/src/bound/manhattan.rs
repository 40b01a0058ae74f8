//! The steps to the exits if nothing were in the way. It needs no flood, so it can settle a maze
//! with a tight limit before anything is built.

use crate::grid::{Grid, Kinds};
use crate::maze::{Goal, Maze, Position};

/// Around more cells than this, no rectangle is worth finding.
const FEW_ENDS: usize = 1024;

/// The corners of a rectangle around every cell on which the walk may end.
#[derive(Clone, Copy)]
pub(crate) struct Manhattan([Position; 2]);

impl Manhattan {
    /// `None` if the goal names cells to end on, and the maze has none.
    pub fn new(goal: Goal, grid: &Grid) -> Option<Self> {
        let ends = Kinds::ends(goal);
        if ends == Kinds::NONE || grid.count(ends) > FEW_ENDS {
            return Some(Self([0, Maze::MAX_SIDE].map(|edge| Position::new(edge, edge))));
        }
        let mut ends = grid.cells(ends).map(|cell| grid.position(cell));
        let mut corners = [ends.next()?; 2];
        for Position { row, col } in ends {
            corners[0] = Position::new(corners[0].row.min(row), corners[0].col.min(col));
            corners[1] = Position::new(corners[1].row.max(row), corners[1].col.max(col));
        }
        Some(Self(corners))
    }

    pub fn steps(&self, Position { row, col }: Position) -> u64 {
        let gap = |at: usize, low: usize, high| low.saturating_sub(at) + at.saturating_sub(high);
        (gap(row, self.0[0].row, self.0[1].row) + gap(col, self.0[0].col, self.0[1].col)) as u64
    }
}
