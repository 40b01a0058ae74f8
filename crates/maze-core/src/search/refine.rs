//! Refinement, also known as decremental state-space relaxation: solve the maze with no letter
//! tracked, track a few letters that the route cheats on, and repeat.
//!
//! Each level's answer is a lower bound. If no route under the best one known survives, that one is
//! optimal, and so is a level's route that cheats on nothing. A tracked letter cannot be cheated
//! on, so this ends, and most mazes need few states at every level.

use super::level::{Level, steps_at};
use super::{beam, cheats::Cheats, label_correcting::Labels, progress::Progress};
use crate::{grid::NO_PATH, maze::KeySet, meter::Metered, meter::Stop};

#[derive(Default)]
pub(crate) struct Refinement {
    /// The last level that was solved, the buffers for the next, and the letters that it tracks.
    pub level: Level,
    spare: Level,
    tracked: KeySet,
    cheats: Cheats,
}

impl Refinement {
    /// Solves the next level, and chooses the letters of the one after it.
    pub fn step(&mut self, labels: &mut Labels, progress: &mut Progress) -> Metered {
        let (Self { level, spare, tracked, cheats }, network) = (self, labels.network);
        if progress.best.is_none() {
            beam::search([spare, level], labels, progress)?;
        }
        // A level counts steps in 32 bits, and needs a route to prune by.
        let bound = progress.best.map(|_| progress.upper).filter(|&upper| upper <= NO_PATH.into());
        labels.bound = bound.ok_or(Stop::Allowance)? as u32;
        spare.solve(*tracked, level, labels)?;
        std::mem::swap(level, spare);
        let to_go = level.to_go(KeySet::EMPTY, network);
        let Some(least) = steps_at(to_go, network.start) else { return progress.settle() };
        progress.raise(least.into());
        let (states, last_states) = (level.visits.len(), spare.visits.len());
        let (gaps, through) = (cheats.find(level, labels, progress)?, level.through);
        // The first level is too poor a guide. Once levels shrink fast, a better route would save
        // less than looking for it costs.
        if !tracked.is_empty() && states > last_states / 2 {
            beam::search([spare, level], labels, progress)?;
        }
        // A letter changes the most if its keys lie far from this route, and from all that are
        // nearly as short. Each level costs two passes, so it pays to track several at once, and
        // the more the slower the levels grow.
        let count = if 2 * states > 5 * last_states { 2 } else { 3 };
        let mut letters = Vec::from_iter(KeySet::ALL.iter().filter(|l| gaps[l.index()].is_some()));
        letters.sort_by_key(|letter| gaps[letter.index()].map(|gap| gap + through[letter.index()]));
        *tracked |= letters.into_iter().rev().take(count).collect::<KeySet>();
        Ok(())
    }
}
