//! Mazes drawn by the fuzzer's bytes. Plain random grids seldom need a door, so a sketch starts
//! from a shape in which keys matter, and the bytes then edit it.

use arbitrary::{Result, Unstructured};

use crate::generate::{Generator, Kind, Recipe};
use crate::maze::{Case, KeySet, Letter, Maze, Position, Tile};

/// Widths at which rows just fill, or just overflow, a word or a tile.
const EDGES: [usize; 8] = [7, 15, 16, 20, 31, 32, 63, 64];

/// What a sketch starts from.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A maze of one of the generator's kinds.
    Generated,
    /// A corridor with side passages that end in keys. Many are locked, and many keys are spares.
    Comb,
    /// Open ground with few doors, where the order of the keys is free.
    OpenGround,
    /// Strips of ground with a walker in each, walls between them, and keys and doors anywhere.
    Strips,
    /// One of the others with further walkers, who mostly share their ground.
    Shared(&'static Shape),
}

/// A shape, with the most rows, columns and letters that it gets.
pub(super) type Template = (Shape, usize, usize, usize);

/// A maze of about the size of one of the `templates`.
pub(super) fn maze(u: &mut Unstructured<'_>, templates: &[Template]) -> Result<Maze> {
    let (shape, rows, cols, letters) = *u.choose(templates)?;
    let mut nearly = |most: usize| {
        let slack = 0..=most * 2 / 3;
        Ok(most - u.int_in_range(slack.clone())?.min(u.int_in_range(slack)?))
    };
    let (rows, cols, letters) = (nearly(rows)?, nearly(cols)?, nearly(letters)?);
    let mut sketch = Sketch::new(u, shape, rows, cols, letters)?;
    sketch.edit(u)?;
    let (Sketch { cols, tiles, start, .. }, shift) = (sketch, u.choose_index(Letter::COUNT)?);
    let tile = |at: Position| match at.row * cols + at.col {
        cell if cell == start => Tile::Start,
        cell => renamed(tiles[cell], shift),
    };
    Maze::from_fn_with_walkers(tiles.len() / cols, cols, tile)
        .map_err(|_| arbitrary::Error::IncorrectFormat)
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

/// A maze in the making, with its cells in reading order.
struct Sketch {
    cols: usize,
    tiles: Vec<Tile>,
    /// One start, which no edit removes. Any others are among the tiles.
    start: usize,
    /// Never empty.
    letters: Vec<Letter>,
}

impl Sketch {
    fn new(
        u: &mut Unstructured<'_>,
        shape: Shape,
        rows: usize,
        cols: usize,
        letters: usize,
    ) -> Result<Self> {
        match shape {
            Shape::Generated => Self::generated(u, rows, cols, letters),
            Shape::Comb => Self::comb(u, rows, cols, letters),
            Shape::OpenGround => Self::open_ground(u, rows, cols, letters),
            Shape::Strips => Self::strips(u, rows, cols, letters),
            Shape::Shared(&shape) => {
                let mut sketch = Self::new(u, shape, rows, cols, letters)?;
                let is_floor = |&cell: &usize| sketch.tiles[cell] == Tile::Floor;
                let floor: Vec<_> = (0..sketch.tiles.len()).filter(is_floor).collect();
                let most = if letters <= 3 { Maze::MAX_WALKERS - 1 } else { 3 };
                for _ in 0..(*u.choose(&[1, 1, 2, 3, most])?).min(floor.len()) {
                    sketch.tiles[*u.choose(&floor)?] = Tile::Start;
                }
                Ok(sketch)
            }
        }
    }

    fn filled(rows: usize, cols: usize, letters: usize, tile: Tile) -> Self {
        let letters = KeySet::first(letters).iter().collect();
        Self { cols, tiles: vec![tile; rows * cols], start: 0, letters }
    }

    /// Letters that the generated maze lacks get a key and a door anywhere.
    fn generated(
        u: &mut Unstructured<'_>,
        rows: usize,
        cols: usize,
        letters: usize,
    ) -> Result<Self> {
        use Kind::{Crowded, Field, Labyrinth, Mixed, Rooms, Spares};
        let edge = EDGES.into_iter().find(|&edge| edge >= cols);
        let cols = if u.ratio(1, 3)? { edge.unwrap_or(cols) } else { cols };
        let kind = *u.choose(&[Mixed, Labyrinth, Labyrinth, Rooms, Field, Spares, Crowded])?;
        let gates = if kind == Labyrinth && u.arbitrary()? { 0 } else { letters };
        let mut generator = Generator::new(u.arbitrary::<u16>()?.into());
        let recipe = |keys| Recipe { kind, size: Some((rows, cols)), keys: Some(keys) };
        let mut sketch = Self::filled(rows, cols, letters, Tile::Floor);
        let (tiles, start) = (&mut sketch.tiles, &mut sketch.start);
        if let Some(Case { maze, .. }) =
            (0..=gates).rev().find_map(|keys| generator.generate(recipe(keys)).ok())
        {
            *tiles = maze.tiles().map(|(_, tile)| tile).collect();
            *start = maze.start().row * cols + maze.start().col;
            tiles[*start] = Tile::Floor;
        }
        let door = |tile: &Tile| if let Tile::Door(letter) = *tile { Some(letter) } else { None };
        let used: KeySet = tiles.iter().filter_map(door).collect();
        sketch.letters = used.iter().chain((KeySet::ALL - used).iter()).take(letters).collect();
        // Gates of mixed letters offer a choice of keys.
        if u.ratio(1, 3)? {
            for tile in tiles.iter_mut().filter(|tile| door(tile).is_some()).step_by(2).take(12) {
                *tile = Tile::Door(*u.choose(&sketch.letters)?);
            }
        }
        let floor: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] != Tile::Wall).collect();
        for &letter in sketch.letters.iter().filter(|&&letter| !used.contains(letter)) {
            tiles[*u.choose(&floor)?] = Tile::Door(letter);
            tiles[*u.choose(&floor)?] = Tile::Key(letter);
        }
        Ok(sketch)
    }

    fn comb(u: &mut Unstructured<'_>, rows: usize, cols: usize, letters: usize) -> Result<Self> {
        let (mut sketch, spine) = (Self::filled(rows, cols, letters, Tile::Wall), rows / 2);
        let Self { tiles, letters, start, .. } = &mut sketch;
        tiles[spine * cols..][..cols].fill(Tile::Floor);
        *start = spine * cols + if u.arbitrary()? { u.choose_index(cols)? } else { 0 };
        let mut tips: Vec<_> = letters.iter().copied().map(Tile::Key).chain([Tile::Exit]).collect();
        let with_spares = &letters[..*u.choose(&[1, 1, 1, letters.len()])?];
        for _ in 0..u.int_in_range(0..=2 * letters.len())? {
            tips.push(Tile::Key(*u.choose(with_spares)?));
        }
        // Each passage is a column and a side of the corridor, and is dug once.
        let mut passages: Vec<_> =
            (0..cols).step_by(2).flat_map(|col| [(col, -1), (col, 1)]).collect();
        for (earlier, tip) in tips.into_iter().enumerate().take(passages.len()) {
            let (col, side) = passages.swap_remove(u.choose_index(passages.len())?);
            let cell = |depth: usize| spine.wrapping_add_signed(side * depth as isize) * cols + col;
            // A few long passages among short ones make it matter where the route ends.
            let longest = (rows - 1) / 2;
            let length = (*u.choose(&[1, 2, 2, 2, 3, longest])?).min(longest);
            (1..=length).for_each(|depth| tiles[cell(depth)] = Tile::Floor);
            // A door of an earlier letter leaves the maze solvable.
            let odds = if earlier < letters.len() { 2 } else { 4 };
            if earlier > 0 && length > 1 && u.ratio(odds, 4)? {
                tiles[cell(1)] = Tile::Door(*u.choose(&letters[..earlier.min(letters.len())])?);
            }
            tiles[cell(length)] = tip;
        }
        Ok(sketch)
    }

    fn open_ground(
        u: &mut Unstructured<'_>,
        rows: usize,
        cols: usize,
        letters: usize,
    ) -> Result<Self> {
        let mut sketch = Self::filled(rows, cols, letters, Tile::Floor);
        sketch.start = u.choose_index(rows * cols)?;
        let count = letters * *u.choose(&[1, 1, 2, 3])?;
        let keys = sketch.letters.iter().cycle().take(count).copied().map(Tile::Key);
        for tile in keys.chain([Tile::Exit]) {
            sketch.tiles[u.choose_index(rows * cols)?] = tile;
        }
        Ok(sketch)
    }

    fn strips(u: &mut Unstructured<'_>, rows: usize, cols: usize, letters: usize) -> Result<Self> {
        let mut sketch = Self::filled(rows, cols, letters, Tile::Floor);
        let Self { tiles, letters, start, .. } = &mut sketch;
        // A strip of three rows is a ring, so that a door can be walked around.
        let (mut top, mut starts) = (0, Vec::new());
        while top < rows && starts.len() < Maze::MAX_WALKERS - 1 {
            let height = (*u.choose(&[1, 1, 1, 2, 3, 3])?).min(rows - top);
            let below = tiles[(top + height) * cols..].iter_mut().take(cols);
            below.for_each(|tile| *tile = Tile::Wall);
            let middle = tiles[top * cols..].iter_mut().skip(cols + 1).take(cols.saturating_sub(2));
            middle.filter(|_| height == 3).for_each(|tile| *tile = Tile::Wall);
            starts.push(top * cols + u.int_in_range(cols / 4..=cols * 3 / 4)?.min(cols - 1));
            top += height + 1;
        }
        let floor: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Floor).collect();
        let keys = letters.iter().cycle().take(letters.len() + *u.choose(&[0, 0, 1, 3])?);
        let doors =
            letters.iter().skip(u.choose_index(letters.len())? / 2).copied().map(Tile::Door);
        for tile in doors.chain(keys.copied().map(Tile::Key)).chain([Tile::Exit; 2]) {
            tiles[*u.choose(&floor)?] = tile;
        }
        *start = starts[0];
        starts[1..].iter().for_each(|&cell| tiles[cell] = Tile::Start);
        Ok(sketch)
    }

    fn edit(&mut self, u: &mut Unstructured<'_>) -> Result<()> {
        use Tile::{Door, Exit, Floor, Key, Start, Wall};
        for _ in 0..*u.choose(&[0, 0, 0, 0, 1, 1, 2, 3, 8, 32])? {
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
