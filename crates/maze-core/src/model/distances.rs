//! The distance matrix: the shortest path between any two keys with all doors open, by Floyd and
//! Warshall's algorithm. Doors and forks are eliminated first, which leaves a small square of keys.

use fearless_simd::{dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::graph::{Graph, NO_WAY};
use super::table::{LANES, Table};
use super::{landmarks::Landmarks, sites::Sites, task::Task};
use crate::maze::{KeySet, ones};
use crate::meter::Metered;

pub(crate) struct Distances {
    /// A row per site: the steps to every site, and then the doors on the way to each.
    pub paths: Table,
    /// The site that a walk must end on, if any.
    end: Option<usize>,
    /// No two keys that can be reached, nor such a key and the end, are farther apart.
    pub diameter: u32,
    /// Whether the paths say nothing about their doors.
    pub is_relaxed: bool,
}

/// The facts that a tour through the keys is reckoned from.
#[derive(Clone, Copy)]
pub(crate) struct TourFacts<'a> {
    pub sites: &'a Sites,
    pub landmarks: &'a Landmarks<'a>,
    pub distances: &'a Distances,
}

impl Distances {
    pub fn new(
        task: &Task,
        graph @ Graph { sites, edges, is_relaxed, .. }: &Graph,
    ) -> Metered<Self> {
        let mut paths = Table::new(sites.cells.len(), 2 * edges.width, 0, task.meter)?;
        (0..sites.cells.len())
            .for_each(|from| paths[from][..edges.width].copy_from_slice(&edges[from]));
        let end = (!task.ends_anywhere()).then_some(sites.end);
        let mut all = Self { paths, end, diameter: 0, is_relaxed: *is_relaxed };
        dispatch!(task.level, simd => all.close(simd, task, graph))?;
        let from_start = (0..=sites.end).map(|site| all.steps(sites.start, site));
        all.diameter = 2 * from_start.filter(|&steps| steps < NO_WAY).max().unwrap_or(0);
        Ok(all)
    }

    /// Between keys, the start and the end: the steps of one shortest path, or [`NO_WAY`], and the
    /// doors on it. For a walker with their keys, those steps are the true distance.
    pub fn path(&self, from: usize, to: usize) -> (u32, KeySet) {
        let row = &self.paths[from];
        (row[to], KeySet::from_bits(row[row.len() / 2 + to]))
    }

    pub fn steps(&self, from: usize, to: usize) -> u32 {
        self.paths[from][to]
    }

    /// The steps from a key to the end of the walk, once nothing else is left to do.
    pub fn to_end(&self, from: usize) -> u32 {
        self.end.map_or(0, |end| self.steps(from, end))
    }

    #[simd]
    fn close<S: Simd>(&mut self, simd: S, task: &Task, graph: &Graph) -> Metered {
        let sites = &graph.sites;
        let (stride, all) = (self.paths.width / LANES, u32x16::splat(simd, u32::MAX));
        let (vectors, load) =
            (self.paths.flat().as_chunks_mut().0, |v| u32x16::load_array(simd, v));
        for via in (if graph.passes_keys { sites.start } else { 0 }..sites.cells.len())
            .rev()
            .filter(|&via| via != sites.end)
        {
            let door = if via > sites.end { sites.letter(via) - task.open } else { KeySet::EMPTY };
            let (remaining, mut work) = (via.max(sites.end + 1), 10);
            // Paths are the same in both directions, so the pivot's row is its column too.
            for part in 0..remaining.div_ceil(LANES) {
                let firsts = vectors[via * stride + part];
                let first_doors = *(load(vectors[via * stride + stride / 2 + part]) | door.bits());
                let inside = (1 << (remaining - part * LANES).min(LANES)) - 1;
                let lanes = load(firsts).simd_lt(NO_WAY).to_bitmask() & inside;
                for to in (0..remaining.div_ceil(LANES)).take_while(|_| lanes != 0) {
                    let on = load(vectors[via * stride + to]);
                    let doors_on = load(vectors[via * stride + stride / 2 + to]);
                    for lane in ones(lanes).map(|lane| lane % LANES) {
                        let at = (part * LANES + lane) * stride + to;
                        let (steps, known) = (on + firsts[lane], load(vectors[at]));
                        // Of two paths that are as long, the one with the lower letters is kept.
                        let doors = &mut vectors[at + stride / 2];
                        let new = steps.simd_le(known).select(doors_on | first_doors[lane], all);
                        new.min(known.simd_le(steps).select(load(*doors), all)).store_slice(doors);
                        steps.min(known).store_slice(&mut vectors[at]);
                        work += 1;
                    }
                }
            }
            task.meter.spend(work)?;
        }
        Ok(())
    }
}
