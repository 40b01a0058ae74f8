//! What is told about an answer.

use crate::maze::{Letter, Position, Route};

/// A shortest route, or why the answer is -1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// A shortest route, strictly under the limit.
    Solved(Route),
    /// There is none.
    Failed(Reason),
}

/// Why no route is under the limit. It prints in plain words, a line for each thing to blame.
///
/// ```
/// use maze_core::{Outcome, Solver};
///
/// let Outcome::Failed(reason) = Solver::new().explain(&"@A^".parse()?)? else { panic!() };
/// assert_eq!(
///     reason.to_string(),
///     "the way needs door A (row 1, column 2), whose key is not in the maze"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The maze has no exit.
    NoExit,
    /// Even with every door open, walls cut off all exits, or all keys of one letter. The position
    /// is one of those cells.
    WalledOff(Position),
    /// Keys for all these doors would open a way, and keys for only some of them would not.
    Locked(Vec<Lock>),
    /// This shortest route is not under the limit.
    TooLong(Route),
    /// There is a route, of at least this many steps. Finding a shortest one would take long,
    /// pass the deadline, or not fit in memory.
    TooLongAtLeast(u64),
}

impl Outcome {
    /// The shortest route, if it is under the limit.
    pub fn route(&self) -> Option<&Route> {
        if let Self::Solved(route) = self { Some(route) } else { None }
    }

    /// The reason, if there is no route under the limit.
    pub fn reason(&self) -> Option<&Reason> {
        if let Self::Failed(reason) = self { Some(reason) } else { None }
    }
}

/// A door that blocks the way, and why its key cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The door to blame comes first. Each door's key lies behind the next door.
    pub chain: Vec<Link>,
    /// What is wrong with the key of the last door.
    pub cause: Cause,
}

/// A door that never opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Its letter.
    pub letter: Letter,
    /// Where it stands.
    pub door: Position,
    /// Where its key lies, if there is one.
    pub key: Option<Position>,
}

/// Why the last key of a [`Lock`]'s chain cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It is not in the maze.
    KeyMissing,
    /// Walls cut it off.
    KeyWalledIn,
    /// It lies behind its own door.
    OwnDoor,
    /// It lies behind a door of this letter, which is earlier in the chain.
    Cycle(Letter),
}
