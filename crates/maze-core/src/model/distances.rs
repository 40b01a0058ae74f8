//! The distance matrix: the shortest path between any two keys with all doors open, by Floyd and
//! Warshall's algorithm. Doors and forks are eliminated first, which leaves a small square of keys.

use fearless_simd::{dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::graph::{Graph, NO_WAY};
use super::{landmarks::Landmarks, sites::Sites, task::Task};
use crate::maze::{KeySet, ones};
use crate::meter::Metered;

const LANES: usize = 16;

/// A vector of paths, field by field.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Paths {
    pub steps: [u32; LANES],
    doors: [u32; LANES],
}

pub(crate) struct Distances {
    /// A row of `stride` vectors per site, and one more as room for the pivot.
    pub paths: Vec<Paths>,
    pub stride: usize,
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
    pub fn new(task: &Task, Graph { sites, edges, is_relaxed }: &Graph) -> Metered<Self> {
        let (count, stride) = (sites.cells.len(), sites.cells.len().div_ceil(LANES));
        let none = Paths { steps: [NO_WAY; LANES], doors: [0; LANES] };
        let mut paths = task.meter.filled((count + 1) * stride, none)?;
        for (from, row) in paths.chunks_exact_mut(stride).take(count).enumerate() {
            let edges = edges.of(from).iter().map(|edge| (edge.node as usize, edge.steps));
            edges
                .chain([(from, 0)])
                .for_each(|(to, steps)| row[to / LANES].steps[to % LANES] = steps);
        }
        let end = (!task.ends_anywhere()).then_some(sites.end);
        let mut all = Self { paths, stride, end, diameter: 0, is_relaxed: *is_relaxed };
        dispatch!(task.level, simd => all.close(simd, task, sites))?;
        let from_start = (0..=sites.end).map(|site| all.steps(sites.start, site));
        all.diameter = 2 * from_start.filter(|&steps| steps < NO_WAY).max().unwrap_or(0);
        Ok(all)
    }

    /// Between keys, the start and the end: the steps of one shortest path, or [`NO_WAY`], and the
    /// doors on it. For a walker with their keys, those steps are the true distance.
    pub fn path(&self, from: usize, to: usize) -> (u32, KeySet) {
        let (paths, lane) = (&self.paths[from * self.stride + to / LANES], to % LANES);
        (paths.steps[lane], KeySet::from_bits(paths.doors[lane]))
    }

    pub fn steps(&self, from: usize, to: usize) -> u32 {
        self.path(from, to).0
    }

    /// The steps from a key to the end of the walk, once nothing else is left to do.
    pub fn to_end(&self, from: usize) -> u32 {
        self.end.map_or(0, |end| self.steps(from, end))
    }

    #[simd]
    fn close<S: Simd>(&mut self, simd: S, task: &Task, sites: &Sites) -> Metered {
        let (stride, load) = (self.stride, |lanes| u32x16::load_array(simd, lanes));
        let (rows, pivot) = self.paths.split_at_mut(sites.cells.len() * stride);
        for via in (0..sites.cells.len()).rev().filter(|&via| via != sites.end) {
            let door = if via > sites.end { sites.letter(via) - task.open } else { KeySet::EMPTY };
            let (remaining, mut work) = (via.max(sites.end + 1), 10);
            let pivot = &mut pivot[..remaining.div_ceil(LANES)];
            pivot.copy_from_slice(&rows[via * stride..][..remaining.div_ceil(LANES)]);
            // Paths are the same in both directions, so the pivot's row is its column too.
            for (part, firsts) in pivot.iter().enumerate() {
                let inside = (1 << (remaining - part * LANES).min(LANES)) - 1;
                for lane in ones(load(firsts.steps).simd_lt(NO_WAY).to_bitmask() & inside) {
                    let (steps, doors) =
                        (firsts.steps[lane % LANES], firsts.doors[lane % LANES] | door.bits());
                    for (paths, on) in
                        rows[(part * LANES + lane) * stride..].iter_mut().zip(&*pivot)
                    {
                        let steps = load(on.steps) + steps;
                        let is_shorter = steps.simd_lt(load(paths.steps));
                        paths.doors = *is_shorter.select(load(on.doors) | doors, load(paths.doors));
                        paths.steps = *steps.min(load(paths.steps));
                    }
                    work += 1 + pivot.len();
                }
            }
            task.meter.spend(work)?;
        }
        Ok(())
    }
}
