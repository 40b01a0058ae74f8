//! The distance matrix: the shortest path between any two keys with all doors open, by Gaussian
//! elimination and back substitution. Elimination follows only the edges, which are often few.

use std::iter::zip;

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::{graph::Graph, landmarks::Landmarks, sites::Sites, task::Task};
use crate::{grid::LANES, grid::NO_PATH, grid::Table, maze::KeySet, maze::ones, meter::Metered};

type Turn<'a> = (usize, &'a Task<'a>, &'a Graph);

pub(crate) struct Distances {
    /// A path has its steps in the high half and its doors in the low, so the least is a shortest.
    /// Even the sum of two is a finite float with no sign, so floats order paths as integers do.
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
    pub fn new(task: &Task, graph @ Graph { sites, edges, .. }: &Graph) -> Metered<Self> {
        let (count, end) = (sites.cells.len(), (!task.ends_anywhere()).then_some(sites.end));
        let mut all = Self { paths: Table::new(count, count, 0, task.meter)?, end, diameter: 0 };
        let widen = |(path, &steps): (&mut u64, &u32)| *path = u64::from(steps) << 32;
        dispatch!(task.isa, simd => {
            (0..count).for_each(|site| zip(&mut all.paths[site], &edges[site]).for_each(widen));
            // Going down, each site hands its paths to those below it, which then need it no more.
            for site in (graph.first_via..count).rev().filter(|&site| site != sites.end) {
                all.share::<_, true>(simd, (site, task, graph))?;
            }
            // Going up, each takes theirs, which are complete by then.
            let mut up = graph.first_via..sites.end + 1;
            up.try_for_each(|site| all.share::<_, false>(simd, (site, task, graph)))
        })?;
        let from_start = (0..=sites.end).map(|site| all.steps(sites.start, site));
        all.diameter = 2 * from_start.filter(|&steps| steps < NO_PATH).max().unwrap_or(0);
        Ok(all)
    }

    /// Between keys, the start and the end: the steps of one shortest path, or [`NO_PATH`], and the
    /// doors on it. For a walker with their keys, those steps are the true distance.
    pub fn path(&self, from: usize, to: usize) -> (u32, KeySet) {
        let path = self.paths[from][to];
        ((path >> 32) as u32, KeySet::from_bits(path as u32))
    }

    pub fn steps(&self, from: usize, to: usize) -> u32 {
        self.path(from, to).0
    }

    /// The steps from a key to the end of the walk, once nothing else is left to do.
    pub fn to_end(&self, from: usize) -> u32 {
        self.end.map_or(0, |end| self.steps(from, end))
    }

    /// A site `GIVES` its paths to the lower ones that it is joined to, or else takes theirs.
    #[simd]
    fn share<S: Simd, const GIVES: bool>(&mut self, simd: S, (site, task, graph): Turn) -> Metered {
        let (sites, lowest) = (&graph.sites, if GIVES { 0 } else { graph.first_via });
        let door = if site > sites.end { sites.letter(site) - task.open } else { KeySet::EMPTY };
        let (width, strips) = (self.paths.width / LANES, self.paths.flat_mut().as_chunks_mut().0);
        let half = |strip: &[u64; LANES], at: usize| u64x8::from_slice(simd, &strip[at..][..8]);
        for part in 0..site.div_ceil(LANES) {
            let firsts = strips[site * width + part];
            let joined = |at| (half(&firsts, at) >> 32).simd_lt(NO_PATH as u64).to_bitmask() << at;
            let below = |site: usize| (1 << site.saturating_sub(part * LANES).min(LANES)) - 1;
            let others = (joined(0) | joined(8)) & below(site) & !below(lowest);
            for strip in 0..site.max(sites.end + 1).div_ceil(LANES) {
                let mut own = strips[site * width + strip];
                for lane in ones(others) {
                    let theirs = &mut strips[(part * LANES + lane) * width + strip];
                    let (known, onward) = if GIVES { (theirs, own) } else { (&mut own, *theirs) };
                    let doors = u64::from(firsts[lane % LANES] as u32 | door.bits());
                    for at in [0, 8] {
                        let path = (half(&onward, at) | doors) + (firsts[lane % LANES] >> 32 << 32);
                        // AVX2 lacks a minimum of 64-bit integers, but has one of floats.
                        let [new, old] = [path, half(known, at)].map(Bytes::bitcast::<f64x8<S>>);
                        new.min(old).to_bits().store_slice(&mut known[at..][..8]);
                    }
                }
                strips[site * width + strip] = own;
                task.meter.spend(1 + others.count_ones() as usize)?;
            }
        }
        Ok(())
    }
}
