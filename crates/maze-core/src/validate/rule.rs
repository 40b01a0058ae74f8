//! The ways to break a statement.

use crate::maze::{Place, Tile};
use crate::read::{MAX_LINE, describe};

/// A broken rule and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {rule}")]
pub struct Violation {
    /// The character to blame, or else the beginning of the maze.
    pub place: Place,
    /// What is wrong there.
    pub rule: Rule,
}

/// The ways to break a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Rule {
    #[error("the input holds no maze")]
    Empty,
    #[error(
        "expected a header of {numbers} numbers, with single spaces and no signs or leading zeros"
    )]
    Header { numbers: usize },
    #[error("a side must be {least} to {most}")]
    Side { least: usize, most: usize },
    #[error("the limit must be {least} to {most}")]
    Limit { least: u64, most: u64 },
    #[error("the row has {found} cell{}, not {expected}", plural(*.found as u64))]
    RowLength { found: usize, expected: u64 },
    #[error("the maze has {found} row{}, not {expected}", plural(*.found))]
    RowCount { found: u64, expected: u64 },
    #[error("{} is no symbol of the statement", describe(*.0))]
    Tile(char),
    #[error("this is no symbol of the statement")]
    Word,
    #[error("cells must be parted by exactly the separator")]
    Separator,
    #[error("the maze has no {}", noun(*.0))]
    Missing(Tile),
    #[error("one {} too many", noun(*.0))]
    Repeated(Tile),
    #[error("more than {most} door{}", plural(*.most as u64))]
    Doors { most: usize },
    #[error("the maze has no route")]
    NoRoute,
    #[error("the start cannot be split: the eight cells around it must be floor")]
    NoRoomToSplit,
    #[error("the maze is too hard to tell whether it has a route")]
    Unsolved,
    #[error("expected an array of rows in double quotes, on one line and without spaces")]
    Array,
    #[error("a second maze: a file holds only one")]
    SecondCase,
    #[error("expected the number of cases, with no sign or leading zeros")]
    Count,
    #[error("the file has {found} case{}, not {expected}", plural(*.found))]
    CaseCount { found: u64, expected: u64 },
    #[error("a header of zeros must end the file")]
    MissingEnd,
    #[error("input after the closing header of zeros")]
    AfterEnd,
    #[error("a blank line must follow the maze above")]
    MissingBlankLine,
    #[error("no blank line belongs here")]
    StrayBlankLine,
    #[error("whitespace at the start or end of a line")]
    Whitespace,
    #[error("a line must end in a line feed alone")]
    LineEnd,
    #[error("a byte-order mark")]
    ByteOrderMark,
    #[error("the line is longer than {} MiB; the rest is not checked", MAX_LINE >> 20)]
    LongLine,
    #[error(
        "the file is in UTF-16, and is not checked; save it as UTF-8 without a byte-order mark"
    )]
    Utf16,
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

fn noun(tile: Tile) -> String {
    match tile {
        Tile::Key(letter) => format!("key {}", letter.key()),
        Tile::Door(letter) => format!("door {}", letter.door()),
        Tile::Start => "start".into(),
        Tile::Exit => "exit".into(),
        _ => format!("`{}`", tile.symbol()),
    }
}
