//! Breadth-first search with a fixed set of open doors, a whole front of cells per step.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::dispatch;

use super::wave::{Arrival, Ended, Flood, Report};
use super::{block::Cell, board::Grid};
use crate::{maze::Maze, maze::Move, maze::Position, meter::Metered};

impl Grid {
    /// Reports each target that is no source with its symbol, nearest first, until `report` breaks.
    pub fn flood<T>(&mut self, flood: &Flood, report: impl Report<T>) -> Ended<T> {
        dispatch!(self.level, simd => {
                        let (mut wave, (log, front)) = self.wave(simd, flood)?;
            if wave.layout.is_tiled() { front.flood(&mut wave, report) } else { wave.flood_rows(log, report) }
        })
    }

    /// Reports every target.
    pub fn each(&mut self, flood: &Flood, mut report: impl FnMut(Arrival)) -> Metered {
        self.flood(flood, |found, _| Continue::<(), _>(found).map_continue(&mut report)).map(drop)
    }

    pub fn nearest(&mut self, flood: &Flood) -> Metered<Option<Arrival>> {
        self.flood(flood, |found, _| Break(found))
    }

    /// A shortest path from `end` back to the one source of the last flood, which was traced: each
    /// move, and the cell that it reaches.
    ///
    /// The grid is a checkerboard, so from one source, two neighbours' distances differ by exactly
    /// one. The second bit of each distance then tells the nearer neighbours from the farther.
    pub fn retrace(&self, maze: &Maze, end: Arrival) -> impl Iterator<Item = (Move, Position)> {
        let (mut at, mut heading) = (self.position(end.cell), Move::Left);
        (0..end.steps).rev().map_while(move |steps| {
            let phase = |cell: Cell| self.blocks[cell.block()].phase.contains(cell);
            let is_near = |cell| self.reached(cell) && phase(cell) == (steps % 4 >= 2);
            let leads_back = |to: Position| maze.contains(to) && is_near(self.cell(to));
            // Straight on is the likeliest way, and gives the neatest routes.
            let turns = [0, 1, 3, 2].map(|turn| Move::ALL[(heading as usize + turn) % 4]);
            heading = turns.into_iter().find(|&step| leads_back(at.step(step)))?;
            at = at.step(heading);
            Some((heading, at))
        })
    }
}
