//! The best-first search (A*) over key sets, for mazes where they multiply.
//!
//! It floods first the key set whose best arrival promises the shortest route, and stops when no
//! promise beats the best route found. The promise is a lower bound. It starts cheap, and better
//! ones are bought only as the search proves costly, for a fixed multiple of the work done so far.

mod agenda;
mod atlas;
mod barriers;
mod chart;
mod detours;
mod errands;
mod graph;
mod rivals;
mod sites;
mod table;
mod tour;
mod tree;

use super::bitmask_bfs;
use super::budget::Exhausted;
use super::reach::Reach;
use super::search::Search;
use crate::maze::KeySet;
use agenda::Agenda;
use atlas::Atlas;
use barriers::Barriers;

use sites::Sites;

#[derive(Default)]
pub(super) struct BestFirst {
    agenda: Agenda,
    sites: Sites,
    barriers: Barriers,
    atlas: Atlas,
    /// Whether the maze is known to have a route.
    solvable: bool,
}

impl BestFirst {
    fn bytes(&self) -> u64 {
        self.agenda.bytes() + self.barriers.bytes() + self.atlas.bytes()
    }

    /// Goes on from the flood without keys.
    pub fn run(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.solvable = false;
        self.set_out(search)?;
        let (mut next_review, mut floods) = (0, 0);
        while self.agenda.is_promising(search) {
            if search.grid.work >= next_review {
                self.review(search)?;
                next_review = search.grid.work + search.grid.work / search.tuning.reviews;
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
        // Letters that have stopped mattering are never held, and bar nothing.
        let left = self.barriers.left(held | (KeySet::ALL - search.letters));
        if self.atlas.is_ready {
            self.atlas.spread(&self.sites, search, held, left);
            self.agenda.offer(search, &self.sites, held, &self.atlas.left)
        } else {
            search.spread(held);
            self.agenda.offer(search, &self.sites, held, left)
        }
    }

    /// Numbers the keys, finds a first bound, and offers the finds of the flood without keys.
    fn set_out(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        self.atlas.clear();
        self.sites.list_keys(search)?;
        self.barriers.reset(self.sites.keys.len())?;
        // A maze that needs a key is worth charting at once, unless a door has no key: then the
        // flood from the exits may well settle it.
        let needs_a_key =
            search.best.is_none() && search.letters.contains(search.grid.present().door_letters());
        if needs_a_key && self.atlas.improve(&mut self.sites, search, 0)? {
            return self.restart(search);
        }
        self.barriers.measure(&self.sites, search)?;
        self.agenda.reset(self.sites.keys.len())?;
        self.agenda.offer(search, &self.sites, KeySet::EMPTY, self.barriers.left(KeySet::EMPTY))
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
                return self.set_out(search);
            }
        }
        let (all, allowance) =
            (self.bytes(), search.grid.work.saturating_mul(search.tuning.eagerness) / 24);
        let (beside_atlas, beside_barriers) =
            (all - self.atlas.bytes(), all - self.barriers.bytes());
        if self.atlas.improve(&mut self.sites, search, beside_atlas)?
            || (!self.atlas.has_errands()
                && self.barriers.improve(&self.sites, search, allowance, beside_barriers)?)
        {
            self.restart(search)?;
        }
        Ok(())
    }

    fn restart(&mut self, search: &mut Search<'_>) -> Result<(), Exhausted> {
        search.restart();
        self.agenda.reset(self.sites.keys.len())?;
        self.expand(search, KeySet::EMPTY)
    }
}
