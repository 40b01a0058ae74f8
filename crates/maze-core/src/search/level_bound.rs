//! A level's steps to go as a bound for A*. Where many keys lie on equally short paths, levels
//! double with every letter, while A* drops most of those key sets by dominance.
//!
//! A level knows only the states of its network's routes under the bound. That is enough: some
//! shortest route is dominated nowhere (going back from its end, put a dominating state in place of
//! each one, and drop any later one whose letter that holds already). A path through a key gains
//! that route no letter, so the network has it too.

use super::level::{Level, steps_at};
use super::{a_star::AStar, label_correcting::Labels, progress::Progress, successors::Successors};
use crate::bound::{HOPELESS, LowerBound};
use crate::grid::{Grid, Kinds};
use crate::maze::KeySet;
use crate::meter::Metered;
use crate::model::{Network, Sites};

/// A level, its network, and each key's node, unless the key is too far off to have one.
struct LevelBound<'a>(&'a Level, &'a Network, Vec<Option<u32>>);

pub(super) fn a_star(level: &Level, on: &Labels, grid: &mut Grid, best: &mut Progress) -> Metered {
    let &Labels { task, network, .. } = on;
    let (sites, keys) = (&Sites::new(task, grid, Kinds::NONE)?, Kinds::keys(task.letters));
    let mut nodes = task.meter.filled(sites.start, None)?;
    for key in network.nodes.iter().filter(|visit| keys.meets(network.kind(visit.node))) {
        nodes[sites.number(network.cells[key.node as usize])] = Some(key.node);
    }
    let next = &mut Successors { task, grid, matrix: None, finds: &mut Default::default() };
    next.expand_start(best)?;
    AStar::default().run(next, (&LevelBound(level, network, nodes), sites), true, best)
}

impl LowerBound for LevelBound<'_> {
    const WORK: usize = 200;

    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let Self(level, network, nodes) = self;
        let to_go = move |key| level.to_go(held | network.kind(key).key_letters(), network);
        move |site| {
            nodes[site].and_then(|key| steps_at(to_go(key), key)).map_or(HOPELESS, u64::from)
        }
    }
}
