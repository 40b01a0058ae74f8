use std::collections::TryReserveError;
use std::fmt;

use super::position::{Move, Position};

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
/// A regular case has one row per line from the first column on, with its cells evenly spaced, and
/// needs no anchor. Only cells that are not where that pattern puts them are recorded, in reading
/// order.
#[derive(Clone, Debug)]
pub(crate) struct SourceMap {
    pub head: Place,
    /// Whether the first row is expected below `head`, or on its line.
    has_header: bool,
    /// The columns from one cell to the next, before any anchor.
    pitch: u8,
    irregular: Option<Box<Irregular>>,
}

#[derive(Clone, Debug, Default)]
struct Irregular {
    anchors: Vec<Anchor>,
    /// For each cell of a ragged row, its columns from the cell before, or from column 0.
    gaps: Vec<u8>,
}

/// The cells from `position` on are counted from `place`, and later rows are on the lines below.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    position: Position,
    place: Place,
    spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spacing {
    /// Cells are this many columns apart, and later rows begin in the first column.
    Even(usize),
    /// Each row has `cols` gaps, from index `first` on.
    Ragged { first: usize, cols: usize },
}

impl SourceMap {
    pub fn new(head: Place, has_header: bool) -> Self {
        Self { head, has_header, pitch: 1, irregular: None }
    }

    pub fn place(&self, position: Position) -> Place {
        let anchors = self.anchors();
        let before = anchors.partition_point(|anchor| anchor.position <= position);
        self.following(self.last_of(&anchors[..before]), position)
    }

    #[inline]
    fn anchors(&self) -> &[Anchor] {
        self.irregular.as_ref().map_or(&[], |irregular| &irregular.anchors)
    }

    /// The last of some anchors, or else one that stands for the regular pattern.
    #[inline]
    fn last_of(&self, anchors: &[Anchor]) -> Anchor {
        anchors.last().copied().unwrap_or(Anchor {
            position: Position::new(0, 0),
            place: Place { line: self.head.line + u64::from(self.has_header), column: 1 },
            spacing: Spacing::Even(self.pitch.into()),
        })
    }

    /// Notes where a cell stands. Returns the pitch at which the cells after it in its row need
    /// not be noted.
    pub fn record(&mut self, position: Position, place: Place) -> Result<usize, TryReserveError> {
        let last = self.last_of(self.anchors());
        if let Spacing::Even(pitch) = last.spacing
            && self.following(last, position) == place
        {
            return Ok(pitch);
        }
        match self.irregular.as_mut().and_then(|irregular| irregular.anchors.last_mut()) {
            Some(last) if position == last.position.step(Move::Right) => {
                let pitch = place.column - last.place.column;
                last.spacing = Spacing::Even(pitch);
                Ok(pitch)
            }
            _ => self.push(Anchor { position, place, spacing: Spacing::Even(1) }).map(|()| 1),
        }
    }

    /// Notes that `row` begins `line`, with its cells at `pitch`. Rows like it on the lines below
    /// need not be noted.
    #[inline]
    pub fn record_rows(&mut self, row: usize, line: u64, pitch: u8) -> Result<(), TryReserveError> {
        if row == 0 {
            self.pitch = pitch;
        }
        let (last, spacing) = (self.last_of(self.anchors()), Spacing::Even(pitch.into()));
        if last.spacing == spacing && last.line_of(row) == line {
            return Ok(());
        }
        let (position, place) = (Position::new(row, 0), Place { line, column: 1 });
        self.push(Anchor { position, place, spacing })
    }

    /// Notes a whole row by each cell's columns from the one before, the first from column 0.
    #[inline]
    pub fn record_gaps(
        &mut self,
        row: usize,
        line: u64,
        gaps: &[u8],
    ) -> Result<(), TryReserveError> {
        /// The gaps of a small maze then take one allocation.
        const LEAST_ROOM: usize = 512;
        let last = self.last_of(self.anchors());
        if matches!(last.spacing, Spacing::Even(_)) || last.line_of(row) != line {
            let pitch = gaps.get(1).copied().unwrap_or(1);
            if matches!(gaps, [1, rest @ ..] if rest.iter().all(|&gap| gap == pitch)) {
                return self.record_rows(row, line, pitch);
            }
            let first = self.irregular.as_ref().map_or(0, |irregular| irregular.gaps.len());
            let (position, place) = (Position::new(row, 0), Place { line, column: 0 });
            let spacing = Spacing::Ragged { first, cols: gaps.len() };
            self.push(Anchor { position, place, spacing })?;
        }
        let all = &mut self.irregular.get_or_insert_default().gaps;
        all.try_reserve(gaps.len().max(LEAST_ROOM.saturating_sub(all.len())))?;
        all.extend_from_slice(gaps);
        Ok(())
    }

    #[inline(never)]
    fn push(&mut self, anchor: Anchor) -> Result<(), TryReserveError> {
        let anchors = &mut self.irregular.get_or_insert_default().anchors;
        anchors.try_reserve(1).map(|()| anchors.push(anchor))
    }

    #[inline]
    fn following(&self, anchor: Anchor, Position { row, col }: Position) -> Place {
        let Anchor { position, place, spacing } = anchor;
        let column = match spacing {
            Spacing::Even(pitch) if row == position.row => {
                place.column + (col - position.col) * pitch
            }
            Spacing::Even(pitch) => 1 + col * pitch,
            Spacing::Ragged { first, cols } => {
                let gaps = self.irregular.as_ref().map_or(&[][..], |irregular| &irregular.gaps);
                let gaps = &gaps[first + (row - position.row) * cols..][..=col];
                gaps.iter().map(|&gap| usize::from(gap)).sum()
            }
        };
        Place { line: anchor.line_of(row), column }
    }
}

impl Anchor {
    #[inline]
    fn line_of(self, row: usize) -> u64 {
        self.place.line + (row - self.position.row) as u64
    }
}
