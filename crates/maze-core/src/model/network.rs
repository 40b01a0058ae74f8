//! The nodes that refinement walks over: the sites of the graph or, where keys and doors are too
//! many for a graph, the cells themselves.

use std::collections::VecDeque;

use super::{graph::Graph, task::Task};
use crate::grid::{Cell, Grid, Kinds, LANES, NO_PATH};
use crate::{maze::Position, maze::Tile, meter::Meter, meter::Metered};

/// A site or a cell by its number, and some steps to it or from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    pub node: u32,
    pub steps: u32,
}

/// Lists a node's edges from its row of steps, and skips each run of that row that has none.
fn edges_of(from: usize, steps: &[u32], meter: &Meter) -> Metered<Vec<Visit>> {
    let count = |run: &[u32]| run.iter().map(|&steps| u32::from(steps < NO_PATH)).sum::<u32>();
    let mut edges = meter.with_capacity(count(steps) as usize)?;
    for (at, run) in (0..).step_by(LANES).zip(steps.chunks(LANES)).filter(|run| count(run.1) > 0) {
        let all = (at..).zip(run).map(|(node, &steps)| Visit { node, steps });
        edges.extend(all.filter(|to| to.steps < NO_PATH && to.node as usize != from));
    }
    Ok(edges)
}

pub(crate) struct Network {
    /// A graph has edges. Cells have none, and lie in rows of this width inside a frame of walls.
    edges: Vec<Vec<Visit>>,
    width: u32,
    /// No node has more neighbours.
    pub most_edges: usize,
    /// Each node's cell, and its symbol, with [`Kinds::FORK`] for floor.
    pub cells: Vec<Cell>,
    pub symbols: Vec<u8>,
    /// The nodes that are no walls, in order, each at 0 steps.
    pub nodes: Vec<Visit>,
    pub start: u32,
}

impl Network {
    /// The graph without its forks, and without most edges for which a path through a key and no
    /// door is no longer. That path is always open and only gains keys, so some shortest route
    /// uses only the other edges, and those are kept in both directions.
    pub fn of_graph(Task { meter, .. }: &Task, graph: &Graph) -> Metered<Self> {
        let (sites, list) = (&graph.sites, |from| edges_of(from, &graph.edges[from], meter));
        let edges = (0..sites.cells.len()).map(list).collect::<Metered<Vec<_>>>()?;
        let count = sites.symbols.partition_point(|&symbol| symbol != Kinds::FORK);
        // A label is twice the steps of a path, plus one unless it passes a key.
        let (mut labels, mut kept) = (meter.filled(sites.cells.len(), 0)?, Vec::new());
        for from in 0..count {
            let mut queue = VecDeque::from([from]);
            labels.fill(u32::MAX);
            labels[from] = 1;
            while let Some(via) = queue.pop_front() {
                meter.spend(10 + edges[via].len())?;
                let label = labels[via] & !u32::from(via != from && via <= sites.start);
                for &Visit { node, steps } in &edges[via] {
                    let to = node as usize;
                    let leads_on = to >= count || (to <= sites.start && label % 2 == 1);
                    queue.extend((label + 2 * steps < labels[to] && leads_on).then_some(to));
                    labels[to] = labels[to].min(label + 2 * steps);
                }
            }
            let steps = |label: u32| if label % 2 == 1 { label / 2 } else { NO_PATH };
            labels.iter_mut().for_each(|label| *label = steps(*label));
            kept.push(edges_of(from, &labels[..count], meter)?);
        }
        let nodes = (0..count as u32).map(|node| Visit { node, steps: 0 }).collect();
        let (cells, symbols) = (sites.cells.clone(), sites.symbols[..count].to_vec());
        let start = sites.start as u32;
        Ok(Self { edges: kept, width: 0, most_edges: count, cells, symbols, nodes, start })
    }

    /// Only the cells near enough to the start for a route with fewer steps than `bound`.
    pub fn of_cells(Task { maze, meter, .. }: &Task, grid: &Grid, bound: u64) -> Metered<Self> {
        let (start, bound) = (maze.start(), bound.min(1 << 22) as usize);
        let near = |at: usize, by, side: usize| at.saturating_sub(by)..side.min(at + by + 1);
        let rows = near(start.row, bound, maze.rows());
        let cols = near(start.col, bound, maze.cols());
        let (width, count) = (cols.len() + 1, (rows.len() + 2) * (cols.len() + 1));
        let node = |at: Position| (at.row - rows.start + 1) * width + at.col - cols.start;
        let mut symbols = meter.filled(count, Kinds::FORK)?;
        let mut cells = meter.filled(count, Cell::default())?;
        let mut nodes = meter.with_capacity(count)?;
        for row in rows.clone() {
            meter.spend(4 * width)?;
            let cols = near(start.col, bound - row.abs_diff(start.row), maze.cols());
            for at in cols.map(|col| Position { row, col }) {
                let (node, symbol) = (node(at), maze.byte(at));
                cells[node] = grid.cell(at);
                symbols[node] = if symbol == Tile::Floor.byte() { Kinds::FORK } else { symbol };
                let visit = Visit { node: node as u32, steps: 0 };
                nodes.extend((symbol != Tile::Wall.byte()).then_some(visit));
            }
        }
        let (edges, start) = (Vec::new(), node(start) as u32);
        Ok(Self { edges, width: width as u32, most_edges: 4, cells, symbols, nodes, start })
    }

    pub fn kind(&self, node: u32) -> Kinds {
        Kinds::of(self.symbols[node as usize])
    }

    /// Shows `visit` the nodes next to one, walls included, with the steps to each.
    #[inline(always)]
    pub fn neighbours(&self, node: u32, visit: impl FnMut(Visit)) {
        if self.width == 0 {
            return self.edges[node as usize].iter().copied().for_each(visit);
        }
        let around = [node - 1, node + 1, node - self.width, node + self.width];
        around.into_iter().map(|node| Visit { node, steps: 1 }).for_each(visit);
    }
}
