use super::tile::Tile;

/// What ends the walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Stand on any exit.
    #[default]
    Exit,
    /// Hold every letter of key in the maze. Exits are floor, and no keys means 0 steps.
    Keys,
    /// Hold every letter of key, and then stand on any exit. Until then exits are floor.
    KeysThenExit,
    /// Hold every letter of key, and then stand on the start again.
    KeysThenStart,
}

/// Where a walk may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Anywhere,
    Exit,
    Start,
}

impl Ending {
    pub fn allows(self, tile: Tile) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Exit => tile == Tile::Exit,
            Self::Start => tile == Tile::Start,
        }
    }
}

impl Goal {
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
