use super::gates::{self, Flaw};
use super::plans;
use crate::format::Format;
use crate::maze::Ending;

/// Keys of each letter in a [`Kind::Spares`] maze.
pub(super) const SPARES: usize = 3;

macro_rules! kinds {
    ($($kind:ident $name:literal $about:literal)*) => {
        /// A family of mazes.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Kind {
            /// Each case is of a kind drawn from the others.
            #[default]
            Mixed,
            $(#[doc = $about] $kind,)*
        }

        impl Kind {
            /// Every kind, [`Kind::Mixed`] first.
            pub const ALL: &[Self] = &[Self::Mixed, $(Self::$kind),*];

            /// The kind's name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Mixed => "mixed",
                    $(Self::$kind => $name,)*
                }
            }

            /// One line on what the kind is.
            pub fn about(self) -> &'static str {
                match self {
                    Self::Mixed => "Each case is of a kind drawn from the others",
                    $(Self::$kind => $about,)*
                }
            }
        }
    };
}

kinds! {
    Tiny "tiny" "Very small mazes, with spare keys, further doors and tight limits"
    Chain "chain" "Each key lies behind the door before its own"
    Labyrinth "labyrinth" "Winding corridors with a few loops"
    Rooms "rooms" "A lattice of rooms with locked doorways"
    Field "field" "Open ground where every key is needed: the worst case for queues and time"
    Spares "spares" "A field with three keys of each letter"
    Crowded "crowded" "Repeated keys and doors on half the floor"
    AtLimit "at-limit" "The limit equals the fewest steps, so the answer is -1"
    UnderLimit "under-limit" "The limit is one above the fewest steps"
    WalledExit "walled-exit" "Unsolvable: walls cut off the exit"
    MissingKey "missing-key" "Unsolvable: a door on the way has no key"
    WalledKey "walled-key" "Unsolvable: a needed key is walled in"
    OwnDoor "own-door" "Unsolvable: a needed key lies behind its own door"
    Cycle "cycle" "Unsolvable: two keys lie behind each other's doors"
}

impl Kind {
    pub(super) fn flaw(self) -> Option<Flaw> {
        match self {
            Self::WalledExit => Some(Flaw::WalledExit),
            Self::MissingKey => Some(Flaw::MissingKey),
            Self::WalledKey => Some(Flaw::WalledKey),
            Self::OwnDoor => Some(Flaw::OwnDoor),
            Self::Cycle => Some(Flaw::Cycle),
            _ => None,
        }
    }

    /// Whether a format's statement and goal leave room for what the kind promises.
    pub fn suits(self, format: &Format) -> bool {
        let (statement, needs_exit) = (&format.statement, format.goal().ending() == Ending::Exit);
        let is_possible = match self {
            Self::Rooms | Self::Crowded => !statement.limits_doors(),
            Self::Spares => !statement.is_paired,
            Self::AtLimit => format.limits().is_some() && !statement.needs_route,
            Self::UnderLimit => format.limits().is_some(),
            Self::WalledExit => needs_exit,
            Self::MissingKey => needs_exit && !statement.is_paired,
            // The only door of a letter then stands at its key, and not on the way to the exit.
            Self::OwnDoor | Self::Cycle => !statement.is_paired || format.goal().needs_every_key(),
            _ => true,
        };
        is_possible
            && !(statement.needs_route && self.flaw().is_some())
            && self.fewest_keys(format) <= format.usual_letters().len()
    }

    pub(super) fn fewest_keys(self, format: &Format) -> usize {
        match self {
            Self::Cycle => 2,
            Self::MissingKey | Self::WalledKey | Self::OwnDoor => 1,
            // A walk of no steps would need a limit of 0.
            Self::AtLimit if format.goal().ending() != Ending::Exit => 1,
            _ => usize::from(format.statement.is_paired && !format.usual_letters().is_empty()),
        }
    }

    /// The most letters that fit, or `None` if the kind does not fit at all.
    pub(super) fn capacity(self, rows: usize, cols: usize) -> Option<usize> {
        let (short, long) = (rows.min(cols), rows.max(cols));
        match self {
            Self::Rooms => plans::rooms_capacity(rows, cols),
            Self::Field => plans::field_capacity(short, long, 1),
            Self::Spares => plans::field_capacity(short, long, SPARES),
            _ => gates::capacity(rows, cols, self.flaw()),
        }
    }
}
