//! A level's steps to go as a bound for A*. Where many keys lie on equally short paths, levels
//! double with every letter, while A* drops most of those key sets by dominance. A level has lost
//! some states, but not those of a shortest route that is dominated nowhere (`docs/algorithm.md`).

use super::{label_correcting::Labels, level::Level, level::steps_at};
use crate::bound::{HOPELESS, LowerBound};
use crate::{grid::Kinds, maze::KeySet, meter::Metered, model::Network, model::Sites};

/// A level, its network, and each key's node, unless the key is too far off to have one.
pub(crate) struct LevelBound<'a>(&'a Level, &'a Network, Vec<Option<u32>>);

impl<'a> LevelBound<'a> {
    pub fn new(labels: &Labels<'a>, level: &'a Level, sites: &Sites) -> Metered<Self> {
        let Labels { task, network, .. } = labels;
        let (mut nodes, keys) = (task.meter.filled(sites.start, None)?, Kinds::keys(task.letters));
        for key in network.nodes.iter().filter(|at| keys.meets(network.kind(at.node))) {
            nodes[sites.number(network.cells[key.node as usize])] = Some(key.node);
        }
        Ok(Self(level, network, nodes))
    }
}

impl LowerBound for LevelBound<'_> {
    const WORK: usize = 200;

    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let Self(level, network, nodes) = self;
        let to_go = move |key| level.to_go(held | network.kind(key).key_letters(), network);
        move |at| nodes[at].and_then(|key| steps_at(to_go(key), key)).map_or(HOPELESS, u64::from)
    }
}
