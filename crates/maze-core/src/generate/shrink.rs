use crate::maze::{Case, Maze, Position, Tile};
use crate::solver::api::Solver;
use crate::validate::{LIMITS, SIDES};

/// Makes a failing input as small as it can: the fewest cases, then cells, then tiles other than
/// floor. `fails` is asked about each candidate, and answers `None` to stop early. What passed
/// [`validate`](crate::validate::validate) still does.
///
/// # Errors
/// The first error of `fails`.
///
/// ```
/// use maze_core::{Case, generate::shrink};
///
/// let case: Case = "3 4 99\n@..*\n.a.A\n*..^".parse()?;
/// let has_key = |cases: &[Case]| Ok::<_, ()>(Some(cases[0].maze.to_string().contains('a')));
/// let small = shrink(vec![case], has_key).unwrap();
/// assert_eq!((small[0].maze.rows(), small[0].maze.cols()), (2, 2));
/// # Ok::<(), maze_core::ReadError>(())
/// ```
pub fn shrink<E>(
    cases: Vec<Case>,
    fails: impl FnMut(&[Case]) -> Result<Option<bool>, E>,
) -> Result<Vec<Case>, E> {
    let mut shrinker = Shrinker { cases, fails, solver: Solver::new() };
    match shrinker.run() {
        Err(Some(error)) => Err(error),
        _ => Ok(shrinker.cases),
    }
}

/// Whether a step shrank something, or else the caller's error or its wish to stop.
type Step<E> = Result<bool, Option<E>>;

struct Shrinker<F> {
    cases: Vec<Case>,
    fails: F,
    solver: Solver,
}

/// Which of two tiles stays when their rows or columns merge, start and exit apart.
#[derive(Clone, Copy)]
enum Keep {
    First,
    Second,
    Letters { over: Tile },
}

impl<E, F: FnMut(&[Case]) -> Result<Option<bool>, E>> Shrinker<F> {
    fn run(&mut self) -> Step<E> {
        let mut shrunk = true;
        while std::mem::take(&mut shrunk) {
            self.drop_cases()?;
            for index in 0..self.cases.len() {
                shrunk |= self.merge_lines(index)? || self.clear_tiles(index)?;
            }
        }
        Ok(shrunk)
    }

    /// Moves on to a candidate if it fails.
    fn adopt(&mut self, candidate: Vec<Case>) -> Step<E> {
        let fails = !candidate.is_empty() && (self.fails)(&candidate)?.ok_or(None)?;
        if fails {
            self.cases = candidate;
        }
        Ok(fails)
    }

    /// Drops runs of cases, halving their length.
    fn drop_cases(&mut self) -> Result<(), Option<E>> {
        let mut run = self.cases.len().next_power_of_two() / 2;
        while run > 0 {
            for first in (0..self.cases.len()).step_by(run).rev() {
                let rest =
                    [&self.cases[..first], &self.cases[(first + run).min(self.cases.len())..]]
                        .concat();
                self.adopt(rest)?;
            }
            run /= 2;
        }
        Ok(())
    }

    fn merge_lines(&mut self, index: usize) -> Step<E> {
        let keeps = [
            Keep::First,
            Keep::Second,
            Keep::Letters { over: Tile::Wall },
            Keep::Letters { over: Tile::Floor },
        ];
        let mut shrunk = false;
        for rows in [true, false] {
            let side = |maze: &Maze| if rows { maze.rows() } else { maze.cols() };
            for line in (0..side(&self.cases[index].maze) - 1).rev() {
                for keep in keeps {
                    let maze = &self.cases[index].maze;
                    if side(maze) > *SIDES.start()
                        && self.attempt(index, merged(maze, rows, line, keep))?
                    {
                        shrunk = true;
                        break;
                    }
                }
            }
        }
        Ok(shrunk)
    }

    /// Turns into floor a whole letter, or else single tiles.
    fn clear_tiles(&mut self, index: usize) -> Step<E> {
        let mut shrunk = false;
        let without = |maze: &Maze, cleared: &dyn Fn(Position, Tile) -> bool| {
            let tile = |at| maze.get(at).filter(|&tile| !cleared(at, tile)).unwrap_or(Tile::Floor);
            Maze::from_fn(maze.rows(), maze.cols(), tile).ok().filter(|plainer| plainer != maze)
        };
        for letter in self.cases[index].maze.keys().iter() {
            let maze = without(&self.cases[index].maze, &|_, tile| {
                [Tile::Key(letter), Tile::Door(letter)].contains(&tile)
            });
            shrunk |= self.attempt(index, maze)?;
        }
        for (position, _) in
            self.cases[index].maze.clone().tiles().filter(|(_, tile)| *tile != Tile::Exit)
        {
            let maze = without(&self.cases[index].maze, &|at, _| at == position);
            shrunk |= self.attempt(index, maze)?;
        }
        Ok(shrunk)
    }

    /// Tries another maze in a case: with its limit, and, if that was close to its fewest steps,
    /// with one as close to the new maze's.
    fn attempt(&mut self, index: usize, maze: Option<Maze>) -> Step<E> {
        let Some(maze) = maze else { return Ok(false) };
        let old = self.cases[index].clone();
        let mut fewest = |maze: &Maze| {
            self.solver.solve(&Case::new(maze.clone(), old.goal, Case::NO_LIMIT)).ok().flatten()
        };
        let close = fewest(&old.maze).filter(|steps| steps.abs_diff(old.limit) <= 1);
        let refitted = close.and_then(|before| (fewest(&maze)? + old.limit).checked_sub(before));
        for limit in refitted
            .filter(|limit| *limit != old.limit && LIMITS.contains(limit))
            .into_iter()
            .chain([old.limit])
        {
            let mut candidate = self.cases.clone();
            candidate[index] = Case::new(maze.clone(), old.goal, limit);
            if self.adopt(candidate)? {
                return Ok(true);
            }
        }

        Ok(false)
    }
}

/// The maze with one row, or column, merged with the next. `None` if start and exit would collide.
fn merged(maze: &Maze, rows: bool, line: usize, keep: Keep) -> Option<Maze> {
    let (mut collide, shrink) = (false, Position::new(rows.into(), (!rows).into()));
    let smaller = Maze::from_fn(maze.rows() - shrink.row, maze.cols() - shrink.col, |at| {
        let next = Position::new(at.row + shrink.row, at.col + shrink.col);
        let [first, second] = [at, next].map(|at| maze.get(at).unwrap_or(Tile::Wall));
        let is_unique = |tile| matches!(tile, Tile::Start | Tile::Exit);
        let takes_second = match (if rows { at.row } else { at.col }.cmp(&line), keep) {
            (order, _) if order.is_ne() => order.is_gt(),
            _ if is_unique(first) || is_unique(second) => {
                collide |= is_unique(first) && is_unique(second);
                is_unique(second)
            }
            (_, Keep::First) => false,
            (_, Keep::Second) => true,
            (_, Keep::Letters { over }) => {
                first == over || matches!(second, Tile::Key(_) | Tile::Door(_))
            }
        };
        if takes_second { second } else { first }
    });
    smaller.ok().filter(|_| !collide)
}
