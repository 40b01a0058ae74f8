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
        let mut at = self.position(end.cell);
        (0..end.steps).rev().map_while(move |steps| {
            let nearer = |next: Position| {
                maze.contains(next) && self.reached(next) && {
                    let cell = self.cell(next);
                    self.blocks[cell.block()].phase.contains(cell) == (steps & 2 != 0)
                }
            };
            let step = Move::ALL.into_iter().find(|&step| nearer(at.step(step)))?;
            at = at.step(step);
            Some((step, at))
        })
    }
}
