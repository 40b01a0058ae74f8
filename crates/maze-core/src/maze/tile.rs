use std::fmt;

use super::keys::Letter;

/// What a cell holds. It prints as its [symbol](Self::symbol), and converts from it.
///
/// ```
/// use maze_core::Tile;
///
/// assert_eq!(Tile::try_from('^'), Ok(Tile::Exit));
/// assert_eq!(Tile::try_from('#'), Ok(Tile::Wall));
/// assert!(Tile::try_from('?').is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `.`
    Floor,
    /// `*`, or `#`
    Wall,
    /// `@`, where the walk begins. It is floor from then on.
    Start,
    /// `^`
    Exit,
    /// `a` to `z`. Stepping on a key takes it for good.
    Key(Letter),
    /// `A` to `Z`. A door is passable, any number of times, with its key.
    Door(Letter),
}

/// A character that is not the symbol of a [`Tile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{symbol:?} is not a tile")]
#[non_exhaustive]
pub struct UnknownTile {
    /// The character.
    pub symbol: char,
}

impl Tile {
    /// [`Self::of_byte`] as a table, which takes no branch and can lend a reference.
    pub(super) const OF_BYTE: &[Self; 256] = &{
        let (mut tiles, mut byte) = ([Self::Wall; 256], 0);
        while byte < tiles.len() {
            tiles[byte] = Self::of_byte(byte as u8);
            byte += 1;
        }
        tiles
    };

    /// The character that HDU 1429 writes for this tile.
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '*',
            Self::Start => '@',
            Self::Exit => '^',
            Self::Key(letter) => letter.key(),
            Self::Door(letter) => letter.door(),
        }
    }

    pub(crate) const fn byte(self) -> u8 {
        self.symbol() as u8
    }

    /// The inverse of [`Self::byte`].
    pub(crate) const fn of_byte(byte: u8) -> Self {
        match byte {
            b'a'..=b'z' => Self::Key(Letter::of_byte(byte)),
            b'A'..=b'Z' => Self::Door(Letter::of_byte(byte)),
            b'.' => Self::Floor,
            b'@' => Self::Start,
            b'^' => Self::Exit,
            _ => Self::Wall,
        }
    }
}

impl TryFrom<char> for Tile {
    type Error = UnknownTile;

    fn try_from(symbol: char) -> Result<Self, UnknownTile> {
        let tile = u8::try_from(symbol).ok().map(Self::of_byte);
        tile.filter(|tile| tile.symbol() == symbol || symbol == '#').ok_or(UnknownTile { symbol })
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
