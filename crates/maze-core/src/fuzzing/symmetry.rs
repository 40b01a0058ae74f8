//! For mazes too large for the reference: a maze in disguise has the same answer.

use super::grids::{AsFile, LargeCase, renamed};
use super::solving::check_route;
use crate::maze::{Case, Maze, Position, Route, Tile};
use crate::solve::Solver;

/// Small enough that a maze which is too hard is given up quickly.
const MEMORY: u64 = 1 << 20;

/// Mirrors, transposes, renames and pads the maze, one on top of the other.
pub fn check_symmetries(&LargeCase(ref original, seed): &LargeCase) {
    let mut solver = Solver::new();
    solver.set_memory(MEMORY);
    let mut steps = |case: &Case| {
        let route = solver.route(case).ok()?;
        route.iter().for_each(|route| check_route(route, case));
        Some(route.as_ref().map(Route::steps))
    };
    let Some(expected) = steps(original) else { return };
    let (mut case, pad) = (original.clone(), usize::from(seed % 40));
    for disguise in 0..4 {
        let (rows, cols) = (case.maze.rows(), case.maze.cols());
        let get = |row, col| case.maze.get(Position::new(row, col)).unwrap_or(Tile::Wall);
        let maze = match disguise {
            0 => Maze::from_fn(rows, cols, |at| get(at.row, cols - 1 - at.col)),
            1 => Maze::from_fn(cols, rows, |at| get(at.col, at.row)),
            2 => Maze::from_fn(rows, cols, |at| renamed(get(at.row, at.col), seed.into())),
            _ => Maze::from_fn(rows + 2 * pad, cols + pad, |at| {
                get(at.row.wrapping_sub(pad), at.col.wrapping_sub(pad / 2))
            }),
        };
        case.maze = maze.expect("the start is kept");
        if let Some(found) = steps(&case) {
            assert_eq!(found, expected, "these differ:{}{}", AsFile(original), AsFile(&case));
        }
    }
}
