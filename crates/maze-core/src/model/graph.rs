//! The graph of keys and doors: an edge is the shortest path between two sites that passes no
//! door and, as a rule, no other site. Edges are the same in both directions.
//!
//! A *relaxed* graph takes doors for floor. It costs few floods however many doors there are, and
//! its paths are good for lower bounds only.

use super::{sites::Sites, task::Task};
use crate::grid::{Arrival, Flood, Grid, Kinds, Mode, NO_PATH, Table};
use crate::{maze::Ending, maze::KeySet, meter::Metered};

pub(crate) struct Graph {
    pub sites: Sites,
    /// The steps of the edge between any two sites, or [`NO_PATH`].
    pub(super) edges: Table,
    pub is_relaxed: bool,
    /// No path is shorter for going through a site below this one, as edges may pass those.
    pub(super) first_via: usize,
}

impl Graph {
    /// Floods from every site. A walk may pass an exit, so exits count as floor, and the end's
    /// flood starts from them all.
    pub fn new(task: &Task, grid: &mut Grid, is_relaxed: bool) -> Metered<Self> {
        // In a small maze with few walls hardly any key bars the way, so an edge may pass keys.
        let open = grid.blocks.iter().map(|block| block.open.len() as u64);
        let passes_keys = !grid.is_tiled() && 3 * open.sum::<u64>() > 2 * task.maze.area();
        let doors = Kinds::doors(if is_relaxed { KeySet::EMPTY } else { task.letters });
        let keys = if passes_keys { Kinds::NONE } else { Kinds::keys(task.letters) };
        // With a labyrinth's few forks as sites too, each edge is a corridor that is flooded once.
        let named = Kinds::START | keys | doors;
        let has_forks = grid.find_forks(task.letters, named);
        let sites = Sites::new(task, grid, doors | Kinds::FORKS)?;
        let flood = task.flood(task.letters, named | Kinds::FORKS, Mode::Absorb);
        let flood = &Flood { from: Kinds::ends(task.goal) & Kinds::EXITS, ..flood };
        let mut edges = match grid.is_tiled() {
            true => flood_in_turn(grid, &sites, flood, has_forks)?,
            false => grid.all_pairs(flood, (&sites.cells, sites.end))?,
        };
        (0..sites.cells.len()).for_each(|site| edges[site][site] = 0);
        if task.goal.ending() == Ending::Start {
            (edges[sites.start][sites.end], edges[sites.end][sites.start]) = (0, 0);
        }
        Ok(Self { first_via: if passes_keys { sites.start } else { 0 }, sites, edges, is_relaxed })
    }
}

/// Gives up once its pace shows that it would pass the allowance.
fn flood_in_turn(grid: &mut Grid, sites: &Sites, exits: &Flood, has_forks: bool) -> Metered<Table> {
    let (meter, count, began) = (exits.meter, sites.cells.len(), exits.meter.work.get());
    let mut edges = Table::new(count, count, NO_PATH, meter)?;
    let mut join = |a: usize, Arrival { steps, cell }| {
        let (b, steps) = (sites.number(cell), steps as u32);
        edges[a][b] = edges[a][b].min(steps);
        edges[b][a] = edges[a][b];
    };
    // Corridors must begin unseen, which a flood from nowhere sees to.
    let flood = Flood { from: Kinds::NONE, ..*exits };
    grid.each(exits, |to| join(sites.end, to)).and_then(|()| grid.nearest(&flood))?;
    let mode = if has_forks { Mode::Corridors } else { Mode::Absorb };
    for (site, &cell) in sites.cells.iter().enumerate().filter(|&(site, _)| site != sites.end) {
        grid.each(&Flood { sources: &[Arrival::at(cell)], mode, ..flood }, |to| join(site, to))?;
        // The keys come first, and may lie on wider ground than the doors.
        if site > (sites.end + 16).min(256) && site % 16 == 0 {
            meter.foresee((meter.work.get() - began) / site as u64 * (count - site) as u64)?;
        }
    }
    Ok(edges)
}
