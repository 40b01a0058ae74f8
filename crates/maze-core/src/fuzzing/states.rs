//! Every state of a small case, with its exact steps from the start and to the goal.

use rustc_hash::FxHashMap;

use crate::maze::{Case, KeySet, Position};
use crate::reference::Rules;

pub(super) struct State {
    pub at: Position,
    pub held: KeySet,
    /// Whether some walk comes to this state by taking a key of a new letter.
    pub is_pickup: bool,
    pub steps: u64,
    pub to_go: Option<u64>,
}

/// The states that can be reached, the start first, by the reference's moves both ways.
pub(super) fn all(case: &Case) -> Vec<State> {
    let (rules, at, held) = (Rules::new(case), case.maze.start(), KeySet::EMPTY);
    let mut states = vec![State { at, held, is_pickup: false, steps: 0, to_go: None }];
    let (mut numbers, mut moves, mut from) =
        (FxHashMap::from_iter([((at, held), 0)]), Vec::new(), 0);
    while let Some(&State { at, held, steps, .. }) = states.get(from) {
        for (at, now_held) in rules.moves(at, held) {
            let to = *numbers.entry((at, now_held)).or_insert_with(|| {
                states.push(State {
                    at,
                    held: now_held,
                    is_pickup: false,
                    steps: steps + 1,
                    to_go: None,
                });
                states.len() - 1
            });
            states[to].is_pickup |= now_held != held;
            moves.push((to, from));
        }
        from += 1;
    }
    moves.sort_unstable();
    let is_goal = |&number: &usize| rules.is_goal(&[states[number].at], states[number].held);
    let mut front: Vec<_> = (0..states.len()).filter(is_goal).collect();
    for to_go in 0.. {
        front.retain(|&number| {
            states[number].to_go.is_none() && states[number].to_go.replace(to_go).is_none()
        });
        if front.is_empty() {
            break;
        }
        let into = |&to: &usize| {
            let later = &moves[moves.partition_point(|&(other, _)| other < to)..];
            later.iter().take_while(move |&&(other, _)| other == to).map(|&(_, from)| from)
        };
        front = front.iter().flat_map(into).collect();
    }
    states
}
