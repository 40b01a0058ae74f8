//! The bitmask BFS: one bitboard flood per key set, smaller sets first.
//!
//! Keys are never lost, so a key set is entered only from the sets with one key fewer. Once those
//! have been flooded, all its arrivals are known, and a single flood from them settles it.

use super::budget::Exhausted;
use super::search::{Search, States};

pub(super) fn run(search: &mut Search<'_>) -> Result<(), Exhausted> {
    search.restart()?;
    // Each layer adds only layers with one more key, so the order met is an order by size.
    let mut number = 0;
    while let Some(layer) = search.states.layers.list.get(number) {
        let held = layer.keys;
        search.check_in(0)?;
        search.states.layers.take_fresh(number, &mut search.states.sources);
        search.spread(held);
        let States { layers, finds, .. } = &mut *search.states;
        for find in finds {
            layers.add(held | find.letter, find.arrival)?;
        }
        number += 1;
    }
    Ok(())
}
