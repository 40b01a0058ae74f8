use std::ops::BitOr;

use crate::maze::{Goal, KeySet, Tile, ones};

/// A set of the kinds of tile that mean something: the start, exits, and each key and door.
///
/// Their symbols are the ASCII characters from `@` up, so a symbol's low six bits name its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u64);

impl Kinds {
    pub(super) const COUNT: usize = 64;
    pub const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(u64::MAX);
    pub const START: Self = Self::of(Tile::Start.byte());
    pub const EXITS: Self = Self::of(Tile::Exit.byte());

    /// Floor where corridors meet. No tile has this symbol.
    pub(super) const FORK: u8 = b'~';
    pub const FORKS: Self = Self::of(Self::FORK);

    pub const fn of(symbol: u8) -> Self {
        Self(1 << Self::index(symbol))
    }

    pub(super) const fn index(symbol: u8) -> usize {
        symbol as usize % Self::COUNT
    }

    /// The exits, if they are the goal.
    pub fn exits_for(goal: Goal) -> Self {
        if goal == Goal::Exit { Self::EXITS } else { Self::NONE }
    }

    pub fn keys(letters: KeySet) -> Self {
        Self(u64::from(letters.bits()) << Self::index(b'a'))
    }

    pub fn doors(letters: KeySet) -> Self {
        Self(u64::from(letters.bits()) << Self::index(b'A'))
    }

    pub fn key_letters(self) -> KeySet {
        KeySet::from_bits((self.0 >> Self::index(b'a')) as u32)
    }

    pub fn door_letters(self) -> KeySet {
        KeySet::from_bits((self.0 >> Self::index(b'A')) as u32)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The kinds in one set but not in both.
    pub(super) fn differing(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub(super) fn indices(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.0)
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
