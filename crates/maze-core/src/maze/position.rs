use std::fmt;

/// A cell of a maze, counted from 0 at the top left.
///
/// It prints, and is serialized, as people count: from 1.
///
/// ```
/// assert_eq!(maze_core::Position::new(0, 4).to_string(), "row 1, column 5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Position {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell one step on. Off the top or left edge, it lies outside every maze.
    #[inline]
    #[must_use]
    pub const fn step(self, step: Move) -> Self {
        // As a plain array, it would be copied to the stack at each step.
        const OFFSETS: &[(isize, isize); 4] = &[(0, -1), (-1, 0), (0, 1), (1, 0)];
        let (down, right) = OFFSETS[step as usize];
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The steps to another cell if nothing is in the way.
    pub(crate) fn manhattan(self, to: Self) -> u64 {
        (self.row.abs_diff(to.row) + self.col.abs_diff(to.col)) as u64
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.wrapping_add(1), self.col.wrapping_add(1))
    }
}

/// One step of the walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `l`
    Left,
    /// `u`
    Up,
    /// `r`
    Right,
    /// `d`
    Down,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The move's letter: `l`, `u`, `r` or `d`.
    pub const fn symbol(self) -> char {
        b"lurd"[self as usize] as char
    }
}
