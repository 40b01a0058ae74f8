//! The ladder for several walkers. It keeps the rules of the one in `solver/ladder.rs`.

use super::{a_star::a_star, bound::WalkersBound, dive::dive, interleave::interleave};
use super::{legs::Legs, moves::Moves, prize_tours::PrizeTours, region_tours::RegionTours};
use super::{regions::Regions, spanning_forest::SpanningForest};
use crate::grid::Kinds;
use crate::maze::{Case, Ending, Goal, KeySet, Route, Tile};
use crate::meter::{Meter, Metered, Stop, UNLIMITED};
use crate::model::{Distances, Sites, Task, Tours};
use crate::search::{matrix::Matrix, progress::Progress, successors::Successors};
use crate::solver::ladder::Ladder;

/// The methods in order. The checks can start from any, and users always start from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    #[default]
    RegionTours,
    RegionsAlone,
    SpanningForest,
    PrizeTours,
    #[cfg(feature = "fuzzing")]
    NoBound,
}

/// What is kept beside the [`Ladder`].
#[derive(Default)]
pub(crate) struct Walkers {
    pub first: Rung,
    /// The checks also run A* without a good route to prune by.
    pub no_dive: bool,
    /// The best route so far.
    pub best: Legs,
}

/// The most work for the table of tours for prizes: about a second.
const PRIZE_WORK: u64 = 1 << 31;

impl Walkers {
    /// Settles a case, and leaves the answer in the ladder's progress. Every step does nothing once
    /// the case is settled.
    pub fn solve(
        &mut self,
        ladder: &mut Ladder,
        case: &Case,
        limit: u64,
        meter: &Meter,
    ) -> Metered {
        self.best = Legs::default();
        let task = &ladder.begin(case, limit, meter)?;
        // Without letters, one flood from each walker settles the maze.
        let allowance =
            if task.letters.is_empty() { 0 } else { ladder.plan.graph(task, &ladder.grid) };
        let built = ladder.attempt(task, allowance, |ladder| {
            let (graph, landmarks) = ladder.facts(task, false)?;
            Ok((Distances::new(&landmarks.task, &graph)?, graph, landmarks))
        })?;
        let facts = built.as_ref().map(|(distances, graph, landmarks)| Tours {
            sites: &graph.sites,
            landmarks,
            distances,
        });
        // 1. Where walls keep the walkers apart, A* with each one's shortest tour.
        let allowance = self.allowance(Rung::RegionTours, 1_000_000 + 16 * task.cells());
        if let Some(facts) = facts {
            ladder.attempt(task, allowance, |ladder| {
                let bound = &mut RegionTours::new(facts)?.ok_or(Stop::Allowance)?;
                self.search(ladder, task, Some(facts), bound)
            })?;
        }
        // 2. One flood settles whether there is a route, and the nearest key first gives one.
        if ladder.progress.best.is_none() && !ladder.progress.is_settled() {
            if !task.reach(KeySet::EMPTY, &mut ladder.grid)?.meets_goal {
                return ladder.progress.settle();
            }
            self.dive(ladder, task, None, &mut ())?;
        }
        // 3. Each region alone, on the ladder of one walker.
        let allowance = self.allowance(Rung::RegionsAlone, UNLIMITED);
        ladder.attempt(task, allowance, |ladder| {
            self.regions_alone(ladder, task).and(Err::<(), _>(Stop::Allowance))
        })?;
        // 4. A* with a spanning forest and, if that takes long, with a table of tours for prizes.
        let table = facts
            .map(PrizeTours::work)
            .filter(|&work| work < self.allowance(Rung::PrizeTours, PRIZE_WORK));
        self.spanning_forest(ladder, task, facts, table.map_or(UNLIMITED, |work| work / 2))?;
        if let Some(facts) = facts.filter(|_| table.is_some()) {
            ladder.attempt(task, UNLIMITED, |ladder| {
                self.search(
                    ladder,
                    task,
                    Some(facts),
                    &mut PrizeTours::new(facts, ladder.progress.upper)?,
                )
            })?;
            self.spanning_forest(ladder, task, Some(facts), UNLIMITED)?;
        }
        // Where no bound fits in memory, A* goes on without one.
        if ladder.progress.is_settled() {
            Ok(())
        } else {
            self.search(ladder, task, facts, &mut ())
        }
    }

    fn spanning_forest(
        &mut self,
        ladder: &mut Ladder,
        task: &Task,
        facts: Option<Tours>,
        most: u64,
    ) -> Metered {
        let allowance = self.allowance(Rung::SpanningForest, most);
        let job = |ladder: &mut Ladder| {
            let (sites, required) = match facts {
                Some(facts) => (facts.sites, facts.landmarks.required),
                None => (&Sites::new(task, &ladder.grid, Kinds::NONE)?, task.needed()),
            };
            let bound = &mut SpanningForest::new(task, &mut ladder.grid, sites, required)?;
            self.search(ladder, task, facts, bound)
        };
        ladder.attempt(task, allowance, job).map(drop)
    }

    /// The moves of the best route that has been found for a case, whatever its limit.
    pub fn route(&self, ladder: &mut Ladder, case: &Case, meter: &Meter) -> Metered<Option<Route>> {
        let task = &Task::new(&case.maze, case.goal, &ladder.grid, meter);
        ladder.progress.best.map(|_| self.best.route(task, &mut ladder.grid)).transpose()
    }

    fn allowance(&self, rung: Rung, usual: u64) -> u64 {
        if rung < self.first { 0 } else { usual }
    }

    fn dive(
        &mut self,
        ladder: &mut Ladder,
        task: &Task,
        facts: Option<Tours>,
        bound: &mut impl WalkersBound,
    ) -> Metered {
        match with_moves(ladder, task, facts, |moves, _| dive(moves, bound))? {
            Some(legs) => legs.offer(task, &mut self.best, &mut ladder.progress),
            None => ladder.progress.settle(),
        }
    }

    /// Letters that no route is known to need are given for free, until a route cheats on them.
    /// As in refinement, each such route is a lower bound, and one that is legal is the answer.
    fn search(
        &mut self,
        ladder: &mut Ladder,
        task: &Task,
        facts: Option<Tours>,
        bound: &mut impl WalkersBound,
    ) -> Metered {
        let starts = Vec::from_iter(ladder.grid.cells(Kinds::START));
        ladder.progress.raise(bound.estimate(KeySet::EMPTY, &starts)?.min(ladder.progress.upper));
        if !ladder.progress.is_settled() && !self.no_dive {
            self.dive(ladder, task, facts, bound)?;
        }
        let mut given = facts.map_or(task.letters - task.needed(), |facts| {
            facts.landmarks.task.letters - facts.landmarks.required
        });
        while !ladder.progress.is_settled() {
            let bytes = task.meter.bytes.get();
            let found = with_moves(ladder, task, facts, |moves, progress| {
                a_star(moves, bound, given, progress)
            })?;
            task.meter.bytes.set(bytes);
            let Some(legs) = found else { break };
            let cheats = if given.is_empty() {
                given
            } else {
                cheats(&legs.route(task, &mut ladder.grid)?, task)
            };
            if cheats.is_empty() {
                legs.offer(task, &mut self.best, &mut ladder.progress)?;
            }
            given -= cheats;
        }
        Ok(())
    }

    /// The sum of what each walker needs alone is a lower bound, and the answer if their routes can
    /// be interleaved. With an exit, the best choice of the walker who leaves counts.
    fn regions_alone(&mut self, ladder: &mut Ladder, task: &Task) -> Metered {
        let Some(regions) = Regions::new(task, &mut ladder.grid)? else { return Ok(()) };
        let (mut alone, upper) = (Ladder::new(ladder.plan, task.level), ladder.progress.upper);
        task.meter.reserve(task.cells() as usize)?;
        let (mut staying, mut leaving) = (Vec::new(), Vec::new());
        for walker in 0..task.maze.walkers() {
            let bytes = task.meter.bytes.get();
            let mut case = Case::new(regions.alone(walker, task)?, task.goal, upper);
            let mut solve = |goal| -> Metered<Option<Route>> {
                case.goal = goal;
                let bytes = task.meter.bytes.get();
                alone.solve(&case, upper, task.meter)?;
                task.meter.bytes.set(bytes);
                let route = alone.route(&case, task.meter)?;
                Ok(route.filter(|route| route.steps() < upper))
            };
            leaving.push(solve(task.goal)?);
            staying.push(match task.goal.ending() {
                Ending::Exit if task.goal.needs_every_key() => solve(Goal::Keys)?,
                Ending::Exit => Some(Route::default()),
                _ => leaving[walker].clone(),
            });
            task.meter.bytes.set(bytes);
        }
        let choices = (0..leaving.len()).filter_map(|leaver| {
            let route = |walker: usize| {
                if walker == leaver { &leaving[walker] } else { &staying[walker] }.as_ref()
            };
            let routes = (0..leaving.len()).map(route).collect::<Option<Vec<_>>>()?;
            Some((routes.iter().map(|route| route.steps()).sum::<u64>(), leaver, routes))
        });
        let Some((steps, leaver, routes)) = choices.min_by_key(|&(steps, ..)| steps) else {
            return ladder.progress.settle();
        };
        ladder.progress.raise(steps.min(upper));
        let legs = interleave(task, &ladder.grid, &routes, leaver);
        legs.map_or(Ok(()), |legs| legs.offer(task, &mut self.best, &mut ladder.progress))
    }
}

/// Runs a job with the moves of the walkers. The graph may have simplified the task.
fn with_moves<T>(
    ladder: &mut Ladder,
    task: &Task,
    facts: Option<Tours>,
    job: impl FnOnce(&mut Moves, &mut Progress) -> T,
) -> T {
    let Ladder { grid, progress, buffers: (finds, ..), .. } = ladder;
    let (task, matrix) =
        (facts.map_or(task, |facts| &facts.landmarks.task), facts.map(|facts| Matrix(facts, None)));
    job(&mut Moves::new(Successors { task, grid, matrix: matrix.as_ref(), finds }), progress)
}

/// The first few letters whose doors a route passes without their key.
fn cheats(route: &Route, task: &Task) -> KeySet {
    let (mut places, mut held, mut cheats) =
        (Vec::from_iter(task.maze.starts()), KeySet::EMPTY, KeySet::EMPTY);
    for (walker, moves) in route.turns() {
        for &step in moves {
            places[walker - 1] = places[walker - 1].step(step);
            match task.maze.get(places[walker - 1]) {
                Some(Tile::Key(letter)) => held |= letter,
                Some(Tile::Door(letter)) if cheats.len() < 2 => {
                    cheats |= KeySet::from(letter) - held;
                }
                _ => {}
            }
        }
    }
    cheats
}
