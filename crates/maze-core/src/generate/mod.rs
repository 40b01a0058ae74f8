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
mod reductions;
mod rings;
mod rng;
mod shrink;

use std::collections::TryReserveError;

pub use kind::Kind;
pub use shrink::{Shrinker, shrink};

use crate::format::{Format, Walkers};
use crate::limits::OutOfMemory;
use crate::maze::{Case, Letter, Maze, MazeError, Tile};
use crate::solver::api::Solver;
use canvas::Canvas;
use gates::Keys;
use rings::Rings;
use rng::Rng;

/// What to generate. Whatever is left open is chosen within the statement's limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    /// The family.
    pub kind: Kind,
    /// Rows and columns. By default the largest, or random for tiny and mixed mazes.
    /// If the keys need more room than that, they get it.
    pub size: Option<(usize, usize)>,
    /// How many letters. By default as many as fit and are allowed, or random for tiny and mixed mazes.
    pub keys: Option<usize>,
}

/// Why a [`Recipe`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Impossible {
    #[error("the format or its goal rules out mazes of kind {}", .0.name())]
    Kind(Kind),
    #[error("the format has only {most} letters")]
    Letters { most: usize },
    #[error("mazes whose start can be split are not generated")]
    Split,
    #[error(transparent)]
    Size(#[from] MazeError),
    #[error("{rows}x{cols} is too small for a maze of kind {}", kind.name())]
    TooSmall { kind: Kind, rows: usize, cols: usize },
    #[error("a {rows}x{cols} maze of kind {} takes {}", kind.name(), match most {
        0 => "no keys".into(),
        _ => format!("{fewest} to {most} keys"),
    })]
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
    rings: Rings,
    format: Format,
    /// Whether the format has a symbol for the exit.
    writes_exit: bool,
    /// Those that a mixed case may be of.
    kinds: Vec<Kind>,
    /// The letters that can be written, first those of the statement.
    letters: Vec<Letter>,
    /// How many of them the statement has.
    usual_letters: usize,
}

const TINY_SIDE: usize = 5;

impl Generator {
    /// A generator for the default format, at the beginning of a seed's sequence.
    pub fn new(seed: u64) -> Self {
        Self::with_format(seed, <&Format>::default())
    }

    /// A generator whose cases have a format's goal, and obey its statement unless a recipe's size
    /// or keys go past it. They have one walker.
    pub fn with_format(seed: u64, format: &Format) -> Self {
        let usual = format.usual_letters();
        Self {
            rng: Rng::new(seed),
            solver: Solver::new(),
            rings: Rings::default(),
            format: format.clone(),
            writes_exit: format.symbol(Tile::Exit).is_some(),
            kinds: Kind::ALL[1..].iter().copied().filter(|kind| kind.suits(format)).collect(),
            letters: usual.iter().chain((format.alphabet.pairs() - usual).iter()).collect(),
            usual_letters: usual.len(),
        }
    }

    /// The next case.
    ///
    /// # Errors
    /// The size, the keys or the format do not suit the kind. That does not depend on the seed.
    /// Or the maze does not fit in memory.
    pub fn generate(&mut self, recipe: Recipe) -> Result<Case, Impossible> {
        let (kind, (rows, cols), keys) = self.decide(recipe)?;
        let is_paired = self.format.statement.is_paired;
        let pool = if is_paired { keys } else { keys.max(self.usual_letters) };
        let letters = &mut [Letter::of_byte(b'a'); Letter::COUNT][..pool];
        letters.copy_from_slice(&self.letters[..pool]);
        self.rng.shuffle(letters);
        let maze = self.draw(kind, (rows, cols), &letters[..keys]).map_err(OutOfMemory::from)??;
        let Self { rng, format, .. } = self;
        let mut case = Case::new(maze, format.goal(), Case::NO_LIMIT);
        let Some(limits) = format.limits() else { return Ok(case) };

        // No shortest route visits a cell twice with the same keys.
        case.limit = (rows * cols) as u64 * (keys as u64 + 1);
        if rows.max(cols) <= *format.sides().end() {
            case.limit = case.limit.min(*limits.end());
        }
        match kind {
            Kind::Field => case.limit = case.limit.max(*limits.end()),
            Kind::Tiny if !format.statement.needs_route && rng.percent(30) => {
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

    /// The side of the smallest square in which a recipe can be made, whatever its own size.
    pub fn smallest_side(&self, Recipe { kind, keys, .. }: Recipe) -> Option<usize> {
        // Each kind holds every letter well before that.
        let mut sides = (*self.format.sides().start()..).take(4 * Letter::COUNT);
        sides.find(|&side| self.check(kind, (side, side), keys).is_ok())
    }

    /// Settles all that the recipe leaves open.
    fn decide(&mut self, recipe: Recipe) -> Result<(Kind, (usize, usize), usize), Impossible> {
        let [least, greatest] = self.format.statement.sides;
        let tiny = TINY_SIDE.clamp(least, greatest);
        let mut largest = if recipe.kind == Kind::Tiny { tiny } else { greatest };
        if recipe.size.is_none() && recipe.keys.is_some() {
            largest = largest.max(self.smallest_side(recipe).unwrap_or(0));
        }
        let roomiest = recipe.size.unwrap_or((largest, largest));
        Maze::check_size(roomiest.0, roomiest.1)?;
        let most = self.check(recipe.kind, roomiest, recipe.keys)?;
        let allowed =
            self.usual_letters.min(self.format.statement.most_doors.unwrap_or(usize::MAX));
        if !matches!(recipe.kind, Kind::Mixed | Kind::Tiny) {
            return Ok((recipe.kind, roomiest, recipe.keys.unwrap_or(most.min(allowed))));
        }
        loop {
            let is_mixed = recipe.kind == Kind::Mixed;
            let kind = if is_mixed { self.rng.pick(&self.kinds) } else { recipe.kind };
            let longest = if is_mixed && kind == Kind::Tiny { tiny } else { largest };
            let mut side = || self.rng.between(least, longest);
            let size = recipe.size.unwrap_or_else(|| (side(), side()));
            if let Ok(most) = self.check(kind, size, recipe.keys) {
                let most = most.min(allowed);
                let some = self.rng.between(kind.fewest_keys(&self.format).max(most.min(1)), most);
                return Ok((kind, size, recipe.keys.unwrap_or(some)));
            }
        }
    }

    /// The most keys that fit, if those asked for do.
    fn check(
        &self,
        kind: Kind,
        (rows, cols): (usize, usize),
        keys: Option<usize>,
    ) -> Result<usize, Impossible> {
        if self.format.walkers() == Walkers::Split {
            return Err(Impossible::Split);
        } else if kind != Kind::Mixed && !self.kinds.contains(&kind) {
            return Err(Impossible::Kind(kind));
        } else if keys > Some(self.letters.len()) {
            return Err(Impossible::Letters { most: self.letters.len() });
        }
        let fewest = if kind == Kind::Mixed { Kind::Chain } else { kind }.fewest_keys(&self.format);
        let most = kind.capacity(rows, cols).filter(|&most| most >= fewest);
        let most = most.ok_or(Impossible::TooSmall { kind, rows, cols })?.min(self.letters.len());
        match keys {
            Some(keys) if keys < fewest || keys > most => {
                Err(Impossible::Keys { kind, rows, cols, fewest, most })
            }
            _ => Ok(most),
        }
    }

    fn draw(
        &mut self,
        kind: Kind,
        (rows, cols): (usize, usize),
        letters: &[Letter],
    ) -> Result<Result<Maze, MazeError>, TryReserveError> {
        let Self { rng, rings, format, writes_exit, .. } = self;
        let statement = &format.statement;
        let mut gated = |mut canvas, keys, rng: &mut Rng| {
            gates::lay(&mut canvas, rings, letters, keys, kind.flaw(), statement, rng)
                .map(|()| canvas)
        };
        let is_field = matches!(kind, Kind::Field | Kind::Spares);
        let mut canvas = match kind {
            Kind::Rooms => plans::rooms(rows, cols, letters, rng),
            _ if is_field => {
                let copies = if kind == Kind::Spares { kind::SPARES } else { 1 };
                plans::field(rows.min(cols), rows.max(cols), letters, copies, rng)
            }
            Kind::Labyrinth => gated(Canvas::labyrinth(rows, cols, rng)?, Keys::Anywhere, rng),
            _ => {
                let keys = match kind {
                    Kind::Tiny if statement.limits_doors() => Keys::Anywhere,
                    Kind::Tiny => Keys::Crowded(15),
                    Kind::Crowded => Keys::Crowded(50),
                    _ => Keys::InOrder,
                };
                gated(Canvas::rubble(rows, cols, rng)?, keys, rng)
            }
        }?;
        // Where a statement allows no exit or several, a solution must be tried on those too.
        let may_lack_exit =
            !statement.needs_exit && !format.header.is_empty() && !statement.needs_route;
        if !*writes_exit || kind == Kind::Tiny && may_lack_exit && rng.percent(5) {
            (0..rows * cols).for_each(|cell| canvas.replace(cell, Tile::Exit, Tile::Floor));
        } else if kind == Kind::Tiny && statement.allows_more_exits {
            while rng.percent(40) {
                canvas.replace(rng.below(rows * cols), Tile::Floor, Tile::Exit);
            }
        }
        canvas.finish(is_field && rows > cols, rng)
    }
}
