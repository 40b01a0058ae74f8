//! What the keys and doors of a level do, and what its designer may not have meant.
//!
//! ```
//! use maze_core::Solver;
//!
//! let report = Solver::new().lint(&"bA@aB^C".parse()?)?;
//! assert_eq!(report.outcome.route().map(|route| route.steps()), Some(9));
//! assert_eq!(format!("{:?} {:?}", report.needs, report.order), "{a, b} [(a, b)]");
//! assert_eq!(report.warnings[0].to_string(), "door C has no key");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bypass;
mod precedence;
mod reachability;
mod warning;

pub use warning::Warning;

use crate::explain::Outcome;
use crate::limits::{Limits, OutOfMemory, Stopped};
use crate::maze::{Case, KeySet, Letter, Route};
use crate::meter::Metered;
use crate::solver::api::{Limited, Solver};
use bypass::{bypasses, doors_opened};
use precedence::Precedence;
use reachability::Reachability;

/// All that [`Solver::lint`] finds out about a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// A shortest route, or why there is none under the limit. Without a route, `needs` and
    /// `order` are empty.
    pub outcome: Outcome,
    /// The letters that the goal asks for, or whose doors every route under the limit opens.
    pub needs: KeySet,
    /// The pairs of needed letters where every key of the second lies behind a door of the first,
    /// in alphabetical order. Pairs that follow from others are left out.
    pub order: Vec<(Letter, Letter)>,
    /// The warnings, in the reading order of their [positions](Warning::position).
    pub warnings: Vec<Warning>,
}

impl Solver {
    /// Solves a level, and checks its keys, doors and exits.
    ///
    /// Beside the search for a shortest route, it takes up to a flood for each letter that this
    /// route opens, and further searches where it could have gone around a door.
    ///
    /// # Errors
    /// A search outgrew its memory.
    pub fn lint(&mut self, case: &Case) -> Result<Report, OutOfMemory> {
        self.within(Limits::default()).lint(case).map_err(Stopped::out_of_memory)
    }
}

impl Limited<'_> {
    /// As [`Solver::lint`]. The limits hold for all its searches together.
    ///
    /// # Errors
    /// A search reached a limit.
    pub fn lint(mut self, case: &Case) -> Result<Report, Stopped> {
        let outcome = self.outcome(case).map_err(|stop| self.stopped(case, stop))?;
        if outcome.route().is_none() {
            // The time may have gone on a route that is too long, and only a few floods are left.
            self.limits.deadline = None;
        }
        let (needs, order, warnings) = Default::default();
        let mut report = Report { outcome, needs, order, warnings };
        if let Err(stop) = self.complete(case, &mut report) {
            // The last search may have been on another maze, and says nothing about this one.
            self.solver.ladder.progress.best = None;
            let best_known = report.outcome.route().and_then(|route| route.try_clone().ok());
            let at_least = report.outcome.route().map_or(0, Route::steps);
            return Err(Stopped { at_least, best_known, ..self.stopped(case, stop) });
        }
        report.warnings.sort_by_key(Warning::position);
        Ok(report)
    }

    /// Fills in a report that has only its outcome.
    fn complete(&mut self, case: &Case, report: &mut Report) -> Metered {
        let (Case { maze, goal, .. }, outcome) = (case, &report.outcome);
        let opened = outcome.route().map_or(Vec::new(), |route| doors_opened(maze, route));
        let (reachability, precedence) = self.inquire(maze, *goal, |mut inquiry| {
            Ok((Reachability::new(&mut inquiry, outcome)?, Precedence::new(&mut inquiry, &opened)?))
        })?;
        report.warnings = reachability.warnings;
        let Some(best) = outcome.route() else { return Ok(()) };

        // A letter that the best route opens is needed until another route is seen to avoid it.
        let used: KeySet = opened.iter().copied().collect();
        report.needs = precedence.needed | used;
        let routes = bypasses(self, case, used - precedence.unavoidable)?;
        let routes = routes.iter().map(|route| (route, doors_opened(maze, route)));
        let routes = Vec::from_iter([(best, opened)].into_iter().chain(routes));
        for (letter, position) in reachability.doors {
            let around = routes.iter().filter(|(_, opened)| !opened.contains(&letter));
            if let Some(route) = around.map(|&(route, _)| route).min_by_key(|route| route.steps()) {
                report.needs -= KeySet::from(letter) - precedence.needed;
                report.warnings.push(Warning::Bypass {
                    letter,
                    position,
                    route: route.try_clone()?,
                });
            }
        }
        report.order = precedence.pairs(report.needs);
        Ok(())
    }
}
