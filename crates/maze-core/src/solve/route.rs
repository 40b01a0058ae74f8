//! Rebuilds the moves of the best route, last leg first. A search keeps no parents: the leg to
//! an arrival starts at whichever arrival of the layer before lies at just the right distance.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use super::budget::refill;
use super::grid::{Arrival, Kinds, Stops};
use super::search::{Finish, Search, States};
use crate::maze::{KeySet, Letter, Move, Route};

pub(super) fn rebuild(search: &mut Search<'_>, finish: Finish) -> Result<Route, TryReserveError> {
    let Finish { steps, mut held, mut cell } = finish;
    let start = search.start();
    let Search { maze, grid, states, open, .. } = search;
    if cell.is_none() {
        list_arrivals(states, held, start);
        grid.unlock(held | *open);
        grid.mark(Kinds::EXITS);
        grid.flood(&states.sources, u64::MAX, Stops::Pass, |exit, _| {
            cell = Some(exit.cell);
            ControlFlow::Break(())
        });
    }
    let mut end = Arrival { steps, cell: cell.expect("a flood finds the exit that the graph did") };
    let mut moves = Vec::new();
    refill(&mut moves, steps as usize, Move::Left)?;
    while end.steps > 0 {
        list_arrivals(states, held, start);
        grid.unlock(held | *open);
        grid.mark(Kinds::START | Kinds::keys(held));
        let before = |leg: Arrival| Arrival { steps: end.steps.wrapping_sub(leg.steps), ..leg };
        let leg = grid.trace(end.cell, |leg| states.sources.binary_search(&before(leg)).is_ok());
        let leg = leg.expect("every arrival was reached from one in the layer before");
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

fn list_arrivals(states: &mut States, held: KeySet, start: Arrival) {
    states.sources.clear();
    if held.is_empty() {
        return states.sources.push(start);
    }
    states.sources.extend(states.layers.arrivals(held));
    states.sources.sort_unstable();
}
