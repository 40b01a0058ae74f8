//! Shrinks a failing input by delta debugging: it takes out runs of cases, letters, rows, columns
//! and tiles, and halves the runs. Asking whether a candidate fails may be slow and our solver is
//! fast, so candidates that it finds to be of the same nature are asked about first.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::reductions::{Items, relaxed, renamed};
use crate::format::Format;
use crate::limits::Limits;
use crate::maze::{Case, Maze};
use crate::solver::api::Solver;
use crate::validate::{Rule, validate_as};

/// Makes a failing input in the default format as small as it can, as a [`Shrinker`] does.
/// `fails` is asked about each candidate, and answers `None` to stop early.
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
    mut fails: impl FnMut(&[Case]) -> Result<Option<bool>, E>,
) -> Result<Vec<Case>, E> {
    let mut shrinker = Shrinker::new(<&Format>::default(), cases);
    match shrinker.run(|candidates| Ok(fails(&candidates[0])?.ok_or(None)?.then_some(0))) {
        Err(Some(error)) => Err(error),
        _ => Ok(shrinker.into_cases()),
    }
}

/// Makes a failing input as small as it can: the fewest cases, then cells, then tiles other than
/// floor. No candidate breaks a rule of the format's statement that the input kept.
#[derive(Debug)]
pub struct Shrinker<'a> {
    format: &'a Format,
    cases: Vec<Case>,
    at_once: usize,
    deadline: Option<Instant>,
    solver: Solver,
    /// The rules that the input broke already.
    broken: FxHashSet<Discriminant<Rule>>,
    /// Hashes of the candidates that did not fail.
    passed: FxHashSet<u64>,
    /// Whether candidates of another nature are still put off.
    is_careful: bool,
}

/// What is taken out in one pass: cases, or items of the case with this index.
type Target = Option<(usize, Items)>;
type Judge<'j, E> = dyn FnMut(&[Vec<Case>]) -> Result<Option<usize>, E> + 'j;

impl<'a> Shrinker<'a> {
    /// A shrinker for cases that are known to fail.
    pub fn new(format: &'a Format, cases: Vec<Case>) -> Self {
        Self {
            format,
            broken: cases.iter().flat_map(|case| broken_rules(format, case)).collect(),
            cases,
            at_once: 1,
            deadline: None,
            solver: Solver::new(),
            passed: FxHashSet::default(),
            is_careful: true,
        }
    }

    /// Asks about this many candidates at a time. The result is the same for any number.
    #[must_use]
    pub fn at_once(self, candidates: usize) -> Self {
        Self { at_once: candidates.max(1), ..self }
    }

    /// Stops at a deadline, if there is one.
    #[must_use]
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Shrinks, and tells whether it finished in time. `first_failing` is given one or more
    /// candidates, and returns the index of the first that fails.
    ///
    /// # Errors
    /// The first error of `first_failing`.
    pub fn run<E>(
        &mut self,
        mut first_failing: impl FnMut(&[Vec<Case>]) -> Result<Option<usize>, E>,
    ) -> Result<bool, E> {
        loop {
            let mut shrunk = self.pass(None, &mut first_failing)?;
            for index in 0..self.cases.len() {
                for items in [Items::Letters, Items::Rows, Items::Cols, Items::Tiles] {
                    // Tiles are many, so they wait until the maze is small.
                    if items != Items::Tiles || !shrunk {
                        shrunk |= self.pass(Some((index, items)), &mut first_failing)?;
                    }
                }
            }
            if self.is_late() || !shrunk && !self.is_careful {
                return Ok(!self.is_late());
            }
            self.is_careful = shrunk;
        }
    }

    /// The smallest failing input so far.
    pub fn into_cases(self) -> Vec<Case> {
        self.cases
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn count(&self, target: Target) -> usize {
        target.map_or(self.cases.len(), |(index, items)| items.count(&self.cases[index].maze))
    }

    /// Takes out what it can, in runs from the end, and tells whether that was anything.
    fn pass<E>(&mut self, target: Target, first_failing: &mut Judge<E>) -> Result<bool, E> {
        let (mut len, mut shrunk) = (self.count(target), false);
        while len > 0 {
            len = len.min(self.count(target)).div_ceil(2);
            let mut end = self.count(target);
            while len > 0
                && let Some(start) = self.sweep(target, len, end, first_failing)?
            {
                (end, shrunk) = (start.min(self.count(target)), true);
            }
            len = if len == 1 { 0 } else { len };
        }
        Ok(shrunk)
    }

    /// Adopts the first candidate that fails without a run before `end`, and returns its start.
    fn sweep<E>(
        &mut self,
        target: Target,
        len: usize,
        mut end: usize,
        first_failing: &mut Judge<E>,
    ) -> Result<Option<usize>, E> {
        let mut waiting = VecDeque::new();
        while !self.is_late() && (end > 0 || !waiting.is_empty()) {
            if end > 0 && waiting.len() < self.at_once {
                let start = end.saturating_sub(len);
                for cases in self.candidates(target, start..end) {
                    let hash = FxBuildHasher
                        .hash_one(cases.iter().map(Case::to_string).collect::<String>());
                    if !self.passed.contains(&hash)
                        && waiting.iter().all(|&((own, _), _)| own != hash)
                    {
                        waiting.push_back(((hash, start), cases));
                    }
                }
                end = start;
                continue;
            }
            let (tags, mut batch): (Vec<_>, Vec<_>) =
                waiting.drain(..self.at_once.min(waiting.len())).unzip();
            let failing = first_failing(&batch)?.filter(|&index| index < batch.len());
            self.passed.extend(tags[..failing.unwrap_or(tags.len())].iter().map(|&(hash, _)| hash));
            if let Some(index) = failing {
                self.cases = batch.swap_remove(index);
                return Ok(Some(tags[index].1));
            }
        }
        Ok(None)
    }

    fn candidates(&mut self, target: Target, run: Range<usize>) -> Vec<Vec<Case>> {
        let Some((index, items)) = target else {
            let rest = [&self.cases[..run.start], &self.cases[run.end..]].concat();
            return Vec::from_iter((!rest.is_empty()).then_some(rest));
        };
        let old = self.cases[index].clone();
        let (mut candidates, (steps, nature)) = (Vec::new(), self.measure(&old));
        for maze in items.without(&old.maze, run) {
            let is_paired = self.format.statement.is_paired;
            let maze: Option<Maze> =
                if is_paired { renamed(&maze, self.format.usual_letters()) } else { Some(maze) };
            let Some(mut case) = maze.map(|maze| Case::new(maze, old.goal, old.limit)) else {
                continue;
            };
            // A limit that was close to the fewest steps stays as close, before it stays as it is.
            let close = steps.filter(|steps| steps.abs_diff(old.limit) <= 1);
            let refitted =
                close.and_then(|before| (self.measure(&case).0? + old.limit).checked_sub(before));
            for limit in refitted.into_iter().chain([old.limit]) {
                case.limit = limit;
                if broken_rules(self.format, &case).is_subset(&self.broken)
                    && (!self.is_careful || self.measure(&case).1 == nature)
                {
                    let mut cases = self.cases.clone();
                    cases[index] = case.clone();
                    candidates.push(cases);
                }
            }
        }
        candidates
    }

    /// The fewest steps whatever the limit, and the case's nature: whether there is a route,
    /// whether it is under the limit, and whether the doors make a difference.
    fn measure(&mut self, case: &Case) -> (Option<u64>, [bool; 3]) {
        let limits = Limits { deadline: self.deadline, ..Limits::default() };
        let [steps, without_doors] = [false, true].map(|opens_doors| {
            self.solver.within(limits).solve(&relaxed(case, opens_doors)?).ok()?
        });
        (
            steps,
            [
                steps.is_some(),
                steps.is_some_and(|steps| steps < case.limit),
                steps != without_doors,
            ],
        )
    }
}

fn broken_rules(format: &Format, case: &Case) -> FxHashSet<Discriminant<Rule>> {
    let (text, mut rules) =
        (format.spell(std::slice::from_ref(case)).unwrap_or_default(), FxHashSet::default());
    // Nothing here can fail but an allocation, and then the rules so far must do.
    let _ = validate_as(format, text.as_bytes(), |violation| {
        rules.insert(discriminant(&violation.rule));
        Ok(())
    });
    rules
}
