use std::collections::TryReserveError;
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
    irregular: Option<Box<Irregular>>,
}

#[derive(Clone, Debug, Default)]
struct Irregular {
    anchors: Vec<Anchor>,
    /// For each cell of a ragged row, its columns from the cell before.
    gaps: Vec<u8>,
}

/// From `position` on, its row has cells at this pitch, and clean rows follow.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    position: Position,
    place: Place,
    pitch: Pitch,
}

#[derive(Clone, Copy, Debug)]
enum Pitch {
    Even(usize),
    /// The gaps begin at this index.
    Ragged(usize),
}

impl SourceMap {
    pub fn new(head: Place) -> Self {
        Self { head, irregular: None }
    }

    pub fn place(&self, position: Position) -> Place {
        let anchors = self.anchors();
        let before = anchors.partition_point(|anchor| anchor.position <= position);
        self.following(anchors[..before].last(), position)
    }

    #[inline]
    fn anchors(&self) -> &[Anchor] {
        self.irregular.as_ref().map_or(&[], |irregular| &irregular.anchors)
    }

    /// Notes where a cell stands. Cells must come in reading order.
    #[inline]
    pub fn record(&mut self, position: Position, place: Place) -> Result<(), TryReserveError> {
        if self.irregular.is_none() && self.following(None, position) == place {
            return Ok(());
        }
        self.record_irregular(position, place)
    }

    #[inline(never)]
    fn record_irregular(
        &mut self,
        position: Position,
        place: Place,
    ) -> Result<(), TryReserveError> {
        if self.following(self.anchors().last(), position) == place {
            return Ok(());
        }
        let anchors = &mut self.irregular.get_or_insert_default().anchors;
        match anchors.last_mut() {
            Some(last) if position == Position { col: last.position.col + 1, ..last.position } => {
                last.pitch = Pitch::Even(place.column - last.place.column);
            }
            _ => {
                anchors.try_reserve(1)?;
                anchors.push(Anchor { position, place, pitch: Pitch::Even(1) });
            }
        }
        Ok(())
    }

    /// Notes a whole row by each cell's columns from the one before, the first from column 0.
    /// Room is made at once for some of the rows that are left.
    pub fn record_row(
        &mut self,
        row: usize,
        line: u64,
        gaps: &[u8],
        rows_left: usize,
    ) -> Result<(), TryReserveError> {
        let Some((&first, rest)) = gaps.split_first() else { return Ok(()) };
        let (position, place) = (Position::new(row, 0), Place { line, column: first.into() });
        let pitch = rest.first().copied().unwrap_or(1);
        let is_even = rest.split_first().is_none_or(|(_, later)| rest.starts_with(later));
        if is_even && pitch == 1 {
            return self.record(position, place);
        }
        let Irregular { anchors, gaps } = &mut **self.irregular.get_or_insert_default();
        let room = rows_left.clamp(1, 64);
        anchors.try_reserve(room)?;
        let pitch = if is_even { Pitch::Even(pitch.into()) } else { Pitch::Ragged(gaps.len()) };
        anchors.push(Anchor { position, place, pitch });
        if !is_even {
            gaps.try_reserve(room * rest.len())?;
            gaps.extend_from_slice(rest);
        }
        Ok(())
    }

    #[inline]
    fn following(&self, anchor: Option<&Anchor>, Position { row, col }: Position) -> Place {
        match anchor {
            Some(&Anchor { position, place, pitch }) if position.row == row => {
                let cells = col - position.col;
                let columns = match (pitch, &self.irregular) {
                    (Pitch::Ragged(first), Some(irregular)) => {
                        irregular.gaps[first..][..cells].iter().map(|&gap| usize::from(gap)).sum()
                    }
                    (Pitch::Even(pitch) | Pitch::Ragged(pitch), _) => cells * pitch,
                };
                Place { column: place.column + columns, ..place }
            }
            Some(&Anchor { position, place, .. }) => {
                Place { line: place.line + (row - position.row) as u64, column: col + 1 }
            }
            None => Place { line: self.head.line + 1 + row as u64, column: col + 1 },
        }
    }
}
