//! The states of several walkers, and the legs that lead from one to the next.

use super::legs::{Leg, Legs, path};
use crate::grid::{Arrival, Cell, Mode};
use crate::maze::{Ending, KeySet, Maze};
use crate::meter::Metered;
use crate::search::matrix::{Matrix, States};
use crate::search::progress::Finish;
use crate::search::successors::Successors;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub held: KeySet,
    /// Only the first few are used.
    pub places: [Cell; Maze::MAX_WALKERS],
}

impl State {
    /// The state after one walker has taken a key, so that these letters are `held`.
    pub fn after(mut self, walker: usize, held: KeySet, key: Cell) -> Self {
        (self.held, self.places[walker]) = (held, key);
        self
    }
}

pub(crate) struct Moves<'a> {
    pub next: Successors<'a>,
    pub(super) walkers: usize,
    pub(super) start: State,
}

impl<'a> Moves<'a> {
    pub fn new(next: Successors<'a>) -> Self {
        let mut places = [Cell::default(); _];
        let starts = next.task.maze.starts().map(|start| next.grid.cell(start));
        places.iter_mut().zip(starts).for_each(|(at, start)| *at = start);
        next.finds.reset();
        Self {
            walkers: next.task.maze.walkers(),
            next,
            start: State { held: KeySet::EMPTY, places },
        }
    }

    /// Finds the keys that a walker can take next, or only the nearest, in fewer steps than `bound`.
    /// Returns its steps to an exit, if that would end the walk.
    pub(super) fn expand(
        &mut self,
        held: KeySet,
        from: Cell,
        bound: u64,
        wants_one: bool,
    ) -> Metered<Option<u64>> {
        let states = States { held, sources: &[Arrival::at(from)], bound };
        let finish =
            if wants_one { self.next.flood(states, true)? } else { self.next.expand(states)? };
        let task = self.next.task;
        match (finish, (task.letters - held).iter().next()) {
            // A flood stops at the nearest key of the last letter, where the walk ends.
            (Some(Finish { steps, cell: Some(cell), .. }), Some(last)) if task.ends_anywhere() => {
                let waypoint = (held | last, Arrival { steps, cell });
                self.next.finds.push(waypoint, task.meter).map(|()| None)
            }
            _ => Ok(finish.map(|finish| finish.steps)),
        }
    }

    /// Whether the goal asks for no further key, and for no exit either.
    pub(super) fn has_only_to_return(&self, state: &State) -> bool {
        self.next.task.goal.ending() != Ending::Exit && state.held.contains(self.next.task.letters)
    }

    /// The steps for every walker to get back to its start, if the goal asks for that.
    pub(super) fn steps_to_return(&mut self, state: &State) -> Metered<u64> {
        let Successors { task, grid, matrix, .. } = &mut self.next;
        let ways = state.places.into_iter().zip(self.start.places);
        let ways = ways.filter(|(from, to)| task.goal.ending() == Ending::Start && from != to);
        let steps = |(from, to)| match matrix {
            Some(Matrix(facts, _)) => {
                Ok(facts.distances.steps(facts.sites.number(from), facts.sites.number(to)).into())
            }
            None => Ok(path(task, grid, [from, to], state.held | task.open, Mode::Pass)?.steps),
        };
        ways.map(steps).sum()
    }

    /// The route through some states, in which the walker on `leaver` goes to any exit.
    pub(super) fn legs(&self, states: &[State], leaver: Cell, steps: u64) -> Legs {
        let (task, walkers) = (self.next.task, self.walkers);
        let mut legs = Legs { steps, list: Vec::with_capacity(states.len() + walkers) };
        for (before, after) in states.iter().zip(&states[1..]) {
            let only_in = |one: &State, other: &State| {
                one.places[..walkers]
                    .iter()
                    .copied()
                    .find(|at| !other.places[..walkers].contains(at))
            };
            let (to, open) = (only_in(after, before), before.held | task.open);
            legs.list.extend(only_in(before, after).map(|from| Leg { from, to, open }));
        }
        let State { held, places } = &states[states.len() - 1];
        legs.end(task, &places[..walkers], &self.start.places, leaver, *held | task.open);
        legs
    }
}
