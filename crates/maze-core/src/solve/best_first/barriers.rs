//! The bound that needs no survey: the steps from each key to an exit, by floods from the exits.
//!
//! At first all doors count as open. That misleads if the exit lies behind doors whose keys are
//! far away, so a costly search looks for such barriers: groups of letters whose doors stay shut
//! until one key of the group is taken. Any groups give a true bound, since all other doors stay
//! open and one key opens its whole group.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use super::agenda::HOPELESS;
use super::sites::Sites;
use crate::maze::{Goal, KeySet, Letter};
use crate::solve::budget::{Exhausted, refill};
use crate::solve::grid::{Arrival, Kinds, Stops};
use crate::solve::search::Search;

const MAX_BARRIERS: usize = 8;

#[derive(Default)]
pub(super) struct Barriers {
    groups: Vec<KeySet>,
    /// A row per subset of the groups that is still shut, and in it the steps from each key.
    steps: Vec<u64>,
    keys: usize,
    flood_work: Option<u64>,
    is_complete: bool,
    sources: Vec<Arrival>,
}

impl Barriers {
    pub fn bytes(&self) -> u64 {
        (self.steps.len().saturating_sub(self.keys) * size_of::<u64>()) as u64
    }

    /// Starts again with a bound of 0.
    pub fn reset(&mut self, keys: usize) -> Result<(), TryReserveError> {
        self.groups.clear();
        (self.keys, self.flood_work, self.is_complete) = (keys, None, false);
        refill(&mut self.steps, keys, 0)
    }

    /// Finds the bound with all doors open. Returns the work of that flood, as a measure of all.
    pub fn measure(
        &mut self,
        sites: &Sites,
        search: &mut Search<'_>,
    ) -> Result<u64, TryReserveError> {
        if self.flood_work.is_none() && search.goal == Goal::Exit {
            let before = search.grid.work;
            self.steps.fill(HOPELESS);
            self.fill_row(0, sites, search)?;
            self.flood_work = Some(search.grid.work - before);
        }
        Ok(self.flood_work.unwrap_or(0))
    }

    /// For each key, at least how many steps are left on reaching it with the keys `held`.
    #[inline]
    pub fn left(&self, held: KeySet) -> &[u64] {
        let shut: usize = self
            .groups
            .iter()
            .enumerate()
            .map(|(bit, group)| usize::from(!group.meets(held)) << bit)
            .sum();
        &self.steps[shut * self.keys..][..self.keys]
    }

    /// Adds a barrier if `allowance` pays for it and there is one. True if so.
    pub fn improve(
        &mut self,
        sites: &Sites,
        search: &mut Search<'_>,
        allowance: u64,
        other_bytes: u64,
    ) -> Result<bool, Exhausted> {
        let rows = 1 << self.groups.len();
        if self.is_complete
            || search.goal == Goal::Keys
            || self.measure(sites, search)? * (Letter::COUNT + rows) as u64 > allowance
        {
            return Ok(false);
        }
        let group = self.find_group(sites, search);
        self.is_complete = group.is_empty() || self.groups.len() + 1 == MAX_BARRIERS;
        if group.is_empty() {
            return Ok(false);
        }
        search.check_in(other_bytes + (2 * rows * self.keys * size_of::<u64>()) as u64)?;
        self.groups.push(group);
        self.steps.try_reserve(rows * self.keys)?;
        self.steps.resize(2 * rows * self.keys, HOPELESS);
        (rows..2 * rows).try_for_each(|shut| self.fill_row(shut, sites, search))?;
        Ok(true)
    }

    /// Floods back from the exits, and from each key that would open one of the `shut` groups.
    fn fill_row(
        &mut self,
        shut: usize,
        sites: &Sites,
        search: &mut Search<'_>,
    ) -> Result<(), TryReserveError> {
        let (opener, row) = self.steps.split_at_mut(shut * self.keys);
        self.sources.clear();
        let exits = search.grid.cells_of(Kinds::EXITS);
        self.sources.try_reserve(exits.len() + self.keys)?;
        self.sources.extend(exits.iter().map(|&cell| Arrival { steps: 0, cell }));
        let mut locked = KeySet::EMPTY;
        for (bit, &group) in self.groups.iter().enumerate().filter(|(bit, _)| shut >> bit & 1 != 0)
        {
            locked |= group;
            for site in (0..self.keys).filter(|&site| group.contains(sites.keys[site])) {
                row[site] = opener[(shut ^ 1 << bit) * self.keys + site];
                self.sources.extend(
                    (row[site] < HOPELESS)
                        .then(|| Arrival { steps: row[site], cell: sites.list[site].cell }),
                );
            }
        }
        if shut != 0 {
            self.sources.sort_unstable();
        }
        search.grid.unlock((search.letters | search.open) - locked);
        search.grid.mark(Kinds::keys(search.letters));
        search.grid.flood(&self.sources, search.bound, Stops::Pass, |arrival, _| {
            row[sites.number(arrival.cell)] = arrival.steps;
            ControlFlow::Continue(())
        });
        Ok(())
    }

    /// A group raises the start's bound to the shorter of the way around its doors and the way by
    /// its handiest key. Starting from all letters, this drops each that does not help with that.
    fn find_group(&self, sites: &Sites, search: &mut Search<'_>) -> KeySet {
        let (start, letters) = (search.start(), search.letters);
        let mut by_key = [HOPELESS; Letter::COUNT];
        search.grid.unlock(letters | search.open);
        search.grid.mark(Kinds::keys(letters));
        search.grid.flood(&[start], search.bound, Stops::Pass, |arrival, _| {
            let site = sites.number(arrival.cell);
            let steps = &mut by_key[sites.keys[site].index()];
            *steps = (arrival.steps + self.steps[site]).min(*steps);
            ControlFlow::Continue(())
        });
        search.grid.mark(Kinds::EXITS);
        let mut bound_with = |group: KeySet| {
            let mut steps =
                group.iter().map(|letter| by_key[letter.index()]).fold(search.bound, u64::min);
            search.grid.unlock((letters | search.open) - group);
            search.grid.flood(&[start], steps, Stops::Pass, |exit, _| {
                steps = exit.steps;
                ControlFlow::Break(())
            });
            steps
        };
        let mut group = letters - self.groups.iter().copied().collect::<KeySet>();
        let mut handiest_first: Vec<_> = group.iter().collect();
        handiest_first.sort_by_key(|letter| by_key[letter.index()]);
        let mut bound = bound_with(group);
        for letter in handiest_first {
            let without = bound_with(group - letter);
            if without >= bound {
                (group, bound) = (group - letter, without);
            }
        }
        group
    }
}
