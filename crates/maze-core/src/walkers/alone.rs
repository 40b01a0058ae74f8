//! Walkers whom walls keep apart, one at a time.
//!
//! A walker's part of any route is legal in [its maze alone](Regions::alone), so the sum of the
//! fewest steps there is a lower bound. With an exit, the best choice of the walker who leaves
//! counts. If those routes can be interleaved, the sum is the answer.

use super::{interleave::interleave, legs::Legs, regions::Regions};
use crate::maze::{Case, Ending, Goal, Route};
use crate::meter::Metered;
use crate::model::Task;
use crate::solver::ladder::Ladder;

pub(super) fn solve_alone(ladder: &mut Ladder, task: &Task, best: &mut Legs) -> Metered {
    let (Ladder { plan, grid, progress, .. }, meter) = (ladder, task.meter);
    let Some(regions) = Regions::new(task, grid)? else { return Ok(()) };
    let (mut alone, upper) = (Ladder::new(*plan, task.isa), progress.upper);
    // One walker's maze and bitboards at a time take about this much.
    meter.reserve(2 * task.maze.area() as usize)?;
    let (mut staying, mut leaving) = (Vec::new(), Vec::new());
    for walker in 0..task.maze.walkers() {
        let mut case = Case::new(meter.scoped(|| regions.alone(walker, task))?, task.goal, upper);
        let mut solve = |goal| -> Metered<Option<Route>> {
            case.goal = goal;
            meter.scoped(|| alone.solve(&case, upper, meter))?;
            let task = &Task::new(&case.maze, goal, &alone.grid, meter);
            Ok(alone.progress.route(task, &mut alone.grid)?.filter(|route| route.steps() < upper))
        };
        leaving.push(solve(task.goal)?);
        staying.push(match task.goal.ending() {
            Ending::Exit if task.goal.needs_every_key() => solve(Goal::Keys)?,
            Ending::Exit => Some(Route::default()),
            _ => leaving[walker].clone(),
        });
    }
    let choices = (0..leaving.len()).filter_map(|leaver| {
        let mut routes: Vec<_> = staying.iter().map(Option::as_ref).collect();
        routes[leaver] = leaving[leaver].as_ref();
        let routes: Vec<_> = routes.into_iter().collect::<Option<_>>()?;
        Some((routes.iter().map(|route| route.steps()).sum::<u64>(), leaver, routes))
    });
    let Some((steps, leaver, routes)) = choices.min_by_key(|&(steps, ..)| steps) else {
        return progress.settle();
    };
    progress.raise(steps.min(upper));
    interleave(task, grid, &routes, leaver)
        .map_or(Ok(()), |legs| legs.keep_if_best(task, best, progress))
}
