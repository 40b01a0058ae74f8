//! A level's steps to go as a bound for A*. Where many keys lie on equally short paths, levels
//! double with every letter, while A* drops most of those key sets by dominance. A level has lost
//! some states, but not those of a shortest route that is dominated nowhere (`docs/algorithm.md`).

use super::level::{Level, steps_at};
use crate::bound::{HOPELESS, LowerBound};
use crate::model::{Network, Sites, Task};
use crate::{grid::Kinds, maze::KeySet, meter::Metered};

/// A level, its network, and each key's node, unless the key is too far off to have one.
pub(crate) struct LevelBound<'a>(&'a Level, &'a Network, Vec<Option<u32>>);

impl<'a> LevelBound<'a> {
    pub fn new(task: &Task, level: &'a Level, on: &'a Network, sites: &Sites) -> Metered<Self> {
        let mut nodes = task.meter.filled(sites.start, None)?;
        for key in on.nodes.iter().filter(|at| Kinds::keys(task.letters).meets(on.kind(at.node))) {
            nodes[sites.number(on.cells[key.node as usize])] = Some(key.node);
        }
        Ok(Self(level, on, nodes))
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
