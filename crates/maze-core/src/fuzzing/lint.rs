//! Whether a lint report is true and complete, by the reference and plain searches over cells.

use super::reasons::{keys_among, reach};
use super::trial::{AsFile, replayed};
use super::walkers::StepsToGo;
use crate::lint::{Report, Warning};
use crate::maze::{Case, KeySet, Letter, Maze, Move, Position, Tile};
use crate::{Reason, reference};

/// The outcome is left to the checks of `Solver::explain`.
pub(super) fn check_report(report: &Report, case: &Case) {
    let Case { maze, goal, .. } = case;
    let (given, walled_off) = match report.outcome.reason() {
        Some(Reason::Locked(locks)) => (locks.iter().map(|it| it.chain[0].letter).collect(), None),
        Some(&Reason::WalledOff(at)) => (KeySet::EMPTY, maze.get(at)),
        _ => (KeySet::EMPTY, None),
    };
    let (is_solved, cells) = (report.outcome.route().is_some(), reach(maze, given));
    let is_reached = |&at: &Position| match maze[at] {
        Tile::Door(_) => Move::ALL.iter().any(|&step| cells.contains_key(&at.step(step))),
        _ => cells.contains_key(&at),
    };

    let mut expected = Vec::new();
    let letters = KeySet::ALL.iter().flat_map(|letter| [Tile::Key(letter), Tile::Door(letter)]);
    for tile in letters.chain([Tile::Exit]).filter(|&tile| Some(tile) != walled_off) {
        let positions = Vec::from_iter(maze.positions(tile).filter(|at| !is_reached(at)));
        expected
            .extend((!positions.is_empty()).then_some(Warning::Unreachable { tile, positions }));
    }
    let mut needs = if is_solved && goal.needs_every_key() { maze.keys() } else { KeySet::EMPTY };
    for letter in KeySet::ALL.iter() {
        let [key, door] = [Tile::Key, Tile::Door].map(|tile| maze.positions(tile(letter)).next());
        match (key, door) {
            (None, Some(position)) => expected.push(Warning::DoorWithoutKey { letter, position }),
            (Some(position), None) if !goal.needs_every_key() => {
                expected.push(Warning::KeyWithoutDoor { letter, position });
            }
            (Some(_), Some(_)) if is_solved => {
                let shut = Case::new(shut(maze, letter), *goal, case.limit);
                let openable = maze.positions(Tile::Door(letter)).find(|at| cells.contains_key(at));
                match (way_around(report, letter), openable) {
                    (Some(Warning::Bypass { route, .. }), Some(position)) => {
                        assert!(replayed(route, &shut) < case.limit, "{route}{}", AsFile(case));
                        expected.push(Warning::Bypass { letter, position, route: route.clone() });
                    }
                    (_, Some(_)) => {
                        assert!(!has_route(&shut), "no bypass of {letter:?}{}", AsFile(case));
                        needs |= letter;
                    }
                    (_, None) => {}
                }
            }
            _ => {}
        }
    }
    let is_same = expected.len() == report.warnings.len()
        && expected.iter().all(|warning| report.warnings.contains(warning))
        && report.warnings.is_sorted_by_key(Warning::position);
    assert!(is_same, "{:?} is not {expected:?}{}", report.warnings, AsFile(case));
    assert_eq!((report.needs, &report.order), (needs, &order(maze, needs)), "{}", AsFile(case));
}

fn way_around(report: &Report, door: Letter) -> Option<&Warning> {
    let is_bypass = |it: &&Warning| matches!(it, Warning::Bypass { letter, .. } if *letter == door);
    report.warnings.iter().find(is_bypass)
}

fn has_route(case: &Case) -> bool {
    let unlimited = Case::new(case.maze.clone(), case.goal, Case::NO_LIMIT);
    match case.maze.walkers() {
        1 => reference::solve(case).is_some(),
        _ => StepsToGo::new(&unlimited).fewest.is_some_and(|steps| steps < case.limit),
    }
}

/// The maze with walls for the doors of one letter.
fn shut(maze: &Maze, letter: Letter) -> Maze {
    let tile = |at| if maze[at] == Tile::Door(letter) { Tile::Wall } else { maze[at] };
    Maze::from_fn_with_walkers(maze.rows(), maze.cols(), tile).expect("the starts are the same")
}

fn order(maze: &Maze, needs: KeySet) -> Vec<(Letter, Letter)> {
    let mut pairs = Vec::new();
    for first in needs.iter() {
        let found = keys_among(maze, &reach(&shut(maze, first), KeySet::EMPTY));
        pairs.extend((needs - found).iter().map(|then| (first, then)));
    }
    let follows = |&(first, last): &(Letter, Letter)| {
        needs.iter().any(|via| pairs.contains(&(first, via)) && pairs.contains(&(via, last)))
    };
    pairs.iter().copied().filter(|pair| !follows(pair)).collect()
}
