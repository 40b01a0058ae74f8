use super::keys::Letter;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `.`
    Floor,
    /// `*`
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

impl Tile {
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
