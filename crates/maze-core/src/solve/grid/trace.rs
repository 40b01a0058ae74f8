//! Walks back down a flood.
//!
//! The grid is a checkerboard, so two neighbours' distances differ by exactly one. One bit per
//! cell, the second of its distance, then tells the nearer neighbours from the farther.

use std::ops::ControlFlow;

use super::{Arrival, Cell, Grid, Stops};
use crate::maze::{Maze, Move, Position};

impl Grid {
    /// Floods from `from` to the nearest marked cell that is `wanted`, ready to retrace.
    pub fn trace(
        &mut self,
        from: Cell,
        mut wanted: impl FnMut(Arrival) -> bool,
    ) -> Option<Arrival> {
        let mut found = None;
        self.flood(&[Arrival { steps: 0, cell: from }], u64::MAX, Stops::Trace, |arrival, _| {
            found = wanted(arrival).then_some(arrival);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// A shortest way from `end` back to the source of the last trace: each move, and its cell.
    pub fn retrace(&self, maze: &Maze, end: Arrival) -> impl Iterator<Item = (Move, Position)> {
        let (mut at, mut heading) = (self.position(end.cell), 0);
        (0..end.steps).rev().map_while(move |steps| {
            // Straight on is the likeliest way, and gives the neatest routes.
            for turn in [0, 1, 3, 2] {
                let step = Move::ALL[(heading + turn) % 4];
                let next = at.step(step);
                if maze.contains(next) {
                    let cell = self.cell(next);
                    if self.blocks[cell.block()].was_reached_in_phase(cell, steps) {
                        (at, heading) = (next, step as usize);
                        return Some((step, at));
                    }
                }
            }
            None
        })
    }
}
