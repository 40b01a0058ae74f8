//! What the graph tells about letters: which do not matter, which every route must take (the
//! errands), and which come before which.

use super::chart::{Chart, NO_WAY};
use super::graph::Graph;
use super::sites::Sites;
use crate::maze::{Goal, KeySet, Letter, Tile};
use crate::solve::search::Search;

#[derive(Default)]
pub(super) struct Errands {
    pub letters: KeySet,
    /// For each site, whether it is a door that no shortest way needs.
    pub walled: Vec<bool>,
    /// For each site, the letters that are held by the time it is first reached.
    pub before: Vec<KeySet>,
    /// For each letter, the letters that are held before any key of it is taken.
    pub earlier: [KeySet; Letter::COUNT],
    /// The keys that can be the first of their letter.
    pub stops: Vec<Stop>,
    pending: Vec<usize>,
}

/// A key, as a tour sees it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub site: usize,
    pub letter: Letter,
    pub before: KeySet,
    /// The steps from it to the end of the walk, once nothing else is left to do.
    pub home: u32,
}

impl Errands {
    /// Drops from the search the letters that do not matter. The chart holds the edges only.
    pub fn simplify(
        &mut self,
        sites: &Sites,
        graph: &Graph,
        chart: &Chart,
        search: &mut Search<'_>,
    ) {
        self.walled.clear();
        self.walled.resize(sites.list.len(), false);
        let doors = (sites.exit()..sites.list.len())
            .filter(|&site| matches!(sites.list[site].tile, Tile::Door(_)));
        for door in doors.clone() {
            self.walled[door] = !self.is_shortcut(door, sites, graph, chart);
        }
        self.find_what_comes_before(sites, graph);

        // A door whose letter lies on every way to it is never met without its key.
        let (mut useful, mut locked) = (KeySet::EMPTY, KeySet::EMPTY);
        for door in doors {
            useful |= if self.walled[door] { KeySet::EMPTY } else { sites.letter(door) };
            locked |= sites.letter(door) - self.before[door];
        }
        locked &= useful;
        if !graph.has_doors {
            locked = search.grid.present().door_letters();
        }
        self.find_what_comes_earlier(sites);
        // Likewise a key that lies on every way to another is taken without being aimed for.
        let passed = search
            .letters
            .iter()
            .filter(|&letter| self.can_be_had(letter))
            .map(|letter| self.earlier[letter.index()]);
        let passed = passed
            .collect::<KeySet>()
            .iter()
            .filter(|&letter| self.can_be_had(letter))
            .collect::<KeySet>();
        let aimed_for =
            if search.goal == Goal::Keys { search.letters - passed } else { KeySet::EMPTY };
        search.letters &= locked | aimed_for;
        search.open = useful - locked;
    }

    /// False for a letter that would have to come before itself, or is out of reach.
    fn can_be_had(&self, letter: Letter) -> bool {
        !self.earlier[letter.index()].contains(letter)
    }

    /// Whether a door is ever better than going around it.
    fn is_shortcut(&self, door: usize, sites: &Sites, graph: &Graph, chart: &Chart) -> bool {
        let edges = graph.edges(door).iter().filter(|edge| !self.walled[edge.to as usize]);
        let mut entrances = edges.clone().filter(|edge| edge.to as usize != sites.exit());
        entrances.any(|from| {
            edges
                .clone()
                .any(|to| chart.way(from.to as usize, to.to as usize).steps > from.steps + to.steps)
        })
    }

    /// A letter comes before a site if every way there passes a door or a key of it.
    fn find_what_comes_before(&mut self, sites: &Sites, graph: &Graph) {
        self.before.clear();
        self.before.resize(sites.list.len(), KeySet::UNREACHED);
        self.before[sites.start()] = KeySet::EMPTY;
        self.pending.splice(.., [sites.start()]);
        let mut next = 0;
        while let Some(&site) = self.pending.get(next) {
            next += 1;
            let passed = self.before[site] | sites.letter(site);
            for to in graph.edges(site).iter().map(|edge| edge.to as usize) {
                if !passed.contains(self.before[to]) {
                    self.before[to] &= passed;
                    self.pending.extend((!self.walled[to]).then_some(to));
                }
            }
        }
    }

    /// Whatever comes before all keys of a letter also comes before whatever needs that letter.
    fn find_what_comes_earlier(&mut self, sites: &Sites) {
        self.earlier = [KeySet::ALL; Letter::COUNT];
        for (letter, &before) in sites.keys.iter().zip(&self.before) {
            self.earlier[letter.index()] &= before;
        }
        let letters: KeySet = sites.keys.iter().copied().collect();
        for via in letters.iter() {
            let implied = self.earlier[via.index()];
            for earlier in &mut self.earlier {
                *earlier |= if earlier.contains(via) { implied } else { KeySet::EMPTY };
            }
        }
    }

    /// Lists the errands, beyond those `known`, and the stops. The chart is complete.
    pub fn list(&mut self, sites: &Sites, chart: &Chart, search: &Search<'_>, known: KeySet) {
        self.earlier.iter_mut().for_each(|earlier| *earlier &= search.letters);
        let with_earlier = |letters: KeySet| {
            let letters = letters & search.letters;
            letters | letters.iter().map(|letter| self.earlier[letter.index()]).collect::<KeySet>()
        };
        self.letters = match search.goal {
            Goal::Exit => with_earlier(self.before[sites.exit()] | known),
            Goal::Keys => search.letters,
        };
        self.stops.clear();
        if !self.letters.iter().all(|letter| self.can_be_had(letter)) {
            return;
        }
        for (site, &letter) in sites.keys.iter().enumerate() {
            let home =
                if search.goal == Goal::Exit { chart.way(site, sites.exit()).steps } else { 0 };
            let before = with_earlier(self.before[site]);
            if (search.letters - before).contains(letter) && home < NO_WAY {
                self.stops.push(Stop { site, letter, before, home });
            }
        }
    }

    pub fn stops_of(&self, letters: KeySet) -> impl Iterator<Item = &Stop> + Clone {
        self.stops.iter().filter(move |stop| letters.contains(stop.letter))
    }
}
