use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// One of the 26 letters that pair keys with doors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// How many letters there are.
    pub const COUNT: usize = 26;

    /// The letter of a key (`a`) or a door (`A`).
    pub fn new(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self::of_byte(letter as u8))
    }

    /// `byte` must be an ASCII letter.
    pub(crate) const fn of_byte(byte: u8) -> Self {
        Self((byte & 31) - 1)
    }

    /// The place in the alphabet, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter as a key is written: lower case.
    pub const fn key(self) -> char {
        (b'a' + self.0) as char
    }

    /// The letter as a door is written: upper case.
    pub const fn door(self) -> char {
        (b'A' + self.0) as char
    }
}

impl fmt::Debug for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.key())
    }
}

/// A set of letters. `|`, `&` and `-` are union, intersection and difference, with another set or
/// with one [`Letter`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// No letter.
    pub const EMPTY: Self = Self(0);
    /// Every letter.
    pub const ALL: Self = Self::first(Letter::COUNT);

    /// The first `count` letters of the alphabet.
    pub(crate) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Bit 0 is `a`; bits past `z` are ignored.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// How many letters it has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no letter.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has a letter, or all letters of another set.
    pub fn contains(self, other: impl Into<Self>) -> bool {
        (other.into() - self).is_empty()
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The letters in alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Letter> + Clone {
        ones(self.0.into()).map(|index| Letter(index as u8))
    }
}

impl From<Letter> for KeySet {
    fn from(letter: Letter) -> Self {
        Self(1 << letter.0)
    }
}

impl<T: Into<KeySet>> FromIterator<T> for KeySet {
    fn from_iter<I: IntoIterator<Item = T>>(letters: I) -> Self {
        letters.into_iter().fold(Self::EMPTY, |set, letter| set | letter)
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $bits:expr) => {
        impl<T: Into<KeySet>> $Op<T> for KeySet {
            type Output = Self;
            fn $op(self, other: T) -> Self {
                Self($bits(self.0, other.into().0))
            }
        }

        impl<T: Into<KeySet>> $Assign<T> for KeySet {
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a: u32, b: u32| a & !b);

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
