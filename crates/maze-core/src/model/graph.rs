//! The graph of keys and doors: an edge is the shortest path between two sites that passes no
//! third, and so no door. Edges are the same in both directions.
//!
//! A *relaxed* graph takes doors for floor. It costs few floods however many doors there are, and
//! its paths are good for lower bounds only.

use super::{sites::Sites, table::Table, task::Task};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode};
use crate::maze::{Ending, KeySet};
use crate::meter::Metered;

/// The steps of a path that does not exist. Twice this still fits in 32 bits.
pub(crate) const NO_WAY: u32 = 1 << 30;

pub(crate) struct Graph {
    pub sites: Sites,
    /// The steps of the edge between any two sites, or [`NO_WAY`].
    pub(super) edges: Table,
    pub is_relaxed: bool,
    pub(super) passes_keys: bool,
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
        let count = sites.cells.len();
        let mut edges = Table::new(count, count, NO_WAY, meter)?;
        let passes_keys =
            !grid.is_tiled() && 3 * grid.count(Kinds::FORKS) as u64 > 2 * task.cells();
        if !grid.is_tiled() {
            let flood =
                Flood { targets: if passes_keys { Kinds::START | doors } else { named }, ..flood };
            grid.all_pairs(&flood, &sites.cells, |from, to, steps| {
                edges[from][to..][..steps.len()].copy_from_slice(&steps.map(|s| s.min(NO_WAY)));
            })?;
        }
        let mut join = |a: usize, b: usize, steps| (edges[a][b], edges[b][a]) = (steps, steps);
        let began = meter.work.get();
        for site in 0..count {
            if grid.is_tiled() && site != sites.end {
                let note = |to: Arrival| join(site, sites.number(to.cell), to.steps as u32);
                grid.each(&Flood { sources: &[Arrival::at(sites.cells[site])], ..flood }, note)?;
            }
            join(site, sites.end, NO_WAY);
            join(site, site, 0);
            // The keys come first, and may lie on wider ground than the doors.
            if site > (sites.end + 16).min(256) && site % 16 == 0 {
                meter.foresee((meter.work.get() - began) / site as u64 * (count - site) as u64)?;
            }
        }
        // Exits are no sites, since a walk may pass one. One flood finds each site's nearest.
        if task.goal.ending() == Ending::Exit {
            let note = |to: Arrival| join(sites.end, sites.number(to.cell), to.steps as u32);
            grid.each(&Flood { from: Kinds::EXITS, ..flood }, note)?;
        } else if task.goal.ending() == Ending::Start {
            join(sites.end, sites.start, 0);
        }
        Ok(Self { sites, edges, is_relaxed, passes_keys })
    }
}
