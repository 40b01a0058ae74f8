//! A maze being drawn, and the bare terrains.

use std::collections::TryReserveError;

use super::rng::Rng;
use crate::fallible;
use crate::maze::{CHUNK, Maze, MazeError, Position, Tile};

/// Cells are numbered in reading order.
pub(super) struct Canvas {
    pub rows: usize,
    pub cols: usize,
    pub tiles: Vec<Tile>,
}

/// The cells that can be reached from one, nearest first.
pub(super) struct Rings {
    cells: Vec<u32>,
    /// Where each distance begins in `cells`, and their end.
    bounds: Vec<u32>,
}

impl Rings {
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
        Ok(Self { rows, cols, tiles: fallible::filled(tile, rows * cols)? })
    }

    pub fn set(&mut self, row: usize, col: usize, tile: Tile) {
        self.tiles[row * self.cols + col] = tile;
    }

    /// Scattered walls, with the first corner clear and joined to the opposite one.
    pub fn rubble(rows: usize, cols: usize, rng: &mut Rng) -> Result<Self, TryReserveError> {
        let density = rng.below(30);
        let tiles =
            (0..rows * cols).map(|_| if rng.percent(density) { Tile::Wall } else { Tile::Floor });
        let mut canvas = Self { rows, cols, tiles: fallible::with_capacity(rows * cols)? };
        canvas.tiles.extend(tiles);
        for row in 0..rows.min(3) {
            canvas.tiles[row * cols..][..cols.min(3)].fill(Tile::Floor);
        }
        let (mut down, mut right) = (rows - 1, cols - 1);
        while down + right > 0 {
            canvas.set(down, right, Tile::Floor);
            if rng.below(down + right) < down { down -= 1 } else { right -= 1 }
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
                    row < rows && col < cols && canvas.tiles[row * cols + col] == Tile::Wall,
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

    pub fn rings(&self, from: usize) -> Result<Rings, TryReserveError> {
        // A frame of walls saves asking where the edges are.
        let width = self.cols + 1;
        let mut unseen = fallible::filled(false, (self.rows + 2) * width)?;
        for (framed, row) in
            unseen.chunks_exact_mut(width).skip(1).zip(self.tiles.chunks_exact(self.cols))
        {
            framed.iter_mut().zip(row).for_each(|(unseen, &tile)| *unseen = tile != Tile::Wall);
        }
        let (mut cells, mut bounds, mut len) =
            (fallible::filled(0, self.tiles.len() + 1)?, vec![0], 1);
        cells[0] = (from + from / self.cols + width) as u32;
        unseen[cells[0] as usize] = false;
        let mut done = 0;
        while done < len {
            for index in std::mem::replace(&mut done, len)..done {
                let cell = cells[index] as usize;
                for next in [cell - 1, cell - width, cell + 1, cell + width] {
                    cells[len] = next as u32;
                    len += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            bounds.try_reserve(1)?;
            bounds.push(done as u32);
        }
        cells.truncate(len);
        cells.iter_mut().for_each(|cell| *cell -= *cell / width as u32 + self.cols as u32);
        Ok(Rings { cells, bounds })
    }

    /// Puts a tile on a floor cell that `choose` comes up with. It must be able to.
    pub fn drop(&mut self, tile: Tile, mut choose: impl FnMut() -> usize) {
        let cell =
            std::iter::repeat_with(&mut choose).find(|&cell| self.tiles[cell] == Tile::Floor);
        self.tiles[cell.unwrap_or_default()] = tile;
    }

    /// The maze, mirrored at random, and with rows for columns if `transposed`.
    pub fn finish(
        self,
        transposed: bool,
        rng: &mut Rng,
    ) -> Result<Result<Maze, MazeError>, TryReserveError> {
        let (upside_down, mirrored) = (rng.percent(50), rng.percent(50));
        let (rows, cols) = if transposed { (self.cols, self.rows) } else { (self.rows, self.cols) };
        let bytes = fallible::with_capacity(rows * cols + CHUNK)?;
        Ok(Maze::from_fn_in(bytes, rows, cols, |Position { row, col }| {
            let (row, col) = if transposed { (col, row) } else { (row, col) };
            let row = if upside_down { self.rows - 1 - row } else { row };
            self.tiles[row * self.cols + if mirrored { self.cols - 1 - col } else { col }]
        }))
    }
}
