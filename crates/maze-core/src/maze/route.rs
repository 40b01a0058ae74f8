use std::fmt;
use std::str::FromStr;

use super::goal::Goal;
use super::keys::{KeySet, Letter};
use super::position::{Move, Position};
use super::rectangle::Maze;
use super::tile::Tile;

/// A walk from the start, written as `l`, `u`, `r` and `d`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    moves: Vec<Move>,
}

/// The first key of its letter that a route steps on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup {
    /// The key's letter.
    pub letter: Letter,
    /// The step that takes it, from 1.
    pub step: u64,
    /// Where it lies.
    pub position: Position,
}

/// The first rule that a route breaks. Steps count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Foul {
    #[error("step {step} leaves the maze")]
    OffTheEdge { step: u64 },
    #[error("step {step} walks into a wall")]
    Wall { step: u64 },
    #[error("step {step} enters door {} without its key", letter.door())]
    Locked { step: u64, letter: Letter },
    #[error("the route ends at step {step} without meeting its goal")]
    Unfinished { step: u64 },
}

/// A character in a written route that is not `l`, `u`, `r` or `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} is {found:?}, not l, u, r or d")]
pub struct UnknownMove {
    /// Its place in the route, from 1.
    pub step: u64,
    /// The character.
    pub found: char,
}

impl Route {
    /// The moves in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The route's length.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The cell that each step reaches, walking from `start`.
    pub fn positions(&self, start: Position) -> impl Iterator<Item = Position> {
        self.moves.iter().scan(start, |at, &step| {
            *at = at.step(step);
            Some(*at)
        })
    }

    /// Walks the route through `maze`, and returns the keys in the order taken.
    ///
    /// # Errors
    /// The first step that breaks a rule, or the last if it does not meet `goal`.
    ///
    /// ```
    /// use maze_core::{Case, Goal, Route};
    ///
    /// let case: Case = "a@A^".parse()?;
    /// let keys = "lrrr".parse::<Route>()?.replay(&case.maze, Goal::Exit)?;
    /// assert_eq!((keys[0].letter.key(), keys[0].step), ('a', 1));
    ///
    /// let foul = "rr".parse::<Route>()?.replay(&case.maze, Goal::Exit).unwrap_err();
    /// assert_eq!(foul.to_string(), "step 1 enters door A without its key");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, maze: &Maze, goal: Goal) -> Result<Vec<Pickup>, Foul> {
        let (mut held, mut pickups, mut last) = (KeySet::EMPTY, Vec::new(), Tile::Start);
        for (step, position) in (1..).zip(self.positions(maze.start())) {
            last = maze.get(position).ok_or(Foul::OffTheEdge { step })?;
            match last {
                Tile::Wall => return Err(Foul::Wall { step }),
                Tile::Door(letter) if !held.contains(letter) => {
                    return Err(Foul::Locked { step, letter });
                }
                Tile::Key(letter) if !held.contains(letter) => {
                    held |= letter;
                    pickups.push(Pickup { letter, step, position });
                }
                _ => {}
            }
        }
        let done = goal.ending().allows(last) && (!goal.needs_every_key() || held == maze.keys());
        if done { Ok(pickups) } else { Err(Foul::Unfinished { step: self.steps() }) }
    }
}

impl From<Vec<Move>> for Route {
    fn from(moves: Vec<Move>) -> Self {
        Self { moves }
    }
}

impl FromStr for Route {
    type Err = UnknownMove;

    fn from_str(text: &str) -> Result<Self, UnknownMove> {
        let moves = (1..).zip(text.chars()).map(|(step, found)| {
            let known = Move::ALL.into_iter().find(|known| known.symbol() == found);
            known.ok_or(UnknownMove { step, found })
        });
        moves.collect::<Result<Vec<_>, _>>().map(Self::from)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [0; 256];
        self.moves.chunks(text.len()).try_for_each(|moves| {
            text.iter_mut().zip(moves).for_each(|(byte, step)| *byte = step.symbol() as u8);
            f.write_str(str::from_utf8(&text[..moves.len()]).map_err(|_| fmt::Error)?)
        })
    }
}
