//! What a judge's files look like, as data.

use std::fmt;
use std::io;

use crate::maze::{Goal, Letter, Tile};

/// How one judge writes its mazes and wants its answers. Formats are never guessed.
#[derive(PartialEq, Eq)]
pub struct Format {
    name: &'static str,
    pub(crate) frame: Frame,
    pub(crate) alphabet: Alphabet,
    /// The text before and after a number of steps.
    success: [&'static str; 2],
    failure: &'static str,
}

/// What stands around the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// A header of rows, columns and limit, or no header in the whole file.
    SizeAndLimit,
    /// A header of rows and columns.
    Size,
    /// A JSON array of rows on one line.
    Json,
}

/// The symbols of a format.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    walls: &'static str,
    floor: u8,
    start: u8,
    exit: Option<u8>,
    keys: &'static str,
    /// For each ASCII character the byte of its [`Tile`], or 0.
    pub table: [u8; 128],
}

const A_TO_Z: &str = "abcdefghijklmnopqrstuvwxyz";

impl Format {
    /// HDU 1429, and grids without a header. This is the default.
    pub const HDU1429: &Self = &Self::new(
        "hdu1429",
        Frame::SizeAndLimit,
        Alphabet::new("*#", b'.', b'@', Some(b'^'), A_TO_Z),
    );
    /// "The Key Task".
    pub const KEYTASK: &Self = &Self {
        success: ["Escape possible in ", " steps."],
        failure: "The poor student is trapped!",
        ..Self::new("keytask", Frame::Size, Alphabet::new("#", b'.', b'*', Some(b'X'), "byrg"))
    };
    /// Baekjoon 1194.
    pub const BOJ1194: &Self =
        &Self::new("boj1194", Frame::Size, Alphabet::new("#", b'.', b'0', Some(b'1'), "abcdef"));
    /// Nowcoder's maze with keys.
    pub const NOWCODER: &Self =
        &Self::new("nowcoder", Frame::Size, Alphabet::new("0", b'1', b'2', Some(b'3'), A_TO_Z));
    /// LeetCode 864, whose goal is every key.
    pub const LEETCODE864: &Self =
        &Self::new("leetcode864", Frame::Json, Alphabet::new("#", b'.', b'@', None, A_TO_Z));
    /// Every format.
    pub const ALL: [&Self; 5] =
        [Self::HDU1429, Self::KEYTASK, Self::BOJ1194, Self::NOWCODER, Self::LEETCODE864];

    const fn new(name: &'static str, frame: Frame, alphabet: Alphabet) -> Self {
        Self { name, frame, alphabet, success: ["", ""], failure: "-1" }
    }

    /// The format's name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The judge's goal: the keys if the format has no exits.
    pub fn goal(&self) -> Goal {
        if self.alphabet.exit.is_some() { Goal::Exit } else { Goal::Keys }
    }

    /// Writes what the judge expects for an answer, without a newline.
    ///
    /// # Errors
    /// Those of `out`.
    #[inline]
    pub fn write_answer(&self, steps: Option<u64>, out: &mut impl io::Write) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        let parts = match steps {
            Some(steps) => [self.success[0], digits.format(steps), self.success[1]],
            None => ["", self.failure, ""],
        };
        parts
            .iter()
            .filter(|part| !part.is_empty())
            .try_for_each(|part| out.write_all(part.as_bytes()))
    }

    /// A case as this format writes it.
    #[cfg(feature = "fuzzing")]
    pub(crate) fn spell(&self, case: &crate::Case) -> String {
        let symbol = |tile: u8| {
            (0..)
                .zip(self.alphabet.table)
                .find(|&(_, byte)| byte == tile)
                .map_or('?', |(symbol, _): (u8, _)| symbol.into())
        };
        let rows: Vec<String> =
            case.maze.to_string().lines().map(|row| row.bytes().map(symbol).collect()).collect();
        match self.frame {
            Frame::SizeAndLimit => case.to_string(),
            Frame::Size => {
                format!("{} {}\n{}", case.maze.rows(), case.maze.cols(), rows.join("\n"))
            }
            Frame::Json => format!("{rows:?}"),
        }
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Frame {
    /// How many numbers a header holds.
    pub fn numbers(self) -> usize {
        match self {
            Self::SizeAndLimit => 3,
            Self::Size => 2,
            Self::Json => 0,
        }
    }
}

impl Alphabet {
    const fn new(
        walls: &'static str,
        floor: u8,
        start: u8,
        exit: Option<u8>,
        keys: &'static str,
    ) -> Self {
        let mut table = [0; 128];
        let mut rest = keys.as_bytes();
        while let [key, others @ ..] = rest {
            let letter = Letter::of_byte(*key);
            table[letter.key() as usize] = Tile::Key(letter).byte();
            table[letter.door() as usize] = Tile::Door(letter).byte();
            rest = others;
        }
        rest = walls.as_bytes();
        while let [wall, others @ ..] = rest {
            table[*wall as usize] = Tile::Wall.byte();
            rest = others;
        }
        table[floor as usize] = Tile::Floor.byte();
        table[start as usize] = Tile::Start.byte();
        if let Some(exit) = exit {
            table[exit as usize] = Tile::Exit.byte();
        }
        Self { walls, floor, start, exit, keys, table }
    }

    pub fn tile(&self, symbol: u8) -> Option<u8> {
        self.table.get(usize::from(symbol)).copied().filter(|&byte| byte != 0)
    }

    pub fn spells(&self, text: &[u8]) -> bool {
        text.iter().all(|&symbol| self.tile(symbol).is_some())
    }

    pub fn start(&self) -> char {
        self.start.into()
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walls: Vec<_> = self.walls.chars().map(|wall| format!("`{wall}`")).collect();
        write!(
            f,
            "{} wall, `{}` floor, `{}` start, ",
            walls.join(" or "),
            char::from(self.floor),
            self.start()
        )?;
        if let Some(exit) = self.exit {
            write!(f, "`{}` exit, ", char::from(exit))?;
        }
        let keys = if self.keys == A_TO_Z { "a-z" } else { self.keys };
        write!(f, "keys `{keys}` and their capitals as doors")
    }
}
