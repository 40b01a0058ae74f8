//! A* over the states of several walkers. A state that is reached sooner later on is expanded
//! again, so the bound need not be consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::moves::{Moves, State};
use super::{bound::WalkersBound, legs::Legs};
use crate::fallible::hashed;
use crate::grid::Cell;
use crate::maze::{Ending, KeySet};
use crate::meter::{Buffer, Meter, Metered};
use crate::search::matrix::NewKeys;
use crate::search::progress::Progress;

/// The work of looking a state up.
const STATE_WORK: usize = 40;

#[derive(Clone, Copy, Default)]
struct Node {
    state: State,
    steps: u64,
    to_go: u64,
    parent: usize,
}

#[derive(Default)]
struct Search {
    nodes: Buffer<Node>,
    index: FxHashMap<State, u32>,
    /// The least estimate goes first, and of equal ones that with the fewest steps to go.
    open: BinaryHeap<Reverse<(u64, u64, usize)>>,
    /// One walker's legs do not depend on where the others stand, so many states share them. This
    /// has, for its keys and place, its part of the finds and its steps to an exit.
    expansions: FxHashMap<(KeySet, Cell), (Range<usize>, Option<u64>)>,
    finds: NewKeys,
}

/// A shortest route with fewer steps than the upper bound, for walkers who are `given` some keys
/// from the outset. That only adds routes, so all that it proves on the way is a lower bound.
pub(crate) fn a_star(
    moves: &mut Moves,
    bound: &mut impl WalkersBound,
    given: KeySet,
    progress: &mut Progress,
) -> Metered<Option<Legs>> {
    let (mut search, task, walkers) = (Search::default(), moves.next.task, moves.walkers);
    let (mut upper, mut best) = (progress.upper, None);
    let start = Node { state: State { held: given, ..moves.start }, steps: 0, to_go: 0, parent: 0 };
    search.enter(start, task.meter)?;
    while let Some(Reverse((estimate, _, number))) = search.open.pop() {
        let Node { state, steps, to_go, .. } = search.nodes[number];
        progress.raise(estimate.min(upper));
        if progress.lower >= upper {
            break;
        } else if estimate > steps + to_go {
            continue;
        }
        let mut finish = |rest: u64, leaver: Cell| {
            if steps + rest < upper {
                (upper, best) = (steps + rest, Some((number, leaver)));
            }
            upper
        };
        if moves.has_only_to_return(&state) {
            finish(moves.steps_to_return(&state)?, state.places[0]);
            continue;
        }
        for walker in 0..walkers {
            let (finds, exit) =
                search.expand(moves, state.held, state.places[walker], progress.upper)?;
            let upper = finish(exit.unwrap_or(u64::MAX - steps), state.places[walker]);
            for index in finds {
                let (held, key) = search.finds[index];
                let (mut next, steps) = (state.after(walker, held, key.cell), steps + key.steps);
                // Unless they must return, it does not matter which walker stands where.
                if task.goal.ending() != Ending::Start {
                    next.places[..walkers].sort_unstable();
                }
                task.meter.spend(STATE_WORK)?;
                let to_go =
                    match search.index.get(&next).map(|&known| &search.nodes[known as usize]) {
                        _ if steps >= upper => continue,
                        Some(known) if known.steps <= steps => continue,
                        Some(known) => known.to_go,
                        None => bound.estimate(next.held, &next.places[..walkers])?,
                    };
                if steps + to_go < upper {
                    search.enter(Node { state: next, steps, to_go, parent: number }, task.meter)?;
                }
            }
        }
    }
    progress.raise(upper);
    Ok(best.map(|(last, leaver)| {
        let numbers = std::iter::successors(Some(last), |&number| {
            (number > 0).then(|| search.nodes[number].parent)
        });
        let mut states: Vec<_> = numbers.map(|number| search.nodes[number].state).collect();
        states.reverse();
        moves.legs(&states, leaver, upper)
    }))
}

impl Search {
    /// Notes a state, or a sooner way to it, and puts it on the open list.
    fn enter(&mut self, node: Node, meter: &Meter) -> Metered {
        self.index.try_reserve(1).and(self.open.try_reserve(1))?;
        let (Node { steps, to_go, .. }, count) = (node, self.nodes.len());
        let number = *self.index.entry(node.state).or_insert(count as u32) as usize;
        self.open.push(Reverse((steps + to_go, to_go, number)));
        meter.reserve(2 * size_of::<(u64, u64, usize)>())?;
        if number < count {
            self.nodes[number] = node;
            return Ok(());
        }
        meter.reserve(hashed::<(State, u32)>()).and(self.nodes.push(node, meter))
    }

    fn expand(
        &mut self,
        moves: &mut Moves,
        held: KeySet,
        from: Cell,
        bound: u64,
    ) -> Metered<(Range<usize>, Option<u64>)> {
        self.expansions.try_reserve(1)?;
        Ok(match self.expansions.entry((held, from)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let (exit, first, meter) = (
                    moves.expand(held, from, bound, false)?,
                    self.finds.len(),
                    moves.next.task.meter,
                );
                meter.reserve(hashed::<[u64; 5]>())?;
                self.finds.append(moves.next.finds.iter().copied(), meter)?;
                new.insert((first..self.finds.len(), exit)).clone()
            }
        })
    }
}
