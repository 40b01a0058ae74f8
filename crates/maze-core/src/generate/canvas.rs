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
    bytes: Vec<u8>,
}

/// The cells that can be reached from one, nearest first. Its buffers serve many mazes.
#[derive(Debug, Default)]
pub(super) struct Rings {
    cells: Vec<u32>,
    /// Where each distance begins in `cells`, and their end.
    bounds: Vec<u32>,
    /// The cells that are still to be reached. A frame of walls saves asking where the edges are.
    unseen: Vec<bool>,
}

impl Rings {
    /// Finds the rings around a cell by breadth-first search, in place of the last ones.
    pub fn spread(&mut self, canvas: &Canvas, from: usize) -> Result<(), TryReserveError> {
        let (Self { cells, bounds, unseen }, cols, width) = (self, canvas.cols, canvas.cols + 1);
        fallible::refill(unseen, false, (canvas.rows + 2) * width)?;
        fallible::refill(cells, 0, canvas.area() + 1)?;
        fallible::refill(bounds, 0, 1)?;
        let (unseen, queue) = (&mut unseen[..], &mut cells[..]);
        for (framed, row) in unseen.chunks_mut(width).skip(1).zip(canvas.bytes.chunks(cols)) {
            framed.iter_mut().zip(row).for_each(|(open, &tile)| *open = tile != Tile::Wall.byte());
        }
        queue[0] = (from + from / cols + width) as u32;
        unseen[queue[0] as usize] = false;
        let (mut done, mut len) = (0, 1);
        while done < len {
            for index in std::mem::replace(&mut done, len)..done {
                let cell = queue[index] as usize;
                queue[index] -= queue[index] / width as u32 + cols as u32;
                for next in [cell - 1, cell - width, cell + 1, cell + width] {
                    queue[len] = next as u32;
                    len += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            bounds.try_reserve(1)?;
            bounds.push(done as u32);
        }
        Ok(())
    }

    /// The distance of the farthest cell.
    pub fn depth(&self) -> usize {
        self.bounds.len() - 2
    }

    /// The cells at distances from `first` up to, but without, `end`.
    pub fn between(&self, first: usize, end: usize) -> &[u32] {
        &self.cells[self.bounds[first] as usize..self.bounds[end] as usize]
    }

    pub fn at(&self, distance: usize) -> &[u32] {
        self.between(distance, distance + 1)
    }

    /// The distance of each of `count` cells, or 0 if it cannot be reached.
    pub fn distances(&self, count: usize) -> Result<Vec<u32>, TryReserveError> {
        let mut distances = fallible::filled(0, count)?;
        for distance in 0..=self.depth() {
            self.at(distance).iter().for_each(|&cell| distances[cell as usize] = distance as u32);
        }
        Ok(distances)
    }

    /// A cell at each distance, on a shortest path to one of the farthest.
    pub fn path_to(&self, end: u32, cols: usize) -> Result<Vec<u32>, TryReserveError> {
        let (mut path, cols) = (fallible::filled(end, self.depth() + 1)?, cols as u32);
        for distance in (0..self.depth()).rev() {
            let next = path[distance + 1];
            let touches = |cell: &u32| {
                (cell / cols).abs_diff(next / cols) + (cell % cols).abs_diff(next % cols) == 1
            };
            path[distance] = self.at(distance).iter().copied().find(touches).unwrap_or(next);
        }
        Ok(path)
    }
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
