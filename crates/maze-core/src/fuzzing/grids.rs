//! Arbitrary cases. Plain random grids seldom need a door, so most start from a generated maze,
//! or from a tree of passages, which the fuzzer's bytes then edit.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::generate::{Generator, Kind, Recipe};
use crate::maze::{Case, Goal, KeySet, Letter, Maze, Position, Tile};
use crate::read::{Format, Reader};

/// One to three cases that the reference solves quickly. `Debug` prints them as a maze file.
pub struct SmallCases(pub Vec<Case>);

/// A case that may be too large for the reference, and a seed for disguising it.
pub struct LargeCase(pub Case, pub u8);

impl<'a> Arbitrary<'a> for SmallCases {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let count = *u.choose(&[1, 1, 2, 3])?;
        let case = |_| {
            let (rows, cols, letters) = *u.choose(&[
                (5, 5, 4),
                (9, 9, 7),
                (9, 9, 7),
                (14, 14, 6),
                (5, 20, 8),
                (20, 20, 4),
                (3, 70, 5),
                (70, 3, 5),
                (70, 70, 1),
            ])?;
            arbitrary_case(u, rows, cols, letters)
        };
        (0..count).map(case).collect::<Result<_>>().map(Self)
    }

    /// Bytes that are a maze file stand for its mazes, so that test data can seed the fuzzer.
    fn arbitrary_take_rest(mut u: Unstructured<'a>) -> Result<Self> {
        let text = u.peek_bytes(u.len()).unwrap_or_default();
        let goal = if text.len().is_multiple_of(3) { Goal::Keys } else { Goal::Exit };
        let is_small = |case: &Case| {
            (case.maze.rows() * case.maze.cols()) << case.maze.keys().len() <= 1 << 16
        };
        let cases: Vec<_> = Reader::new(text, Format::HDU1429)
            .with_goal(goal)
            .flatten()
            .filter(is_small)
            .take(3)
            .collect();
        if cases.is_empty() { Self::arbitrary(&mut u) } else { Ok(Self(cases)) }
    }
}

impl<'a> Arbitrary<'a> for LargeCase {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let (seed, (rows, cols, letters)) = (
            u.arbitrary()?,
            *u.choose(&[(40, 40, 20), (70, 70, 14), (140, 140, 10), (8, 600, 12)])?,
        );
        Ok(Self(arbitrary_case(u, rows, cols, letters)?, seed))
    }
}

/// At most this size, with at most this many letters.
fn arbitrary_case(
    u: &mut Unstructured<'_>,
    rows: usize,
    cols: usize,
    letters: usize,
) -> Result<Case> {
    let mut nearly = |most: usize, least: usize| {
        Ok(most - u.int_in_range(0..=most - least)?.min(u.int_in_range(0..=most - least)?))
    };
    let (rows, cols, keys) = (nearly(rows, 1)?, nearly(cols, 1)?, nearly(letters, 0)?);
    let goal = *u.choose(&[Goal::Exit, Goal::Exit, Goal::Keys])?;
    let limit =
        if u.ratio(7, 8)? { Case::NO_LIMIT } else { u.int_in_range(0..=4 * (rows + cols) as u64)? };
    let kind = *u.choose(&[
        Kind::Mixed,
        Kind::Labyrinth,
        Kind::Labyrinth,
        Kind::Rooms,
        Kind::Field,
        Kind::Spares,
        Kind::Crowded,
    ])?;
    // Labyrinths without their gates get keys and doors where the bytes say.
    let gates = if kind == Kind::Labyrinth && u.arbitrary()? { 0 } else { keys };
    let mut generator = Generator::new(u.arbitrary::<u16>()?.into());
    let base = (0..=gates).rev().find_map(|keys| {
        generator.generate(Recipe { kind, size: Some((rows, cols)), keys: Some(keys) }).ok()
    });
    let (mut tiles, mut start) = (vec![Tile::Floor; rows * cols], Position::default());
    if let Some(Case { maze, .. }) = base {
        (tiles, start) = (maze.tiles().map(|(_, tile)| tile).collect(), maze.start());
        tiles[start.row * cols + start.col] = Tile::Floor;
    }

    let used: KeySet = tiles
        .iter()
        .filter_map(|&tile| if let Tile::Door(letter) = tile { Some(letter) } else { None })
        .collect();
    let alphabet: Vec<_> =
        used.iter().chain((KeySet::ALL - used).iter()).take(keys.max(1)).collect();
    let floor: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] != Tile::Wall).collect();
    for &letter in alphabet.iter().filter(|&&letter| !used.contains(letter)) {
        tiles[*u.choose(&floor)?] = Tile::Door(letter);
        tiles[*u.choose(&floor)?] = Tile::Key(letter);
    }
    for _ in 0..*u.choose(&[0, 0, 1, 2, 3, 5, 8, 16, 64])? {
        let letter = *u.choose(&alphabet)?;
        let tile = *u.choose(&[
            Tile::Floor,
            Tile::Wall,
            Tile::Door(letter),
            Tile::Floor,
            Tile::Wall,
            Tile::Door(letter),
            Tile::Key(letter),
            Tile::Key(letter),
            Tile::Exit,
            Tile::Start,
        ])?;
        let cell = u.choose_index(rows * cols)?;
        if tile == Tile::Start {
            start = Position::new(cell / cols, cell % cols);
        } else {
            tiles[cell] = tile;
        }
    }
    let shift = u.choose_index(Letter::COUNT)?;
    let maze = Maze::from_fn(rows, cols, |at| {
        if at == start { Tile::Start } else { renamed(tiles[at.row * cols + at.col], shift) }
    });
    maze.map(|maze| Case::new(maze, goal, limit)).map_err(|_| arbitrary::Error::IncorrectFormat)
}

/// The tile with its letter, if any, moved along the alphabet.
pub(super) fn renamed(tile: Tile, shift: usize) -> Tile {
    let moved =
        |letter: Letter| Letter::of_byte(b'a' + ((letter.index() + shift) % Letter::COUNT) as u8);
    match tile {
        Tile::Key(letter) => Tile::Key(moved(letter)),
        Tile::Door(letter) => Tile::Door(moved(letter)),
        _ => tile,
    }
}

/// A case as `maze` reads it, under a comment with its goal.
pub(super) struct AsFile<'a>(pub &'a Case);

impl fmt::Display for AsFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\n; --goal {}\n{}",
            if self.0.goal == Goal::Keys { "keys" } else { "exit" },
            self.0
        )
    }
}

impl fmt::Debug for SmallCases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|case| write!(f, "{}", AsFile(case)))
    }
}

impl fmt::Debug for LargeCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", AsFile(&self.0))
    }
}
