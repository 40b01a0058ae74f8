use std::collections::TryReserveError;
use std::str::FromStr;
use std::{fmt, io, iter};

use super::goal::Goal;
use super::keys::{KeySet, Letter};
use super::position::{Move, Position};
use super::rectangle::Maze;
use super::tile::Tile;

/// A walk from the start, written as `l`, `u`, `r` and `d`. With several walkers, a digit says who
/// makes the moves that follow, as in `1rr2dl1u`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route {
    moves: Vec<Move>,
    /// For each digit, the number of moves before it and the walker that it names.
    digits: Vec<(usize, usize)>,
}

/// The first key of its letter that a route steps on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pickup {
    /// The key's letter.
    #[cfg_attr(feature = "serde", serde(rename = "key"))]
    pub letter: Letter,
    /// The step that takes it, from 1.
    pub step: u64,
    /// Where it lies.
    pub position: Position,
    /// The walker who takes it, from 1. The JSON of a maze with one walker leaves it out.
    #[cfg_attr(feature = "serde", serde(default = "first_walker"))]
    pub walker: usize,
}

#[cfg(feature = "serde")]
fn first_walker() -> usize {
    1
}

/// The first rule that a route breaks. Steps count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum Foul {
    #[error("step {step} leaves the maze")]
    OffTheEdge { step: u64 },
    #[error("step {step} walks into a wall")]
    Wall { step: u64 },
    #[error("step {step} enters door {} without its key", letter.door())]
    Locked { step: u64, letter: Letter },
    #[error("the route ends at step {step} without meeting its goal")]
    Unfinished { step: u64 },
    #[error("step {step} is for walker {walker}, whom the maze does not have")]
    NoSuchWalker { step: u64, walker: usize },
}

/// A character in a written route that is not `l`, `u`, `r`, `d` or a walker's digit.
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

    /// Each run of moves by one walker, with that walker's number from 1.
    ///
    /// ```
    /// use maze_core::{Move, Route};
    ///
    /// let route: Route = "1rr2d".parse()?;
    /// assert_eq!(route.turns().last(), Some((2, &[Move::Down][..])));
    /// # Ok::<(), maze_core::UnknownMove>(())
    /// ```
    pub fn turns(&self) -> impl Iterator<Item = (usize, &[Move])> {
        let turns = (0..self.digits.len() + 1).map(|turn| {
            let (first, walker) = turn.checked_sub(1).map_or((0, 1), |digit| self.digits[digit]);
            let end = self.digits.get(turn).map_or(self.moves.len(), |&(end, _)| end);
            (walker, &self.moves[first..end])
        });
        turns.filter(|(_, moves)| !moves.is_empty())
    }

    /// Writes the route as it prints, which is faster than `write!`.
    ///
    /// # Errors
    /// Those of `out`.
    #[inline]
    pub fn write(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.spell(|text| out.write_all(text))
    }

    /// Hands `write` the route's text, in pieces of ASCII.
    #[inline]
    fn spell<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut text = [0; 128];
        self.turns().try_for_each(|(walker, moves)| {
            if !self.digits.is_empty() {
                write(&[b'0' + walker as u8])?;
            }
            moves.chunks(text.len()).try_for_each(|moves| {
                text.iter_mut().zip(moves).for_each(|(byte, step)| *byte = step.symbol() as u8);
                write(&text[..moves.len()])
            })
        })
    }

    /// Adds moves by one of several walkers.
    pub(crate) fn push_turn(&mut self, walker: usize, moves: impl Iterator<Item = Move>) {
        let first = self.moves.len();
        self.moves.extend(moves);
        if first < self.moves.len() && self.digits.last().is_none_or(|&(_, last)| last != walker) {
            self.digits.push((first, walker));
        }
    }

    /// Makes room for more moves, or fails where adding them would abort.
    pub(crate) fn try_reserve(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.moves.try_reserve(moves)
    }

    /// A copy, or an error where cloning would abort.
    pub(crate) fn try_clone(&self) -> Result<Self, TryReserveError> {
        let mut copy = Self { moves: Vec::new(), digits: self.digits.clone() };
        copy.try_reserve(self.moves.len())?;
        copy.moves.extend_from_slice(&self.moves);
        Ok(copy)
    }

    /// The cell that each step of a single walker reaches, walking from `start`.
    pub fn positions(&self, start: Position) -> impl Iterator<Item = Position> {
        self.moves.iter().scan(start, |at, &step| {
            *at = at.step(step);
            Some(*at)
        })
    }

    /// Each step in `maze`: its walker's number from 1, the cell left and the cell reached.
    ///
    /// Only [`Self::replay`] checks the rules. This ends early at a walker whom the maze lacks.
    ///
    /// ```
    /// use maze_core::{Case, Position, Route};
    ///
    /// let (case, route): (Case, Route) = ("@.^".parse()?, "rr".parse()?);
    /// let last = route.walk(&case.maze).last();
    /// assert_eq!(last, Some((1, Position::new(0, 1), Position::new(0, 2))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk(&self, maze: &Maze) -> impl Iterator<Item = (usize, Position, Position)> {
        let moves = self.turns().flat_map(|(walker, moves)| iter::repeat(walker).zip(moves));
        moves.scan(Vec::from_iter(maze.starts()), |places, (walker, &step)| {
            let place = places.get_mut(walker - 1)?;
            let from = *place;
            *place = from.step(step);
            Some((walker, from, *place))
        })
    }

    /// The tile that each step of a legal route reaches, whichever walker makes it.
    pub(crate) fn tiles(&self, maze: &Maze) -> impl Iterator<Item = Tile> {
        self.walk(maze).map_while(|(.., at)| maze.get(at))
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
        let mut starts = [maze.start(); Maze::MAX_WALKERS];
        maze.starts().enumerate().for_each(|(walker, at)| starts[walker] = at);
        let (mut places, mut held, mut pickups, mut step) = (starts, KeySet::EMPTY, Vec::new(), 0);
        for (walker, moves) in self.turns() {
            let place = places[..maze.walkers()].get_mut(walker - 1);
            let place = place.ok_or(Foul::NoSuchWalker { step: step + 1, walker })?;
            for &direction in moves {
                (*place, step) = (place.step(direction), step + 1);
                // Most steps are on floor, and this spares them a branch for each kind of tile.
                if maze.contains(*place) && maze.byte(*place) == Tile::Floor.byte() {
                    continue;
                }
                match maze.get(*place).ok_or(Foul::OffTheEdge { step })? {
                    Tile::Wall => return Err(Foul::Wall { step }),
                    Tile::Door(letter) if !held.contains(letter) => {
                        return Err(Foul::Locked { step, letter });
                    }
                    Tile::Key(letter) if !held.contains(letter) => {
                        held |= letter;
                        pickups.push(Pickup { letter, step, position: *place, walker });
                    }
                    _ => {}
                }
            }
        }
        let has_keys = !goal.needs_every_key() || held == maze.keys();
        let is_done = has_keys && goal.ending().allows(maze, &starts, &places);
        if is_done { Ok(pickups) } else { Err(Foul::Unfinished { step }) }
    }
}

impl From<Vec<Move>> for Route {
    fn from(moves: Vec<Move>) -> Self {
        Self { moves, digits: Vec::new() }
    }
}

impl FromStr for Route {
    type Err = UnknownMove;

    fn from_str(text: &str) -> Result<Self, UnknownMove> {
        let mut route = Self::default();
        for found in text.chars() {
            if let Some(walker @ 1..) = found.to_digit(10) {
                route.digits.push((route.moves.len(), walker as usize));
            } else {
                let known = Move::ALL.into_iter().find(|known| known.symbol() == found);
                route.moves.push(known.ok_or(UnknownMove { step: route.steps() + 1, found })?);
            }
        }
        Ok(route)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(|text| f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?))
    }
}
