//! At one place, more keys no later is never worse. Each key remembers its latest few arrivals,
//! which catches most of those that are outdone at a fixed price.

use std::collections::TryReserveError;

use crate::maze::KeySet;
use crate::solve::budget::refill;

const REMEMBERED: usize = 8;
/// Keys past this many remember nothing, which bounds the memory.
const MAX_KEYS: usize = 4096;

#[derive(Clone, Copy)]
struct Recent {
    keys: [u32; REMEMBERED],
    steps: [i32; REMEMBERED],
    count: usize,
}

#[derive(Default)]
pub(super) struct Rivals {
    by_key: Vec<Recent>,
}

impl Rivals {
    pub fn reset(&mut self, keys: usize) -> Result<(), TryReserveError> {
        refill(
            &mut self.by_key,
            keys.min(MAX_KEYS),
            Recent { keys: [0; REMEMBERED], steps: [0; REMEMBERED], count: 0 },
        )
    }

    /// Whether an arrival at a key is outdone by one with more than its `keys`.
    #[inline]
    pub fn outdo(&self, site: usize, keys: KeySet, steps: u64) -> bool {
        let (keys, steps) = (keys.bits(), i32::try_from(steps).unwrap_or(i32::MAX));
        self.by_key.get(site).is_some_and(|recent| {
            let outdoes = |index: usize| {
                (recent.keys[index] & keys == keys)
                    & (recent.keys[index] != keys)
                    & (recent.steps[index] <= steps)
            };
            (0..REMEMBERED).fold(false, |any, index| any | outdoes(index))
        })
    }

    #[inline]
    pub fn remember(&mut self, site: usize, keys: KeySet, steps: u64) {
        if let (Some(recent), Ok(steps)) = (self.by_key.get_mut(site), i32::try_from(steps)) {
            let index = recent.count % REMEMBERED;
            (recent.keys[index], recent.steps[index], recent.count) =
                (keys.bits(), steps, index + 1);
        }
    }
}
