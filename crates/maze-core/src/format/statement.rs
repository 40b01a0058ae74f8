//! What a judge promises about its files. Reading ignores it.

use crate::maze::KeySet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    /// The least and the most rows, and columns.
    pub sides: [usize; 2],
    /// The least and the greatest limit.
    pub limits: [u64; 2],
    pub letters: KeySet,
    pub needs_exit: bool,
    pub allows_more_exits: bool,
    pub most_doors: Option<usize>,
    /// A maze uses the first few letters, at least one, with exactly one key and one door of each.
    pub is_paired: bool,
    pub needs_route: bool,
    pub blank_lines: BlankLines,
    /// Whether a header of zeros ends the file.
    pub closing_zeros: bool,
}

/// Where a blank line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlankLines {
    Nowhere,
    BetweenCases,
    AfterEachCase,
}

impl Statement {
    /// Whether it limits the number of doors, so that a generator cannot make a door of every cell
    /// at one distance from the start.
    pub fn limits_doors(&self) -> bool {
        self.is_paired || self.most_doors.is_some()
    }
}
