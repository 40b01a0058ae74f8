//! Refinement, also known as decremental state-space relaxation: solve the maze with no letter
//! tracked, track a few letters that the route cheats on, and repeat.
//!
//! Each level's answer is a lower bound. If no route under the best one known survives, that one is
//! optimal, and so is a level's route that cheats on nothing. A tracked letter cannot be cheated
//! on, so this ends, and most mazes need few states at every level.

use super::{beam::beam_search, cheats::Cheats};
use super::{label_correcting::Labels, level::Level, progress::Progress};
use crate::grid::{Grid, NO_WAY};
use crate::maze::KeySet;
use crate::meter::{Metered, Stop};

/// The beam is one wider for this many key sets in the level before it.
const KEY_SETS_PER_BEAM: usize = 20;
/// A route through so few cells can be traced in the time that is left after a deadline.
const QUICKLY_TRACED: u64 = 1 << 18;

pub(crate) fn refine(labels: &mut Labels, grid: &mut Grid, progress: &mut Progress) -> Metered {
    let (task, mut cheats) = (labels.task, Cheats::default());
    let (mut level, mut spare) = (Level::default(), Level::default());
    if progress.best.is_none() {
        beam_search(1, (&mut spare, &level), labels, progress)?;
    }
    // Refinement needs a known route of at most `NO_WAY` steps to prune by.
    if progress.best.is_none() || progress.upper > NO_WAY.into() {
        return Err(Stop::Allowance);
    } else if task.meter.limits.deadline.is_some() && task.cells() > QUICKLY_TRACED {
        progress.traced = progress.route(task, grid)?;
    }
    let (mut tracked, mut last_states) = (KeySet::EMPTY, 0);
    labels.bound = progress.upper as u32;
    while !progress.is_settled() {
        let Some(least) = spare.solve(tracked, &level, labels)? else { break };
        std::mem::swap(&mut level, &mut spare);
        progress.raise(least.into());
        let (letters, states) = (cheats.find(&level, labels, progress)?, level.visits.len());
        // The first level is too poor a guide. Once levels shrink fast, a better route would save
        // less than looking for it costs.
        if !tracked.is_empty() && states > last_states / 2 {
            let width = 2 + level.layers.list.len() / KEY_SETS_PER_BEAM;
            beam_search(width, (&mut spare, &level), labels, progress)?;
        }
        labels.bound = progress.upper as u32;
        // The letters whose keys lie farthest off change the most. Each level costs two passes, so
        // it pays to track several at once, and the more the slower the levels grow.
        let count = if 2 * states > 5 * last_states { 2 } else { 3 };
        tracked |= letters.into_iter().rev().take(count).collect::<KeySet>();
        last_states = states;
    }
    progress.settle()
}
