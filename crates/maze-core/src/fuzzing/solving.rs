//! The solver against the reference: answer, route and reason.

use super::grids::{AsFile, SmallCases};
use super::{levels, strategies};
use crate::maze::{Case, Goal, KeySet, Maze, Position, Route, Tile};
use crate::{Cause, Lock, Outcome, Reason, Solver, reference};

/// Holds one reused solver to the reference, with every strategy on every instruction set.
pub fn check_against_reference(cases: &SmallCases) {
    let mut solver = Solver::new();
    for case in &cases.0 {
        let fewest = reference::solve(&Case { limit: Case::NO_LIMIT, ..case.clone() });
        check_searches(&mut solver, case, fewest);
        if let Some(steps) = fewest {
            for limit in [steps, steps + 1] {
                check_searches(&mut solver, &Case { limit, ..case.clone() }, fewest);
            }
        }
        check_reason(&mut solver, case, fewest);
    }
}

fn check_searches(solver: &mut Solver, case: &Case, fewest: Option<u64>) {
    let (file, expected, levels) =
        (AsFile(case), fewest.filter(|&steps| steps < case.limit), levels());
    for tuning in strategies() {
        (solver.tuning, solver.grid.level) = (tuning, levels[0]);
        solver.set_memory(Solver::DEFAULT_MEMORY);
        assert_eq!(solver.solve(case), Ok(expected), "{tuning:?}{file}");
        if fewest.is_some_and(|steps| case.limit == steps || case.limit == steps + 1) {
            continue;
        }
        let route = solver.route(case).expect("the budget is ample");
        assert_eq!(route.as_ref().map(Route::steps), expected, "{tuning:?}{file}");
        route.iter().for_each(|route| check_route(route, case));
        for &level in &levels[1..] {
            solver.grid.level = level;
            assert_eq!(solver.route(case).as_ref(), Ok(&route), "{level:?} {tuning:?}{file}");
        }
        solver.set_memory(400);
        match solver.route(case) {
            Ok(tight) => assert_eq!(tight, route, "with little memory, {tuning:?}{file}"),
            Err(error) => {
                let is_true = fewest.is_some_and(|steps| {
                    error.at_least <= steps && Some(steps) <= error.best_known
                });
                assert!(is_true, "{error}, but the fewest are {fewest:?}, {tuning:?}{file}");
            }
        }
    }
    solver.set_memory(Solver::DEFAULT_MEMORY);
}

pub(super) fn check_route(route: &Route, case: &Case) {
    if let Err(foul) = route.replay(&case.maze, case.goal) {
        panic!("{foul}: {route}{}", AsFile(case));
    }
}

/// The maze with the doors of some letters turned into floor.
fn opened(maze: &Maze, letters: KeySet) -> Maze {
    edited(maze, |_, tile| {
        if matches!(tile, Tile::Door(letter) if letters.contains(letter)) {
            Tile::Floor
        } else {
            tile
        }
    })
}

fn edited(maze: &Maze, edit: impl Fn(Position, Tile) -> Tile) -> Maze {
    let tile = |at| edit(at, maze.get(at).expect("it is inside"));
    Maze::from_fn(maze.rows(), maze.cols(), tile).expect("the start is kept")
}

fn has_route(maze: Maze, goal: Goal) -> bool {
    reference::solve(&Case::new(maze, goal, Case::NO_LIMIT)).is_some()
}

/// Whether the walker can get to any cell with this tile.
fn can_reach(maze: &Maze, target: Tile) -> bool {
    let retarget = |_, tile| match tile {
        _ if tile == target => Tile::Exit,
        Tile::Exit => Tile::Floor,
        _ => tile,
    };
    has_route(edited(maze, retarget), Goal::Exit)
}

fn check_reason(solver: &mut Solver, case: &Case, fewest: Option<u64>) {
    let (file, maze) = (AsFile(case), &case.maze);
    let outcome = solver.explain(case).expect("the budget is ample");
    let is_true = match &outcome {
        Outcome::Solved(route) | Outcome::Failed(Reason::TooLong(route)) => {
            check_route(route, case);
            Some(route.steps()) == fewest
                && matches!(outcome, Outcome::Solved(_)) == (route.steps() < case.limit)
        }
        Outcome::Failed(Reason::TooLongAtLeast(_)) => false,
        Outcome::Failed(Reason::NoExit) => {
            case.goal == Goal::Exit && maze.tiles().all(|(_, tile)| tile != Tile::Exit)
        }
        &Outcome::Failed(Reason::WalledOff(at)) => match (case.goal, maze.get(at)) {
            (Goal::Exit, Some(target @ Tile::Exit)) | (Goal::Keys, Some(target @ Tile::Key(_))) => {
                !can_reach(&opened(maze, KeySet::ALL), target)
            }
            _ => false,
        },
        Outcome::Failed(Reason::Locked(locks)) => {
            let blamed: KeySet = locks.iter().map(|lock| lock.chain[0].letter).collect();
            let is_needed = |letter| !has_route(opened(maze, blamed - letter), case.goal);
            let is_minimal = fewest.is_none()
                && has_route(opened(maze, blamed), case.goal)
                && blamed.iter().all(is_needed);
            is_minimal && locks.iter().all(|lock| is_true_of(lock, maze))
        }
    };
    assert!(is_true, "{outcome:?}, but the fewest steps are {fewest:?}{file}");
}

fn is_true_of(lock: &Lock, maze: &Maze) -> bool {
    let links_hold = lock.chain.iter().all(|link| {
        maze.get(link.door) == Some(Tile::Door(link.letter))
            && link.key.is_none_or(|key| maze.get(key) == Some(Tile::Key(link.letter)))
            && !can_reach(maze, Tile::Key(link.letter))
    });
    let last = lock.chain[lock.chain.len() - 1];
    let within_walls = can_reach(&opened(maze, KeySet::ALL), Tile::Key(last.letter));
    links_hold
        && last.key.is_some() == maze.keys().contains(last.letter)
        && match lock.cause {
            Cause::KeyMissing => last.key.is_none(),
            Cause::KeyWalledIn => last.key.is_some() && !within_walls,
            Cause::OwnDoor => within_walls,
            Cause::Cycle(letter) => {
                within_walls
                    && letter != last.letter
                    && lock.chain.iter().any(|link| link.letter == letter)
            }
        }
}
