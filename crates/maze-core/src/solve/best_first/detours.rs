//! Errands that should be done in passing.
//!
//! ```text
//!     x          Leaving x out of a later part of the walk saves at least some number of steps:
//!     |          here, twice its spur. If fetching it between p and y costs no more than that,
//! p --+-- y      then doing so is never worse, and the way straight from p to y can be ignored.
//! ```
//!
//! A walk that ends at x saves only its last leg, so x is left alone while it could be last and
//! another key is close to it. Only a nearer key overrules a farther one, so some way is kept.

use super::chart::{Chart, NO_WAY};
use super::errands::{Errands, Stop};
use super::sites::Sites;
use crate::maze::{Goal, KeySet, Letter};

/// The most stops, since this takes their cube.
const MAX_STOPS: usize = 32;

#[derive(Default)]
pub(super) struct Detours {
    /// For each key's site and each stop, the errands to do in passing from one to the other.
    in_passing: Vec<[KeySet; MAX_STOPS]>,
    /// For each errand that could be last, the keys that make it a cheap ending.
    close: [KeySet; Letter::COUNT],
}

impl Detours {
    pub fn clear(&mut self) {
        self.in_passing.clear();
    }

    pub fn find(&mut self, sites: &Sites, errands: &Errands, chart: &Chart, goal: Goal) {
        let stops = &errands.stops;
        if stops.len() > MAX_STOPS {
            return;
        }
        self.in_passing.resize(sites.exit(), [KeySet::EMPTY; MAX_STOPS]);
        // The chart's steps, if its way is open to whoever has been at `from` and can reach `to`.
        let sure = |from: &Stop, to: &Stop| {
            let way = chart.way(from.site, to.site);
            (from.before | from.letter | to.before).contains(way.doors).then_some(way.steps)
        };
        let steps = |from: &Stop, to: &Stop| chart.way(from.site, to.site).steps;
        for errand in errands
            .stops_of(errands.letters)
            .filter(|stop| errands.stops_of(stop.letter.into()).count() == 1)
        {
            let exit = Stop { site: sites.exit(), before: errands.letters, ..*errand };
            let others =
                stops.iter().filter(|stop| !(errand.before | errand.letter).contains(stop.letter));
            let previous = others.clone().filter(|stop| !stop.before.contains(errand.letter));
            let mut saving = NO_WAY;
            for from in previous.clone() {
                let next = others
                    .clone()
                    .filter(|to| to.site != from.site)
                    .chain((goal == Goal::Exit).then_some(&exit));
                for to in next {
                    let through = steps(from, errand) + steps(errand, to);
                    saving = saving
                        .min(sure(from, to).map_or(0, |straight| through.saturating_sub(straight)));
                }
            }
            // Only a letter whose every key lies behind the errand must come after it.
            let comes_after =
                |other: Letter| errands.earlier[other.index()].contains(errand.letter);
            let can_be_last = goal == Goal::Keys && !errands.letters.iter().any(comes_after);
            let close = previous.filter(|from| can_be_last && steps(from, errand) < saving);
            self.close[errand.letter.index()] = close.map(|from| from.letter).collect();

            for from in stops {
                let Some(there) = sure(from, errand) else { continue };
                for (letters, to) in self.in_passing[from.site].iter_mut().zip(stops) {
                    let straight = steps(from, to);
                    if there < straight
                        && sure(errand, to).is_some_and(|on| there + on <= straight + saving)
                    {
                        *letters |= errand.letter;
                    }
                }
            }
        }
    }

    /// Of the errands that can be done next, those that may overrule others.
    #[inline]
    pub fn pressing(&self, available: KeySet, missing: KeySet) -> KeySet {
        if self.in_passing.is_empty() {
            return KeySet::EMPTY;
        }
        available.iter().filter(|letter| !self.close[letter.index()].meets(missing)).collect()
    }

    /// Whether the way from a site to the stop with this index passes up a `pressing` errand.
    #[inline]
    pub fn overrule(&self, pressing: KeySet, from: usize, stop: usize) -> bool {
        !pressing.is_empty() && self.in_passing[from][stop % MAX_STOPS].meets(pressing)
    }
}
