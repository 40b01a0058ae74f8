use std::io;
use std::sync::Arc;

use super::lines::MAX_LINE;
use crate::format::{Cases, Field, Format};
use crate::maze::{MazeError, Place, Tile};

/// Why a reader stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read, or a maze did not fit in memory.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is not a maze.
    #[error(transparent)]
    Syntax(#[from] Box<SyntaxError>),
}

/// A [`Problem`] and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// What is wrong.
    pub problem: Problem,
    /// The character to blame, or else the beginning of the maze.
    pub place: Place,
    /// The line at `place`. It may be long, and may hold control characters. It is empty if the
    /// problem showed only after the reader had moved on.
    pub line: String,
    /// The format that was being read.
    pub format: Arc<Format>,
    /// The built-in formats that read the input without an error, as far as it had arrived.
    /// They are tried only for an error near its beginning.
    pub lookalikes: Vec<&'static Format>,
    /// Whether the input begins with a grid in other symbols, which a legend could describe.
    pub has_other_symbols: bool,
}

/// A problem, and its offset in the current line.
pub(super) type LineError = (Problem, usize);

/// What can be wrong with the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error(transparent)]
    Maze(#[from] MazeError),
    #[error("the line is longer than {} MiB", MAX_LINE >> 20)]
    LongLine,
    #[error("a negative number in the header")]
    Negative,
    #[error("a fraction in the header")]
    Fraction,
    #[error("the header holds something other than a whole number")]
    NotANumber,
    #[error("incomplete header: {found} of {expected} numbers")]
    ShortHeader { found: usize, expected: usize },
    #[error("the header has more than {expected} numbers")]
    LongHeader { expected: usize },
    #[error("this row has no header above it")]
    NoHeader,
    #[error("a header, but the mazes before it have none")]
    StrayHeader,
    #[error("short row: {found} of {expected} cells")]
    ShortRow { found: usize, expected: usize },
    #[error("long row: {found} cells, not {expected}")]
    LongRow { found: usize, expected: usize },
    #[error("missing rows: the maze has {found} of {expected}")]
    MissingRows { found: usize, expected: usize },
    #[error("an extra row, or a maze without its header")]
    ExtraRow,
    #[error("unknown character {}", describe(*.0))]
    Unknown(char),
    #[error("a space inside a row is ambiguous")]
    Space,
    #[error("this grid has no exit")]
    NoExit,
    #[error("text that no maze follows")]
    StrayText,
    #[error("a second line of text: a maze has at most one title")]
    SecondTitle,
    #[error("ambiguous line: a title, or the grid's first row?")]
    TitleOrRow,
    #[error("ambiguous line: a title, or a mistyped header?")]
    TitleOrHeader,
    #[error("input after the closing header of zeros")]
    AfterEnd,
    #[error("expected a JSON array of rows")]
    NotJson,
    #[error("expected exactly one maze")]
    NotOneMaze,
    #[error("ambiguous line: a title, or a row of the grid below?")]
    TitleLikeRow,
    #[error("ambiguous line: a title, or an extra row of the maze above?")]
    TitleOrExtraRow,
    #[error("ambiguous line: a comment, or a row of the grid?")]
    CommentOrRow,
    #[error("this grid has no exit, and no key")]
    NoExitOrKey,
    #[error("unknown symbol")]
    UnknownWord,
    #[error("an empty cell")]
    EmptyCell,
    #[error("this array is never closed")]
    OpenArray,
    #[error("expected the number of cases, on a line of its own")]
    NoCount,
    #[error("missing cases: the file has {found} of {expected}")]
    MissingCases { found: u64, expected: u64 },
    #[error("more cases than the {expected} that the file counts")]
    ExtraCase { expected: u64 },
}

pub(crate) fn describe(symbol: char) -> String {
    let code = u32::from(symbol);
    match symbol {
        _ if symbol.is_ascii_graphic() => format!("`{symbol}`"),
        _ if symbol.escape_debug().len() > 1 => format!("U+{code:04X}"),
        _ => format!("`{symbol}` (U+{code:04X})"),
    }
}

impl SyntaxError {
    pub(super) fn new(
        problem: Problem,
        place: Place,
        line: String,
        format: Arc<Format>,
    ) -> Box<Self> {
        Box::new(Self {
            problem,
            place,
            line,
            format,
            lookalikes: Vec::new(),
            has_other_symbols: false,
        })
    }

    /// The likely slip in the text, and its cure.
    pub fn help(&self) -> String {
        if self.line.contains('\0') {
            return "this is a binary file, or UTF-16 without a byte-order mark; save it as UTF-8"
                .into();
        } else if self.line.contains(char::REPLACEMENT_CHARACTER) {
            return "this line is not text in UTF-8; save the file as that".into();
        }
        let Format { alphabet, header, .. } = &*self.format;
        let symbol = |tile| alphabet.symbol(tile).unwrap_or_default();
        let (mut names, examples): (Vec<_>, Vec<_>) = (header.fields().iter())
            .map(|field| match field {
                Field::Rows => ("rows", "4"),
                Field::Cols => ("columns", "5"),
                Field::Limit => ("limit", "17"),
            })
            .unzip();
        let (has_header, last) = (!names.is_empty(), names.pop().unwrap_or_default());
        let header = format!("{} and {last}, as in `{}`", names.join(", "), examples.join(" "));
        let comment = "to make a line a comment, start it with `;`";
        match self.problem {
            Problem::Maze(MazeError::NoStart | MazeError::SecondStart) => {
                format!("mark exactly one cell with `{}`", symbol(Tile::Start))
            }
            Problem::Maze(MazeError::TooManyStarts) => "remove a start".into(),
            Problem::Maze(MazeError::NoRoomToSplit(_)) => "clear the cells around the start".into(),
            Problem::Maze(_) => "check the numbers of rows and columns".into(),
            Problem::LongLine => "put each row on a line of its own".into(),
            Problem::Negative | Problem::Fraction | Problem::NoHeader => {
                format!("a header is {header}")
            }
            Problem::NotANumber | Problem::ShortHeader { .. } => {
                format!("a header is {header}; {comment}")
            }
            Problem::LongHeader { .. } if self.format.cases() == Cases::Counted => {
                format!("a header is {header}")
            }
            Problem::LongHeader { .. } => {
                format!("a header is {header}, with no count of cases before it")
            }
            Problem::StrayHeader => {
                "in one file, either every maze has a header or none has".into()
            }
            Problem::ShortRow { .. } | Problem::LongRow { .. } if has_header => {
                format!("all rows are equally long, and any header is {header}")
            }
            Problem::ShortRow { .. } | Problem::LongRow { .. } => "all rows are equally long".into(),
            Problem::MissingRows { .. } => {
                "the maze is cut short, or its header counts too many rows".into()
            }
            Problem::ExtraRow => {
                "check the row count above; in one file, either every maze has a header or none has"
                    .into()
            }
            Problem::Unknown(_) | Problem::UnknownWord | Problem::EmptyCell => match &*alphabet.joint {
                "" => format!("the tiles are {alphabet}"),
                joint => format!("cells have {joint:?} between them, and the tiles are {alphabet}"),
            },
            Problem::Space => {
                format!(
                    "spaces may separate all the cells under a header, and are never floor; {comment}"
                )
            }
            Problem::NoExit | Problem::NoExitOrKey => format!("mark an exit with `{}`", symbol(Tile::Exit)),
            Problem::StrayText | Problem::SecondTitle => comment.into(),
            Problem::TitleOrRow if !has_header => comment.into(),
            Problem::TitleOrRow | Problem::TitleOrHeader => {
                format!("start a title with `; `, or give the maze a header of {header}")
            }
            Problem::TitleLikeRow => format!(
                "put a blank line after a title; a row has a line of its own, and its tiles are {alphabet}"
            ),
            Problem::TitleOrExtraRow => {
                "check the row count above, or start a title with `;`".into()
            }
            Problem::CommentOrRow => {
                "a row has a line of its own and no `;`; move a comment above the grid, and put a blank line after it".into()
            }
            Problem::AfterEnd => "a header of zeros ends the input; remove it to go on".into(),
            Problem::NotJson => "put each row in quotes, with commas between the rows, and all in `[` and `]`".into(),
            Problem::OpenArray => "end it with `]`".into(),
            Problem::NoCount => "in this format, a file begins with that number".into(),
            Problem::MissingCases { .. } | Problem::ExtraCase { .. } => "check the number that the file begins with".into(),
            Problem::NotOneMaze => "a `Reader` reads any number of mazes".into(),
        }
    }
}
