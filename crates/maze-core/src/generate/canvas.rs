//! A maze being drawn, and the bare terrains.

use std::collections::TryReserveError;

use super::rng::Rng;
use crate::fallible;
use crate::maze::{CHUNK, Maze, MazeError, Tile};

/// Cells are numbered in reading order.
pub(super) struct Canvas {
    pub rows: usize,
    pub cols: usize,
    /// The byte of each tile, with the capacity that a [`Maze`] needs.
    pub bytes: Vec<u8>,
}

impl Canvas {
    pub fn filled(rows: usize, cols: usize, tile: Tile) -> Result<Self, TryReserveError> {
        let mut bytes = fallible::with_capacity(rows * cols + CHUNK)?;
        bytes.resize(rows * cols, tile.byte());
        Ok(Self { rows, cols, bytes })
    }

    pub fn area(&self) -> usize {
        self.bytes.len()
    }

    pub fn has(&self, cell: usize, tile: Tile) -> bool {
        self.bytes[cell] == tile.byte()
    }

    pub fn put(&mut self, cell: usize, tile: Tile) {
        self.bytes[cell] = tile.byte();
    }

    /// Puts `new` on a cell if it has `old`.
    pub fn replace(&mut self, cell: usize, old: Tile, new: Tile) {
        if self.has(cell, old) {
            self.put(cell, new);
        }
    }

    pub fn set(&mut self, row: usize, col: usize, tile: Tile) {
        self.put(row * self.cols + col, tile);
    }

    /// Scattered walls, with the first corner clear and joined to the opposite one.
    pub fn rubble(rows: usize, cols: usize, rng: &mut Rng) -> Result<Self, TryReserveError> {
        let (mut canvas, density) = (Self::filled(rows, cols, Tile::Floor)?, rng.below(30));
        let ground = [Tile::Floor.byte(), Tile::Wall.byte()];
        canvas.bytes.fill_with(|| ground[usize::from(rng.percent(density))]);
        for row in 0..3 {
            (0..3).for_each(|col| canvas.set(row.min(rows - 1), col.min(cols - 1), Tile::Floor));
        }
        let (mut down, mut right) = (rows - 1, cols - 1);
        for steps in (1..=down + right).rev() {
            canvas.set(down, right, Tile::Floor);
            down -= usize::from(rng.below(steps) < down);
            right = steps - 1 - down;
        }
        Ok(canvas)
    }

    /// Winding corridors that join all corners, with a few loops.
    pub fn labyrinth(rows: usize, cols: usize, rng: &mut Rng) -> Result<Self, TryReserveError> {
        let mut canvas = Self::filled(rows, cols, Tile::Wall)?;
        canvas.set(0, 0, Tile::Floor);
        let mut trail = vec![(0_usize, 0_usize)];
        while let Some(&(row, col)) = trail.last() {
            let (mut ways, mut count) = ([(0, 0); 4], 0);
            for (row, col) in [
                (row, col.wrapping_sub(2)),
                (row.wrapping_sub(2), col),
                (row, col + 2),
                (row + 2, col),
            ] {
                ways[count] = (row, col);
                count += usize::from(
                    row < rows && col < cols && canvas.has(row * cols + col, Tile::Wall),
                );
            }
            if count == 0 {
                trail.pop();
                continue;
            }
            let next = rng.pick(&ways[..count]);
            canvas.set((row + next.0) / 2, (col + next.1) / 2, Tile::Floor);
            canvas.set(next.0, next.1, Tile::Floor);
            trail.try_reserve(1)?;
            trail.push(next);
        }
        for _ in 0..2 + (rows + cols) / 16 {
            canvas.set(rng.below(rows) & !1, rng.below(cols), Tile::Floor);
        }
        canvas.set(rows - 1, (cols - 1) & !1, Tile::Floor);
        canvas.set(rows - 1, cols - 1, Tile::Floor);
        Ok(canvas)
    }

    /// Puts a tile on a floor cell that `choose` comes up with. It must be able to.
    pub fn place(&mut self, tile: Tile, mut choose: impl FnMut() -> usize) {
        let cell = std::iter::repeat_with(&mut choose).find(|&cell| self.has(cell, Tile::Floor));
        self.put(cell.unwrap_or_default(), tile);
    }

    /// The maze, mirrored at random, and with rows for columns if `transposed`.
    pub fn finish(
        mut self,
        transposed: bool,
        rng: &mut Rng,
    ) -> Result<Result<Maze, MazeError>, TryReserveError> {
        let (upside_down, mirrored) = (rng.percent(50), rng.percent(50));
        // Reversing all cells mirrors both ways.
        if upside_down {
            self.bytes.reverse();
        }
        if mirrored != upside_down {
            self.bytes.chunks_mut(self.cols).for_each(<[u8]>::reverse);
        }
        if transposed {
            let mut turned = Self::filled(self.cols, self.rows, Tile::Floor)?;
            for (col, row) in turned.bytes.chunks_mut(self.rows).enumerate() {
                row.iter_mut()
                    .zip(self.bytes.chunks(self.cols))
                    .for_each(|(to, from)| *to = from[col]);
            }
            self = turned;
        }
        Ok(Maze::from_bytes(self.rows, self.cols, self.bytes))
    }
}
