//! The way from every key to every other with all doors open, by Floyd and Warshall's algorithm
//! over the graph. Doors and forks are eliminated first, which leaves a small square of keys.

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::graph::Graph;
use super::sites::Sites;
use crate::maze::{KeySet, ones};
use crate::solve::budget::refill;

/// The steps of a way that does not exist. Twice this still fits.
pub(super) const NO_WAY: u32 = 1 << 30;

const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub steps: u32,
    /// The doors on one shortest way. With their keys, `steps` is the true distance.
    pub doors: KeySet,
}

/// Eight ways, field by field.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Ways {
    steps: [u32; LANES],
    doors: [u32; LANES],
}

#[derive(Default)]
pub(super) struct Chart {
    ways: Vec<Ways>,
    /// Entries of `ways` per row.
    stride: usize,
    pivot: Vec<Ways>,
}

impl Chart {
    pub fn bytes_for(sites: usize) -> u64 {
        (sites * sites.div_ceil(LANES) * size_of::<Ways>()) as u64
    }

    pub fn work_for(sites: usize) -> u64 {
        (sites as u64).pow(3) / 24
    }

    /// Once complete: between keys, the start and the exit. Ways are the same in both directions,
    /// and are kept in the row of the lower site.
    #[inline(always)]
    pub fn way(&self, from: usize, to: usize) -> Way {
        let (from, to) = (from.min(to), from.max(to));
        let (ways, lane) = (&self.ways[from * self.stride + to / LANES], to % LANES);
        Way { steps: ways.steps[lane], doors: KeySet::from_bits(ways.doors[lane]) }
    }

    /// Enters the graph's edges, each with `hidden_doors` on it for all that is known.
    pub fn begin(
        &mut self,
        sites: &Sites,
        graph: &Graph,
        hidden_doors: KeySet,
    ) -> Result<(), TryReserveError> {
        let (exit, sites) = (sites.exit(), sites.list.len());
        self.stride = sites.div_ceil(LANES);
        refill(
            &mut self.ways,
            sites * self.stride,
            Ways { steps: [NO_WAY; LANES], doors: [hidden_doors.bits(); LANES] },
        )?;
        for (from, row) in self.ways.chunks_exact_mut(self.stride).enumerate() {
            row[from / LANES].steps[from % LANES] = 0;
            for edge in graph.edges(from) {
                row[edge.to as usize / LANES].steps[edge.to as usize % LANES] = edge.steps;
            }
        }
        // The exit has no edges of its own.
        for from in exit + 1..sites {
            self.ways[exit * self.stride + from / LANES].steps[from % LANES] =
                self.ways[from * self.stride + exit / LANES].steps[exit % LANES];
        }
        Ok(())
    }

    /// Joins the edges into ways through all sites but the `walled`, noting doors of `letters`.
    pub fn complete(&mut self, level: Level, sites: &Sites, walled: &[bool], letters: KeySet) {
        dispatch!(level, simd => self.join(simd, sites, walled, letters));
    }

    #[simd]
    fn join<S: Simd>(&mut self, simd: S, sites: &Sites, walled: &[bool], letters: KeySet) {
        let load = |lanes| u32x8::load_array(simd, lanes);
        for via in (0..sites.list.len()).rev().filter(|&via| via != sites.exit() && !walled[via]) {
            let door = if via > sites.exit() { sites.letter(via) & letters } else { KeySet::EMPTY };
            let remaining = via.max(sites.exit() + 1);
            let mut pivot = std::mem::take(&mut self.pivot);
            pivot.clear();
            pivot.extend_from_slice(&self.ways[via * self.stride..][..remaining.div_ceil(LANES)]);
            for site in 0..via {
                let ways = &self.ways[site * self.stride + via / LANES];
                pivot[site / LANES].steps[site % LANES] = ways.steps[via % LANES];
                pivot[site / LANES].doors[site % LANES] = ways.doors[via % LANES];
            }
            for (part, firsts) in pivot.iter().enumerate() {
                let inside = (1 << (remaining - part * LANES).min(LANES)) - 1;
                for lane in ones(load(firsts.steps).simd_lt(NO_WAY).to_bitmask() & inside) {
                    let row =
                        &mut self.ways[(part * LANES + lane) * self.stride..][part..pivot.len()];
                    let (steps, doors) =
                        (firsts.steps[lane % LANES], firsts.doors[lane % LANES] | door.bits());
                    for (ways, onward) in row.iter_mut().zip(&pivot[part..]) {
                        let steps = load(onward.steps) + steps;
                        ways.doors = *steps
                            .simd_lt(load(ways.steps))
                            .select(load(onward.doors) | doors, load(ways.doors));
                        ways.steps = *steps.min(load(ways.steps));
                    }
                }
            }
            self.pivot = pivot;
        }
    }
}
