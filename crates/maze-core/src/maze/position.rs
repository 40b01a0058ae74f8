/// A cell of a maze, counted from 0 at the top left.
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
    #[must_use]
    pub const fn step(self, step: Move) -> Self {
        let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)][step as usize];
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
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
