//! A level's shortest route, and the letters that it cheats on: doors that it passes without their
//! key, and keys that the goal needs and it leaves out.

use super::{label_correcting::Labels, level::Level, level::steps_at, progress::Progress};
use crate::maze::{KeySet, Letter};
use crate::{grid::Kinds, grid::NO_PATH, meter::Buffer, meter::Metered, model::Visit};

/// For each letter that is cheated on, how far its keys lie from the route before the cheat.
pub(super) type Gaps = [Option<u32>; Letter::COUNT];

#[derive(Default)]
pub(super) struct Cheats {
    /// The nodes of the route so far.
    route: Buffer<u32>,
    /// For each letter cheated on, each node's steps to its nearest key while its doors are shut.
    to_key: [Vec<u32>; Letter::COUNT],
}

impl Cheats {
    /// Follows a level's shortest route. If it cheats on nothing, it becomes the `best`.
    pub fn find(&mut self, of: &Level, labels: &mut Labels, best: &mut Progress) -> Metered<Gaps> {
        let (task, network) = (labels.task, labels.network);
        let (mut at, mut held) = (Visit { node: network.start, steps: 0 }, KeySet::EMPTY);
        let (mut gaps, mut waypoints) = ([None; Letter::COUNT], Vec::new());
        self.route.clear();
        loop {
            let kind = network.kind(at.node);
            self.note(kind.door_letters() - task.open - held, &mut gaps, labels)?;
            if kind.key_letters().meets(task.letters - held) {
                held |= kind.key_letters();
                waypoints.push((held, labels.arrival(at)));
            }
            self.route.push(at.node, task.meter).and(task.meter.spend(200))?;
            let Some(edge) = next_edge(at.node, held, of, labels) else { break };
            at = Visit { node: edge.node, steps: at.steps + edge.steps };
        }
        self.note(task.needed() - held, &mut gaps, labels)?;
        if gaps.iter().all(Option::is_none) {
            best.improve(task, labels.finish(at, held), waypoints.into_iter())?;
        }
        Ok(gaps)
    }

    /// Notes for letters that have no gap yet the steps from the route so far to their nearest key.
    fn note(&mut self, letters: KeySet, gaps: &mut Gaps, labels: &mut Labels) -> Metered {
        let (meter, network) = (labels.task.meter, labels.network);
        for letter in letters.iter() {
            let steps = &mut self.to_key[letter.index()];
            if steps.is_empty() {
                *steps = meter.filled(network.symbols.len(), NO_PATH)?;
                let is_key = |at: &&Visit| network.kind(at.node).key_letters().contains(letter);
                let mut keys = network.nodes.iter().filter(is_key);
                keys.try_for_each(|&key| labels.sources.push(key, meter))?;
                let ([shut, _], end) = (labels.barred(letter.into()), Kinds::of(Kinds::END));
                let reached = labels.run(&network.nodes, [shut, end], |_| {})?;
                reached.iter().for_each(|visit| steps[visit.node as usize] = visit.steps);
            }
            let gap = || self.route.iter().map(|&node| steps[node as usize]).min();
            gaps[letter.index()] = gaps[letter.index()].or_else(gap);
        }
        Ok(())
    }
}

/// An edge that begins a shortest route of a level, unless that ends here.
fn next_edge(from: u32, held: KeySet, level: &Level, labels: &Labels) -> Option<Visit> {
    let (network, missing) = (labels.network, labels.task.letters - held);
    let (to_go, mut best) = (level.to_go(held, network), None);
    let left = steps_at(to_go, from).filter(|&steps| steps > 0)?;
    network.neighbours(from, |Visit { node, steps }| {
        // A route that cheats less and gathers more is likelier to be legal.
        let (keys, doors) = (network.kind(node).key_letters(), network.kind(node).door_letters());
        if steps_at(to_go, node).is_some_and(|rest| steps + rest == left) {
            best = best.max(Some((!doors.meets(missing), keys.meets(missing), !steps, node)));
        }
    });
    best.map(|(.., steps, node)| Visit { node, steps: !steps })
}
