//! Breadth-first search on a canvas, which tells where a door bars the way.

use std::collections::TryReserveError;

use super::canvas::Canvas;
use crate::fallible;
use crate::maze::Tile;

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
