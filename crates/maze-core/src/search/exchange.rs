//! The exchange rule: a key that is cheap to fetch on the way is fetched now.
//!
//! Leaving a key x out of a later part of a route saves at least some number of steps. If fetching
//! it between p and y costs no more than that, the path straight from p to y is skipped.
//! `docs/algorithm.md` has the conditions on x, and the argument that some shortest route is left.

use crate::model::{Key, Landmarks, TourFacts};
use crate::{grid::NO_PATH, maze::KeySet, meter::Metered};

/// The most keys with the start and the end, since finding the rule takes their cube.
const SITES: usize = 32;

#[derive(Default)]
pub(crate) struct Exchange {
    /// For each two sites, the letters that are cheap to fetch from the one to the other.
    cheap: [[KeySet; SITES]; SITES],
    /// For each letter, those that must be held before the rule applies to it.
    held_first: [KeySet; SITES],
}

impl Exchange {
    /// `None` if there are too many keys.
    #[inline(always)]
    pub fn new(TourFacts { sites, landmarks, distances }: TourFacts) -> Metered<Option<Self>> {
        let Landmarks { task, keys, required, .. } = landmarks;
        if sites.end >= SITES {
            return Ok(None);
        }
        task.meter.spend(keys.len().pow(3) / 2)?;
        // The steps between two sites, and those steps again if the path is open to whoever has
        // been at the first and can go to the second next.
        let (mut steps, mut open) = ([[NO_PATH; SITES]; SITES], [[NO_PATH; SITES]; SITES]);
        for from in keys {
            let end = Key { site: sites.end, after: *required, ..*from };
            for to in keys.iter().chain([&end]) {
                let (length, doors) = distances.path(from.site, to.site);
                let is_open = (from.after | from.letter | to.after).contains(doors);
                steps[from.site][to.site] = length;
                open[from.site][to.site] = if is_open { length } else { NO_PATH };
            }
        }
        let mut rule = Self::default();
        let is_single = |key: &&Key| landmarks.keys_of(key.letter.into()).count() == 1;
        for &Key { site: x, letter, after } in landmarks.keys_of(*required).filter(is_single) {
            // What a route can go to straight after x, and come from straight before.
            let others = landmarks.keys_of(KeySet::ALL - after - letter);
            let mut least = [NO_PATH; SITES];
            others.clone().for_each(|to| least[to.site] = 0);
            least[sites.end] = NO_PATH * u32::from(task.ends_anywhere());
            let previous = others.filter(|from| !from.after.contains(letter));
            let (mut saving, own) = (NO_PATH, KeySet::from(letter));
            for from in previous.clone().map(|from| from.site) {
                for (to, &straight) in open[from].iter().enumerate() {
                    let through = (steps[from][x] + steps[x][to]) * u32::from(straight < NO_PATH);
                    saving = saving.min(through.saturating_sub(straight).max(least[to]));
                }
            }
            let can_be_last = task.ends_anywhere() && landmarks.later(letter).is_empty();
            let close = previous.filter(|from| can_be_last && steps[from.site][x] < saving);
            rule.held_first[letter.index()] = close.fold(after, |set, from| set | from.letter);
            for from in keys.iter().map(|from| from.site) {
                for (to, letters) in rule.cheap[from].iter_mut().enumerate() {
                    let (there, on, straight) = (open[from][x], open[x][to], steps[from][to]);
                    let is_cheap = (on < NO_PATH) & (there + on <= straight + saving);
                    *letters |= if is_cheap & (there < straight) { own } else { KeySet::EMPTY };
                }
            }
        }
        Ok(Some(rule))
    }

    /// The letters that are cheap to fetch on the way from a site to each of a strip of eight.
    pub fn on_the_way(&self, from: usize, strip: usize) -> [u64; 8] {
        self.cheap[from].as_chunks().0[strip].map(|letters| letters.bits().into())
    }

    /// The letters to which the rule applies for a walker with these keys.
    #[inline(always)]
    pub fn applicable(&self, held: KeySet) -> KeySet {
        let bit = |(letter, &first): (usize, &KeySet)| u32::from(held.contains(first)) << letter;
        KeySet::from_bits(self.held_first.iter().enumerate().map(bit).sum()) - held
    }
}
