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
    /// Floods from every site.
    pub fn new(task: &Task, grid: &mut Grid, is_relaxed: bool) -> Metered<Self> {
        let Task { meter, letters, .. } = *task;
        let doors = Kinds::doors(if is_relaxed { KeySet::EMPTY } else { letters });
        let named = Kinds::START | Kinds::keys(letters) | doors;
        // With a labyrinth's few forks as sites too, each edge is a corridor that is flooded once.
        let mode = if grid.find_forks(letters, named) { Mode::Corridors } else { Mode::Absorb };
        let sites = Sites::new(task, grid, doors | Kinds::FORKS)?;
        let (count, flood) =
            (sites.cells.len(), task.flood(letters, named | Kinds::FORKS, Mode::Absorb));
        let edges = Table::new(count, count, NO_WAY, meter)?;
        let open = grid.blocks.iter().flat_map(|block| block.open.0).map(u64::count_ones);
        let passes_keys = !grid.is_tiled() && 3 * u64::from(open.sum::<u32>()) > 2 * task.cells();
        // Exits are no sites, since a walk may pass one. The end's flood starts from them all.
        let flood = Flood { from: Kinds::ends(task.goal) & Kinds::EXITS, ..flood };
        let mut graph = Self { sites, edges, is_relaxed, passes_keys };
        if grid.is_tiled() {
            graph.flood_in_turn(grid, &flood, mode)?;
        } else {
            let Self { sites, edges, .. } = &mut graph;
            let targets = if passes_keys { Kinds::START | doors } else { named };
            grid.all_pairs(
                &Flood { targets, ..flood },
                (&sites.cells, sites.end),
                |to, from, steps| {
                    edges[to][from..][..steps.len()].copy_from_slice(&steps.map(|s| s.min(NO_WAY)));
                },
            )?;
            (0..count).for_each(|site| edges[sites.end][site] = edges[site][sites.end]);
        }
        (0..count).for_each(|site| graph.edges[site][site] = 0);
        if task.goal.ending() == Ending::Start {
            join(&mut graph.edges, graph.sites.start, graph.sites.end, 0);
        }
        Ok(graph)
    }

    /// Gives up once its pace shows that it would pass the allowance.
    fn flood_in_turn(&mut self, grid: &mut Grid, exits: &Flood, mode: Mode) -> Metered {
        let (Self { sites, edges, .. }, meter) = (self, exits.meter);
        let (flood, began) = (Flood { from: Kinds::NONE, mode, ..*exits }, meter.work.get());
        // A flood from nowhere forgets the last one.
        grid.nearest(&Flood { mode: Mode::Absorb, ..flood })?;
        for (site, &cell) in sites.cells.iter().enumerate().filter(|&(site, _)| site != sites.end) {
            let note = |to: Arrival| join(edges, site, sites.number(to.cell), to.steps);
            grid.each(&Flood { sources: &[Arrival::at(cell)], ..flood }, note)?;
            // The keys come first, and may lie on wider ground than the doors.
            if site > (sites.end + 16).min(256) && site % 16 == 0 {
                let left = (sites.cells.len() - site) as u64;
                meter.foresee((meter.work.get() - began) / site as u64 * left)?;
            }
        }
        grid.each(exits, |to| join(edges, sites.end, sites.number(to.cell), to.steps))
    }
}

fn join(edges: &mut Table, a: usize, b: usize, steps: u64) {
    let steps = edges[a][b].min(steps as u32);
    (edges[a][b], edges[b][a]) = (steps, steps);
}
