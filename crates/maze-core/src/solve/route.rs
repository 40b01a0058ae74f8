//! Rebuilds the moves of the best route, last leg first. A search keeps no parents: the leg to
//! an arrival starts at whichever arrival of the layer before lies at just the right distance.

use std::collections::TryReserveError;

use super::budget::refill;
use super::grid::{Arrival, Kinds};
use super::search::{Finish, Search};
use crate::maze::{Letter, Move, Route};

pub(super) fn rebuild(search: &mut Search<'_>, finish: Finish) -> Result<Route, TryReserveError> {
    let Search { maze, grid, states, .. } = search;
    let Finish { arrival: mut end, mut held } = finish;
    let mut moves = Vec::new();
    refill(&mut moves, end.steps as usize, Move::Left)?;
    while end.steps > 0 {
        let earlier = &mut states.sources;
        earlier.clear();
        earlier.extend(states.layers.arrivals(held));
        earlier.sort_unstable();
        grid.unlock(held);
        grid.mark(Kinds::START | Kinds::keys(held));
        let before = |leg: Arrival| Arrival { steps: end.steps.wrapping_sub(leg.steps), ..leg };
        let Some(leg) =
            grid.trace(end.cell, |leg, _| earlier.binary_search(&before(leg)).is_ok())?
        else {
            unreachable!("every arrival was reached from one in the layer before")
        };
        end = before(leg);
        for (slot, (step, _)) in moves[end.steps as usize..].iter_mut().zip(grid.retrace(maze, leg))
        {
            *slot = step;
        }
        if end.steps > 0 {
            held -= Letter::of_byte(maze.byte(grid.position(end.cell)));
        }
    }
    Ok(moves.into())
}
