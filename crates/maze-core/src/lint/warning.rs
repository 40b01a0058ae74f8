use std::fmt;

use crate::maze::{Case, Letter, Place, Position, Route, Tile};

/// Something in a level that is legal, but likely a mistake. It prints in plain words.
///
/// Each is told once for a letter or a tile, and a `position` is the first cell that it is true of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Warning {
    /// A walker can open this door, but `route` finishes under the limit without stepping on any
    /// door of its letter.
    Bypass { letter: Letter, position: Position, route: Route },
    /// The maze has no key of this door's letter.
    DoorWithoutKey { letter: Letter, position: Position },
    /// The maze has no door of this key's letter, and the goal does not ask for keys.
    KeyWithoutDoor { letter: Letter, position: Position },
    /// No walker can get to these cells, which all hold one key, door or the exit. Doors that are
    /// to blame for a -1 count as open, and what is to blame as walled off is left out.
    Unreachable { tile: Tile, positions: Vec<Position> },
}

impl Warning {
    /// The cell that it is about, or the first of them.
    pub fn position(&self) -> Position {
        match self {
            Self::Bypass { position, .. }
            | Self::DoorWithoutKey { position, .. }
            | Self::KeyWithoutDoor { position, .. } => *position,
            Self::Unreachable { positions, .. } => positions.first().copied().unwrap_or_default(),
        }
    }

    /// Where that cell stands in the text of `case`, or else where the case begins.
    pub fn place(&self, case: &Case) -> Place {
        case.place_of(self.position()).unwrap_or(case.place())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bypass { letter, .. } => write!(f, "door {} can be walked around", letter.door()),
            Self::DoorWithoutKey { letter, .. } => write!(f, "door {} has no key", letter.door()),
            Self::KeyWithoutDoor { letter, .. } => write!(f, "key {} opens no door", letter.key()),
            Self::Unreachable { tile, positions } => {
                match tile {
                    Tile::Key(_) => write!(f, "key {tile}"),
                    Tile::Door(_) => write!(f, "door {tile}"),
                    _ => write!(f, "this exit"),
                }?;
                f.write_str(" can never be reached")?;
                match positions.len() {
                    0 | 1 => Ok(()),
                    count => write!(f, ", nor can {} more like it", count - 1),
                }
            }
        }
    }
}
