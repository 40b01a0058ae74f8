//! Which key set to flood next.
//!
//! While each flood finds a key that promises no more than the best promise so far, the search
//! dives after it, and the other finds are only shelved. Many searches end before they need them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, TryReserveError};

use super::rivals::Rivals;
use super::sites::Sites;
use crate::maze::KeySet;
use crate::solve::budget::Exhausted;
use crate::solve::grid::Arrival;
use crate::solve::search::Search;

/// The steps left after a key that leads nowhere: past any route, and safe to add to.
pub(super) const HOPELESS: u64 = 1 << 60;
/// Work for queueing one arrival.
const QUEUE_WORK: u64 = 40;

/// A layer in the queue, as one number: the least estimate goes first, then the one with the most
/// keys and steps behind it, then the newest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise(u128);

impl Promise {
    fn new(Offer { arrival, estimate, keys, .. }: Offer, layer: usize) -> Self {
        let depth = (keys.len() as u32) << 27 | arrival.steps.min((1 << 27) - 1) as u32;
        Self(u128::from(estimate) << 64 | u128::from(!depth) << 32 | u128::from(!(layer as u32)))
    }

    fn estimate(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn layer(self) -> usize {
        !(self.0 as u32) as usize
    }
}

/// A new key, the keys held with it, and at least how long a route that way is.
#[derive(Clone, Copy)]
struct Offer {
    arrival: Arrival,
    estimate: u64,
    keys: KeySet,
    site: u32,
}

#[derive(Default)]
pub(super) struct Agenda {
    queue: BinaryHeap<Reverse<Promise>>,
    shelf: Vec<Offer>,
    /// The offer to dive after.
    lead: Option<Offer>,
    rivals: Rivals,
}

impl Agenda {
    pub fn reset(&mut self, keys: usize) -> Result<(), TryReserveError> {
        self.queue.clear();
        self.shelf.clear();
        self.lead = None;
        self.rivals.reset(keys)
    }

    pub fn bytes(&self) -> u64 {
        (self.queue.len() * size_of::<Promise>() + self.shelf.len() * size_of::<Offer>()) as u64
    }

    /// Takes the finds of a flood with the keys `held`. `left` has each key's least steps to go.
    #[inline]
    pub fn offer(
        &mut self,
        search: &Search<'_>,
        sites: &Sites,
        held: KeySet,
        left: &[u64],
    ) -> Result<(), Exhausted> {
        self.shelf.try_reserve(search.states.finds.len())?;
        // Of equally good finds the nearest leads, which picks up the most keys on the way.
        let (mut best, mut lead) = (u64::MAX, 0);
        for find in &search.states.finds {
            let site = sites.number(find.arrival.cell);
            let estimate = find.arrival.steps + left[site];
            if estimate < search.bound.min(HOPELESS) {
                if estimate < best {
                    (best, lead) = (estimate, self.shelf.len());
                }
                self.shelf.push(Offer {
                    arrival: find.arrival,
                    estimate,
                    keys: held | find.letter,
                    site: site as u32,
                });
            }
        }
        let is_lead = best <= search.at_least || (held.is_empty() && best < u64::MAX);
        self.lead = is_lead.then(|| self.shelf.swap_remove(lead));
        Ok(())
    }

    /// Whether anything is left that could beat the bound.
    pub fn is_promising(&self, search: &Search<'_>) -> bool {
        let next = self.queue.peek().map(|promise| promise.0.estimate());
        next.into_iter()
            .chain(self.lead.iter().chain(&self.shelf).map(|offer| offer.estimate))
            .any(|estimate| estimate < search.bound)
    }

    /// The most promising key set, with its new arrivals as the search's sources.
    pub fn next(
        &mut self,
        search: &mut Search<'_>,
        sites: &Sites,
    ) -> Result<Option<KeySet>, Exhausted> {
        if let Some(lead) = self.lead.take()
            && let Some(layer) = self.admit(search, lead)?
            && let Some(held) = self.open(search, sites, layer)
        {
            search.at_least = search.at_least.max(lead.estimate);
            return Ok(Some(held));
        }
        while let Some(offer) = self.shelf.pop() {
            let Some(number) = self.admit(search, offer)? else { continue };
            let layer = &mut search.states.layers.list[number];
            if offer.estimate < layer.estimate {
                layer.estimate = offer.estimate;
                self.queue.try_reserve(1)?;
                self.queue.push(Reverse(Promise::new(offer, number)));
            }
        }
        while let Some(Reverse(promise)) = self.queue.pop()
            && promise.estimate() < search.bound
        {
            search.at_least = search.at_least.max(promise.estimate());
            if search.states.layers.list[promise.layer()].estimate == promise.estimate()
                && let Some(held) = self.open(search, sites, promise.layer())
            {
                return Ok(Some(held));
            }
        }
        Ok(None)
    }

    /// Adds an offer to its layer, and returns that layer's number, unless it is outdone.
    #[inline(always)]
    fn admit(
        &mut self,
        search: &mut Search<'_>,
        Offer { arrival, estimate, keys, site }: Offer,
    ) -> Result<Option<usize>, Exhausted> {
        if estimate >= search.bound || self.rivals.outdo(site as usize, keys, arrival.steps) {
            return Ok(None);
        }
        self.rivals.remember(site as usize, keys, arrival.steps);
        search.grid.work += QUEUE_WORK;
        search.states.layers.add(keys, arrival).map(Some)
    }

    /// Makes a layer's new arrivals the sources, and returns its keys if there are any.
    #[inline(always)]
    fn open(&self, search: &mut Search<'_>, sites: &Sites, number: usize) -> Option<KeySet> {
        let states = &mut *search.states;
        let layer = &mut states.layers.list[number];
        layer.estimate = u64::MAX;
        let held = layer.keys;
        states.layers.take_fresh(number, &mut states.sources);
        states
            .sources
            .retain(|source| !self.rivals.outdo(sites.number(source.cell), held, source.steps));
        (!states.sources.is_empty()).then_some(held)
    }
}
