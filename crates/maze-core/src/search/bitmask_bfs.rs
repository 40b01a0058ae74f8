//! The bitmask BFS: one flood per key set, smaller sets first.
//!
//! Keys are never lost, so a key set is entered only from the sets with one key fewer. Once those
//! have been flooded, all its entries are known, and a single flood from them settles it.

use super::layers::Layers;
use super::matrix::States;
use super::progress::Progress;
use super::successors::Successors;
use crate::bound::Manhattan;
use crate::grid::Arrival;
use crate::maze::KeySet;
use crate::meter::{Buffer, Metered};

/// The search's buffers, which are kept from maze to maze.
#[derive(Default)]
pub(crate) struct BitmaskBfs {
    layers: Layers<(), Arrival>,
    sources: Buffer<Arrival>,
}

impl BitmaskBfs {
    /// Goes on from the expansion of the start.
    pub fn run(
        &mut self,
        next: &mut Successors,
        far: &Manhattan,
        progress: &mut Progress,
    ) -> Metered {
        let (Self { layers, sources }, meter, mut held) = (self, next.task.meter, KeySet::EMPTY);
        layers.reset();
        sources.reset();
        // Each layer adds only layers with one more key, so the order met is an order by size.
        for number in 0.. {
            for &(letter, arrival) in next.finds.iter() {
                if arrival.steps + far.steps(next.grid.position(arrival.cell)) < progress.upper {
                    let layer = layers.number(held | letter, meter)?;
                    layers.enter(layer, arrival, meter)?;
                }
            }
            let Some(layer) = layers.list.get(number) else { break };
            held = layer.keys;
            sources.clear();
            layers.entries(number).try_for_each(|(_, arrival)| sources.push(arrival, meter))?;
            sources.sort_unstable_by_key(Arrival::rank);
            if let Some(finish) = next.expand(States { held, sources, bound: progress.upper })? {
                progress.improve(next.task, finish, layers.within(held))?;
            }
        }
        progress.settle()
    }
}
