//! Routes that go around doors.

use crate::maze::{Case, KeySet, Maze, Route, Tile};
use crate::meter::{Metered, UNLIMITED};
use crate::solver::api::Limited;

/// Routes under the limit, among which is one that never opens a letter's doors, for each of the
/// `letters` that has such a route.
///
/// One search usually finds a route around them all. Only if there is none are they tried singly.
pub(super) fn bypasses(solver: &mut Limited, case: &Case, letters: KeySet) -> Metered<Vec<Route>> {
    let (mut left, mut routes) = (letters, Vec::new());
    let together = (letters.len() > 1).then_some(letters);
    for shut in together.into_iter().chain(letters.iter().map(KeySet::from)) {
        if left.contains(shut) {
            let walled = Case::new(case.maze.with_doors_walled(shut)?, case.goal, case.limit);
            if let Some(route) = solver.moves(&walled, case.limit, UNLIMITED)? {
                left &= doors_opened(&case.maze, &route);
                routes.push(route);
            }
        }
    }
    Ok(routes)
}

/// The letters of the doors that a legal route steps on.
pub(super) fn doors_opened(maze: &Maze, route: &Route) -> KeySet {
    let (mut places, mut opened) = (Vec::from_iter(maze.starts()), KeySet::EMPTY);
    for (walker, moves) in route.turns() {
        let place = &mut places[walker - 1];
        for &step in moves {
            *place = place.step(step);
            if let Some(Tile::Door(letter)) = maze.get(*place) {
                opened |= letter;
            }
        }
    }
    opened
}
