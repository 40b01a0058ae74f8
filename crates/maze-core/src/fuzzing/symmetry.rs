//! For mazes past the reference's reach: a maze in disguise has the same answer, whichever
//! method solves it.

use super::method::Method;
use super::parts::check_parts;
use super::sketch::renamed;
use super::trial::{AsFile, SymmetryTrial, replayed};
use crate::maze::{Case, Maze, Position, Tile};
use crate::meter::Stop;
use crate::{Limits, Solver, reference};

/// The most work of a forced method: about a twentieth of a second.
const FORCED_WORK: u64 = 50_000_000;
/// The most cells of a stretched maze.
const STRETCHED_CELLS: usize = 1 << 18;

/// Mirrors, transposes, renames and pads the maze, one on top of the other, and solves each by
/// another method. A thin maze is stretched instead.
pub fn check_symmetries(trial: &SymmetryTrial) {
    let SymmetryTrial { case: original, methods: [first, others @ ..], seed, .. } = trial;
    if trial.is_thin {
        return check_stretched(trial);
    }
    let expected = steps(original, *first);
    let (mut case, pad) = (original.clone(), usize::from(seed % 40));
    for (disguise, &method) in others.iter().enumerate() {
        let (rows, cols) = (case.maze.rows(), case.maze.cols());
        let get = |row, col| case.maze.get(Position::new(row, col)).unwrap_or(Tile::Wall);
        let maze = match disguise {
            0 => Maze::from_fn_with_walkers(rows, cols, |at| get(at.row, cols - 1 - at.col)),
            1 => Maze::from_fn_with_walkers(cols, rows, |at| get(at.col, at.row)),
            2 => Maze::from_fn_with_walkers(rows, cols, |at| {
                renamed(get(at.row, at.col), usize::from(*seed))
            }),
            _ => Maze::from_fn_with_walkers(rows + 2 * pad, cols + pad, |at| {
                get(at.row.wrapping_sub(pad), at.col.wrapping_sub(pad / 2))
            }),
        };
        case.maze = maze.expect("the start is kept");
        assert_eq!(steps(&case, method), expected, "{trial:?}{}", AsFile(&case));
    }
}

/// A forced method can take for ever on a maze that does not suit it, so the usual ladder takes over.
fn steps(case: &Case, method: Method) -> Option<u64> {
    let route = match method.solver().within(Limits::default()).moves(case, case.limit, FORCED_WORK)
    {
        Err(Stop::Allowance) => Solver::new().route(case).map_err(|error| error.to_string()),
        route => route.map_err(|stop| format!("{stop:?}")),
    };
    let route = route.unwrap_or_else(|error| panic!("{error}{}", AsFile(case)));
    route.map(|route| replayed(&route, case))
}

/// Stretching every step into `factor` cells multiplies the answer by that. The limit is just
/// above it, so a bound that is one step too high loses the route.
fn check_stretched(trial @ SymmetryTrial { case, methods, seed, .. }: &SymmetryTrial) {
    let cells = |factor: usize| {
        ((case.maze.rows() - 1) * factor + 1) * ((case.maze.cols() - 1) * factor + 1)
    };
    let mut factor = usize::from(seed % 4096) + 2;
    while cells(factor) > STRETCHED_CELLS {
        factor = factor * 7 / 8;
    }
    let expected = reference::solve(case).map(|steps| steps * factor as u64);
    let limit = expected.map_or(Case::NO_LIMIT, |steps| steps + 1);
    let long = Case::new(stretched(&case.maze, factor), case.goal, limit);
    assert_eq!(steps(&long, methods[0]), expected, "stretched {factor} times{trial:?}");
    // Refinement goes by the graph here, since the cells are many.
    check_parts(&long, (case, factor), methods[1], u32::from(*seed));
}

/// The maze with a corridor of `factor` steps wherever it has one step.
fn stretched(maze: &Maze, factor: usize) -> Maze {
    let side = |cells: usize| (cells - 1) * factor + 1;
    let tile = |Position { row, col }| {
        let (is_on_row, is_on_col) = (row % factor == 0, col % factor == 0);
        let before = maze.get(Position::new(row / factor, col / factor));
        let after = || maze.get(Position::new(row.div_ceil(factor), col.div_ceil(factor)));
        match before {
            Some(tile) if is_on_row && is_on_col => tile,
            _ if (is_on_row || is_on_col) && ![before, after()].contains(&Some(Tile::Wall)) => {
                Tile::Floor
            }
            _ => Tile::Wall,
        }
    };
    Maze::from_fn(side(maze.rows()), side(maze.cols()), tile).expect("the start is kept")
}
