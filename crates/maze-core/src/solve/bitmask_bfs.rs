//! The bitmask BFS: one bitboard flood per key set, smaller sets first.
//!
//! Keys are never lost, so a key set is entered only from the sets with one key fewer. Once those
//! have been flooded, all its arrivals are known, and a single flood from them settles it.

use super::budget::Exhausted;
use super::search::{Search, States};
use crate::maze::KeySet;

/// Goes on from the flood without keys.
pub(super) fn run(search: &mut Search<'_>) -> Result<(), Exhausted> {
    // Each layer adds only layers with one more key, so the order met is an order by size.
    let (mut held, mut number) = (KeySet::EMPTY, 0);
    loop {
        let States { layers, finds, sources } = &mut *search.states;
        for find in finds {
            layers.add(held | find.letter, find.arrival)?;
        }
        let Some(layer) = layers.list.get(number) else { return Ok(()) };
        held = layer.keys;
        layers.take_fresh(number, sources);
        search.check_in(0)?;
        search.spread(held);
        search.drop_far_finds();
        number += 1;
    }
}
