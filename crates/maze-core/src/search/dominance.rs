//! Dominance: at one cell, more keys no later is never worse.
//!
//! Whatever route goes on from the dominated state is legal from the other too, and ends with all
//! its keys, so dropping it loses nothing. States are compared at the same *key*, not the same
//! letter, and only a strict superset counts, so two states never drop each other. Each key
//! remembers its latest few states, which catches most at a fixed price.

use crate::maze::KeySet;

const REMEMBERED: usize = 8;

/// The latest states at one key.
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
        if let Ok(steps) = i32::try_from(steps) {
            let index = self.next % REMEMBERED;
            (self.keys[index], self.steps[index], self.next) = (keys.bits(), steps, index + 1);
        }
    }
}
