//! A first route for several walkers, by always taking the leg with the least estimate.
//!
//! Keys are never spent and moves can be undone, so if there is any route, this cannot get stuck.
//! Without a bound it takes the nearest key first, on any memory budget. With the regions' tours as
//! its bound it interleaves those tours, and if that adds no step, its route is a shortest one.

use super::{bound::WalkersBound, legs::Legs, moves::Moves};
use crate::bound::HOPELESS;
use crate::meter::Metered;

/// Returns `None` if there is no route of any length.
pub(crate) fn dive<B: WalkersBound>(moves: &mut Moves, bound: &mut B) -> Metered<Option<Legs>> {
    let (mut state, walkers) = (moves.start, moves.walkers);
    let (mut states, mut steps, mut mover) = (Vec::with_capacity(32), 0, 0);
    let mut to_go = bound.estimate(state.held, &state.places[..walkers])?;
    loop {
        states.push(state);
        if moves.has_only_to_return(&state) {
            steps += moves.steps_to_return(&state)?;
            return Ok(Some(moves.legs(&states, state.places[0], steps)));
        }
        // The least estimate so far, with its walker, its steps, and its state unless it is an exit.
        let mut best = (HOPELESS, 0, 0, None);
        // A leg that keeps to the estimate is as good as any, so the others need not be tried.
        'legs: for walker in (mover..walkers).chain(0..mover) {
            let exit = moves.expand(state.held, state.places[walker], best.0, B::IS_BLIND)?;
            best =
                exit.filter(|&exit| exit < best.0).map_or(best, |exit| (exit, walker, exit, None));
            for &(held, key) in moves.next.finds.iter() {
                if best.0 <= to_go {
                    break 'legs;
                }
                let next = state.after(walker, held, key.cell);
                let estimate = key.steps + bound.estimate(next.held, &next.places[..walkers])?;
                best = if estimate < best.0 {
                    (estimate, walker, key.steps, Some(next))
                } else {
                    best
                };
            }
            if best.0 <= to_go {
                break;
            }
        }
        let (estimate @ ..HOPELESS, walker, leg, next) = best else { return Ok(None) };
        (to_go, mover, steps) = (estimate - leg, walker, steps + leg);
        match next {
            Some(next) => state = next,
            None => return Ok(Some(moves.legs(&states, state.places[walker], steps))),
        }
    }
}
