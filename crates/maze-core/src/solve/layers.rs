//! The states that a search has met, grouped by the keys held.
//!
//! A state is only ever a cell where a new key was just taken. What lies between two such cells
//! is left to a flood, so one layer stands for all the states of a plain search with its keys.

use rustc_hash::FxHashMap;

use super::budget::Exhausted;
use super::grid::{Arrival, Cell};
use crate::maze::KeySet;

const END: u32 = u32::MAX;

/// One key set. Its arrivals form a chain, newest first.
pub(super) struct Layer {
    pub keys: KeySet,
    newest: u32,
    /// The chain from here on has been handed out by [`Layers::take_fresh`].
    taken: u32,
    /// For the best-first search: the least estimate among the arrivals not yet handed out.
    pub estimate: u64,
}

struct Link {
    steps: u64,
    cell: Cell,
    older: u32,
}

#[derive(Default)]
pub(super) struct Layers {
    /// In the order met.
    pub list: Vec<Layer>,
    index: FxHashMap<KeySet, u32>,
    links: Vec<Link>,
    sorted: Vec<(Cell, u64, bool)>,
}

impl Layers {
    pub fn clear(&mut self) {
        // Clearing a table costs its capacity, which one hard maze must not pass on to the rest.
        if self.index.capacity() > 256 + 16 * self.index.len() {
            self.index = FxHashMap::default();
        }
        self.index.clear();
        self.list.clear();
        self.links.clear();
    }

    /// The memory in use. It depends on the search alone, not on what earlier ones left allocated.
    pub fn bytes(&self) -> u64 {
        // A hash table is at worst 7/16 full, and stands beside its old self while it grows.
        const INDEX_ENTRY: usize = 32;
        (self.list.len() * (size_of::<Layer>() + INDEX_ENTRY)
            + self.links.len() * size_of::<Link>()) as u64
    }

    /// Adds an arrival, and returns the number of its layer.
    #[inline]
    pub fn add(
        &mut self,
        keys: KeySet,
        Arrival { steps, cell }: Arrival,
    ) -> Result<usize, Exhausted> {
        self.index.try_reserve(1)?;
        self.list.try_reserve(1)?;
        self.links.try_reserve(1)?;
        let link = u32::try_from(self.links.len() + 1).map_err(|_| Exhausted::Allocation)? - 1;
        let number = *self.index.entry(keys).or_insert_with(|| {
            self.list.push(Layer { keys, newest: END, taken: END, estimate: u64::MAX });
            self.list.len() as u32 - 1
        }) as usize;
        let older = std::mem::replace(&mut self.list[number].newest, link);
        self.links.push(Link { steps, cell, older });
        Ok(number)
    }

    /// Fills `fresh`, in order of steps, with a layer's new arrivals, less those that an earlier
    /// flood has outdone. The sort keys hold any steps, in 33 bits, and any cell, in 30.
    #[inline]
    pub fn take_fresh(&mut self, number: usize, fresh: &mut Vec<Arrival>) {
        let layer = &mut self.list[number];
        let (newest, taken) = (layer.newest, std::mem::replace(&mut layer.taken, layer.newest));
        fresh.clear();
        let chain = chain(&self.links, newest);
        if taken == END {
            // The flood itself passes over a cell's later arrivals.
            fresh.extend(chain.map(|(_, link)| Arrival { steps: link.steps, cell: link.cell }));
        } else {
            self.sorted.clear();
            self.sorted.extend(chain.map(|(index, link)| (link.cell, link.steps, index > taken)));
            self.sorted.sort_unstable_by_key(|&(cell, steps, new)| {
                (cell.index() as u64) << 34 | steps << 1 | u64::from(new)
            });
            self.sorted.dedup_by_key(|&mut (cell, ..)| cell);
            fresh.extend(
                self.sorted
                    .iter()
                    .filter(|(.., new)| *new)
                    .map(|&(cell, steps, _)| Arrival { steps, cell }),
            );
        }
        fresh.sort_unstable_by_key(|arrival| arrival.steps << 30 | arrival.cell.index() as u64);
    }

    /// Every arrival with exactly these keys.
    pub fn arrivals(&self, keys: KeySet) -> impl Iterator<Item = Arrival> {
        let newest = self.index.get(&keys).map_or(END, |&number| self.list[number as usize].newest);
        chain(&self.links, newest).map(|(_, link)| Arrival { steps: link.steps, cell: link.cell })
    }
}

fn chain(links: &[Link], mut next: u32) -> impl Iterator<Item = (u32, &Link)> {
    std::iter::from_fn(move || {
        let link = links.get(next as usize)?;
        Some((std::mem::replace(&mut next, link.older), link))
    })
}
