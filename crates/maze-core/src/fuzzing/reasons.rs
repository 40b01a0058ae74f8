//! Whether a reason for -1 is true, by plain searches over cells.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::maze::{Case, Ending, KeySet, Letter, Maze, Move, Position, Tile};
use crate::{Cause, Lock, Reason};

/// The steps to each cell that can be reached.
type Distances = FxHashMap<Position, u32>;

pub(super) fn distances(
    maze: &Maze,
    from: impl IntoIterator<Item = Position>,
    may_enter: impl Fn(Position, Tile) -> bool,
    ends_on: impl Fn(Tile) -> bool,
) -> Distances {
    let mut queue = VecDeque::from_iter(from);
    let mut steps: Distances = queue.iter().map(|&at| (at, 0)).collect();
    while let Some(at) = queue.pop_front() {
        for next in Move::ALL.map(|step| at.step(step)) {
            let is_open = |tile| tile != Tile::Wall && may_enter(next, tile);
            if maze.get(next).is_some_and(is_open) && !steps.contains_key(&next) {
                steps.insert(next, steps[&at] + 1);
                queue.extend((!maze.get(next).is_some_and(&ends_on)).then_some(next));
            }
        }
    }
    steps
}

/// The cells that the walkers can ever reach if the keys `given` are held from the outset.
pub(super) fn reach(maze: &Maze, given: KeySet) -> Distances {
    let is_open = |_, tile| !matches!(tile, Tile::Door(letter) if !given.contains(letter));
    let cells = distances(maze, maze.starts(), is_open, |_| false);
    match keys_among(maze, &cells) {
        found if given.contains(found) => cells,
        found => reach(maze, given | found),
    }
}

pub(super) fn keys_among(maze: &Maze, cells: &Distances) -> KeySet {
    let key = |&at| if let Some(Tile::Key(letter)) = maze.get(at) { Some(letter) } else { None };
    cells.keys().filter_map(key).collect()
}

fn has(maze: &Maze, cells: &Distances, tile: Tile) -> bool {
    cells.keys().any(|&at| maze.get(at) == Some(tile))
}

/// Whether the reason holds of a case that has no route of any length.
pub(super) fn is_true(reason: &Reason, Case { maze, goal, .. }: &Case) -> bool {
    let needs_exit = goal.ending() == Ending::Exit;
    let has_route = |given| {
        let cells = reach(maze, given);
        (!needs_exit || has(maze, &cells, Tile::Exit))
            && (!goal.needs_every_key() || keys_among(maze, &cells) == maze.keys())
    };
    match reason {
        Reason::NoExit => needs_exit && maze.tiles().all(|(_, tile)| tile != Tile::Exit),
        &Reason::WalledOff(at) => maze.get(at).is_some_and(|target| {
            let is_needed = if let Tile::Key(_) = target {
                goal.needs_every_key()
            } else {
                target == Tile::Exit && needs_exit
            };
            is_needed && !has(maze, &reach(maze, KeySet::ALL), target)
        }),
        Reason::Locked(locks) => {
            let blamed: KeySet = locks.iter().map(|lock| lock.chain[0].letter).collect();
            blamed.len() == locks.len()
                && has_route(blamed)
                && blamed.iter().all(|letter| !has_route(blamed - letter))
                && locks.iter().all(|lock| holds(lock, maze))
        }
        Reason::TooLong(_) | Reason::TooLongAtLeast(_) => false,
    }
}

/// Whether each link of a chain is true, and the cause of its last.
fn holds(Lock { chain, cause }: &Lock, maze: &Maze) -> bool {
    let (unaided, within_walls) = (reach(maze, KeySet::EMPTY), reach(maze, KeySet::ALL));
    // A key lies behind the door by which a shortest way to it last leaves the walker's reach.
    let lies_behind = |key: Option<Position>, door: Position| {
        let beyond = distances(maze, [door], |at, _| !unaided.contains_key(&at), |_| false);
        let is_entrance = |step| {
            let outside = door.step(step);
            unaided.contains_key(&outside) && within_walls[&outside] + 1 == within_walls[&door]
        };
        !unaided.contains_key(&door)
            && Move::ALL.into_iter().any(is_entrance)
            && key.is_some_and(|key| {
                beyond.get(&key).is_some_and(|on| within_walls[&door] + on == within_walls[&key])
            })
    };
    let last = chain[chain.len() - 1];
    let last_lies_behind = |letter: Letter| {
        maze.tiles().any(|(at, tile)| tile == Tile::Door(letter) && lies_behind(last.key, at))
    };
    let letters: KeySet = chain.iter().map(|link| link.letter).collect();
    let is_in_place = chain.iter().all(|link| {
        maze.get(link.door) == Some(Tile::Door(link.letter))
            && link.key.is_none_or(|key| maze.get(key) == Some(Tile::Key(link.letter)))
    });
    is_in_place
        && letters.len() == chain.len()
        && !letters.meets(keys_among(maze, &unaided))
        && chain.array_windows().all(|[link, next]| lies_behind(link.key, next.door))
        && match *cause {
            Cause::KeyMissing => last.key.is_none() && !maze.keys().contains(last.letter),
            Cause::KeyWalledIn => {
                last.key.is_some() && !has(maze, &within_walls, Tile::Key(last.letter))
            }
            Cause::OwnDoor => last_lies_behind(last.letter),
            Cause::Cycle(letter) => {
                (letters - last.letter).contains(letter) && last_lies_behind(letter)
            }
        }
}
