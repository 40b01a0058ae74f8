//! The objects of `--json`, as `docs/json.md` describes them.

use maze_core::{Case, Explanation, Letter, Outcome, Pickup, Position, Route};
use serde::Serialize;

/// What `maze solve` tells about one maze.
#[derive(Serialize)]
pub struct Record<'a> {
    file: &'a str,
    case: u64,
    line: u64,
    steps: Option<u64>,
    route: Option<&'a Route>,
    keys: Vec<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<Position>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Explanation<'a>>,
}

/// A [`Pickup`] that names its walker only if there are several.
#[derive(Serialize)]
struct Key {
    key: Letter,
    step: u64,
    position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    walker: Option<usize>,
}

impl<'a> Record<'a> {
    pub fn new(file: &'a str, number: u64, case: &'a Case, outcome: &'a Outcome) -> Self {
        let (route, has_several) = (outcome.route(), case.maze.walkers() > 1);
        let pickups = route.and_then(|route| route.replay(&case.maze, case.goal).ok());
        let key = |Pickup { letter, step, position, walker, .. }| Key {
            key: letter,
            step,
            position,
            walker: has_several.then_some(walker),
        };
        Self {
            file,
            case: number,
            line: case.place().line,
            steps: route.map(Route::steps),
            route,
            keys: pickups.unwrap_or_default().into_iter().map(key).collect(),
            starts: has_several.then(|| case.maze.starts().collect()),
            reason: outcome.reason().map(|reason| reason.in_file(case, file)),
        }
    }
}
