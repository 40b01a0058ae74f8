//! The maze as a graph: its sites are the start, the exits, keys and doors, and an edge is the
//! shortest way between two sites that passes no third.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::maze::{KeySet, Letter, Tile};
use crate::solve::grid::{Arrival, Cell, Kinds, Stops};
use crate::solve::search::Search;

/// The least work that surveying a site takes.
const SITE_WORK: u64 = 120;
/// Work for settling a site in a search of the graph.
const SETTLE_WORK: u64 = 25;

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub cell: Cell,
    pub tile: Tile,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub steps: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    /// The keys, then the start, then one site for all exits, then the doors.
    pub sites: Vec<Site>,
    pub keys: usize,
    /// If false, doors are no sites, and edges pass through them as if they were open.
    pub has_doors: bool,
    numbers: FxHashMap<Cell, u32>,
    edges: Vec<Edge>,
    /// Where the edges of each site surveyed so far end.
    ends: Vec<u32>,
    /// The work that surveying has taken.
    pub work: u64,
    earliest: Vec<u64>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.sites.clear();
        self.edges.clear();
        self.ends.clear();
        self.work = 0;
    }

    pub fn bytes(&self) -> u64 {
        (self.edges.len() * size_of::<Edge>()) as u64
    }

    pub fn start(&self) -> usize {
        self.keys
    }

    pub fn exit(&self) -> usize {
        self.keys + 1
    }

    /// The site at a key, a door or the start.
    #[inline]
    pub fn number(&self, cell: Cell) -> usize {
        self.numbers[&cell] as usize
    }

    pub fn letter(&self, site: usize) -> Option<Letter> {
        match self.sites[site].tile {
            Tile::Key(letter) | Tile::Door(letter) => Some(letter),
            _ => None,
        }
    }

    pub fn edges(&self, site: usize) -> &[Edge] {
        let first = site.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.edges[first as usize..self.ends[site] as usize]
    }

    /// What surveying `sites` in all would cost, judging by those done so far.
    pub fn forecast(&self, sites: usize) -> u64 {
        sites as u64 * self.work.checked_div(self.ends.len() as u64).unwrap_or(SITE_WORK)
    }

    /// Floods from site after site while the whole job looks like costing at most `allowance`.
    /// True once all are done; if not, a later call goes on from there.
    pub fn survey(&mut self, search: &mut Search<'_>, has_doors: bool, allowance: u64) -> bool {
        let doors = Kinds::doors(if has_doors { search.letters } else { KeySet::EMPTY });
        let sites = search.grid.count(Kinds::keys(search.letters) | doors) + 2;
        if self.forecast(sites) > allowance {
            return false;
        }
        if self.sites.is_empty() {
            self.has_doors = has_doors;
            self.list_sites(search, doors);
        }
        search.grid.unlock(search.letters);
        search.grid.mark(Kinds::START | search.targets(KeySet::EMPTY) | doors);
        while self.ends.len() < sites && self.forecast(sites) <= allowance {
            let (site, exit, before) = (self.ends.len(), self.exit() as u32, search.grid.work);
            // No route goes on from an exit, and only the nearest one counts.
            if site != self.exit() {
                let mut exit_found = false;
                let source = Arrival { steps: 0, cell: self.sites[site].cell };
                search.grid.flood(
                    &[source],
                    search.bound.saturating_add(1),
                    Stops::Absorb,
                    |arrival, _| {
                        let to = self.numbers.get(&arrival.cell).copied().unwrap_or(exit);
                        if to != exit || !std::mem::replace(&mut exit_found, true) {
                            self.edges.push(Edge { to, steps: arrival.steps as u32 });
                        }
                        ControlFlow::Continue(())
                    },
                );
            }
            self.ends.push(self.edges.len() as u32);
            self.work += search.grid.work - before;
        }
        self.ends.len() == sites
    }

    fn list_sites(&mut self, search: &Search<'_>, doors: Kinds) {
        let site =
            |cell| Site { cell, tile: Tile::of_byte(search.maze.byte(search.grid.position(cell))) };
        self.sites.extend(search.grid.cells(Kinds::keys(search.letters)).map(site));
        self.keys = self.sites.len();
        let start = site(search.start().cell);
        self.sites.extend([start, Site { tile: Tile::Exit, ..start }]);
        self.sites.extend(search.grid.cells(doors).map(site));
        self.numbers.clear();
        let numbered = (0..).zip(&self.sites).filter(|(_, site)| site.tile != Tile::Exit);
        self.numbers.extend(numbered.map(|(number, site)| (site.cell, number)));
    }

    /// The graph's version of a flood, by Dijkstra's algorithm: the earliest arrival under the
    /// bound at each key that is not `held`, and at the exit. `u64::MAX` stands for none.
    pub fn spread(&mut self, search: &mut Search<'_>, held: KeySet) -> &[u64] {
        // An entry of the queue is the steps, with the site below them.
        const SITE_BITS: u32 = 16;
        self.earliest.clear();
        self.earliest.resize(self.sites.len(), u64::MAX);
        for source in &search.states.sources {
            let site = self.number(source.cell);
            self.earliest[site] = source.steps;
            self.queue.push(Reverse(source.steps << SITE_BITS | site as u64));
        }
        let (mut queue, mut earliest) =
            (std::mem::take(&mut self.queue), std::mem::take(&mut self.earliest));
        while let Some(Reverse(entry)) = queue.pop() {
            let (steps, site) = (entry >> SITE_BITS, entry as u16 as usize);
            if steps > earliest[site] {
                continue;
            }
            search.grid.work += SETTLE_WORK + self.edges(site).len() as u64;
            for edge in self.edges(site) {
                let (to, steps) = (edge.to as usize, steps + u64::from(edge.steps));
                if steps < earliest[to].min(search.bound) {
                    earliest[to] = steps;
                    let leads_on = match self.sites[to].tile {
                        Tile::Door(letter) => held.contains(letter),
                        Tile::Key(letter) => !(search.letters - held).contains(letter),
                        tile => tile == Tile::Start,
                    };
                    if leads_on {
                        queue.push(Reverse(steps << SITE_BITS | to as u64));
                    }
                }
            }
        }
        (self.queue, self.earliest) = (queue, earliest);
        &self.earliest
    }
}
