//! The states that a search has met, grouped by the keys held.
//!
//! A walk changes its key set only on a new key, so a state is stored only there. What lies
//! between two such entries is left to one flood, which all entries with the same keys share.

use rustc_hash::FxHashMap;

use crate::{fallible::hashed, maze::KeySet, meter::Buffer, meter::Meter, meter::Metered};

/// One key set, with whatever a search notes about it.
#[derive(Default)]
pub(super) struct Layer<T> {
    pub keys: KeySet,
    /// Its entries form a chain of links, from this one back.
    pub newest: u32,
    pub note: T,
}

#[derive(Default)]
pub(super) struct Layers<T, E> {
    pub list: Buffer<Layer<T>>,
    /// Each entry in the order made, its keys, and the link of the one before it in its layer.
    pub links: Buffer<(E, KeySet, u32)>,
    pub index: FxHashMap<KeySet, u32>,
}

impl<T: Default, E: Copy> Layers<T, E> {
    pub fn reset(&mut self) {
        self.index.clear();
        self.list.reset();
        self.links.reset();
    }

    /// Forgets the states, for the same attempt to use their memory again.
    pub fn forget(&mut self, meter: &Meter) {
        meter.bytes.update(|bytes| bytes - (self.index.len() * hashed::<(KeySet, u32)>()) as u64);
        self.index.clear();
        self.index.shrink_to(1 << 10);
        self.list.clear();
        self.links.clear();
    }

    /// Adds an entry to the layer with these keys, which is made if need be. Returns its number.
    #[inline(always)]
    pub fn enter(&mut self, keys: KeySet, entry: E, meter: &Meter) -> Metered<usize> {
        self.index.try_reserve(1)?;
        let number = *self.index.entry(keys).or_insert(self.list.len() as u32) as usize;
        if number == self.list.len() {
            meter.reserve(hashed::<(KeySet, u32)>())?;
            self.list.push(Layer { keys, newest: u32::MAX, note: T::default() }, meter)?;
        }
        let older = std::mem::replace(&mut self.list[number].newest, self.links.len() as u32);
        self.links.push((entry, keys, older), meter).map(|()| number)
    }

    /// A layer's entries, newest first, each with its link.
    pub fn entries(&self, number: usize) -> impl Iterator<Item = (u32, E)> {
        let mut next = self.list[number].newest;
        std::iter::from_fn(move || {
            let &(entry, _, older) = self.links.get(next as usize)?;
            Some((std::mem::replace(&mut next, older), entry))
        })
    }

    /// Every entry with its keys.
    pub fn all(&self) -> impl Iterator<Item = (KeySet, E)> + Clone {
        self.links.iter().map(|&(entry, keys, _)| (keys, entry))
    }
}
