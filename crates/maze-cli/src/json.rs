//! The schema of `--json`, as `docs/json.md` describes it.

use maze_core::{Case, Cause, Lock, Outcome, Position, Reason, Route, Tile};
use serde::{Serialize, Serializer};

use crate::words;

#[derive(Serialize)]
pub struct Record<'a> {
    file: &'a str,
    case: u64,
    line: u64,
    steps: Option<u64>,
    route: Option<Moves<'a>>,
    keys: Vec<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Why<'a>>,
}

struct Moves<'a>(&'a Route);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

#[derive(Serialize)]
struct Key {
    key: char,
    step: u64,
    position: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    walker: Option<usize>,
}

#[derive(Serialize)]
struct Cell {
    row: usize,
    column: usize,
}

impl From<Position> for Cell {
    fn from(Position { row, col }: Position) -> Self {
        Self { row: row + 1, column: col + 1 }
    }
}

#[derive(Serialize)]
struct Why<'a> {
    #[serde(flatten)]
    details: Details<'a>,
    message: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Details<'a> {
    NoExit,
    WalledOff { target: char, position: Cell },
    Locked { doors: Vec<Blame> },
    TooLong { needs: u64, exact: bool, limit: u64, route: Option<Moves<'a>> },
}

#[derive(Serialize)]
struct Blame {
    door: char,
    cause: &'static str,
    chain: Vec<Link>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back_to: Option<char>,
}

#[derive(Serialize)]
struct Link {
    door: char,
    position: Cell,
    key_position: Option<Cell>,
}

impl<'a> Record<'a> {
    pub fn new(file: &'a str, number: u64, case: &Case, outcome: &'a Outcome) -> Self {
        let (route, reason) = match outcome {
            Outcome::Solved(route) => (Some(route), None),
            Outcome::Failed(reason) => (None, Some(reason)),
        };
        let pickups =
            route.and_then(|route| route.replay(&case.maze, case.goal).ok()).unwrap_or_default();
        let has_several = case.maze.walkers() > 1;
        Self {
            file,
            case: number,
            line: case.place().line,
            steps: route.map(Route::steps),
            route: route.map(Moves),
            keys: pickups
                .into_iter()
                .map(|key| Key {
                    key: key.letter.key(),
                    step: key.step,
                    position: key.position.into(),
                    walker: has_several.then_some(key.walker),
                })
                .collect(),
            starts: has_several.then(|| case.maze.starts().map(Cell::from).collect()),
            reason: reason.map(|reason| Why {
                details: details(reason, case),
                message: words::reason_in_file(reason, case, file).join("\n"),
            }),
        }
    }
}

fn details<'a>(reason: &'a Reason, case: &Case) -> Details<'a> {
    let limit = case.limit;
    match reason {
        Reason::NoExit => Details::NoExit,
        &Reason::WalledOff(at) => Details::WalledOff {
            target: case.maze.get(at).unwrap_or(Tile::Exit).symbol(),
            position: at.into(),
        },
        Reason::Locked(locks) => {
            Details::Locked { doors: locks.iter().filter_map(blame).collect() }
        }
        Reason::TooLong(route) => {
            Details::TooLong { needs: route.steps(), exact: true, limit, route: Some(Moves(route)) }
        }
        &Reason::TooLongAtLeast(needs) => {
            Details::TooLong { needs, exact: false, limit, route: None }
        }
    }
}

fn blame(lock: &Lock) -> Option<Blame> {
    let (cause, back_to) = match lock.cause {
        Cause::KeyMissing => ("key_missing", None),
        Cause::KeyWalledIn => ("key_walled_in", None),
        Cause::OwnDoor => ("own_door", None),
        Cause::Cycle(letter) => ("cycle", Some(letter.door())),
    };
    let chain = lock.chain.iter().map(|link| Link {
        door: link.letter.door(),
        position: link.door.into(),
        key_position: link.key.map(Cell::from),
    });
    Some(Blame { door: lock.chain.first()?.letter.door(), cause, chain: chain.collect(), back_to })
}
