//! How a file is laid out around its rows, and how many cases and walkers it holds.

/// A number in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The height.
    Rows,
    /// The width.
    Cols,
    /// A route counts only with fewer steps than this.
    Limit,
}

/// How many cases a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// One. A [`Reader`](crate::Reader) takes more all the same.
    One,
    /// Any number.
    Many,
    /// As many as the first line says.
    Counted,
}

/// How many walkers the mazes of an input have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walkers {
    /// One. A second start is refused, since it is usually a typo.
    #[default]
    One,
    /// One on each start, up to [`Maze::MAX_WALKERS`](crate::Maze::MAX_WALKERS).
    Several,
    /// Four, made from the one start by [`Maze::split`](crate::Maze::split).
    Split,
}

/// How the rows of a maze are delimited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// A row on each line.
    Lines,
    /// A JSON array of rows.
    Json,
}

/// The numbers above a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// It holds every field once, but only the first `len` are written.
    order: [Field; 3],
    len: usize,
    /// Whether a file may also go without any header.
    pub is_optional: bool,
}

impl Header {
    pub const NONE: Self = Self::new(&[], true);

    /// `fields` is empty, or else has the rows, the columns and perhaps the limit, once each.
    pub const fn new(fields: &[Field], is_optional: bool) -> Self {
        let order = match *fields {
            [first, second, third] => [first, second, third],
            [first, second] => [first, second, Field::Limit],
            _ => [Field::Rows, Field::Cols, Field::Limit],
        };
        Self { order, len: fields.len(), is_optional }
    }

    #[inline]
    pub fn fields(&self) -> &[Field] {
        &self.order[..self.len]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Rows, columns and limit, from numbers in the order in which they are written.
    #[inline]
    pub fn arrange<T: Copy>(&self, written: [T; 3]) -> [T; 3] {
        // Selecting keeps the numbers in registers, where indexing would not.
        [Field::Rows, Field::Cols, Field::Limit].map(|field| match self.order {
            [first, ..] if first == field => written[0],
            [_, second, _] if second == field => written[1],
            _ => written[2],
        })
    }
}
