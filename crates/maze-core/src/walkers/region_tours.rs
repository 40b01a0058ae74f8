//! A bound for walkers whom walls keep apart: the sum of each one's shortest tour through its own
//! letters, with all doors open.
//!
//! A walker *owns* a required letter if **every** key of it lies in its region, since nobody else
//! can then take one. The rest of its walk passes a key of each own letter that is missing, none
//! before a letter that precedes it, so it is no shorter than the shortest such tour. If the goal
//! is an exit, one walker goes on to it: the one for whom that adds the least.

use rustc_hash::FxHashMap;

use super::{bound::WalkersBound, regions::Regions};
use crate::fallible::hashed;
use crate::grid::{Cell, NO_PATH};
use crate::maze::{Ending, KeySet};
use crate::meter::Metered;
use crate::model::{Key, TourFacts};

/// The bytes of a tour in the hash table, and the work of finding one.
const TOUR_BYTES: usize = hashed::<((u32, KeySet), Tour)>();
const TOUR_WORK: usize = 60;

/// The steps of the shortest tour that ends at its last key, and of the one that goes on to the end.
type Tour = [u32; 2];

pub(crate) struct RegionTours<'a> {
    facts: TourFacts<'a>,
    /// For each key and start: its walker's own letters, and the steps to that walker's end.
    places: Vec<(KeySet, u32)>,
    /// The keys that can be the first of their letter, letter by letter.
    keys: Vec<Key>,
    first_keys: [usize; 32],
    /// Held and Karp's table, by site and letters left. Only the entries asked for are filled.
    tours: FxHashMap<(u32, KeySet), Tour>,
}

impl<'a> RegionTours<'a> {
    /// `None` if two walkers can meet.
    pub fn new(
        facts @ TourFacts { sites, landmarks, distances }: TourFacts<'a>,
    ) -> Metered<Option<Self>> {
        let Some(regions) = Regions::of_tours(facts) else { return Ok(None) };
        let mut places = landmarks.task.meter.filled(sites.end, (KeySet::EMPTY, NO_PATH))?;
        for (walker, start) in (sites.start..sites.end).enumerate() {
            let end = if landmarks.task.goal.ending() == Ending::Start { start } else { sites.end };
            let own = regions.own(walker) & landmarks.required;
            for site in (0..sites.end).filter(|&site| distances.steps(start, site) < NO_PATH) {
                places[site] = (own, distances.steps(site, end));
            }
        }
        let mut keys = landmarks.keys.clone();
        keys.sort_by_key(|key| key.letter);
        let first_keys =
            std::array::from_fn(|index| keys.partition_point(|key| key.letter.index() < index));
        let tours = FxHashMap::with_capacity_and_hasher(400, Default::default());
        Ok(Some(Self { facts, places, keys, first_keys, tours }))
    }

    #[inline(always)]
    fn tour(&mut self, from: usize, left: KeySet) -> Metered<Tour> {
        if left.is_empty() {
            return Ok([0, self.places[from].1]);
        }
        match self.tours.get(&(from as u32, left)) {
            Some(&tour) => Ok(tour),
            None => self.find(from, left),
        }
    }

    fn find(&mut self, from: usize, left: KeySet) -> Metered<Tour> {
        let (TourFacts { landmarks, distances, .. }, mut best) = (self.facts, [NO_PATH; 2]);
        for index in left.iter().map(|letter| letter.index()) {
            for key in self.first_keys[index]..self.first_keys[index + 1] {
                let Key { site, letter, after } = self.keys[key];
                if after.meets(left) {
                    continue;
                }
                let (first, rest) = (distances.steps(from, site), self.tour(site, left - letter)?);
                best = [0, 1].map(|ending| best[ending].min(first + rest[ending]));
            }
        }
        landmarks.task.meter.spend(TOUR_WORK).and(landmarks.task.meter.reserve(TOUR_BYTES))?;
        self.tours.try_reserve(1)?;
        self.tours.insert((from as u32, left), best);
        Ok(best)
    }
}

impl WalkersBound for RegionTours<'_> {
    fn estimate(&mut self, held: KeySet, places: &[Cell]) -> Metered<u64> {
        let (mut staying, mut returning, mut leaving) = (0, 0, u64::MAX);
        for site in places.iter().map(|&cell| self.facts.sites.number(cell)) {
            let [stays, ends] = self.tour(site, self.places[site].0 - held)?.map(u64::from);
            (staying, returning) = (staying + stays, returning + ends);
            leaving = leaving.min(ends - stays);
        }
        Ok(match self.facts.landmarks.task.goal.ending() {
            Ending::Anywhere => staying,
            Ending::Exit => staying + leaving,
            Ending::Start => returning,
        })
    }
}
