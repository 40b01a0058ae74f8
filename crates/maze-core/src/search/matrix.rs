//! Successors from the distance matrix, so that A* can expand a state without a flood.
//!
//! The matrix has one shortest path between two keys with all doors open. If the keys of its doors
//! are held, no legal path is shorter. If not, a longer one may be open, since a maze can have
//! loops, and only a flood can tell.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{exchange::Exchange, progress::Finish};
use crate::bound::HOPELESS;
use crate::grid::{Arrival, NO_WAY};
use crate::maze::{KeySet, Letter};
use crate::meter::{Buffer, Metered};
use crate::model::{Key, TourFacts};

/// The keys that can be taken next, and when.
pub(crate) type NewKeys = Buffer<(Letter, Arrival)>;

/// States with the same keys, in order of steps, and the steps that their routes must stay under.
#[derive(Clone, Copy)]
pub(crate) struct States<'a> {
    pub held: KeySet,
    pub sources: &'a [Arrival],
    pub bound: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a>(pub TourFacts<'a>, pub Option<&'a Exchange>);

impl Matrix<'_> {
    /// Adds the successors to `finds`, and breaks with the finish. If a locked path leaves doubt, it
    /// continues instead, and a flood must replace the finds.
    pub fn expand(self, from: States, finds: &mut NewKeys) -> Metered<ControlFlow<Option<Finish>>> {
        let Self(TourFacts { sites, landmarks, distances }, exchange) = self;
        let (States { held, sources, bound }, task) = (from, &landmarks.task);
        task.meter.spend(60 + landmarks.keys.len() * (2 + sources.len()))?;
        let rule = exchange.map(|rule| (&rule.on_the_way, rule.applicable(landmarks, held)));
        let skips = |a: usize, b: usize| rule.is_some_and(|(way, due)| way[a][b].meets(due));
        let (mut has_doubt, never) = (false, 2 * bound.min(HOPELESS));
        let mut earliest = |to: usize| {
            // Twice the steps, plus one if the path is locked.
            let mut least = never;
            for &Arrival { steps, cell } in sources {
                let from = sites.number(cell);
                let (length, doors) = distances.path(from, to);
                let label = 2 * (steps + u64::from(length)) + u64::from(!held.contains(doors));
                least = least.min(if length < NO_WAY && !skips(from, to) { label } else { never });
            }
            has_doubt |= least % 2 == 1;
            (least < never).then_some(least / 2)
        };
        for &Key { site, letter, .. } in landmarks.next_keys(held) {
            let Some(steps) = earliest(site) else { continue };
            finds.push((letter, Arrival { steps, cell: sites.cells[site] }), task.meter)?;
        }
        let can_end = !task.ends_anywhere() && held.contains(landmarks.required);
        let end = if can_end { earliest(sites.end) } else { None };
        let finish = end.map(|steps| Finish { steps, cell: None, held });
        Ok(if has_doubt { Continue(()) } else { Break(finish) })
    }
}
