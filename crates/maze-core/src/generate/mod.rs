//! Seeded test data in which doors matter, and shrinking of a failing input.
//!
//! ```
//! use maze_core::generate::{Generator, Kind, Recipe};
//!
//! let recipe = Recipe { kind: Kind::UnderLimit, size: Some((8, 12)), keys: Some(3) };
//! let case = Generator::new(7).generate(recipe)?;
//! assert_eq!(maze_core::Solver::new().solve(&case)?, Some(case.limit - 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod gates;
mod kind;
mod plans;
mod rng;
mod shrink;

use std::collections::TryReserveError;

pub use kind::Kind;
pub use shrink::shrink;

use crate::limits::OutOfMemory;
use crate::maze::{Case, Goal, KeySet, Letter, Maze, MazeError};
use crate::solver::api::Solver;
use crate::validate::{LETTERS, LIMITS, SIDES};
use canvas::Canvas;
use gates::Keys;
use rng::Rng;

/// What to generate. Whatever is left open is chosen within the statement's limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    /// The family.
    pub kind: Kind,
    /// Rows and columns. By default 20x20, or random for tiny and mixed mazes.
    pub size: Option<(usize, usize)>,
    /// How many letters. By default as many as fit, up to 10, or random for tiny and mixed mazes.
    pub keys: Option<usize>,
}

/// Why a [`Recipe`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Impossible {
    #[error(transparent)]
    Size(#[from] MazeError),
    #[error("{rows}x{cols} is too small for a maze of kind {}", kind.name())]
    TooSmall { kind: Kind, rows: usize, cols: usize },
    #[error("a {rows}x{cols} maze of kind {} takes {fewest} to {most} keys", kind.name())]
    Keys { kind: Kind, rows: usize, cols: usize, fewest: usize, most: usize },
    #[error("{}", match .0.budget {
        Some(_) => format!("the limit depends on the answer, and {}", .0),
        None => "the system refused more memory for the maze".into(),
    })]
    Memory(#[from] OutOfMemory),
}

/// A source of cases. The same seed and recipes give the same cases on every platform.
#[derive(Debug)]
pub struct Generator {
    rng: Rng,
    solver: Solver,
}

const TINY_SIDE: usize = 5;

impl Generator {
    /// A generator at the beginning of a seed's sequence.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), solver: Solver::new() }
    }

    /// The next case.
    ///
    /// # Errors
    /// The size or the keys do not suit the kind. That depends on the recipe alone.
    /// Or the maze does not fit in memory.
    pub fn generate(&mut self, recipe: Recipe) -> Result<Case, Impossible> {
        let (kind, (rows, cols), keys) = self.decide(recipe)?;
        let rng = &mut self.rng;
        let mut letters: Vec<_> = KeySet::first(keys.max(LETTERS)).iter().collect();
        rng.shuffle(&mut letters);
        let maze = draw(kind, rows, cols, &letters[..keys], rng).map_err(OutOfMemory::from)??;

        // No shortest route visits a cell twice with the same keys.
        let mut case = Case::new(maze, Goal::Exit, (rows * cols) as u64 * (keys as u64 + 1));
        match kind {
            Kind::Field => case.limit = case.limit.max(*LIMITS.end()),
            Kind::Tiny if rng.percent(30) => {
                case.limit = rng.between(1, 2 * (rows + cols)) as u64;
            }
            Kind::AtLimit | Kind::UnderLimit => {
                case.limit =
                    self.solver.solve(&case)?.unwrap_or(1) + u64::from(kind == Kind::UnderLimit);
            }
            _ => {}
        }
        Ok(case)
    }

    /// Settles all that the recipe leaves open.
    fn decide(&mut self, recipe: Recipe) -> Result<(Kind, (usize, usize), usize), Impossible> {
        let largest = if recipe.kind == Kind::Tiny { TINY_SIDE } else { *SIDES.end() };
        let roomiest = recipe.size.unwrap_or((largest, largest));
        Maze::check_size(roomiest.0, roomiest.1)?;
        let most = check(recipe.kind, roomiest, recipe.keys)?;
        if !matches!(recipe.kind, Kind::Mixed | Kind::Tiny) {
            return Ok((recipe.kind, roomiest, recipe.keys.unwrap_or(most.min(LETTERS))));
        }
        loop {
            let kind = if recipe.kind == Kind::Mixed {
                self.rng.pick(&Kind::ALL[1..])
            } else {
                recipe.kind
            };
            let mut side = || {
                self.rng
                    .between(*SIDES.start(), if kind == Kind::Tiny { TINY_SIDE } else { largest })
            };
            let size = recipe.size.unwrap_or_else(|| (side(), side()));
            if let Ok(most) = check(kind, size, recipe.keys) {
                let some = self.rng.between(kind.fewest_keys().max(most.min(1)), most.min(LETTERS));
                return Ok((kind, size, recipe.keys.unwrap_or(some)));
            }
        }
    }
}

/// The most keys that fit, if those asked for do.
fn check(
    kind: Kind,
    (rows, cols): (usize, usize),
    keys: Option<usize>,
) -> Result<usize, Impossible> {
    let most = kind
        .capacity(rows, cols)
        .ok_or(Impossible::TooSmall { kind, rows, cols })?
        .min(Letter::COUNT);
    let fewest = kind.fewest_keys();
    match keys {
        Some(keys) if keys < fewest || keys > most => {
            Err(Impossible::Keys { kind, rows, cols, fewest, most })
        }
        _ => Ok(most),
    }
}

fn draw(
    kind: Kind,
    rows: usize,
    cols: usize,
    letters: &[Letter],
    rng: &mut Rng,
) -> Result<Result<Maze, MazeError>, TryReserveError> {
    let (mut canvas, keys) = match kind {
        Kind::Rooms => return plans::rooms(rows, cols, letters, rng)?.finish(false, rng),
        Kind::Field | Kind::Spares => {
            let copies = if kind == Kind::Spares { kind::SPARES } else { 1 };
            return plans::field(rows.min(cols), rows.max(cols), letters, copies, rng)?
                .finish(rows > cols, rng);
        }
        Kind::Labyrinth => (Canvas::labyrinth(rows, cols, rng)?, Keys::Anywhere),
        Kind::Tiny => (Canvas::rubble(rows, cols, rng)?, Keys::Crowded(15)),
        Kind::Crowded => (Canvas::rubble(rows, cols, rng)?, Keys::Crowded(50)),
        _ => (Canvas::rubble(rows, cols, rng)?, Keys::InOrder),
    };
    gates::lay(&mut canvas, letters, keys, kind.flaw(), rng)?;
    canvas.finish(false, rng)
}
