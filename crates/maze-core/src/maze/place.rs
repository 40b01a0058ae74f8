use std::fmt;

use super::position::Position;

/// A place in a text, counted in characters from 1. It prints as `LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Where a case and each of its cells stand in their text.
///
/// A clean case has one row per line below its header, and needs no anchor. Only cells that
/// are not where that pattern puts them are recorded.
#[derive(Clone, Debug)]
pub(crate) struct SourceMap {
    pub head: Place,
    anchors: Vec<Anchor>,
}

/// From `position` on, its row has a cell every `pitch` columns, and clean rows follow.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    position: Position,
    place: Place,
    pitch: usize,
}

impl SourceMap {
    pub fn new(head: Place) -> Self {
        Self { head, anchors: Vec::new() }
    }

    pub fn place(&self, position: Position) -> Place {
        let before = self.anchors.partition_point(|anchor| anchor.position <= position);
        self.following(self.anchors[..before].last(), position)
    }

    /// Makes room to record one more cell, or fails where [`Self::record`] would abort.
    #[inline]
    pub fn try_reserve(&mut self) -> Result<(), std::collections::TryReserveError> {
        // A clean case has no anchors, and allocates nothing.
        if self.anchors.is_empty() { Ok(()) } else { self.anchors.try_reserve(1) }
    }

    /// Notes where a cell stands. Cells must come in reading order.
    #[inline]
    pub fn record(&mut self, position: Position, place: Place) {
        if self.following(self.anchors.last(), position) == place {
            return;
        }
        match self.anchors.last_mut() {
            Some(last) if position == Position { col: last.position.col + 1, ..last.position } => {
                last.pitch = place.column - last.place.column;
            }
            _ => self.anchors.push(Anchor { position, place, pitch: 1 }),
        }
    }

    #[inline]
    fn following(&self, anchor: Option<&Anchor>, Position { row, col }: Position) -> Place {
        match anchor {
            Some(&Anchor { position, place, pitch }) if position.row == row => {
                Place { column: place.column + (col - position.col) * pitch, ..place }
            }
            Some(&Anchor { position, place, .. }) => {
                Place { line: place.line + (row - position.row) as u64, column: col + 1 }
            }
            None => Place { line: self.head.line + 1 + row as u64, column: col + 1 },
        }
    }
}
