//! The ladder for several walkers. It keeps the rules of the one in `ladder.rs`.

use super::ladder::Ladder;
use super::plan::WalkersRung;
use crate::bound::{RegionTours, SpanningForest, WalkersBound};
use crate::grid::Kinds;
use crate::maze::{Case, Ending, Goal, KeySet, Route, Tile};
use crate::meter::{Metered, Stop};
use crate::model::{Distances, Regions, Sites, Task, Tours};
use crate::search::matrix::Matrix;
use crate::search::progress::Progress;
use crate::search::successors::Successors;
use crate::search::walkers::{Moves, a_star, dive, interleave};

impl Ladder {
    /// Every step does nothing once the case is settled.
    pub(super) fn climb_with_walkers(&mut self, task: &Task) -> Metered {
        let built = self.attempt(task, self.plan.walkers_graph(task, &self.grid), |ladder| {
            let (graph, landmarks) = ladder.facts(task, false)?;
            Ok((Distances::new(&landmarks.task, &graph)?, graph, landmarks))
        })?;
        let facts = built.as_ref().map(|(distances, graph, landmarks)| Tours {
            sites: &graph.sites,
            landmarks,
            distances,
        });
        // 1. Where walls keep the walkers apart, A* with each one's shortest tour.
        let allowance = self.plan.walkers_allowance(WalkersRung::RegionTours, task);
        if let Some(facts) = facts {
            self.attempt(task, allowance, |ladder| {
                let bound = &mut RegionTours::new(facts)?.ok_or(Stop::Allowance)?;
                ladder.search(task, Some(facts), bound)
            })?;
        }
        // 2. One flood settles whether there is a route, and the nearest key first gives one.
        if self.progress.best.is_none() && !self.progress.is_settled() {
            if !task.reach(KeySet::EMPTY, &mut self.grid)?.meets_goal {
                return self.progress.settle();
            }
            self.dive(task, None, &mut ())?;
        }
        // 3. Each region alone, on the ladder of one walker.
        let allowance = self.plan.walkers_allowance(WalkersRung::RegionsAlone, task);
        self.attempt(task, allowance, |ladder| {
            ladder.regions_alone(task).and(Err::<(), _>(Stop::Allowance))
        })?;
        // 4. A* with a spanning forest, or with no bound where that does not fit.
        let allowance = self.plan.walkers_allowance(WalkersRung::SpanningForest, task);
        self.attempt(task, allowance, |ladder| {
            let (sites, required) = match facts {
                Some(facts) => (facts.sites, facts.landmarks.required),
                None => (&Sites::new(task, &ladder.grid, Kinds::NONE)?, task.needed()),
            };
            let bound = &mut SpanningForest::new(task, &mut ladder.grid, sites, required)?;
            ladder.search(task, facts, bound)
        })?;
        if self.progress.is_settled() { Ok(()) } else { self.search(task, facts, &mut ()) }
    }

    /// Runs a job with the moves of the walkers. The graph may have simplified the task.
    fn with_moves<T>(
        &mut self,
        task: &Task,
        facts: Option<Tours>,
        job: impl FnOnce(&mut Moves, &mut Progress) -> T,
    ) -> T {
        let Self { grid, progress, buffers: (finds, ..), .. } = self;
        let (task, matrix) = (
            facts.map_or(task, |facts| &facts.landmarks.task),
            facts.map(|facts| Matrix(facts, None)),
        );
        job(&mut Moves::new(Successors { task, grid, matrix: matrix.as_ref(), finds }), progress)
    }

    fn dive(
        &mut self,
        task: &Task,
        facts: Option<Tours>,
        bound: &mut impl WalkersBound,
    ) -> Metered {
        match self.with_moves(task, facts, |moves, _| dive(moves, bound))? {
            Some(legs) => legs.offer(task, &mut self.legs, &mut self.progress),
            None => self.progress.settle(),
        }
    }

    /// Letters that no route is known to need are given for free, until a route cheats on them.
    /// As in refinement, each such route is a lower bound, and one that is legal is the answer.
    fn search(
        &mut self,
        task: &Task,
        facts: Option<Tours>,
        bound: &mut impl WalkersBound,
    ) -> Metered {
        let starts = Vec::from_iter(self.grid.cells(Kinds::START));
        self.progress.raise(bound.estimate(KeySet::EMPTY, &starts)?.min(self.progress.upper));
        if !self.progress.is_settled() && !self.plan.no_dive {
            self.dive(task, facts, bound)?;
        }
        let mut given = facts.map_or(task.letters - task.needed(), |facts| {
            facts.landmarks.task.letters - facts.landmarks.required
        });
        while !self.progress.is_settled() {
            let bytes = task.meter.bytes.get();
            let found = self
                .with_moves(task, facts, |moves, progress| a_star(moves, bound, given, progress))?;
            task.meter.bytes.set(bytes);
            let Some(legs) = found else { break };
            let cheats = if given.is_empty() {
                given
            } else {
                cheats(&legs.route(task, &mut self.grid)?, task)
            };
            if cheats.is_empty() {
                legs.offer(task, &mut self.legs, &mut self.progress)?;
            }
            given -= cheats;
        }
        Ok(())
    }

    /// The sum of what each walker needs alone is a lower bound, and the answer if their routes can
    /// be interleaved. With an exit, the best choice of the walker who leaves counts.
    fn regions_alone(&mut self, task: &Task) -> Metered {
        let Some(regions) = Regions::new(task, &mut self.grid)? else { return Ok(()) };
        let (mut ladder, upper) = (Self::new(self.plan, task.level), self.progress.upper);
        task.meter.reserve(task.cells() as usize)?;
        let (mut staying, mut leaving) = (Vec::new(), Vec::new());
        for walker in 0..task.maze.walkers() {
            let bytes = task.meter.bytes.get();
            let mut case = Case::new(regions.alone(walker, task)?, task.goal, upper);
            let mut solve = |goal| -> Metered<Option<Route>> {
                case.goal = goal;
                let bytes = task.meter.bytes.get();
                ladder.solve(&case, upper, task.meter)?;
                task.meter.bytes.set(bytes);
                let route = ladder.route(&case, task.meter)?;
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
            return self.progress.settle();
        };
        self.progress.raise(steps.min(upper));
        let legs = interleave(task, &self.grid, &routes, leaver);
        legs.map_or(Ok(()), |legs| legs.offer(task, &mut self.legs, &mut self.progress))
    }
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
