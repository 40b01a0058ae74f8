//! A level's steps to go as a bound for A*. Where many keys lie on equally short paths, levels
//! double with every letter, while A* drops most of those key sets by dominance.
//!
//! A level knows only the states of its network's routes under the bound. That is enough: some
//! shortest route is dominated nowhere (going back from its end, put a dominating state in place of
//! each one). A path through a key gains that route no letter, so the network has it too.

use super::level::{Level, steps_at};
use crate::bound::{HOPELESS, LowerBound};
use crate::grid::Kinds;
use crate::maze::KeySet;
use crate::meter::Metered;
use crate::model::{Network, Sites, Task};

pub(crate) struct LevelBound<'a> {
    level: &'a Level,
    network: &'a Network,
    /// The node of each key, unless it is too far off to be in the network.
    nodes: Vec<Option<u32>>,
}

impl<'a> LevelBound<'a> {
    pub fn new(
        level: &'a Level,
        network: &'a Network,
        task: &Task,
        sites: &Sites,
    ) -> Metered<Self> {
        let mut nodes = task.meter.filled(sites.start, None)?;
        let all = network.nodes.iter().map(|visit| visit.node);
        for key in all.filter(|&node| Kinds::keys(task.letters).meets(network.kind(node))) {
            nodes[sites.number(network.cells[key as usize])] = Some(key);
        }
        Ok(Self { level, network, nodes })
    }
}

impl LowerBound for LevelBound<'_> {
    const WORK: usize = 200;

    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let with_key = move |node| held | self.network.kind(node).key_letters();
        let to_go = move |node| steps_at(self.level.to_go(with_key(node), self.network), node);
        move |site| self.nodes[site].and_then(to_go).map_or(HOPELESS, u64::from)
    }
}
