//! The best-first search (A*) over key sets, for mazes where they multiply.
//!
//! It floods first the key set whose best arrival promises the shortest route, and stops when no
//! promise beats the best route found. The promise is a lower bound. It starts cheap, and better
//! ones are bought only as the search proves costly, for a fixed multiple of the work done so far.

mod atlas;
mod chart;
mod detours;
mod errands;
mod graph;
mod rivals;
mod sites;
mod table;
mod tree;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::bitmask_bfs;
use super::budget::{Exhausted, refill};
use super::grid::{Arrival, Kinds, Stops};
use super::reach::Reach;
use super::search::Search;
use crate::maze::{Goal, KeySet};
use atlas::{Atlas, HOPELESS};
use rivals::Rivals;
use sites::Sites;

/// Work for queueing one arrival.
const QUEUE_WORK: u64 = 40;

/// A layer in the queue. Of two with the same estimate, the one nearer the goal goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise(u128);

impl Promise {
    fn new(estimate: u64, left: u64, layer: usize) -> Self {
        Self(
            u128::from(estimate) << 64
                | u128::from(left.min(u32::MAX.into())) << 32
                | u128::from(!(layer as u32)),
        )
    }

    fn estimate(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn layer(self) -> usize {
        !(self.0 as u32) as usize
    }
}

#[derive(Default)]
pub(super) struct BestFirst {
    queue: BinaryHeap<Reverse<Promise>>,
    sites: Sites,
    /// The first bound: the steps from each key to an exit with all doors open. Empty until needed.
    to_exit: Vec<u64>,
    atlas: Atlas,
    /// Whether the maze is known to have a route.
    solvable: bool,
    rivals: Rivals,
}

impl BestFirst {
    pub fn bytes(&self) -> u64 {
        (self.queue.len() * size_of::<Promise>()) as u64 + self.atlas.bytes()
    }

    pub fn run(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.solvable = false;
        self.forget_bounds();
        self.restart(search)?;
        let (mut next_review, mut expansions) = (0, 0);
        while let Some(Reverse(promise)) = self.queue.pop()
            && promise.estimate() < search.bound
        {
            search.at_least = search.at_least.max(promise.estimate());
            search.check_in(self.bytes())?;
            expansions += u64::from(self.expand(search, promise)?);
            if !self.atlas.is_ready && expansions > search.tuning.refloods << search.letters.len() {
                // Many copies of keys keep reopening key sets; the bitmask BFS floods each once.
                self.queue.clear();
                return bitmask_bfs::run(search);
            }
            if search.grid.work >= next_review
                && self.queue.peek().is_some_and(|next| next.0.estimate() < search.bound)
            {
                self.review(search)?;
                next_review = search.grid.work + search.grid.work / 2;
            }
        }
        Ok(())
    }

    fn forget_bounds(&mut self) {
        self.to_exit.clear();
        self.atlas.clear();
    }

    fn restart(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        search.restart()?;
        self.rivals.reset(self.to_exit.len())?;
        search.states.layers.list[0].estimate = 0;
        self.queue.clear();
        self.queue.push(Reverse(Promise::new(0, 0, 0)));
        Ok(())
    }

    /// Spreads from a layer's new arrivals, and queues what that finds. False if there were none.
    fn expand(&mut self, search: &mut Search<'_>, promise: Promise) -> Result<bool, Exhausted> {
        let layer = &mut search.states.layers.list[promise.layer()];
        if layer.estimate != promise.estimate() {
            return Ok(false);
        }
        layer.estimate = u64::MAX;
        let held = layer.keys;
        search.states.layers.take_fresh(promise.layer(), &mut search.states.sources);
        if !held.is_empty() {
            search.states.sources.retain(|source| {
                !self.rivals.outdo(self.sites.number(source.cell), held, source.steps)
            });
        }
        if search.states.sources.is_empty() {
            return Ok(false);
        }
        if self.atlas.is_ready {
            self.atlas.spread(&self.sites, search, held);
        } else {
            search.spread(held);
            if self.to_exit.is_empty() && !search.states.finds.is_empty() {
                self.measure(search)?;
            }
        }
        let left = if self.atlas.is_ready { &self.atlas.left } else { &self.to_exit };
        for find in &search.states.finds {
            let site = self.sites.number(find.arrival.cell);
            let (left, keys) = (left[site], held | find.letter);
            let estimate = find.arrival.steps + left;
            if estimate >= search.bound.min(HOPELESS)
                || self.rivals.outdo(site, keys, find.arrival.steps)
            {
                continue;
            }
            self.rivals.remember(site, keys, find.arrival.steps);
            search.grid.work += QUEUE_WORK;
            let number = search.states.layers.add(keys, find.arrival)?;
            let layer = &mut search.states.layers.list[number];
            if estimate < layer.estimate {
                layer.estimate = estimate;
                self.queue.try_reserve(1)?;
                self.queue.push(Reverse(Promise::new(estimate, left, number)));
            }
        }
        Ok(true)
    }

    /// Numbers the keys, and finds the first bound by one flood from the exits.
    fn measure(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.sites.list_keys(search)?;
        self.rivals.reset(self.sites.keys.len())?;
        refill(
            &mut self.to_exit,
            self.sites.keys.len(),
            if search.goal == Goal::Exit { HOPELESS } else { 0 },
        )?;
        if search.goal == Goal::Exit {
            let exits = &mut search.states.sources;
            exits.clear();
            exits.try_reserve(search.grid.count(Kinds::EXITS))?;
            exits.extend(search.grid.cells(Kinds::EXITS).map(|cell| Arrival { steps: 0, cell }));
            search.grid.unlock(search.letters);
            search.grid.mark(Kinds::keys(search.letters));
            search.grid.flood(exits, search.bound, Stops::Pass, |arrival, _| {
                self.to_exit[self.sites.number(arrival.cell)] = arrival.steps;
                ControlFlow::Continue(())
            });
        }
        Ok(())
    }

    /// Looks for a way to make a costly search cheaper.
    fn review(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        if !self.solvable
            && search.best.is_none()
            && search.states.layers.list.len()
                > search.tuning.sets_before_doubt * search.letters.len()
        {
            self.solvable = true;
            let reach = Reach::of(search.grid, search.maze, KeySet::EMPTY, KeySet::EMPTY);
            if !reach.meets(search.goal, search.grid) {
                self.queue.clear();
                return Ok(());
            }
            if !reach.keys().contains(search.letters) {
                // Doors that can never open have been flattering every bound.
                search.letters = (search.letters | search.open) & reach.keys();
                search.open = KeySet::EMPTY;
                self.forget_bounds();
                return self.restart(search);
            }
        }
        let queue_bytes = self.bytes() - self.atlas.bytes();
        if self.atlas.improve(&mut self.sites, search, queue_bytes)? {
            self.restart(search)
        } else {
            Ok(())
        }
    }
}
