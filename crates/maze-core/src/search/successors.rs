//! The step from one key set to the next: which new keys can be taken, and how soon.

use fearless_simd::dispatch;

use super::matrix::{Matrix, NewKeys, States};
use super::progress::{Finish, Progress};
use crate::grid::{Flood, Grid, Kinds, Mode};
use crate::{maze::KeySet, maze::Letter, meter::Metered, model::Task};

pub(crate) struct Successors<'a> {
    pub task: &'a Task<'a>,
    pub grid: &'a mut Grid,
    pub matrix: Option<&'a Matrix<'a>>,
    /// What the last expansion found.
    pub finds: &'a mut NewKeys,
}

impl Successors<'_> {
    /// Finds the keys that can be taken next. Returns the finish if that takes no further key.
    pub fn expand(&mut self, states: States) -> Metered<Option<Finish>> {
        self.finds.clear();
        if self.task.ends_anywhere() && states.held.contains(self.task.letters) {
            return Ok(Some(Finish::at(states.sources[0], states.held)));
        }
        let (isa, finds) = (self.task.isa, &mut *self.finds);
        let expand = |matrix: &Matrix| dispatch!(isa, simd => matrix.expand(simd, states, finds));
        match self.matrix.map(expand).transpose()? {
            Some(Ok(finish)) => Ok(finish),
            _ => self.flood(states, false),
        }
    }

    /// Finds the keys that can be taken first, which every search goes on from.
    pub fn expand_start(&mut self, progress: &mut Progress) -> Metered {
        self.finds.reset();
        let (held, sources, bound) = (KeySet::EMPTY, &[self.task.start], progress.upper);
        let finish = self.expand(States { held, sources, bound })?;
        finish.map_or(Ok(()), |end| progress.improve(self.task, end, [].into_iter()))
    }

    /// A flood ends at each new key, since whatever lies beyond is reached as soon with that key
    /// as without.
    #[inline(always)]
    pub fn flood(&mut self, states: States, wants_one: bool) -> Metered<Option<Finish>> {
        let (Self { task, grid, finds, .. }, States { held, sources, bound }) = (self, states);
        let ends = if held.contains(task.needed()) { Kinds::ends(task.goal) } else { Kinds::NONE };
        let missing = task.letters - held;
        let flood = task.flood(held | task.open, Kinds::keys(missing) | ends, Mode::Absorb);
        let is_last_key = task.ends_anywhere() && missing.len() == 1;
        finds.clear();
        let (mut finish, mut pushed) = (None, Ok(()));
        grid.flood(&Flood { sources, bound, ..flood }, |arrival, symbol| {
            if is_last_key || ends.meets(Kinds::of(symbol)) {
                finish = Some(Finish::at(arrival, held));
                return true;
            }
            pushed = finds.push((held | Letter::of_byte(symbol), arrival), task.meter);
            pushed.is_err() || wants_one
        })?;
        pushed.map(|()| finish)
    }

    /// A first route, by always taking the nearest key. Keys are never spent and moves can be
    /// undone, so if there is any route, this walk cannot get stuck.
    pub fn nearest_key_first(&mut self, progress: &mut Progress) -> Metered {
        let (mut held, mut at, mut waypoints) = (KeySet::EMPTY, self.task.start, Vec::new());
        loop {
            let state = States { held, sources: &[at], bound: u64::MAX };
            if let Some(finish) = self.flood(state, true)? {
                return progress.improve(self.task, finish, waypoints.into_iter());
            }
            let Some(&nearest) = self.finds.first() else { return progress.settle() };
            (held, at) = nearest;
            waypoints.push(nearest);
        }
    }
}
