//! Dominance: at one cell, more keys no later is never worse.
//!
//! Whatever route goes on from the dominated state is legal from the other too, and ends with all
//! its keys. Only a strict superset at the same key counts, so two states never drop each other.

use crate::maze::KeySet;

const REMEMBERED: usize = 8;

/// The latest few states at one key. They catch most of the dominated at a fixed price.
#[derive(Clone, Copy, Default)]
pub(super) struct Recent {
    keys: [u32; REMEMBERED],
    steps: [i32; REMEMBERED],
    next: usize,
}

impl Recent {
    pub fn dominates(&self, keys: KeySet, steps: u64) -> bool {
        let (keys, steps) = (keys.bits(), i32::try_from(steps).unwrap_or(i32::MAX));
        let has_more = |at: usize| (self.keys[at] & keys == keys) & (self.keys[at] != keys);
        (0..REMEMBERED).fold(false, |any, at| any | has_more(at) & (self.steps[at] <= steps))
    }

    pub fn remember(&mut self, keys: KeySet, steps: u64) {
        let (Ok(steps), index) = (i32::try_from(steps), self.next % REMEMBERED) else { return };
        (self.keys[index], self.steps[index], self.next) = (keys.bits(), steps, index + 1);
    }
}
