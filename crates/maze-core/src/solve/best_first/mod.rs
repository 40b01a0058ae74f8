//! The best-first search (A*) over key sets, for mazes where they multiply.
//!
//! It floods first the key set whose best arrival promises the shortest route, and stops when no
//! promise beats the best route found. The promise is a lower bound. It starts cheap, and better
//! ones are bought only as the search proves costly, for a fixed multiple of the work done so far.

mod chart;
mod errands;
mod graph;
mod table;
mod tour;
mod tree;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::bitmask_bfs;
use super::budget::Exhausted;
use super::grid::{Arrival, Cell, Kinds, Stops};
use super::reach::Reach;
use super::search::{Find, Search};
use crate::maze::{Goal, KeySet};
use chart::{Chart, NO_WAY};
use graph::Graph;
use tour::Tour;

/// Work for queueing one arrival.
const QUEUE_WORK: u64 = 25;

/// A layer in the queue. Of two with the same estimate, the one nearer the goal goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    estimate: u64,
    left: u32,
    layer: Reverse<u32>,
}

#[derive(Default)]
pub(super) struct BestFirst {
    queue: BinaryHeap<Reverse<Promise>>,
    /// The first bound: the steps from each key to an exit with all doors open.
    to_exit: FxHashMap<Cell, u32>,
    measured: bool,
    graph: Graph,
    chart: Chart,
    tour: Tour,
    charted: bool,
    /// Whether the maze is known to have a route.
    solvable: bool,
    floods: u64,
}

/// What a look at the search's cost led to.
enum Review {
    GoOn,
    Restart,
    Unsolvable,
}

impl BestFirst {
    pub fn bytes(&self) -> u64 {
        let charted = if self.charted {
            Chart::bytes_for(self.graph.sites.len()) + self.tour.bytes()
        } else {
            0
        };
        (self.queue.len() * size_of::<Promise>()) as u64 + self.graph.bytes() + charted
    }

    pub fn run(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        (self.measured, self.charted, self.solvable, self.floods) = (false, false, false, 0);
        self.graph.clear();
        self.restart(search)?;
        let mut next_review = 0;
        while let Some(Reverse(promise)) = self.queue.pop()
            && promise.estimate < search.bound
        {
            search.at_least = search.at_least.max(promise.estimate);
            search.check_in(self.bytes())?;
            let number = promise.layer.0 as usize;
            let layer = &mut search.states.layers.list[number];
            if layer.estimate != promise.estimate {
                continue;
            }
            layer.estimate = u64::MAX;
            let held = layer.keys;
            search.states.layers.take_fresh(number, &mut search.states.sources);
            if search.states.sources.is_empty() {
                continue;
            }
            if self.charted {
                self.expand_charted(search, held)?
            } else {
                self.expand(search, held)?
            }
            if self.floods > search.tuning.refloods << search.letters.len() {
                // Many copies of keys keep reopening key sets; the bitmask BFS floods each once.
                self.queue.clear();
                return bitmask_bfs::run(search);
            }
            if search.grid.work >= next_review
                && self.queue.peek().is_some_and(|next| next.0.estimate < search.bound)
            {
                match self.review(search)? {
                    Review::GoOn => {}
                    Review::Restart => self.restart(search)?,
                    Review::Unsolvable => break,
                }
                next_review = search.grid.work + search.grid.work / 2;
            }
        }
        Ok(())
    }

    fn restart(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        search.restart()?;
        search.states.layers.list[0].estimate = 0;
        self.queue.clear();
        self.queue.push(Reverse(Promise { estimate: 0, left: 0, layer: Reverse(0) }));
        Ok(())
    }

    /// Queues a find that has at least `left` steps to go, if it can beat the bound.
    #[inline]
    fn offer(
        &mut self,
        search: &mut Search<'_>,
        held: KeySet,
        find: Find,
        left: u64,
    ) -> Result<(), Exhausted> {
        let estimate = find.arrival.steps + left;
        if estimate < search.bound {
            search.grid.work += QUEUE_WORK;
            let number = search.states.layers.add(held | find.letter, find.arrival)?;
            let layer = &mut search.states.layers.list[number];
            if estimate < layer.estimate {
                layer.estimate = estimate;
                self.queue.try_reserve(1)?;
                let left = u32::try_from(left).unwrap_or(u32::MAX);
                self.queue.push(Reverse(Promise { estimate, left, layer: Reverse(number as u32) }));
            }
        }
        Ok(())
    }

    fn expand(&mut self, search: &mut Search<'_>, held: KeySet) -> Result<(), Exhausted> {
        self.floods += 1;
        search.spread(held);
        if search.goal == Goal::Exit && !self.measured && !search.states.finds.is_empty() {
            self.measure(search);
        }
        for index in 0..search.states.finds.len() {
            let find = search.states.finds[index];
            let left = match search.goal {
                Goal::Exit => self.to_exit.get(&find.arrival.cell).copied().map(u64::from),
                Goal::Keys => Some((search.letters - held).len() as u64 - 1),
            };
            if let Some(left) = left {
                self.offer(search, held, find, left)?;
            }
        }
        Ok(())
    }

    fn measure(&mut self, search: &mut Search<'_>) {
        let exits = &mut search.states.sources;
        exits.clear();
        exits.extend(search.grid.cells(Kinds::EXITS).map(|cell| Arrival { steps: 0, cell }));
        search.grid.unlock(search.letters);
        search.grid.mark(Kinds::keys(search.letters));
        self.to_exit.clear();
        self.to_exit.shrink_to(256);
        search.grid.flood(exits, search.bound, Stops::Pass, |arrival, _| {
            self.to_exit.insert(arrival.cell, arrival.steps as u32);
            ControlFlow::Continue(())
        });
        self.measured = true;
    }

    /// Reads the next keys off the chart. Only if a door stands on a way that looks worth taking
    /// does it search for the ways around.
    fn expand_charted(&mut self, search: &mut Search<'_>, held: KeySet) -> Result<(), Exhausted> {
        let outlook = self.tour.outlook(search, held);
        let (exit, missing, last_key) =
            (self.graph.exit(), search.letters - held, search.is_last_key(held));
        let sources: Vec<(usize, u64)> = search
            .states
            .sources
            .iter()
            .map(|source| (self.graph.number(source.cell), source.steps))
            .collect();
        let mut next = Vec::new();
        let mut doubtful = false;
        let targets = (0..self.graph.keys)
            .filter(|&site| missing.contains(self.tour.errands.stops[site].letter));
        for to in (search.goal == Goal::Exit).then_some(exit).into_iter().chain(targets) {
            let (mut sure, mut hoped) = (u64::MAX, u64::MAX);
            for &(from, steps) in &sources {
                let way = self.chart.way(from, to);
                if way.steps < NO_WAY && held.contains(way.unavoidable) {
                    hoped = hoped.min(steps + u64::from(way.steps));
                    if held.contains(way.doors) {
                        sure = sure.min(steps + u64::from(way.steps));
                    }
                }
            }
            if hoped == u64::MAX {
                continue;
            }
            let left =
                if to == exit { Some(0) } else { self.tour.estimate(&outlook, to, &self.chart) };
            if let Some(left) = left
                && hoped + left < search.bound
            {
                doubtful |= hoped < sure;
                next.push((to, sure, left));
            }
        }
        search.grid.work += 60 + (sources.len() * self.graph.keys) as u64;
        if doubtful && !(self.graph.has_doors && search.grid.is_tiled()) {
            self.floods += 1;
            search.spread(held);
            for index in 0..search.states.finds.len() {
                let find = search.states.finds[index];
                if let Some(left) =
                    self.tour.estimate(&outlook, self.graph.number(find.arrival.cell), &self.chart)
                {
                    self.offer(search, held, find, left)?;
                }
            }
            return Ok(());
        }
        if doubtful {
            let earliest = self.graph.spread(search, held);
            next.iter_mut().for_each(|(to, steps, _)| *steps = earliest[*to]);
        }
        for (to, steps, left) in next {
            if steps >= search.bound {
                continue;
            }
            let arrival = Arrival { steps, cell: self.graph.sites[to].cell };
            if to == exit || last_key {
                search.finish(arrival, held);
            } else {
                self.offer(
                    search,
                    held,
                    Find { arrival, letter: self.tour.errands.stops[to].letter },
                    left,
                )?;
            }
        }
        Ok(())
    }

    fn review(&mut self, search: &mut Search<'_>) -> Result<Review, Exhausted> {
        let allowance =
            (search.grid.work - self.graph.work).saturating_mul(search.tuning.eagerness);
        if !self.solvable
            && search.best.is_none()
            && search.states.layers.list.len() > 8 * search.letters.len()
        {
            let reach =
                Reach::of(search.grid, search.maze, KeySet::EMPTY, KeySet::ALL - search.letters);
            if !reach.meets(search.goal, search.grid) {
                return Ok(Review::Unsolvable);
            }
            self.solvable = true;
            if !reach.keys().contains(search.letters) {
                search.letters &= reach.keys();
                (self.measured, self.charted) = (false, false);
                self.graph.clear();
                return Ok(Review::Restart);
            }
        }
        let mut better = false;
        if !self.charted {
            let keys = search.grid.count(Kinds::keys(search.letters));
            let doors = search.grid.count(Kinds::doors(search.letters));
            let has_doors = doors <= search.tuning.charted_doors;
            let sites = keys + 2 + if has_doors { doors } else { 0 };
            if keys > 1024
                || Chart::work_for(sites) > allowance
                || !self.graph.survey(search, has_doors, allowance)
            {
                return Ok(Review::GoOn);
            }
            search.check_in(self.bytes() + Chart::bytes_for(sites))?;
            self.chart.draw(&self.graph, search)?;
            self.tour.clear();
            self.tour.errands.find(&self.graph, &self.chart, search, KeySet::EMPTY);
            (self.charted, better) = (true, true);
        }
        let other_bytes = self.bytes() - self.tour.bytes();
        better |= self.tour.improve(
            search,
            &self.chart,
            search.grid.work.saturating_mul(search.tuning.eagerness / 4),
            other_bytes,
        )?;
        Ok(if better { Review::Restart } else { Review::GoOn })
    }
}
