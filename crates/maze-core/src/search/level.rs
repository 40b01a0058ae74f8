//! One level of refinement: the maze with only some letters *tracked*. The doors of the others are
//! open and their keys are not needed, so every legal route is a route here too.
//!
//! A level is searched forwards, and drops each state whose steps, plus the coarser level's steps
//! to go, reach the bound. No route under the bound passes such a state, since it would pass its
//! coarser twin as well. Searching backwards over what is left gives this level's steps to go.

use std::ops::Range;

use super::{label_correcting::Labels, layers::Layers};
use crate::model::{Network, Visit};
use crate::{grid::Kinds, maze::KeySet, maze::Letter, meter::Buffer, meter::Metered};

/// What is noted about a key set: its part of the visits, and the links that it made to others.
#[derive(Default)]
pub(super) struct Note {
    visits: Range<usize>,
    links: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Level {
    pub tracked: KeySet,
    pub(super) layers: Layers<Note, Visit>,
    /// Each key set's nodes in order: first with their steps so far, then with their steps to go.
    pub(super) visits: Buffer<Visit>,
    /// For each letter, the fewest steps of a route through a key of it. It is a hint, and is noted
    /// only while the first nodes are keys, as in a graph. Over cells it would not pay.
    pub(super) through: [u32; Letter::COUNT],
}

impl Level {
    /// The steps to go with these keys, from each node that can still beat the bound. A level that
    /// has not been searched knows nothing, and has every node 0 steps from the goal.
    pub fn to_go<'a>(&'a self, held: KeySet, network: &'a Network) -> &'a [Visit] {
        match self.layers.index.get(&(held & self.tracked)) {
            Some(&number) => &self.visits[self.layers.list[number as usize].note.visits.clone()],
            None if self.layers.list.is_empty() => &network.nodes,
            None => &[],
        }
    }

    /// Forgets everything but the start. Its buffers stay paid for.
    pub(super) fn begin(&mut self, tracked: KeySet, labels: &Labels) -> Metered {
        let (meter, start) = (labels.task.meter, Visit { node: labels.network.start, steps: 0 });
        self.tracked = tracked;
        self.layers.forget(meter);
        self.visits.clear();
        self.layers.enter(KeySet::EMPTY, start, meter).map(drop)
    }

    /// Searches forwards from a key set's entries, and enters the key sets that follow.
    pub(super) fn expand(&mut self, number: usize, coarse: &Self, labels: &mut Labels) -> Metered {
        let (layers, meter, network) = (&mut self.layers, labels.task.meter, labels.network);
        let (held, first_link) = (layers.list[number].keys, layers.links.len());
        let (missing, first) = (self.tracked - held, self.visits.len());
        layers.entries(number).try_for_each(|(_, entry)| labels.sources.push(entry, meter))?;
        let reached = labels.run(coarse.to_go(held, network), labels.barred(missing), |_| {})?;
        for &key in reached.iter().filter(|at| Kinds::keys(missing).meets(network.kind(at.node))) {
            layers.enter(held | Letter::of_byte(network.symbols[key.node as usize]), key, meter)?;
        }
        self.visits.append(reached.iter().copied(), meter)?;
        let (visits, links) = (first..self.visits.len(), first_link..layers.links.len());
        meter.spend(10 * links.len())?;
        layers.list[number].note = Note { visits, links };
        Ok(())
    }

    /// Searches both ways.
    pub fn solve(&mut self, tracked: KeySet, coarse: &Self, labels: &mut Labels) -> Metered {
        let mut count = self.begin(tracked, labels).map(|()| 0)?;
        // Each key set enters only sets with one more key, so the order met is an order by size.
        while count < self.layers.list.len() {
            self.expand(count, coarse, labels)?;
            count += 1;
        }
        self.through.fill(labels.bound);
        (0..count).rev().try_for_each(|number| self.look_back(number, labels))
    }

    /// Turns the steps so far of a key set and of its entries into steps to go. Those of the sets
    /// with one more key have been turned already.
    fn look_back(&mut self, number: usize, labels: &mut Labels) -> Metered {
        let (layer, links) = (&mut self.layers.list[number], &mut self.layers.links);
        let (reached, mut link) = (&mut self.visits[layer.note.visits.clone()], layer.newest);
        let onward = links[layer.note.links.clone()].iter().map(|&(entry, ..)| entry);
        labels.sources.append(onward, labels.task.meter)?;
        for end in reached.iter().copied().filter(labels.can_end(self.tracked - layer.keys)) {
            labels.sources.push(Visit { steps: 0, ..end }, labels.task.meter)?;
        }
        let (through, network) = (&mut self.through, labels.network);
        let key = |at: &Visit| network.kind(at.node).key_letters().iter().next();
        // Every entry is among the reached, since one more key never adds steps to go.
        let alive = labels.run(reached, [Kinds::NONE; 2], |to_go| {
            while let Some((entry, _, older)) = links.get_mut(link as usize) {
                (entry.steps, link) = (to_go[entry.node as usize].0, *older);
            }
            for (letter, at) in reached.iter().map_while(|at| Some((key(at)?.index(), at))) {
                through[letter] = through[letter].min(at.steps + to_go[at.node as usize].0);
            }
        })?;
        reached[..alive.len()].copy_from_slice(alive);
        layer.note.visits.end = layer.note.visits.start + alive.len();
        Ok(())
    }
}

/// The steps of a node among `visits` that are in order.
pub(crate) fn steps_at(visits: &[Visit], node: u32) -> Option<u32> {
    visits.binary_search_by_key(&node, |visit| visit.node).ok().map(|index| visits[index].steps)
}
