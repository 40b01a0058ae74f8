use derive_more::{BitAnd, BitOr, BitXor, Not};

use crate::maze::{Ending, Goal, KeySet, Tile};

/// A set of the kinds of tile that mean something: the start, exits, and each key and door.
///
/// Their symbols are the ASCII characters from `@` up, so a symbol's low six bits name its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BitAnd, BitOr, BitXor, Not)]
pub(crate) struct Kinds(pub(super) u64);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const START: Self = Self::of(Tile::Start.byte());
    pub const EXITS: Self = Self::of(Tile::Exit.byte());

    /// A symbol that no tile has, for floor that is singled out, such as where corridors meet.
    pub const FORK: u8 = b'~';
    pub const FORKS: Self = Self::of(Self::FORK);
    /// Another, for the one site that stands for all cells on which a walk may end.
    pub const END: u8 = b'_';

    pub const fn of(symbol: u8) -> Self {
        Self(1 << (symbol % 64))
    }

    /// The cells that a walk must end on, if the goal names any.
    pub fn ends(goal: Goal) -> Self {
        match goal.ending() {
            Ending::Anywhere => Self::NONE,
            Ending::Exit => Self::EXITS,
            Ending::Start => Self::START,
        }
    }

    pub fn keys(letters: KeySet) -> Self {
        Self(u64::from(letters.bits()) << (b'a' % 64))
    }

    pub fn doors(letters: KeySet) -> Self {
        Self(u64::from(letters.bits()) << (b'A' % 64))
    }

    pub fn key_letters(self) -> KeySet {
        KeySet::from_bits((self.0 >> (b'a' % 64)) as u32)
    }

    pub fn door_letters(self) -> KeySet {
        KeySet::from_bits((self.0 >> (b'A' % 64)) as u32)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Their symbols, as a bit per ASCII character.
    pub(super) fn ascii(self) -> u128 {
        u128::from(self.0) << 64
    }
}
