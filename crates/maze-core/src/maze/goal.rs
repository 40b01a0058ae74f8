use std::fmt;
use std::str::FromStr;

use super::position::Position;
use super::rectangle::Maze;
use super::tile::Tile;

/// What ends the walk. It prints as its [name](Self::name), and parses from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Stand on any exit. Of several walkers, one is enough.
    #[default]
    Exit,
    /// Hold every letter of key in the maze. Exits are floor, and no keys means 0 steps.
    Keys,
    /// Hold every letter of key, and then stand on any exit. Until then exits are floor.
    KeysThenExit,
    /// Hold every letter of key, and then have every walker on its own start again.
    KeysThenStart,
}

/// A text that is not the name of a [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown goal {name:?}: the goals are {}", Goal::ALL.map(Goal::name).join(", "))]
#[non_exhaustive]
pub struct UnknownGoal {
    /// The text.
    pub name: String,
}

/// Where a walk may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Anywhere,
    Exit,
    Start,
}

impl Ending {
    /// Whether the walkers, who began on `starts`, may end on these `places`.
    pub fn allows(self, maze: &Maze, starts: &[Position], places: &[Position]) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Exit => places.iter().any(|&at| maze.get(at) == Some(Tile::Exit)),
            Self::Start => places == starts,
        }
    }
}

impl Goal {
    /// Every goal.
    pub const ALL: [Self; 4] = [Self::Exit, Self::Keys, Self::KeysThenExit, Self::KeysThenStart];

    /// The goal's name in a command, as in `keys-then-exit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Keys => "keys",
            Self::KeysThenExit => "keys-then-exit",
            Self::KeysThenStart => "keys-then-start",
        }
    }

    /// A goal is this and its [ending](Self::ending), and the solver asks for nothing else.
    pub(crate) fn needs_every_key(self) -> bool {
        self != Self::Exit
    }

    pub(crate) fn ending(self) -> Ending {
        match self {
            Self::Exit | Self::KeysThenExit => Ending::Exit,
            Self::Keys => Ending::Anywhere,
            Self::KeysThenStart => Ending::Start,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Goal {
    type Err = UnknownGoal;

    fn from_str(name: &str) -> Result<Self, UnknownGoal> {
        let goal = Self::ALL.into_iter().find(|goal| goal.name() == name);
        goal.ok_or_else(|| UnknownGoal { name: name.into() })
    }
}
