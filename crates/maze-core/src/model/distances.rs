//! The distance matrix: the shortest path between any two keys with all doors open, by Floyd and
//! Warshall's algorithm. Doors and forks are eliminated first, which leaves a small square of keys.

use std::iter::zip;

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::{graph::Graph, landmarks::Landmarks, sites::Sites, task::Task};
use crate::{grid::NO_PATH, grid::Table, maze::KeySet, meter::Metered};

pub(crate) struct Distances {
    /// A path has its steps in the high half and its doors in the low, so the least is a shortest.
    /// Even the sum of two is a finite float with no sign, so floats order paths as integers do.
    /// A row is a strip: the paths from one site after another to the same eight.
    pub paths: Table<u64>,
    /// The site that a walk must end on, if any.
    end: Option<usize>,
    /// No two keys that can be reached, nor such a key and the end, are farther apart.
    pub diameter: u32,
}

/// The facts that a tour through the keys is reckoned from.
#[derive(Clone, Copy)]
pub(crate) struct TourFacts<'a> {
    pub sites: &'a Sites,
    pub landmarks: &'a Landmarks<'a>,
    pub distances: &'a Distances,
}

impl Distances {
    pub fn new(task: &Task, graph @ Graph { sites, .. }: &Graph) -> Metered<Self> {
        // Held and Karp's table reads 16 keys, or two strips, at a time.
        let strips = sites.cells.len().div_ceil(8).max(2 * sites.end.div_ceil(16));
        let mut paths = Table::new(strips, 64 * strips, NO_PATH as u64 * 0x100000001, task.meter)?;
        dispatch!(task.isa, simd => floyd_warshall(simd, &mut paths, task, graph))?;
        let end = (!task.ends_anywhere()).then_some(sites.end);
        let mut all = Self { paths, end, diameter: 0 };
        let from_start = (0..=sites.end).map(|site| all.steps(sites.start, site));
        all.diameter = 2 * from_start.filter(|&steps| steps < NO_PATH).max().unwrap_or(0);
        Ok(all)
    }

    /// Between keys, the start and the end: the steps of one shortest path, or [`NO_PATH`], and the
    /// doors on it. For a walker with their keys, those steps are the true distance.
    pub fn path(&self, from: usize, to: usize) -> (u32, KeySet) {
        let path = self.paths[to / 8][8 * from + to % 8];
        ((path >> 32) as u32, KeySet::from_bits(path as u32))
    }

    pub fn steps(&self, from: usize, to: usize) -> u32 {
        self.path(from, to).0
    }

    /// The steps from a key to the end of the walk, once nothing else is left to do.
    pub fn to_end(&self, from: usize) -> u32 {
        self.end.map_or(0, |end| self.steps(from, end))
    }
}

#[simd]
fn floyd_warshall<S: Simd>(simd: S, paths: &mut Table<u64>, task: &Task, graph: &Graph) -> Metered {
    let (Graph { sites, edges, .. }, stride) = (graph, paths.width / 64);
    let (vectors, load) = (paths.flat().as_chunks_mut().0, |lanes| u64x8::load_array(simd, lanes));
    for from in 0..sites.cells.len() {
        for (to, edges) in edges[from].as_chunks::<8>().0[..stride].iter().enumerate() {
            vectors[8 * stride * to + from] = edges.map(|steps| u64::from(steps) << 32);
        }
    }
    let blocks = vectors.as_chunks_mut::<8>().0;
    // Edges that pass keys leave nothing to gain by going through one.
    let lowest = if graph.passes_keys { sites.start } else { 0 };
    for via in (lowest..sites.cells.len()).rev().filter(|&via| via != sites.end) {
        let door = if via > sites.end { sites.letter(via) - task.open } else { KeySet::EMPTY };
        let (parts, mut work) = (via.max(sites.end + 1).div_ceil(8), 10 + stride);
        let is_joined = |paths| (load(paths) >> 32).simd_lt(NO_PATH as u64).any_true();
        for part in 0..parts {
            // Paths are the same in both directions, so the pivot's row is its column too.
            let firsts = blocks[part * stride + via / 8][via % 8];
            let joined = if is_joined(firsts) { parts } else { 0 };
            for strip in (0..joined).map(|strip| strip * stride) {
                if parts <= 4 || is_joined(blocks[strip + via / 8][via % 8]) {
                    let onward = load(blocks[strip + via / 8][via % 8]) | u64::from(door.bits());
                    // Adding only the doors that a path lacks keeps them out of its steps.
                    let lacking = !(onward & u64::from(u32::MAX));
                    for (known, first) in zip(&mut blocks[strip + part], firsts) {
                        // AVX2 lacks a minimum of 64-bit integers, but has one of floats.
                        let path: f64x8<S> = (onward + (lacking & first)).bitcast();
                        *known = *path.min(load(*known).bitcast::<f64x8<S>>()).to_bits();
                    }
                    work += 4;
                }
            }
        }
        task.meter.spend(work)?;
    }
    Ok(())
}
