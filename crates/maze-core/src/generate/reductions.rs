//! The ways to make a failing input plainer.

use std::ops::Range;

use crate::maze::{Case, KeySet, Maze, Position, Tile};

/// What is taken out, a run of items at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Items {
    Letters,
    Rows,
    Cols,
    /// Those that are not floor.
    Tiles,
}

/// Which tile stays when rows or columns merge, starts and exits apart.
#[derive(Clone, Copy)]
enum Keep {
    First,
    Last,
    /// A key or a door, and else anything but this.
    Letters {
        over: Tile,
    },
}

impl Items {
    pub fn count(self, maze: &Maze) -> usize {
        match self {
            Self::Letters => letters(maze).len(),
            Self::Rows => maze.rows() - 1,
            Self::Cols => maze.cols() - 1,
            Self::Tiles => clearable(maze).count(),
        }
    }

    /// Mazes without a run of items, the most promising first.
    pub fn without(self, maze: &Maze, run: Range<usize>) -> Vec<Maze> {
        let cleared = |is_cleared: &dyn Fn(Position, Tile) -> bool| {
            Vec::from_iter(mapped(
                maze,
                |at, tile| if is_cleared(at, tile) { Tile::Floor } else { tile },
            ))
        };
        match self {
            Self::Letters => {
                let gone: KeySet = letters(maze).iter().take(run.end).skip(run.start).collect();
                cleared(
                    &|_, tile| matches!(tile, Tile::Key(letter) | Tile::Door(letter) if gone.contains(letter)),
                )
            }
            Self::Tiles => {
                let gone: Vec<_> = clearable(maze).take(run.end).skip(run.start).collect();
                cleared(&|at, _| gone.binary_search(&at).is_ok())
            }
            Self::Rows | Self::Cols => {
                let [wall, floor] = [Tile::Wall, Tile::Floor].map(|over| Keep::Letters { over });
                let merge = |keep| merged(maze, self == Self::Rows, run.clone(), keep);
                [floor, wall, Keep::First, Keep::Last].into_iter().filter_map(merge).collect()
            }
        }
    }
}

fn letters(maze: &Maze) -> KeySet {
    let letter = |(_, tile)| match tile {
        Tile::Key(letter) | Tile::Door(letter) => Some(letter),
        _ => None,
    };
    maze.tiles().filter_map(letter).collect()
}

/// All but the floor, the starts and the first exit.
fn clearable(maze: &Maze) -> impl Iterator<Item = Position> {
    let mut has_exit = false;
    let tiles = maze.tiles().filter(move |&(_, tile)| match tile {
        Tile::Exit => std::mem::replace(&mut has_exit, true),
        _ => !matches!(tile, Tile::Floor | Tile::Start),
    });
    tiles.map(|(at, _)| at)
}

fn mapped(maze: &Maze, tile: impl Fn(Position, Tile) -> Tile) -> Option<Maze> {
    let tile = |at| tile(at, maze.get(at).unwrap_or(Tile::Wall));
    Maze::from_fn_with_walkers(maze.rows(), maze.cols(), tile).ok()
}

/// The maze with its letters renamed, in order, to the first of `names`.
pub(super) fn renamed(maze: &Maze, names: KeySet) -> Option<Maze> {
    let pairs: Vec<_> = letters(maze).iter().zip(names.iter()).collect();
    let name = |letter| pairs.iter().find(|&&(old, _)| old == letter).map_or(letter, |pair| pair.1);
    mapped(maze, |_, tile| match tile {
        Tile::Key(letter) => Tile::Key(name(letter)),
        Tile::Door(letter) => Tile::Door(name(letter)),
        _ => tile,
    })
}

/// The case as it would be without its limit, and perhaps without its doors.
pub(super) fn relaxed(case: &Case, opens_doors: bool) -> Option<Case> {
    let open =
        |_, tile| if opens_doors && matches!(tile, Tile::Door(_)) { Tile::Floor } else { tile };
    Some(Case::new(mapped(&case.maze, open)?, case.goal, Case::NO_LIMIT))
}

/// The maze with a run of rows, or columns, merged with the next. It keeps an exit if it had one.
fn merged(maze: &Maze, rows: bool, run: Range<usize>, keep: Keep) -> Option<Maze> {
    let less = if rows { Position::new(run.len(), 0) } else { Position::new(0, run.len()) };
    let smaller =
        Maze::from_fn_with_walkers(maze.rows() - less.row, maze.cols() - less.col, |at| {
            let tile = |line| {
                let from =
                    if rows { Position::new(line, at.col) } else { Position::new(at.row, line) };
                maze.get(from).unwrap_or(Tile::Wall)
            };
            let rank = |&line: &usize| match (tile(line), keep) {
                (Tile::Start, _) => 4,
                (Tile::Exit, _) => 3,
                (Tile::Key(_) | Tile::Door(_), Keep::Letters { .. }) => 2,
                (tile, Keep::Letters { over }) => u8::from(tile != over),
                (_, Keep::First) => u8::from(line == run.start),
                (_, Keep::Last) => u8::from(line == run.end),
            };
            tile(match if rows { at.row } else { at.col } {
                line if line < run.start => line,
                line if line > run.start => line + run.len(),
                _ => (run.start..=run.end).max_by_key(rank).unwrap_or(run.start),
            })
        });
    let has_exit = |maze: &Maze| maze.tiles().any(|(_, tile)| tile == Tile::Exit);
    smaller.ok().filter(|smaller| has_exit(smaller) || !has_exit(maze))
}
