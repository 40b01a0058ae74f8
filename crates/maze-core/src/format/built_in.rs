//! The built-in formats, one for each judge.

use std::str::FromStr;

use super::alphabet::Alphabet;
use super::answers::{STEPS, Template};
use super::description::Format;
use super::layout::Field::{Cols, Limit, Rows};
use super::layout::{Cases, Frame, Header, Walkers};
use super::mistake::{UnknownName, choose};
use super::statement::{BlankLines, Statement};
use crate::maze::Tile::{Exit, Floor, Start, Wall};
use crate::maze::{Goal, KeySet};

pub(crate) mod hdu1429 {
    use std::ops::RangeInclusive;

    /// The numbers of rows and of columns that HDU 1429 allows.
    pub const SIDES: RangeInclusive<usize> = 2..=20;
    /// The limits that HDU 1429 allows.
    pub const LIMITS: RangeInclusive<u64> = 1..=i32::MAX as u64;
    /// How many letters HDU 1429 allows, from `a`.
    pub const LETTERS: usize = 10;
}

/// HDU 1429's statement. The others say how they differ from it.
const STATEMENT: Statement = Statement {
    sides: [*hdu1429::SIDES.start(), *hdu1429::SIDES.end()],
    limits: [*hdu1429::LIMITS.start(), *hdu1429::LIMITS.end()],
    letters: KeySet::first(hdu1429::LETTERS),
    needs_exit: true,
    allows_more_exits: false,
    most_doors: None,
    is_paired: false,
    needs_route: false,
    blank_lines: BlankLines::BetweenCases,
    closing_zeros: false,
};

const fn letters(keys: &[u8]) -> KeySet {
    match keys {
        [] => KeySet::EMPTY,
        [key, others @ ..] => KeySet::from_bits(1 << (*key - b'a') | letters(others).bits()),
    }
}

impl Format {
    /// HDU 1429, and grids without a header. This is the default.
    pub const HDU1429: &Self = &Self {
        name: "hdu1429",
        frame: Frame::Lines,
        header: Header::new(&[Rows, Cols, Limit], true),
        cases: Cases::Many,
        goal: Goal::Exit,
        walkers: Walkers::One,
        alphabet: Alphabet::new(
            &[("*", Wall), ("#", Wall), (".", Floor), ("@", Start), ("^", Exit)],
            KeySet::ALL,
        ),
        answer: Template::new(STEPS),
        no_answer: Template::new("-1"),
        statement: STATEMENT,
    };

    /// "The Key Task".
    pub const KEYTASK: &Self = &Self {
        name: "keytask",
        frame: Frame::Lines,
        header: Header::new(&[Rows, Cols], false),
        cases: Cases::Many,
        goal: Goal::Exit,
        walkers: Walkers::One,
        alphabet: Alphabet::new(
            &[("#", Wall), (".", Floor), ("*", Start), ("X", Exit)],
            letters(b"byrg"),
        ),
        answer: Template::new("Escape possible in {steps} steps."),
        no_answer: Template::new("The poor student is trapped!"),
        statement: Statement {
            sides: [1, 100],
            letters: letters(b"byrg"),
            needs_exit: false,
            allows_more_exits: true,
            blank_lines: BlankLines::AfterEachCase,
            closing_zeros: true,
            ..STATEMENT
        },
    };

    /// Baekjoon 1194.
    pub const BOJ1194: &Self = &Self {
        name: "boj1194",
        frame: Frame::Lines,
        header: Header::new(&[Rows, Cols], false),
        cases: Cases::One,
        goal: Goal::Exit,
        walkers: Walkers::One,
        alphabet: Alphabet::new(
            &[("#", Wall), (".", Floor), ("0", Start), ("1", Exit)],
            KeySet::first(6),
        ),
        answer: Template::new(STEPS),
        no_answer: Template::new("-1"),
        statement: Statement {
            sides: [1, 50],
            letters: KeySet::first(6),
            allows_more_exits: true,
            ..STATEMENT
        },
    };

    /// Nowcoder's maze with keys.
    pub const NOWCODER: &Self = &Self {
        name: "nowcoder",
        frame: Frame::Lines,
        header: Header::new(&[Rows, Cols], false),
        cases: Cases::One,
        goal: Goal::Exit,
        walkers: Walkers::One,
        alphabet: Alphabet::new(
            &[("0", Wall), ("1", Floor), ("2", Start), ("3", Exit)],
            KeySet::ALL,
        ),
        answer: Template::new(STEPS),
        no_answer: Template::new("-1"),
        statement: Statement {
            sides: [2, 100],
            letters: KeySet::ALL,
            most_doors: Some(10),
            needs_route: true,
            ..STATEMENT
        },
    };

    /// LeetCode 864, whose goal is every key.
    pub const LEETCODE864: &Self = &Self {
        name: "leetcode864",
        frame: Frame::Json,
        header: Header::NONE,
        cases: Cases::One,
        goal: Goal::Keys,
        walkers: Walkers::One,
        alphabet: Alphabet::new(&[("#", Wall), (".", Floor), ("@", Start)], KeySet::ALL),
        answer: Template::new(STEPS),
        no_answer: Template::new("-1"),
        statement: Statement {
            sides: [1, 30],
            letters: KeySet::first(6),
            is_paired: true,
            blank_lines: BlankLines::Nowhere,
            ..STATEMENT
        },
    };

    /// Every built-in format, the default first.
    pub const ALL: [&Self; 5] =
        [Self::HDU1429, Self::KEYTASK, Self::BOJ1194, Self::NOWCODER, Self::LEETCODE864];
}

/// The default is HDU 1429.
impl Default for &Format {
    fn default() -> Self {
        Format::HDU1429
    }
}

/// A built-in format by its [name](Format::name).
impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("format", name, &Self::ALL.map(|format| (format.name, format))).cloned()
    }
}
