//! A* over key sets. It expands first the key set whose best entry has the least estimate, steps so
//! far plus a lower bound on the rest, and stops when no estimate beats the best route. A key set
//! that gets a better entry later is expanded again, so the bound need not be consistent.
//!
//! While each expansion finds a successor that is as promising as any, the search dives after it,
//! and the others only wait in a list. Many searches end before they need them.

use std::{cmp::Reverse, collections::BinaryHeap, hint::select_unpredictable};

use super::successors::Successors;
use super::{dominance::Recent, layers::Layers, matrix::States, progress::Progress};
use crate::meter::{Buffer, Meter, Metered, UNLIMITED};
use crate::{bound::HOPELESS, bound::LowerBound, grid::Arrival, maze::KeySet, model::Sites};

/// Work for entering one successor.
const ENTRY_WORK: usize = 40;
/// Keys past this many are left out of dominance, which bounds its memory.
const DOMINANCE_KEYS: usize = 4096;

/// A bound, the sites that it is asked about, and the key sets after which the search gives up.
pub(crate) type Guide<'a, B> = (&'a B, &'a Sites, usize);

#[derive(Clone, Copy, Default)]
struct Successor {
    arrival: Arrival,
    estimate: u64,
    keys: KeySet,
    site: usize,
}

/// What is noted about a key set.
#[derive(Default)]
struct Note {
    /// The least estimate among the entries that have not been expanded.
    estimate: Option<u64>,
    /// The entries with a link below this one have been expanded.
    expanded: u32,
}

/// The search's buffers, which are kept from maze to maze.
#[derive(Default)]
pub(crate) struct AStar {
    layers: Layers<Note, Arrival>,
    /// Each key set as one number, for speed: the least estimate goes first, then the one with the
    /// most keys and steps behind it, then the newest.
    open: BinaryHeap<Reverse<u128>>,
    waiting: Buffer<Successor>,
    sources: Buffer<Arrival>,
    recent: Buffer<Recent>,
}

impl AStar {
    /// Goes on from the expansion of the start.
    pub fn run<B: LowerBound>(
        &mut self,
        next: &mut Successors,
        (bound, sites, most_sets): Guide<B>,
        dominance: bool,
        progress: &mut Progress,
    ) -> Metered {
        let (meter, mut held) = (next.task.meter, KeySet::EMPTY);
        self.layers.reset();
        self.open.clear();
        self.waiting.reset();
        self.sources.reset();
        self.recent.reset();
        let compared = if dominance { sites.start.min(DOMINANCE_KEYS) } else { 0 };
        self.recent.append(std::iter::repeat_n(Recent::default(), compared), meter)?;
        while !progress.is_settled() {
            meter.spend(B::WORK).and(self.waiting.reserve(next.finds.len(), meter))?;
            let (estimates, upper) = (bound.estimates(held), progress.upper.min(HOPELESS));
            // Of equally good finds the first leads. From a flood that is the nearest, which picks
            // up the most keys on the way. No branch asks which are kept: that cannot be predicted.
            let mut least = (u64::MAX, 0);
            for &(keys, arrival) in next.finds.iter() {
                let (site, index) = (sites.number(arrival.cell), self.waiting.len());
                let estimate = arrival.steps + estimates(site);
                (*self.waiting).push(Successor { arrival, estimate, keys, site });
                self.waiting.truncate(index + usize::from(estimate < upper));
                least = select_unpredictable(estimate < least.0, (estimate, index), least);
            }
            progress.raise(if held.is_empty() { least.0.min(progress.upper) } else { 0 });
            let is_lead = least.0 < upper && least.0 <= progress.lower;
            let mut lead = is_lead.then(|| self.waiting.swap_remove(least.1));
            self.sources.clear();
            while self.sources.is_empty() {
                let layer = lead.take().map_or(Ok(None), |lead| self.enter(lead, meter))?;
                let layer = if layer.is_some() { layer } else { self.pop(progress, meter)? };
                let Some(layer) = layer else { return progress.settle() };
                held = self.take_entries(layer, sites, meter)?;
            }
            meter.foresee(if self.layers.list.len() > most_sets { UNLIMITED } else { 0 })?;
            let states = States { held, sources: &self.sources, bound: progress.upper };
            if let Some(finish) = next.expand(states)? {
                progress.improve(next.task, finish, self.layers.all())?;
            }
        }
        Ok(())
    }

    /// Puts the waiting successors on the open list, and takes the most promising layer off it.
    #[inline(always)]
    fn pop(&mut self, progress: &mut Progress, meter: &Meter) -> Metered<Option<usize>> {
        while let Some(successor @ Successor { arrival, estimate, keys, .. }) = self.waiting.pop() {
            if estimate < progress.upper
                && let Some(layer) = self.enter(successor, meter)?
                && self.layers.list[layer].note.estimate.is_none_or(|least| estimate < least)
            {
                self.layers.list[layer].note.estimate = Some(estimate);
                let depth = (keys.len() as u64) << 27 | arrival.steps.min((1 << 27) - 1);
                let rank = !(depth << 32 | layer as u64);
                meter.reserve(size_of::<u128>()).and(Ok(self.open.try_reserve(1)?))?;
                self.open.push(Reverse(u128::from(estimate) << 64 | u128::from(rank)));
            }
        }
        while let Some(Reverse(next)) = self.open.pop() {
            let (estimate, layer) = ((next >> 64) as u64, !next as u32 as usize);
            progress.raise(estimate.min(progress.upper));
            if progress.is_settled() || self.layers.list[layer].note.estimate == Some(estimate) {
                return Ok((!progress.is_settled()).then_some(layer));
            }
        }
        Ok(None)
    }

    /// Adds a successor to its layer, and returns that layer's number, unless it is dominated.
    #[inline(always)]
    fn enter(&mut self, successor: Successor, meter: &Meter) -> Metered<Option<usize>> {
        let Successor { arrival, keys, site, .. } = successor;
        match self.recent.get_mut(site) {
            Some(recent) if recent.dominates(keys, arrival.steps) => return Ok(None),
            Some(recent) => recent.remember(keys, arrival.steps),
            None => {}
        }
        meter.spend(ENTRY_WORK).and(self.layers.enter(keys, arrival, meter)).map(Some)
    }

    /// Makes a layer's new entries the sources, less those that have been dominated since, or that
    /// an expanded one at the same cell was no later than. Returns its keys.
    #[inline(always)]
    fn take_entries(&mut self, number: usize, sites: &Sites, meter: &Meter) -> Metered<KeySet> {
        let Self { layers, sources, recent, .. } = self;
        let note = Note { estimate: None, expanded: layers.links.len() as u32 };
        let Note { expanded, .. } = std::mem::replace(&mut layers.list[number].note, note);
        let held = layers.list[number].keys;
        for (link, entry) in layers.entries(number) {
            let dominates = |recent: &Recent| recent.dominates(held, entry.steps);
            if link < expanded && sources.len() > 64 {
                break; // Comparing so many would cost more than flooding from them.
            } else if link < expanded {
                meter.spend(2 + sources.len())?;
                sources.retain(|new| new.cell != entry.cell || new.steps < entry.steps);
            } else if !recent.get(sites.number(entry.cell)).is_some_and(dominates) {
                sources.push(entry, meter)?;
            }
        }
        sources.sort_unstable();
        Ok(held)
    }
}
