//! A label-correcting search for shortest paths within one key set. Unlike a flood, it prunes: a
//! node is entered only if its steps, plus those of the opposite direction, stay under a bound.

use super::progress::Finish;
use crate::grid::{Arrival, Kinds, NO_PATH};
use crate::maze::KeySet;
use crate::meter::{Buffer, Metered};
use crate::model::{Network, Task, Visit};

pub(crate) struct Labels<'a> {
    pub task: &'a Task<'a>,
    pub network: &'a Network,
    /// At most `NO_PATH`.
    pub bound: u32,
    /// Where the next run starts.
    pub(super) sources: Buffer<Visit>,
    /// For each node, the steps that a path must be under to enter it. Between runs all are 0.
    steps: Vec<u32>,
    /// The queue of a run, and then what it has reached.
    visits: Buffer<Visit>,
}

impl<'a> Labels<'a> {
    pub fn new(task: &'a Task, network: &'a Network) -> Metered<Self> {
        let (sources, visits) = Default::default();
        let steps = task.meter.filled(network.symbols.len(), 0)?;
        Ok(Self { task, network, bound: NO_PATH, sources, steps, visits })
    }

    /// The kinds of node that a walker cannot enter, and those that end a path, if the `missing`
    /// letters are the only ones not held.
    pub(super) fn barred(&self, missing: KeySet) -> [Kinds; 2] {
        let (task, end) = (self.task, Kinds::of(Kinds::END));
        let locked = Kinds::doors(KeySet::ALL - (task.letters - missing) - task.open);
        let shut = if missing.meets(task.needed()) { locked | end } else { locked };
        [shut, Kinds::keys(missing) | end]
    }

    /// The graph's end has no cell.
    pub(super) fn finish(&self, Visit { node, steps }: Visit, held: KeySet) -> Finish {
        let has_cell = self.network.symbols[node as usize] != Kinds::END;
        let cell = has_cell.then(|| self.network.cells[node as usize]);
        Finish { steps: steps.into(), cell, held }
    }

    pub(super) fn arrival(&self, Visit { node, steps }: Visit) -> Arrival {
        Arrival { steps: steps.into(), cell: self.network.cells[node as usize] }
    }

    /// Whether a walk that lacks the `missing` letters can end on a node.
    pub(super) fn can_end(&self, missing: KeySet) -> impl Fn(&Visit) -> bool + use<'a> {
        let (task, network) = (self.task, self.network);
        let named = Kinds::ends(task.goal) | Kinds::of(Kinds::END);
        let ends = if task.ends_anywhere() { !Kinds::NONE } else { named };
        move |visit| !missing.meets(task.needed()) && ends.meets(network.kind(visit.node))
    }

    /// The nodes reached, in order, each with its fewest steps. Only the nodes of `opposite` are
    /// entered. `look` is shown the steps of those nodes, which are too many where not reached.
    ///
    /// The queue is first in, first out, and each source joins in at its own step. Over cells that
    /// is breadth-first search. In a graph some sites are queued twice, which costs less than a
    /// heap. To make it rarer, after each pop the head swaps with the middle if that is nearer.
    pub(super) fn run(
        &mut self,
        opposite: &[Visit],
        [shut, absorbing]: [Kinds; 2],
        look: impl FnOnce(&[u32]),
    ) -> Metered<&[Visit]> {
        let Self { task: Task { meter, .. }, network, bound, sources, steps, visits } = self;
        let (symbols, steps) = (&network.symbols[..steps.len()], steps.as_mut_slice());
        let is_open = |visit: &Visit| !shut.meets(Kinds::of(symbols[visit.node as usize]));
        let ceiling = |visit: &Visit| bound.saturating_sub(visit.steps) * u32::from(is_open(visit));
        opposite.iter().for_each(|visit| steps[visit.node as usize] = ceiling(visit));
        sources.sort_unstable_by_key(|source| !source.steps);
        let (mut head, mut tail, mut work) = (0, 0, 40 + 2 * opposite.len());
        loop {
            let needed = opposite.len().max(tail) + network.most_edges + 1;
            if let more @ 1.. = needed.saturating_sub(visits.len()) {
                visits.append(std::iter::repeat_n(Visit::default(), more), meter)?;
            }
            let queue = visits.as_mut_slice();
            let source = sources.pop_if(|source| head == tail || source.steps <= queue[head].steps);
            let Some(here) = source.or((head < tail).then(|| queue[head])) else { break };
            (head, work) = (head + usize::from(source.is_none()), work + 8);
            if work > 1 << 12 {
                meter.spend(std::mem::take(&mut work))?;
            }
            if network.most_edges > 4 {
                let nearer = std::cmp::min_by_key(head, head.midpoint(tail), |&at| queue[at].steps);
                queue.swap(head, nearer);
            }
            // A queued node has its steps noted already, and a source has yet to beat them.
            let known = &mut steps[here.node as usize];
            let is_current = here.steps + u32::from(source.is_some()) <= *known;
            *known = here.steps.min(*known);
            if is_current && !absorbing.meets(network.kind(here.node)) {
                // Whether a step gains anything cannot be predicted, so no branch asks.
                network.neighbours(here.node, |Visit { node, steps: on }| {
                    let (known, there) = (&mut steps[node as usize], here.steps + on);
                    queue[tail] = Visit { node, steps: there };
                    tail += usize::from(there < *known);
                    *known = there.min(*known);
                });
            }
        }
        look(steps);
        let (reached, mut count) = (visits.as_mut_slice(), 0);
        for visit in opposite {
            let steps = std::mem::take(&mut steps[visit.node as usize]);
            reached[count] = Visit { node: visit.node, steps };
            count += usize::from(steps < ceiling(visit));
        }
        meter.spend(work).map(|()| &reached[..count])
    }
}
