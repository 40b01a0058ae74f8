//! The solver's parts against the exact steps to go of every state, on and off the best route.
//! A wrong bound or rule seldom changes an answer, but here it shows in any state that it touches.

use rustc_hash::FxHashMap;

use super::method::{AMPLE, Method};
use super::states::{self, State};
use super::trial::AsFile;
use crate::Limits;
use crate::bound::{ExitDistance, HeldKarp, LowerBound, OneTree};
use crate::grid::{Arrival, Cell, Grid, Kinds};
use crate::maze::{Case, Ending, KeySet, Letter, Position};
use crate::meter::{Buffer, Meter, Metered, UNLIMITED};
use crate::model::{Distances, Graph, Landmarks, Network, Sites, Task, TourFacts};
use crate::search::level::{Level, steps_at};
use crate::search::{
    exchange::Exchange,
    label_correcting::Labels,
    matrix::{Matrix, States},
    successors::Successors,
};
use crate::solver::ladder::Ladder;

/// Checks the parts on `case`, which is `original` with each step stretched into `factor`. `seed`
/// picks the letters that refinement tracks.
pub(super) fn check_parts(
    case: &Case,
    (original, factor): (&Case, usize),
    method: Method,
    seed: u32,
) {
    let mut states = states::all(original);
    for State { at, steps, to_go, .. } in &mut states {
        *at = Position::new(at.row * factor, at.col * factor);
        (*steps, *to_go) = (*steps * factor as u64, to_go.map(|steps| steps * factor as u64));
    }
    let context = &format!("\n; stretched {factor} times, {method:?}{}", AsFile(original));
    let check = |ladder: &mut Ladder, meter: &Meter| {
        Parts { states: &states, context }.check(case, ladder, seed, meter)
    };
    method.solver().within(Limits::default()).meter(UNLIMITED, check).expect("the budget is ample");
}

struct Parts<'a> {
    states: &'a [State],
    context: &'a str,
}

/// The exact steps to go of the states that a search stores, by their cell and their keys.
type Entries = FxHashMap<(Cell, KeySet), Option<u64>>;

impl Parts<'_> {
    fn check(&self, case: &Case, ladder: &mut Ladder, seed: u32, meter: &Meter) -> Metered {
        let (Ladder { plan, grid, .. }, finds) = (ladder, &mut Buffer::default());
        grid.load(&case.maze, plan.force_tiles, meter)?;
        let mut task = Task::new(&case.maze, case.goal, grid, meter);
        if task.letters.is_empty() && case.goal.ending() != Ending::Exit {
            // The ladder answers 0 before it asks any part.
            return Ok(());
        } else if !plan.no_dead_ends {
            grid.fill_dead_ends(task.letters, Kinds::ends(case.goal), meter)?;
            task = Task::new(&case.maze, case.goal, grid, meter);
        }
        let (entries, sites) = (self.entries(&task, grid), Sites::new(&task, grid, Kinds::NONE)?);
        self.check_bound(&ExitDistance::new(&task, grid, &sites, u64::MAX)?, &sites, &entries);
        self.check_successors(Successors { task: &task, grid, matrix: None, finds }, &entries)?;

        let graph = &Graph::new(&task, grid, plan.force_open_ground)?;
        let (sites, landmarks) =
            (&graph.sites, &Landmarks::new(task, graph, grid, !plan.no_simplifying)?);
        let (distances, entries) =
            (&Distances::new(&landmarks.task, graph)?, self.entries(&landmarks.task, grid));
        let facts = TourFacts { sites, landmarks, distances };
        if HeldKarp::work(sites, landmarks) < AMPLE {
            self.check_bound(&HeldKarp::new(facts)?, sites, &entries);
        }
        self.check_bound(&OneTree::new(facts, i64::from(seed % 40))?, sites, &entries);
        if graph.is_relaxed {
            return Ok(());
        }
        let exchange = Exchange::new(facts)?.filter(|_| !plan.no_exchange);
        let matrix = Some(&Matrix(facts, exchange.as_ref()));
        self.check_successors(Successors { task: &landmarks.task, grid, matrix, finds }, &entries)?;

        let Some(fewest) = self.states[0].to_go else { return Ok(()) };
        // A longer route may stray into a dead end that has been filled.
        let bound = fewest as u32 + 1 + if plan.no_dead_ends { seed % 7 } else { 0 };
        let network = if seed >> 31 == 0 {
            Network::of_graph(&task, graph)?
        } else {
            Network::of_cells(&task, grid, bound.into())?
        };
        let mut labels = Labels::new(&task, &network)?;
        labels.bound = bound;
        self.check_levels(&mut labels, grid, seed)
    }

    /// Letters that a task leaves out must make no difference to the steps to go.
    fn entries(&self, task: &Task, grid: &Grid) -> Entries {
        let mut entries = Entries::default();
        let is_tracked = |at| task.letters.contains(Letter::of_byte(task.maze.byte(at)));
        for state in self
            .states
            .iter()
            .filter(|state| state.steps == 0 || (state.is_pickup && is_tracked(state.at)))
        {
            let known =
                entries.insert((grid.cell(state.at), state.held & task.letters), state.to_go);
            assert!(
                known.is_none_or(|to_go| to_go == state.to_go),
                "{:?} matter{}",
                task.letters,
                self.context
            );
        }
        entries
    }

    fn check_bound<B: LowerBound>(&self, bound: &B, sites: &Sites, entries: &Entries) {
        for (&(cell, held), &to_go) in entries.iter().filter(|((_, held), _)| !held.is_empty()) {
            let (site, name) = (sites.number(cell), std::any::type_name::<B>());
            let estimate = bound.estimates(held - sites.key(site))(site);
            let is_below = to_go.is_none_or(|steps| estimate <= steps);
            assert!(
                is_below,
                "{name}: {estimate} for {to_go:?} at {site}, {held:?}{}",
                self.context
            );
        }
    }

    /// From every state, the best successor that is offered must begin a shortest route.
    fn check_successors(&self, mut successors: Successors, entries: &Entries) -> Metered {
        for (&(cell, held), &to_go) in entries {
            let finish = successors.expand(States {
                held,
                sources: &[Arrival::at(cell)],
                bound: u64::MAX,
            })?;
            let onward = successors
                .finds
                .iter()
                .filter_map(|&(keys, key)| Some(key.steps + (*entries.get(&(key.cell, keys))?)?));
            let best = onward.chain(finish.map(|finish| finish.steps)).min();
            assert_eq!(best, to_go, "from {cell:?} with {held:?}{}", self.context);
        }
        Ok(())
    }

    /// Each level must keep every state of every route under the bound, with no more steps to go.
    fn check_levels(&self, labels: &mut Labels, grid: &Grid, seed: u32) -> Metered {
        let (task, network, bound) = (labels.task, labels.network, labels.bound);
        // The graph's end comes with the start's cell.
        let node = |node: u32| {
            (network.symbols[node as usize] != Kinds::END)
                .then(|| (network.cells[node as usize], node))
        };
        let nodes: FxHashMap<_, _> =
            network.nodes.iter().filter_map(|visit| node(visit.node)).collect();
        let (mut coarse, mut fine) = (Level::default(), Level::default());
        for letters in [seed & seed >> 3, seed, u32::MAX] {
            fine.solve(task.letters & KeySet::from_bits(letters), &coarse, labels)?;
            for state in self.states {
                let Some(to_go) = state.to_go.filter(|to_go| state.steps + to_go < bound.into())
                else {
                    continue;
                };
                let Some(&node) = nodes.get(&grid.cell(state.at)) else { continue };
                let found = steps_at(fine.to_go(state.held, network), node);
                // A graph's network lacks the edges that pass by a key, and so some equally short routes.
                let may_lack = seed >> 31 == 0 && state.steps > 0;
                let is_below = found.map_or(may_lack, |steps| u64::from(steps) <= to_go);
                assert!(
                    is_below,
                    "{:?}: {found:?} for {to_go} at {:?}, {:?}{}",
                    fine.tracked, state.at, state.held, self.context
                );
            }
            std::mem::swap(&mut coarse, &mut fine);
        }
        Ok(())
    }
}
