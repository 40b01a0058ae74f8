//! Arbitrary cases. Plain random grids seldom need a door, so most start from a generated maze,
//! or from a tree of passages, which the fuzzer's bytes then edit.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::generate::{Generator, Kind, Recipe};
use crate::maze::{Case, Goal, KeySet, Letter, Maze, Position, Tile};
use crate::read::{Format, Reader};

/// The most rows, columns and letters of a small case.
const SMALL: [(usize, usize, usize); 9] = [
    (5, 5, 4),
    (7, 7, 6),
    (9, 9, 7),
    (13, 13, 6),
    (5, 16, 8),
    (20, 20, 4),
    (3, 64, 5),
    (66, 3, 5),
    (40, 16, 2),
];
/// Widths at which rows just fill, or just overflow, a word or a tile.
const EDGES: [usize; 8] = [7, 15, 16, 20, 31, 32, 63, 64];

/// A few cases that the reference solves quickly. `Debug` prints them as a maze file.
pub struct SmallCases(pub Vec<Case>);

/// A case that may be too large for the reference, and a seed for disguising it.
pub struct LargeCase(pub Case, pub u8);

impl<'a> Arbitrary<'a> for SmallCases {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let count = *u.choose(&[1, 1, 2, 3])?;
        let case = |_| {
            let (rows, cols, letters) =
                if u.ratio(31, 32)? { *u.choose(&SMALL)? } else { (66, 66, 1) };
            arbitrary_case(u, rows, cols, letters)
        };
        (0..count).map(case).collect::<Result<_>>().map(Self)
    }

    /// Bytes that are a maze file stand for its mazes, so that test data can seed the fuzzer.
    fn arbitrary_take_rest(mut u: Unstructured<'a>) -> Result<Self> {
        let text = u.peek_bytes(u.len()).unwrap_or_default();
        let read = |goal| {
            Reader::new(text, Format::HDU1429).with_goal(goal).flatten().filter(is_small).take(2)
        };
        let cases: Vec<_> = read(Goal::Exit).chain(read(Goal::Keys)).collect();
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

fn is_small(case: &Case) -> bool {
    (case.maze.rows() * case.maze.cols()) << case.maze.keys().len() <= 1 << 16
}

/// Of about this size or less, with at most this many letters.
fn arbitrary_case(
    u: &mut Unstructured<'_>,
    rows: usize,
    cols: usize,
    letters: usize,
) -> Result<Case> {
    let mut nearly = |most: usize, least: usize| {
        Ok(most - u.int_in_range(0..=most - least)?.min(u.int_in_range(0..=most - least)?))
    };
    let (rows, cols, letters) = (nearly(rows, 1)?, nearly(cols, 1)?, nearly(letters, 0)?);
    let edge = EDGES.into_iter().find(|&edge| edge >= cols);
    let cols = if u.ratio(1, 3)? { edge.unwrap_or(cols) } else { cols };
    let is_comb = u.ratio(1, 4)?;
    let goal = if u.ratio(if is_comb { 3 } else { 1 }, 4)? { Goal::Keys } else { Goal::Exit };
    let limit =
        if u.ratio(7, 8)? { Case::NO_LIMIT } else { u.int_in_range(0..=4 * (rows + cols) as u64)? };
    let mut sketch = if is_comb {
        Sketch::comb(u, rows.clamp(7, 11), cols.max(11), letters.clamp(4, 7))?
    } else {
        Sketch::generated(u, rows, cols, letters)?
    };
    sketch.edit(u)?;

    let (Sketch { cols, tiles, start, .. }, shift) = (sketch, u.choose_index(Letter::COUNT)?);
    let tile = |at: Position| match at.row * cols + at.col {
        cell if cell == start => Tile::Start,
        cell => renamed(tiles[cell], shift),
    };
    let maze = Maze::from_fn(tiles.len() / cols, cols, tile)
        .map_err(|_| arbitrary::Error::IncorrectFormat)?;
    Ok(Case::new(maze, goal, limit))
}

/// A maze in the making, with its cells in reading order.
struct Sketch {
    cols: usize,
    tiles: Vec<Tile>,
    start: usize,
    /// Never empty.
    letters: Vec<Letter>,
}

impl Sketch {
    /// A generated maze. Letters that it lacks get a key and a door anywhere.
    fn generated(
        u: &mut Unstructured<'_>,
        rows: usize,
        cols: usize,
        letters: usize,
    ) -> Result<Self> {
        use Kind::{Crowded, Field, Labyrinth, Mixed, Rooms, Spares};
        let kind = *u.choose(&[Mixed, Labyrinth, Labyrinth, Rooms, Field, Spares, Crowded])?;
        let gates = if kind == Labyrinth && u.arbitrary()? { 0 } else { letters };
        let mut generator = Generator::new(u.arbitrary::<u16>()?.into());
        let recipe = |keys| Recipe { kind, size: Some((rows, cols)), keys: Some(keys) };
        let (mut tiles, mut start) = (vec![Tile::Floor; rows * cols], 0);
        if let Some(Case { maze, .. }) =
            (0..=gates).rev().find_map(|keys| generator.generate(recipe(keys)).ok())
        {
            (tiles, start) = (
                maze.tiles().map(|(_, tile)| tile).collect(),
                maze.start().row * cols + maze.start().col,
            );
            tiles[start] = Tile::Floor;
        }
        let used: KeySet =
            KeySet::ALL.iter().filter(|&letter| tiles.contains(&Tile::Door(letter))).collect();
        let letters: Vec<_> =
            used.iter().chain((KeySet::ALL - used).iter()).take(letters.max(1)).collect();
        // Gates of mixed letters offer a choice of keys.
        if u.ratio(1, 3)? {
            for tile in
                tiles.iter_mut().filter(|tile| matches!(tile, Tile::Door(_))).step_by(2).take(12)
            {
                *tile = Tile::Door(*u.choose(&letters)?);
            }
        }
        let floor: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] != Tile::Wall).collect();
        for &letter in letters.iter().filter(|&&letter| !used.contains(letter)) {
            tiles[*u.choose(&floor)?] = Tile::Door(letter);
            tiles[*u.choose(&floor)?] = Tile::Key(letter);
        }
        Ok(Self { cols, tiles, start, letters })
    }

    /// A corridor with side passages that end in keys, some behind the doors of earlier ones.
    /// Here the order of errands, and which comes last, is everything.
    fn comb(u: &mut Unstructured<'_>, rows: usize, cols: usize, letters: usize) -> Result<Self> {
        let (mut tiles, spine) = (vec![Tile::Wall; rows * cols], rows / 2);
        let letters: Vec<_> = KeySet::first(letters).iter().collect();
        tiles[spine * cols..][..cols].fill(Tile::Floor);
        let tips = letters.iter().copied().map(Tile::Key).chain([Tile::Exit]);
        for (earlier, tip) in tips.enumerate() {
            let (col, end) = (u.choose_index(cols)? & !1, u.choose_index(rows)?);
            for row in end.min(spine)..=end.max(spine) {
                let tile = &mut tiles[row * cols + col];
                *tile = if *tile == Tile::Wall { Tile::Floor } else { *tile };
            }
            if earlier > 0 && end.abs_diff(spine) > 1 && u.ratio(2, 3)? {
                tiles[if end < spine { spine - 1 } else { spine + 1 } * cols + col] =
                    Tile::Door(*u.choose(&letters[..earlier])?);
            }
            tiles[end * cols + col] = tip;
        }
        Ok(Self { cols, tiles, start: spine * cols + u.choose_index(cols)?, letters })
    }

    fn edit(&mut self, u: &mut Unstructured<'_>) -> Result<()> {
        use Tile::{Door, Exit, Floor, Key, Start, Wall};
        for _ in 0..*u.choose(&[0, 0, 1, 2, 3, 5, 8, 16, 64])? {
            let (letter, cell) = (*u.choose(&self.letters)?, u.choose_index(self.tiles.len())?);
            let (key, door) = (Key(letter), Door(letter));
            match *u.choose(&[Floor, Floor, Wall, Wall, door, door, key, key, Exit, Start])? {
                Start => self.start = cell,
                tile => self.tiles[cell] = tile,
            }
        }
        Ok(())
    }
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
