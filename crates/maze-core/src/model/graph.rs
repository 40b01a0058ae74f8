//! The graph of keys and doors: an edge is the shortest path between two sites that passes no
//! third, and so no door. Edges are the same in both directions.
//!
//! A *relaxed* graph takes doors for floor. It costs few floods however many doors there are, and
//! its paths are good for lower bounds only.

use super::{sites::Sites, task::Task};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{Ending, KeySet};
use crate::meter::{Buffer, Metered};

/// The steps of a path that does not exist. Twice this still fits in 32 bits.
pub(crate) const NO_WAY: u32 = 1 << 30;

/// A site or a cell by its number, and some steps to it or from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    pub node: u32,
    pub steps: u32,
}

/// The edges of one node after another, and where each node's end.
#[derive(Default)]
pub(crate) struct Edges {
    pub list: Buffer<Visit>,
    pub ends: Vec<u32>,
}

impl Edges {
    pub fn of(&self, node: usize) -> &[Visit] {
        let first = self.ends.get(node.wrapping_sub(1)).map_or(0, |&end| end as usize);
        &self.list[first..self.ends[node] as usize]
    }
}

pub(crate) struct Graph {
    pub sites: Sites,
    pub edges: Edges,
    pub is_relaxed: bool,
}

impl Graph {
    /// Floods from every site, and gives up once its pace shows that it would pass the allowance.
    pub fn new(task: &Task, grid: &mut Grid, is_relaxed: bool) -> Metered<Self> {
        let Task { meter, letters, .. } = *task;
        let doors = Kinds::doors(if is_relaxed { KeySet::EMPTY } else { letters });
        let named = Kinds::START | Kinds::keys(letters) | doors;
        // With a labyrinth's few forks as sites too, each corridor is flooded from its two ends only.
        let others = doors | grid.find_forks(letters, named | Kinds::doors(letters));
        let (sites, flood) =
            (Sites::new(task, grid, others)?, task.flood(letters, named | others, Mode::Absorb));
        let (count, began) = (sites.cells.len(), meter.work.get());

        // Exits are no sites, since a walk may pass one. One flood finds each site's nearest.
        let mut to_end = meter.filled(count, NO_WAY)?;
        if task.goal.ending() == Ending::Exit {
            let note = |site: Arrival| to_end[sites.number(site.cell)] = site.steps as u32;
            grid.each(&Flood { from: Kinds::EXITS, ..flood }, note)?;
        } else if task.goal.ending() == Ending::Start {
            to_end[sites.start] = 0;
        }
        let (mut list, mut ends) = (Buffer::default(), meter.with_capacity(count)?);
        let edge = |to: usize, steps| (steps < NO_WAY).then_some(Visit { node: to as u32, steps });
        list.reserve(12 * count, meter)?;
        for site in 0..count {
            list.reserve(count, meter)?;
            if site == sites.end {
                list.extend((0..count).filter_map(|to| edge(to, to_end[to])));
            } else {
                list.extend(edge(sites.end, to_end[site]));
                let note = |to: Arrival| list.extend(edge(sites.number(to.cell), to.steps as u32));
                grid.each(&Flood { sources: &[Arrival::at(sites.cells[site])], ..flood }, note)?;
            }
            ends.push(list.len() as u32);
            // The keys come first, and may lie on wider ground than the doors.
            if site > (sites.end + 16).min(256) && site % 16 == 0 {
                meter.foresee((meter.work.get() - began) / site as u64 * (count - site) as u64)?;
            }
        }
        Ok(Self { sites, edges: Edges { list, ends }, is_relaxed })
    }
}
