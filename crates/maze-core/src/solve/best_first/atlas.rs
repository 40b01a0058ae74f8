//! All that a survey of the maze buys: ways between keys without flooding, and a bound from a tour.

use super::agenda::HOPELESS;
use super::chart::{Chart, NO_WAY};
use super::detours::Detours;
use super::errands::{Errands, Stop};
use super::graph::Graph;
use super::sites::Sites;
use super::table::MAX_STOPS;
use super::tour::Tour;
use crate::maze::{Goal, KeySet};
use crate::solve::budget::Exhausted;
use crate::solve::grid::{Arrival, Kinds};
use crate::solve::reach::Reach;
use crate::solve::search::{Find, Search};

/// With this many cells to a door, searching the graph is cheaper than flooding.
const CELLS_PER_DOOR: usize = 200;
/// Work that a chart which pays well need not wait for.
const PETTY_WORK: u64 = 4_000;

#[derive(Default)]
pub(super) struct Atlas {
    pub is_ready: bool,
    graph: Graph,
    chart: Chart,
    chart_bytes: u64,
    errands: Errands,
    tour: Tour,
    detours: Detours,
    /// The indices of the stops that can be next in the current expansion.
    next: Vec<usize>,
    /// For each site, the steps to it in the current expansion.
    earliest: Vec<u64>,
    /// The sites of the current expansion's sources, with their steps.
    sources: Vec<(usize, u64)>,
    /// For each key, at least how many steps are left after it in the current expansion.
    pub left: Vec<u64>,
}

impl Atlas {
    pub fn clear(&mut self) {
        (self.is_ready, self.chart_bytes) = (false, 0);
        self.tour.clear();
        self.graph.clear();
        self.detours.clear();
    }

    pub fn bytes(&self) -> u64 {
        self.graph.bytes() + self.chart_bytes + self.tour.bytes
    }

    /// Whether its bound comes from a tour.
    pub fn has_errands(&self) -> bool {
        self.is_ready && !self.errands.letters.is_empty()
    }

    /// Buys what the search's work so far justifies. True if the bound is better than before.
    /// `other_bytes` is what the search holds beside its layers and this.
    pub fn improve(
        &mut self,
        sites: &mut Sites,
        search: &mut Search<'_>,
        other_bytes: u64,
    ) -> Result<bool, Exhausted> {
        let was_ready = self.is_ready;
        if !was_ready && self.survey(sites, search) {
            self.chart_bytes = Chart::bytes_for(sites.list.len());
            search.check_in(other_bytes + self.bytes())?;
            self.draw_chart(sites, search)?;
        }
        if !self.is_ready {
            return Ok(false);
        }
        let (had_tree, other_bytes) =
            (self.tour.has_tree(), other_bytes + self.bytes() - self.tour.bytes);
        let is_better =
            self.tour.improve(sites, &self.errands, &self.chart, search, other_bytes)?;
        // With the whole table, too few key sets are tried for detours to matter.
        if self.tour.has_tree() && !had_tree {
            self.detours.find(sites, &self.errands, &self.chart, search.goal);
        }
        Ok(is_better || !was_ready)
    }

    fn survey(&mut self, sites: &mut Sites, search: &mut Search<'_>) -> bool {
        let doors = search.grid.count(Kinds::doors(search.letters));
        self.graph.has_doors = doors <= search.tuning.charted_doors;
        // A chart pays well where few doors leave its ways sure, or a graph is cheaper than a flood.
        let are_sparse = search.grid.is_tiled()
            && doors * CELLS_PER_DOOR <= search.maze.rows() * search.maze.cols();
        let pays_well = self.graph.has_doors && (doors <= 2 * search.letters.len() || are_sparse);
        let work = search.grid.work - self.graph.work;
        let allowance = if pays_well { work.max(PETTY_WORK) } else { work / 32 }
            .saturating_mul(search.tuning.eagerness);
        let count = sites.exit() + if self.graph.has_doors { doors } else { 0 };
        sites.keys.len() <= search.tuning.charted_keys.min(MAX_STOPS)
            && Chart::work_for(count) <= allowance
            && self.graph.survey(sites, search, allowance)
    }

    fn draw_chart(&mut self, sites: &Sites, search: &mut Search<'_>) -> Result<(), Exhausted> {
        let hidden_doors = if self.graph.has_doors {
            KeySet::EMPTY
        } else {
            search.letters & search.grid.present().door_letters()
        };
        self.chart.begin(sites, &self.graph, hidden_doors)?;
        self.errands.simplify(sites, &self.graph, &self.chart, search);
        self.chart.complete(
            search.grid.level,
            sites,
            &self.errands.walled,
            search.letters - search.open,
        );
        search.grid.work += Chart::work_for(sites.list.len());
        // The graph cannot tell which hidden doors are unavoidable, but a flood without them can.
        let mut known = KeySet::EMPTY;
        for letter in hidden_doors.iter().filter(|_| search.goal == Goal::Exit) {
            if !Reach::of(search.grid, search.maze, KeySet::EMPTY, letter.into())
                .meets(Goal::Exit, search.grid)
            {
                known |= letter;
            }
        }
        self.errands.list(sites, &self.chart, search, known);
        self.earliest.resize(sites.list.len(), 0);
        self.left.resize(sites.keys.len(), 0);
        self.is_ready = true;
        Ok(())
    }

    /// Does what [`Search::spread`] does, by reading the chart, and fills `left` for the finds with
    /// no less than `floor`. Only if a door stands on a way that looks worth taking does it search
    /// for the ways around.
    pub fn spread(&mut self, sites: &Sites, search: &mut Search<'_>, held: KeySet, floor: &[u64]) {
        let is_sure = self.read_chart(sites, search, held, floor);
        if !is_sure {
            if !(self.graph.has_doors && search.grid.is_tiled()) {
                return search.spread(held);
            }
            self.graph.spread(sites, search, held, &mut self.earliest);
        }
        search.states.finds.clear();
        let last_key = search.is_last_key(held);
        for Stop { site, letter, .. } in self.next.iter().map(|&index| self.errands.stops[index]) {
            let arrival = Arrival { steps: self.earliest[site], cell: sites.list[site].cell };
            if arrival.steps < search.bound {
                if last_key {
                    search.finish(arrival.steps, Some(arrival.cell), held);
                } else {
                    search.states.finds.push(Find { arrival, letter });
                }
            }
        }
        if self.earliest[sites.exit()] < search.bound {
            search.finish(self.earliest[sites.exit()], None, held);
        }
    }

    /// Fills `next`, and `earliest` and `left` for those and the exit. False if there is a doubt.
    fn read_chart(
        &mut self,
        sites: &Sites,
        search: &mut Search<'_>,
        held: KeySet,
        floor: &[u64],
    ) -> bool {
        self.sources.clear();
        self.sources.extend(
            search.states.sources.iter().map(|source| (sites.number(source.cell), source.steps)),
        );
        let stops = &self.errands.stops;
        self.next.clear();
        self.next.extend((0..stops.len()).filter(|&index| {
            held & (stops[index].before | stops[index].letter) == stops[index].before
        }));
        search.grid.work += 100 + 2 * (self.sources.len() * self.next.len()) as u64;

        let errands = self.errands.letters - held;
        let outlook = self.tour.outlook(errands, search);
        let pressing = self.detours.pressing(
            self.next.iter().map(|&index| stops[index].letter).collect(),
            search.letters - held,
        );
        let mut is_sure = true;
        let mut earliest = |to: usize, left: u64, overruled: &dyn Fn(usize) -> bool| {
            let (mut sure, mut hoped) = (u64::MAX, u64::MAX);
            for &(from, steps) in self.sources.iter().filter(|(from, _)| !overruled(*from)) {
                let way = self.chart.way(from, to);
                let steps =
                    if way.steps < NO_WAY { steps + u64::from(way.steps) } else { u64::MAX };
                hoped = hoped.min(steps);
                sure = sure.min(if held.contains(way.doors) { steps } else { u64::MAX });
            }
            is_sure &= hoped == sure || hoped + left >= search.bound;
            sure
        };
        self.left.fill(HOPELESS);
        for &index in &self.next {
            let site = stops[index].site;
            let left =
                self.tour.estimate(&outlook, index, &self.errands, &self.chart).max(floor[site]);
            self.left[site] = left;
            self.earliest[site] =
                earliest(site, left, &|from| self.detours.overrule(pressing, from, index));
        }
        let can_exit = search.goal == Goal::Exit && errands.is_empty();
        self.earliest[sites.exit()] =
            if can_exit { earliest(sites.exit(), 0, &|_| false) } else { u64::MAX };
        is_sure
    }
}
