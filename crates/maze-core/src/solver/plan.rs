//! How much work each rung of the ladder may take. These choices are for speed alone: every rung
//! is exact, and an allowance of 0 passes one over. A rung gets about what those after it would
//! cost, and less where it seldom succeeds.

use crate::bound::{HeldKarp, MAX_KEYS};
use crate::grid::{Flood, Grid, Kinds, Mode};
use crate::model::{Graph, Landmarks, Task};
use crate::{maze::KeySet, meter::Metered, search::progress::Progress};

/// The methods that can settle a maze, in order. Refinement over cells comes after them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    NoBound,
    ExitDistance,
    OneTree,
    HeldKarp,
    RefineGraph,
}

/// Users always get the default. The checks force each rung and each rule that prunes in turn,
/// since otherwise the first rungs would settle every small maze.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    /// Use the large mazes' layout for all. This, like `forced`, turns the bitmask BFS off.
    pub force_tiles: bool,
    /// A method to start from, and its allowance. With 0, the next one is the first to run.
    pub forced: Option<(Rung, u64)>,
    /// Treat every maze as open ground.
    pub force_open_ground: bool,
    pub no_dead_ends: bool,
    pub no_dominance: bool,
    pub no_simplifying: bool,
    pub no_exchange: bool,
}

impl Plan {
    /// The allowance of a rung that would get `usual`.
    pub fn allowance(&self, rung: Rung, usual: u64) -> u64 {
        match self.forced {
            Some((forced, allowance)) if rung <= forced => allowance * u64::from(rung == forced),
            _ => usual,
        }
    }

    /// A graph takes a flood per key and door, so the work of the `first` flood hints at its cost.
    pub fn exit_distance(&self, task: &Task, grid: &Grid, progress: &Progress, first: u64) -> u64 {
        let keys = grid.count(Kinds::keys(task.letters)) as u64;
        let doors = grid.count(Kinds::doors(task.letters)) as u64;
        let (cells, letters) = (task.maze.area(), task.letters.len() as u64);
        let (graph, spares) = ((keys + doors) * first.max(150), keys.saturating_sub(3 * letters));
        let has_few_doors = doors <= 2 * letters || (grid.is_tiled() && 200 * doors <= cells);
        let (span, cube) = (task.maze.rows() + task.maze.cols(), |n: u64| n.min(1024).pow(3));
        let is_tight = progress.upper <= span as u64 || progress.best.is_some();
        // The distance to the exit says next to nothing about keys that the goal needs.
        let is_weak = task.goal.needs_every_key();
        let most_weak = cells * if letters <= 12 { 40 } else { 2 } + 100_000;
        let by_goal = |work: u64| if is_weak { most_weak.min(work / 4) } else { work };
        if !suits_graph(keys + doors, cells) {
            // Refinement would go cell by cell, at the cost of some hundred floods.
            return self.allowance(Rung::ExitDistance, by_goal(200 * cells));
        }
        // Many doors or spare keys make a graph dear. With many letters the search may never end.
        let for_doors = (4 * graph + cube(keys + doors) / 6) >> letters.saturating_sub(11);
        let least = if is_tight { graph / 8 + 2 * cells + 4000 } else { spares * first / 8 };
        let usual = if has_few_doors { 0 } else { by_goal(for_doors + graph / 4) };
        self.allowance(Rung::ExitDistance, usual.max(least + cube(spares) / 16))
    }

    /// For A* without a bound: its allowance, and the most key sets that it may meet. It is tried
    /// where doors outnumber the key sets, or are so many that they may ring the keys in.
    pub fn few_sets(&self, Task { maze, letters, .. }: &Task, grid: &Grid) -> (u64, usize) {
        let (doors, side) = (grid.count(Kinds::doors(*letters)), maze.rows().midpoint(maze.cols()));
        let usual = u64::from(doors > side.min(1 << letters.len())) * (100 * maze.area() + 10_000);
        let most_sets = if letters.len() <= 6 { 64 } else { 2 * letters.len() };
        (self.allowance(Rung::ExitDistance, usual), most_sets) // It is forced with that rung.
    }

    /// Some hundred floods of the whole maze.
    pub fn graph(&self, task: &Task, grid: &Grid) -> u64 {
        let sites = grid.count(Kinds::keys(task.letters) | Kinds::doors(task.letters)) as u64;
        let (cells, is_wanted) = (task.maze.area(), self.allowance(Rung::RefineGraph, 1) > 0);
        if is_wanted && suits_graph(sites, cells) { 512 * cells + (1 << 20) } else { 0 }
    }

    /// Whether a maze is open ground: its many doors seldom bar the way. So very many key sets can
    /// be had, which makes refinement slow, while a tour with all doors open is nearly right.
    pub fn is_open(&self, task: &Task, grid: &mut Grid) -> Metered<bool> {
        let (keys, doors, mut free) = (Kinds::keys(task.letters), Kinds::doors(task.letters), 0);
        if grid.count(doors) as u64 > (task.maze.area() / 200).max(160) {
            let flood = task.flood(KeySet::EMPTY, keys, Mode::Pass);
            grid.each(&Flood { from: Kinds::START, ..flood }, |_| free += 1)?;
        }
        Ok(self.force_open_ground || (free > 0 && 3 * free > 2 * grid.count(keys)))
    }

    /// For A* with the bound of a level that took this much `work`. Cheap levels just go on.
    pub fn level_bound(&self, is_open_ground: bool, work: u64) -> u64 {
        let usual = if is_open_ground && work > 4_000_000 { work / 2 } else { 0 };
        if self.force_open_ground { 4 * work } else { usual }
    }

    /// For a quick 1-tree, a careful one, and Held and Karp's table, in that order.
    pub fn tours(&self, graph: &Graph, landmarks: &Landmarks) -> [u64; 3] {
        // Refinement takes several times this much on the mazes that get that far.
        let (sites, task) = (&graph.sites, &landmarks.task);
        let relaxed = if graph.is_relaxed { 4000 * task.maze.area() } else { 0 };
        let most = relaxed.max(1_000_000);
        let search = if task.goal.needs_every_key() { most } else { relaxed.max(100_000) };
        let (table, letters) = (HeldKarp::work(sites, landmarks), landmarks.required.len());
        let is_cheap = table <= 2 * task.meter.work.get().max(4000);
        let fits = sites.cells.len() <= 1024;
        // A tree is a poor likeness of a route that has a choice of keys, or of letters.
        let suits_tree = fits && !is_cheap && 4 * landmarks.keys.len() <= 5 * letters;
        // It is still worth a brief try where nearly every letter is required.
        let brief = if fits && letters > 20 && sites.start <= MAX_KEYS { most / 5 } else { 0 };
        let quick = if suits_tree { most.min(table).min(1_000_000) } else { brief };
        let careful = if suits_tree && table > most { 3 * most } else { 0 };
        let table = if fits && (is_cheap || table <= most) { table + search } else { 0 };
        let tree = |usual| self.allowance(Rung::OneTree, usual);
        [tree(quick), tree(careful), self.allowance(Rung::HeldKarp, table)]
    }
}

/// A graph is worth having while its sites are few, or far fewer than the cells.
fn suits_graph(sites: u64, cells: u64) -> bool {
    sites <= (cells / 8).clamp(256, 4096)
}
