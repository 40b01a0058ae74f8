//! The way from every key to every other with all doors open, by Floyd and Warshall's algorithm
//! over the graph. Doors are eliminated first, which leaves a small square of keys.

use std::collections::TryReserveError;

use fearless_simd::{dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::graph::Graph;
use crate::maze::{Goal, KeySet, Tile};
use crate::solve::budget::refill;
use crate::solve::search::Search;

/// The steps of a way that does not exist. Twice this still fits.
pub(super) const NO_WAY: u32 = 1 << 30;

const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub steps: u32,
    /// The doors on one shortest way. With their keys, `steps` is the true distance.
    pub doors: KeySet,
    /// The letters of which every way, long or short, passes a door or a key.
    pub unavoidable: KeySet,
}

/// Eight ways, field by field.
#[derive(Clone, Copy)]
struct Block {
    steps: [u32; LANES],
    doors: [u32; LANES],
    unavoidable: [u32; LANES],
}

#[derive(Default)]
pub(super) struct Chart {
    blocks: Vec<Block>,
    /// Blocks per row.
    stride: usize,
    pivot: Vec<Block>,
}

impl Chart {
    pub fn bytes_for(sites: usize) -> u64 {
        (sites * sites.div_ceil(LANES) * size_of::<Block>()) as u64
    }

    pub fn work_for(sites: usize) -> u64 {
        (sites as u64).pow(3) / 32
    }

    /// From a key or the start to a key or the exit.
    #[inline(always)]
    pub fn way(&self, from: usize, to: usize) -> Way {
        let (block, lane) = (&self.blocks[from * self.stride + to / LANES], to % LANES);
        Way {
            steps: block.steps[lane],
            doors: KeySet::from_bits(block.doors[lane]),
            unavoidable: KeySet::from_bits(block.unavoidable[lane]),
        }
    }

    /// Fills the chart, and drops from the search the letters that turn out not to matter.
    pub fn draw(&mut self, graph: &Graph, search: &mut Search<'_>) -> Result<(), TryReserveError> {
        let sites = graph.sites.len();
        self.stride = sites.div_ceil(LANES);
        let nothing =
            Block { steps: [NO_WAY; LANES], doors: [0; LANES], unavoidable: [u32::MAX; LANES] };
        refill(&mut self.blocks, sites * self.stride, nothing)?;
        let unknown_doors = if graph.has_doors { KeySet::EMPTY } else { search.letters };
        for from in 0..sites {
            self.set(from, from, 0, KeySet::EMPTY);
            for edge in graph.edges(from) {
                self.set(from, edge.to as usize, edge.steps, unknown_doors);
            }
        }
        let mut door_letters = unknown_doors & search.grid.present().door_letters();
        for door in (graph.exit() + 1..sites).rev() {
            if self.is_shortcut(graph, door) {
                let letter = graph.letter(door).into_iter().collect();
                door_letters |= letter;
                dispatch!(search.grid.level, simd => self.allow(simd, door, door, letter, letter));
            }
        }
        if search.goal == Goal::Exit {
            search.letters &= door_letters;
        }
        for site in 0..=graph.start() {
            let letter = graph.letter(site).into_iter().collect::<KeySet>() & search.letters;
            dispatch!(search.grid.level, simd => self.allow(simd, site, graph.exit() + 1, KeySet::EMPTY, letter));
        }
        search.grid.work += Self::work_for(sites);
        Ok(())
    }

    fn set(&mut self, from: usize, to: usize, steps: u32, doors: KeySet) {
        let (block, lane) = (&mut self.blocks[from * self.stride + to / LANES], to % LANES);
        (block.steps[lane], block.doors[lane], block.unavoidable[lane]) = (steps, doors.bits(), 0);
    }

    /// Whether a door is ever better than going around it over plain floor. If not, it is a wall.
    fn is_shortcut(&self, graph: &Graph, door: usize) -> bool {
        let edges = graph.edges(door);
        let mut entrances =
            edges.iter().filter(|edge| graph.sites[edge.to as usize].tile != Tile::Exit);
        entrances.any(|entrance| {
            edges.iter().any(|edge| {
                let around = self.way(entrance.to as usize, edge.to as usize);
                around.steps > entrance.steps + edge.steps || !around.doors.is_empty()
            })
        })
    }

    /// Lets the ways among the first `sites` sites pass through `via`.
    #[simd]
    fn allow<S: Simd>(&mut self, simd: S, via: usize, sites: usize, door: KeySet, letter: KeySet) {
        self.pivot.clear();
        self.pivot.extend_from_slice(&self.blocks[via * self.stride..][..sites.div_ceil(LANES)]);
        for from in 0..sites {
            let first = self.way(from, via);
            if first.steps >= NO_WAY || from == via {
                continue;
            }
            let (doors, unavoidable) =
                ((first.doors | door).bits(), (first.unavoidable | letter).bits());
            for (block, second) in self.blocks[from * self.stride..].iter_mut().zip(&self.pivot) {
                let load = |lanes| u32x8::load_array(simd, lanes);
                let steps = load(second.steps) + first.steps;
                let shorter = steps.simd_lt(load(block.steps));
                block.steps = *steps.min(load(block.steps));
                block.doors = *shorter.select(load(second.doors) | doors, load(block.doors));
                block.unavoidable =
                    *(load(block.unavoidable) & (load(second.unavoidable) | unavoidable));
            }
        }
    }
}
