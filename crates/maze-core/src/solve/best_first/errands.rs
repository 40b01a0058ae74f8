//! The letters that every route must take, and what is known of their order.

use super::chart::{Chart, NO_WAY};
use super::graph::Graph;
use crate::maze::{Goal, KeySet, Letter};
use crate::solve::search::Search;

/// A key's site, as a tour sees it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub letter: Letter,
    /// The letters that are held by the time it is first reached.
    pub after: KeySet,
    /// The steps from it to the end of the walk, once nothing else is left to do.
    pub home: u32,
}

#[derive(Default)]
pub(super) struct Errands {
    pub letters: KeySet,
    /// One for each key of the graph, whether its letter is an errand or not.
    pub stops: Vec<Stop>,
    /// For each letter, the letters that are held before any key of it is taken.
    pub after: [KeySet; Letter::COUNT],
}

impl Errands {
    pub fn find(&mut self, graph: &Graph, chart: &Chart, search: &Search<'_>, known: KeySet) {
        self.stops.clear();
        self.stops.extend((0..graph.keys).filter_map(|site| {
            let home =
                if search.goal == Goal::Exit { chart.way(site, graph.exit()).steps } else { 0 };
            Some(Stop {
                letter: graph.letter(site)?,
                after: chart.way(graph.start(), site).unavoidable,
                home,
            })
        }));
        loop {
            self.after = [KeySet::ALL; Letter::COUNT];
            self.stops.iter().for_each(|stop| self.after[stop.letter.index()] &= stop.after);
            let mut grown = false;
            for stop in &mut self.stops {
                let after = with_earlier(stop.after, &self.after);
                grown |= std::mem::replace(&mut stop.after, after) != after;
            }
            if !grown {
                break;
            }
        }
        let needed = match search.goal {
            Goal::Exit => chart.way(graph.start(), graph.exit()).unavoidable | known,
            Goal::Keys => search.letters,
        };
        self.letters = with_earlier(needed, &self.after) & search.letters;
    }

    /// The stops of some letters that can be the first of their letter, with their sites.
    pub fn stops_of(&self, letters: KeySet) -> impl Iterator<Item = (usize, Stop)> + Clone {
        let usable =
            move |stop: &Stop| letters.contains(stop.letter) && !stop.after.contains(stop.letter);
        self.stops
            .iter()
            .copied()
            .enumerate()
            .filter(move |(_, stop)| usable(stop) && stop.home < NO_WAY)
    }
}

fn with_earlier(letters: KeySet, after: &[KeySet; Letter::COUNT]) -> KeySet {
    letters | letters.iter().map(|letter| after[letter.index()]).collect::<KeySet>()
}
