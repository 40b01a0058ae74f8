//! The best-first search (A*) over key sets, for mazes where they multiply.
//!
//! It floods first the key set whose best arrival promises the shortest route, and stops when no
//! promise beats the best route found. The promise is a lower bound. It starts cheap, and better
//! ones are bought only as the search proves costly, for a fixed multiple of the work done so far.

mod agenda;
mod atlas;
mod chart;
mod detours;
mod errands;
mod graph;
mod rivals;
mod sites;
mod table;
mod tree;

use std::ops::ControlFlow;

use super::bitmask_bfs;
use super::budget::{Exhausted, refill};
use super::grid::{Arrival, Kinds, Stops};
use super::reach::Reach;
use super::search::Search;
use crate::maze::{Goal, KeySet};
use agenda::{Agenda, HOPELESS};
use atlas::Atlas;

use sites::Sites;

#[derive(Default)]
pub(super) struct BestFirst {
    agenda: Agenda,
    sites: Sites,
    /// The first bound: the steps from each key to an exit with all doors open.
    to_exit: Vec<u64>,
    atlas: Atlas,
    /// Whether the maze is known to have a route.
    solvable: bool,
}

impl BestFirst {
    pub fn bytes(&self) -> u64 {
        self.agenda.bytes() + self.atlas.bytes()
    }

    /// Goes on from the flood without keys.
    pub fn run(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.solvable = false;
        self.measure(search)?;
        let (mut next_review, mut floods) = (0, 0);
        while self.agenda.is_promising(search) {
            if search.grid.work >= next_review {
                self.review(search)?;
                next_review = search.grid.work + search.grid.work / 2;
            }
            let Some(held) = self.agenda.next(search, &self.sites)? else { break };
            search.check_in(self.bytes())?;
            self.expand(search, held)?;
            floods += u64::from(!self.atlas.is_ready);
            if floods > search.tuning.refloods << search.letters.len() {
                // Many copies of keys keep reopening key sets; the bitmask BFS floods each once.
                search.begin();
                return bitmask_bfs::run(search);
            }
        }
        Ok(())
    }

    fn expand(&mut self, search: &mut Search<'_>, held: KeySet) -> Result<(), Exhausted> {
        if self.atlas.is_ready {
            self.atlas.spread(&self.sites, search, held);
            self.agenda.offer(search, &self.sites, held, &self.atlas.left)
        } else {
            search.spread(held);
            self.agenda.offer(search, &self.sites, held, &self.to_exit)
        }
    }

    /// Numbers the keys, finds the first bound by one flood from the exits, and offers the finds of
    /// the flood without keys.
    fn measure(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.atlas.clear();
        self.sites.list_keys(search)?;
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
            let nearest_key = search.states.finds.first().map_or(0, |find| find.arrival.steps);
            search.grid.flood(
                exits,
                search.bound.saturating_add(1).saturating_sub(nearest_key),
                Stops::Pass,
                |arrival, _| {
                    self.to_exit[self.sites.number(arrival.cell)] = arrival.steps;
                    ControlFlow::Continue(())
                },
            );
        }
        self.agenda.reset(self.sites.keys.len())?;
        self.agenda.offer(search, &self.sites, KeySet::EMPTY, &self.to_exit)
    }

    /// Looks for a way to make a costly search cheaper, and starts again if there is one.
    fn review(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        if !self.solvable
            && search.best.is_none()
            && search.states.layers.list.len()
                > search.tuning.sets_before_doubt * search.letters.len()
        {
            self.solvable = true;
            let reach = Reach::of(search.grid, search.maze, KeySet::EMPTY, KeySet::EMPTY);
            if !reach.meets(search.goal, search.grid) {
                return Ok(self.agenda.reset(0)?);
            }
            if !reach.keys().contains(search.letters) {
                // Doors that can never open have been flattering every bound.
                (search.letters, search.open) =
                    ((search.letters | search.open) & reach.keys(), KeySet::EMPTY);
                search.begin();
                return self.measure(search);
            }
        }
        if self.atlas.improve(&mut self.sites, search, self.agenda.bytes())? {
            search.restart();
            self.agenda.reset(self.sites.keys.len())?;
            self.expand(search, KeySet::EMPTY)?;
        }
        Ok(())
    }
}
