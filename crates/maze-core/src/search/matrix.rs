//! Successors from the distance matrix, so that A* can expand a state without a flood.
//!
//! The matrix has one shortest path between two keys with all doors open. If the keys of its doors
//! are held, no legal path is shorter. If not, a longer one may be open, since a maze can have
//! loops, and only a flood can tell.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::{exchange::Exchange, progress::Finish, progress::Waypoint};
use crate::{bound::HOPELESS, grid::Arrival, grid::NO_PATH, maze::KeySet, maze::ones};
use crate::{meter::Buffer, meter::Metered, model::TourFacts};

/// A waypoint for each key that can be taken next.
pub(crate) type NewKeys = Buffer<Waypoint>;

/// States with the same keys, in order of steps, and the steps that their routes must stay under.
#[derive(Clone, Copy)]
pub(crate) struct States<'a> {
    pub held: KeySet,
    pub sources: &'a [Arrival],
    pub bound: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a>(pub TourFacts<'a>, pub Option<&'a Exchange>);

/// The finish if there is one, or else the doubt that a locked path leaves.
type Sure = Metered<Result<Option<Finish>, ()>>;

impl Matrix<'_> {
    /// Adds the successors to `finds`, eight sites at a time. In doubt, a flood must replace them.
    #[simd]
    pub fn expand<S: Simd>(self, simd: S, from: States, finds: &mut NewKeys) -> Sure {
        let Self(TourFacts { sites, landmarks, distances }, exchange) = self;
        let (States { held, sources, bound }, meter) = (from, landmarks.task.meter);
        meter.spend(60 + landmarks.conditions.len() * (2 + sources.len()))?;
        let (never, load) = (2 * bound.min(HOPELESS), |lanes| u64x8::load_array(simd, lanes));
        let due = exchange.map_or(0, |rule| rule.applicable(held).bits().into());
        let (missing, mut finish) = (u64::from(!held.bits()), None);
        for (strip, &conditions) in landmarks.conditions.as_chunks().0.iter().enumerate() {
            // Twice the steps to each site, plus one if the path is locked.
            let mut least = u64x8::splat(simd, never);
            for &Arrival { steps, cell } in sources {
                let from = sites.number(cell);
                let paths = u64x8::from_slice(simd, &distances.paths[from][8 * strip..][..8]);
                let cheap = exchange.map_or([0; 8], |rule| rule.on_the_way(from, strip));
                let (lengths, labels) = (paths >> 32, ((paths >> 32) + steps) << 1);
                let is_tried = (load(cheap) & due).simd_eq(0) & lengths.simd_lt(NO_PATH as u64);
                let labels = (paths & missing).simd_eq(0).select(labels, labels + 1);
                least = is_tried.select(least.min(labels), least);
            }
            let is_next = (load(conditions) & (missing | !missing << 32)).simd_eq(0);
            for lane in ones((is_next & least.simd_lt(never)).to_bitmask()).map(|lane| lane % 8) {
                let (site, steps) = (8 * strip + lane, least[lane] / 2);
                let arrival = Arrival { steps, cell: sites.cells[site] };
                match least[lane] % 2 {
                    1 => return Ok(Err(())),
                    _ if site == sites.end => finish = Some(Finish { steps, cell: None, held }),
                    _ => finds.push((held | sites.key(site), arrival), meter)?,
                }
            }
        }
        Ok(Ok(finish))
    }
}
