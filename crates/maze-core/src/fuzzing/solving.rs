//! The solver against the reference.

use fearless_simd::Level;

use super::lint::check_report;
use super::method::Method;
use super::parts::check_parts;
use super::reasons::is_true;
use super::trial::{Question, Trial, replayed};
use super::walkers::StepsToGo;
use crate::maze::Case;
use crate::solver::plan::Plan;
use crate::{Limit, Limits, Outcome, Reason, reference};

/// Holds the answer of one method to the reference's. A route must also be legal and the same on
/// every instruction set, and a reason or a proven bound must be true.
pub fn check_against_reference(trial: &Trial) {
    let mut case = Case { limit: Case::NO_LIMIT, ..trial.case.clone() };
    let fewest = match (trial.question, case.maze.walkers()) {
        (Question::Parts(seed), 1) => return check_parts(&case, (&case, 1), trial.method, seed),
        (Question::Parts(_), _) => return StepsToGo::new(&case).check_bounds(trial.method),
        (_, 1) => reference::solve(&case),
        _ => StepsToGo::new(&case).fewest,
    };
    let tight = fewest.zip(trial.margin).map(|(steps, margin)| steps.saturating_add_signed(margin));
    case.limit = tight.unwrap_or(trial.case.limit);
    let expected = fewest.filter(|&steps| steps < case.limit);

    // Most methods turn the bitmask BFS off, so it gets every maze that suits it besides.
    if case.maze.area() <= 64 && case.maze.keys().len() <= 4 && case.maze.walkers() == 1 {
        let mut solver = Method { plan: Plan::default(), ..trial.method }.solver();
        let route = solver.route(&case).map(|route| route.map(|route| replayed(&route, &case)));
        assert_eq!([solver.solve(&case), route], [Ok(expected); 2], "{trial:?}");
    }

    let mut solver = trial.method.solver();
    if let Some(maze) = &trial.earlier {
        solver.solve(&Case { maze: maze.clone(), ..case.clone() }).expect("the budget is ample");
    }
    let found = match trial.question {
        Question::Steps | Question::Parts(_) => solver.solve(&case).expect("the budget is ample"),
        Question::Route => {
            let route = solver.route(&case).expect("the budget is ample");
            let usual = Method { level: Level::new(), ..trial.method }.solver().route(&case);
            assert_eq!(usual.as_ref(), Ok(&route), "{trial:?}");
            route.map(|route| replayed(&route, &case))
        }
        Question::Reason => match solver.explain(&case).expect("the budget is ample") {
            Outcome::Solved(route) => Some(replayed(&route, &case)),
            Outcome::Failed(Reason::TooLong(route)) => {
                assert_eq!(Some(replayed(&route, &case)), fewest, "{trial:?}");
                None
            }
            Outcome::Failed(reason) => {
                assert!(fewest.is_none() && is_true(&reason, &case), "{reason:?}{trial:?}");
                None
            }
        },
        Question::Lint => {
            let report = solver.lint(&case).expect("the budget is ample");
            check_report(&report, &case);
            report.outcome.route().map(|route| replayed(route, &case))
        }
        Question::LowMemory(bytes) => {
            solver.set_memory(bytes);
            match solver.within(Limits::default()).route(&case) {
                Ok(route) => route.map(|route| replayed(&route, &case)),
                Err(error) => {
                    let best = error.best_known.as_ref().map(|route| replayed(route, &case));
                    let is_true = error.limit == Limit::Memory(bytes)
                        && fewest
                            .is_some_and(|steps| error.at_least <= steps && Some(steps) <= best);
                    return assert!(is_true, "{error}, but the fewest are {fewest:?}{trial:?}");
                }
            }
        }
    };
    assert_eq!(found, expected, "{trial:?}");
}
