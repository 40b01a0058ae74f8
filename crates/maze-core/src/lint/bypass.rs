//! Routes that go around doors.

use crate::maze::{Case, KeySet, Letter, Maze, Route, Tile};
use crate::meter::{Metered, UNLIMITED};
use crate::solver::api::Limited;

/// Some routes under the limit. For each of the `letters` whose doors can be avoided, one of these
/// routes avoids them.
///
/// One search often finds a route around them all. Where there is none, each half is tried.
pub(super) fn bypasses(solver: &mut Limited, case: &Case, letters: KeySet) -> Metered<Vec<Route>> {
    let (mut left, mut groups, mut routes) = (letters, vec![letters], Vec::new());
    while let Some(shut) = groups.pop().map(|group| group & left) {
        if shut.is_empty() {
            continue;
        }
        let walled = Case::new(case.maze.with_doors_walled(shut)?, case.goal, case.limit);
        if let Some(route) = solver.moves(&walled, case.limit, UNLIMITED)? {
            left &= KeySet::from_iter(doors_opened(&case.maze, &route));
            routes.push(route);
        } else if shut.len() > 1 {
            let half: KeySet = shut.iter().step_by(2).collect();
            groups.extend([shut - half, half]);
        }
    }
    Ok(routes)
}

/// The letters of the doors that a legal route steps on, in the order in which it first does.
pub(super) fn doors_opened(maze: &Maze, route: &Route) -> Vec<Letter> {
    let mut opened = Vec::new();
    for tile in route.tiles(maze) {
        if let Tile::Door(letter) = tile
            && !opened.contains(&letter)
        {
            opened.push(letter);
        }
    }
    opened
}
