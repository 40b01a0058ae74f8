//! A label-correcting search for shortest paths within one key set. Unlike a flood, it prunes: a
//! node is entered only if its steps, plus those of the opposite direction, stay under a bound.

use super::progress::Finish;
use crate::grid::{Arrival, Kinds, NO_PATH};
use crate::model::{Network, Task, Visit};
use crate::{maze::KeySet, meter::Buffer, meter::Metered};

/// The queue grows, and its work is counted, by so many nodes at a time.
const BATCH: usize = 512;

pub(crate) struct Labels<'a> {
    pub task: &'a Task<'a>,
    pub network: &'a Network,
    /// At most `NO_PATH`.
    pub bound: u32,
    /// Where the next run starts.
    pub(super) sources: Buffer<Visit>,
    /// For each node, the steps that a path must be under to enter it, and whether one has.
    /// Between runs none can.
    labels: Vec<(u32, bool)>,
    /// The queue of a run, and then what it has reached.
    visits: Buffer<Visit>,
}

impl<'a> Labels<'a> {
    pub fn new(task: &'a Task, network: &'a Network) -> Metered<Self> {
        let (sources, visits) = Default::default();
        let labels = task.meter.filled(network.symbols.len(), (0, false))?;
        Ok(Self { task, network, bound: NO_PATH, sources, labels, visits })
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
    /// entered. `look` is shown their labels, whose steps are too many where not reached.
    ///
    /// The queue is first in, first out, and each source joins in at its own step. Over cells that
    /// is breadth-first search. In a graph some sites are queued twice, which costs less than a
    /// heap. To make it rarer, after each pop the head swaps with the middle if that is nearer.
    pub(super) fn run(
        &mut self,
        opposite: &[Visit],
        [shut, absorbing]: [Kinds; 2],
        look: impl FnOnce(&[(u32, bool)]),
    ) -> Metered<&[Visit]> {
        let Self { task: Task { meter, .. }, network, bound, sources, labels, visits } = self;
        let (symbols, labels) = (&network.symbols[..labels.len()], labels.as_mut_slice());
        for &Visit { node, steps } in opposite {
            let is_open = !shut.meets(Kinds::of(symbols[node as usize]));
            labels[node as usize].0 = bound.saturating_sub(steps) * u32::from(is_open);
        }
        sources.sort_unstable_by_key(|source| !source.steps);
        let (mut head, mut tail, mut room) = (0, 0, 0);
        loop {
            if tail >= room {
                room = tail + BATCH;
                let needed = visits.len().max(opposite.len().max(room) + network.most_edges);
                let more = std::iter::repeat_n(Visit::default(), needed - visits.len());
                visits.append(more, meter).and(meter.spend(8 * tail.min(BATCH)))?;
            }
            let queue = visits.as_mut_slice();
            let source = sources.pop_if(|source| head == tail || source.steps <= queue[head].steps);
            let Some(here) = source.or((head < tail).then(|| queue[head])) else { break };
            head += usize::from(source.is_none());
            if network.most_edges > 4 {
                let nearer = std::cmp::min_by_key(head, head.midpoint(tail), |&at| queue[at].steps);
                queue.swap(head, nearer);
            }
            // A queued node has its steps noted already, and a source has yet to beat them.
            let (known, is_reached) = &mut labels[here.node as usize];
            let is_current = here.steps + u32::from(source.is_some()) <= *known;
            (*known, *is_reached) = (here.steps.min(*known), *is_reached | is_current);
            if is_current && !absorbing.meets(network.kind(here.node)) {
                // Whether a step gains anything cannot be predicted, so no branch asks.
                network.neighbours(here.node, |Visit { node, steps }| {
                    let ((known, _), there) = (&mut labels[node as usize], here.steps + steps);
                    queue[tail] = Visit { node, steps: there };
                    tail += usize::from(there < *known);
                    *known = there.min(*known);
                });
            }
        }
        look(labels);
        let (reached, mut count) = (visits.as_mut_slice(), 0);
        for &Visit { node, .. } in opposite {
            let (steps, is_reached) = std::mem::take(&mut labels[node as usize]);
            (reached[count], count) = (Visit { node, steps }, count + usize::from(is_reached));
        }
        meter.spend(40 + 2 * opposite.len() + 8 * (tail % BATCH)).map(|()| &reached[..count])
    }
}
