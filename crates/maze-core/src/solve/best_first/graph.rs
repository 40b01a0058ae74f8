//! The maze as a graph: an edge is the shortest way between two sites that passes no third.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::sites::Sites;
use crate::maze::{KeySet, Tile};
use crate::solve::grid::{Arrival, Kinds, Stops};
use crate::solve::search::Search;

/// The least work that surveying a site takes.
const SITE_WORK: u64 = 150;
/// Work for settling a site in a search of the graph.
const SETTLE_WORK: u64 = 40;
/// Forks become sites if there are at most this many for each other site. Then each corridor is
/// flooded from its two ends only, and not from every site around it.
const FORKS_PER_SITE: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub steps: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    /// If false, doors are no sites, and edges pass through them as if they were open.
    pub has_doors: bool,
    edges: Vec<Edge>,
    /// Where the edges of each site surveyed so far end.
    ends: Vec<u32>,
    /// The work that surveying has taken.
    pub work: u64,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.ends.clear();
        self.work = 0;
    }

    pub fn bytes(&self) -> u64 {
        (self.edges.len() * size_of::<Edge>()) as u64
    }

    #[inline]
    pub fn edges(&self, site: usize) -> &[Edge] {
        let first = site.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.edges[first as usize..self.ends[site] as usize]
    }

    /// What surveying `sites` in all would cost, judging by those done so far.
    fn forecast(&self, sites: usize) -> u64 {
        sites as u64 * self.work.checked_div(self.ends.len() as u64).unwrap_or(0).max(SITE_WORK)
    }

    /// Floods from site after site while the whole job looks like costing at most `allowance`.
    /// True once all are done; if not, a later call goes on from there.
    pub fn survey(&mut self, sites: &mut Sites, search: &mut Search<'_>, allowance: u64) -> bool {
        let door_letters = if self.has_doors { search.letters } else { KeySet::EMPTY };
        let kinds = Kinds::START | search.targets(KeySet::EMPTY) | Kinds::doors(door_letters);
        let count = sites.exit() + 1 + search.grid.count(Kinds::doors(door_letters));
        if self.forecast(count) > allowance {
            return false;
        }
        search.grid.unlock(search.letters);
        if self.ends.is_empty() {
            for letter in door_letters.iter() {
                sites.add(search, Kinds::doors(letter.into()), Tile::Door(letter));
            }
            search.grid.find_forks(kinds, (FORKS_PER_SITE * count).min(256));
            sites.add(search, Kinds::FORKS, Tile::Floor);
        }
        search.grid.mark(kinds | Kinds::FORKS);
        loop {
            self.survey_next(sites, search);
            search.beat();
            if self.ends.len() == sites.list.len() {
                return true;
            } else if self.forecast(sites.list.len()) > allowance {
                return false;
            }
        }
    }

    fn survey_next(&mut self, sites: &Sites, search: &mut Search<'_>) {
        let (site, before) = (self.ends.len(), search.grid.work);
        // No route goes on from an exit, and only the nearest one counts.
        if site != sites.exit() {
            let mut exit_found = false;
            let source = Arrival { steps: 0, cell: sites.list[site].cell };
            search.grid.flood(
                &[source],
                search.bound.saturating_add(1),
                Stops::Absorb,
                |arrival, _| {
                    let to = sites.number(arrival.cell);
                    if to != sites.exit() || !std::mem::replace(&mut exit_found, true) {
                        self.edges.push(Edge { to: to as u32, steps: arrival.steps as u32 });
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        self.ends.push(self.edges.len() as u32);
        self.work += search.grid.work - before;
    }

    /// The graph's version of a flood, by Dijkstra's algorithm. Leaves in `earliest` the first
    /// arrival under the bound at each site, or `u64::MAX`.
    pub fn spread(
        &mut self,
        sites: &Sites,
        search: &mut Search<'_>,
        held: KeySet,
        earliest: &mut Vec<u64>,
    ) {
        // An entry of the queue is the steps, with the site in the 16 bits below them.
        let entry = |steps: u64, site: usize| Reverse(steps << 16 | site as u64);
        let mut queue = std::mem::take(&mut self.queue);
        earliest.clear();
        earliest.resize(sites.list.len(), u64::MAX);
        for source in &search.states.sources {
            let site = sites.number(source.cell);
            earliest[site] = earliest[site].min(source.steps);
            queue.push(entry(source.steps, site));
        }
        while let Some(Reverse(next)) = queue.pop() {
            let (steps, site) = (next >> 16, usize::from(next as u16));
            if steps > earliest[site] {
                continue;
            }
            search.grid.work += SETTLE_WORK + self.edges(site).len() as u64;
            for edge in self.edges(site) {
                let (to, steps) = (edge.to as usize, steps + u64::from(edge.steps));
                if steps < earliest[to].min(search.bound) {
                    earliest[to] = steps;
                    let leads_on = match sites.list[to].tile {
                        Tile::Door(letter) => (held | search.open).contains(letter),
                        Tile::Key(letter) => !(search.letters - held).contains(letter),
                        tile => tile != Tile::Exit,
                    };
                    if leads_on {
                        queue.push(entry(steps, to));
                    }
                }
            }
        }
        self.queue = queue;
    }
}
