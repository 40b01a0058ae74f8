//! What both searches share: the question, the states, and the step from one key set to the next.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use super::budget::Exhausted;
use super::grid::{Arrival, Cell, Grid, Kinds, Stops};
use super::layers::Layers;
use super::tuning::Tuning;
use crate::maze::{Goal, KeySet, Letter, Maze, Position, Tile};

/// Work between two heartbeats.
const HEARTBEAT_WORK: u64 = 20_000_000;

/// Around more exits than this, no rectangle is worth finding.
const FEW_EXITS: usize = 1024;

/// A new key that can be taken next.
#[derive(Clone, Copy)]
pub(super) struct Find {
    pub arrival: Arrival,
    pub letter: Letter,
}

/// The end of a complete route.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub steps: u64,
    /// `None` for an exit found on a graph, which does not tell them apart.
    pub cell: Option<Cell>,
    /// The keys held on the way there.
    pub held: KeySet,
}

/// The buffers of a search, kept from maze to maze.
#[derive(Default)]
pub(super) struct States {
    pub layers: Layers,
    /// Where the current flood starts, and what it has found.
    pub sources: Vec<Arrival>,
    pub finds: Vec<Find>,
}

pub(super) struct Search<'a> {
    pub maze: &'a Maze,
    pub goal: Goal,
    pub grid: &'a mut Grid,
    pub states: &'a mut States,
    pub tuning: &'a Tuning,
    pub budget: u64,
    pub peak_bytes: u64,
    pub heartbeat: &'a mut (dyn FnMut() + Send),
    /// The letters that matter. Other keys are floor, and other doors are walls.
    pub letters: KeySet,
    /// The letters whose doors cannot be reached without their key, and so are floor.
    pub open: KeySet,
    /// Only routes with fewer steps are of interest: the limit, then the best route so far.
    pub bound: u64,
    pub best: Option<Finish>,
    /// No route has fewer steps.
    pub at_least: u64,
    /// The corners of a rectangle around the exits.
    pub exits: [Position; 2],
    pub next_heartbeat: u64,
}

impl Search<'_> {
    /// Loads the grid and finds the letters that matter. False if there is plainly nothing to search.
    pub fn prepare(&mut self) -> Result<bool, TryReserveError> {
        self.grid.load(self.maze, self.tuning.force_tiles)?;
        self.next_heartbeat = HEARTBEAT_WORK;
        self.states.finds.clear();
        self.letters = self.letters_with_a_use();
        if self.grid.is_tiled() {
            self.grid.unlock(self.letters);
            self.grid.fill_dead_ends(Kinds::START | self.targets(KeySet::EMPTY));
            self.letters = self.letters_with_a_use();
        }
        if self.goal == Goal::Keys {
            if self.letters.is_empty() && self.bound > 0 {
                self.finish(0, Some(self.start().cell), KeySet::EMPTY);
            }
            return Ok(!self.letters.is_empty());
        }
        let exits = self.grid.cells_of(Kinds::EXITS);
        if exits.len() <= FEW_EXITS {
            self.exits = [Position::new(usize::MAX, usize::MAX), Position::new(0, 0)];
            for Position { row, col } in exits.iter().map(|&cell| self.grid.position(cell)) {
                let [first, last] = self.exits;
                self.exits = [
                    Position::new(first.row.min(row), first.col.min(col)),
                    Position::new(last.row.max(row), last.col.max(col)),
                ];
            }
        }
        Ok(!exits.is_empty() && self.as_the_crow_flies(self.maze.start()) < self.bound)
    }

    fn letters_with_a_use(&self) -> KeySet {
        let present = self.grid.present();
        match self.goal {
            Goal::Exit => present.key_letters() & present.door_letters(),
            Goal::Keys => present.key_letters(),
        }
    }

    /// What is worth walking to with these keys.
    pub fn targets(&self, held: KeySet) -> Kinds {
        Kinds::keys(self.letters - held) | Kinds::exits_for(self.goal)
    }

    pub fn start(&self) -> Arrival {
        Arrival { steps: 0, cell: self.grid.cell(self.maze.start()) }
    }

    /// Forgets every state, and makes the start the only source. The best route so far is to be
    /// found again, since rebuilding it takes its states.
    pub fn restart(&mut self) {
        self.bound += u64::from(self.best.is_some_and(|best| best.steps == self.bound));
        let start = self.start();
        self.states.layers.clear();
        self.states.sources.clear();
        self.states.sources.push(start);
    }

    /// The first flood, which both searches go on from, and which settles most easy mazes.
    pub fn begin(&mut self) {
        self.restart();
        self.spread(KeySet::EMPTY);
        self.drop_far_finds();
    }

    /// Floods from the sources with the keys `held`, up to the goal or the bound, and leaves in
    /// `finds` the new keys that it met on the way.
    ///
    /// A flood ends at each new key, since whatever lies beyond is reached as soon with that key.
    pub fn spread(&mut self, held: KeySet) {
        self.grid.unlock(held | self.open);
        self.grid.mark(self.targets(held));
        let (maze, last_key) = (self.maze, self.is_last_key(held));
        let (States { sources, finds, .. }, mut finish) = (&mut *self.states, None);
        finds.clear();
        self.grid.flood(sources, self.bound, Stops::Absorb, |arrival, position| {
            let symbol = maze.byte(position);
            if last_key || symbol == Tile::Exit.byte() {
                finish = Some(arrival);
                return ControlFlow::Break(());
            }
            finds.push(Find { arrival, letter: Letter::of_byte(symbol) });
            ControlFlow::Continue(())
        });
        if let Some(arrival) = finish {
            self.finish(arrival.steps, Some(arrival.cell), held);
        }
    }

    /// Drops the finds that are too far from the exits to beat the bound.
    pub fn drop_far_finds(&mut self) {
        let mut finds = std::mem::take(&mut self.states.finds);
        finds.retain(|find| {
            find.arrival.steps + self.as_the_crow_flies(self.grid.position(find.arrival.cell))
                < self.bound
        });
        self.states.finds = finds;
    }

    /// Whether any new key ends the walk.
    pub fn is_last_key(&self, held: KeySet) -> bool {
        self.goal == Goal::Keys && (self.letters - held).len() == 1
    }

    /// Records a route with fewer steps than the bound.
    pub fn finish(&mut self, steps: u64, cell: Option<Cell>, held: KeySet) {
        (self.bound, self.best) = (steps, Some(Finish { steps, cell, held }));
    }

    /// The steps to the exits' rectangle if nothing were in the way.
    #[inline]
    fn as_the_crow_flies(&self, Position { row, col }: Position) -> u64 {
        let [first, last] = self.exits;
        let gap = |at: usize, first: usize, last: usize| {
            first.saturating_sub(at) + at.saturating_sub(last)
        };
        (gap(row, first.row, last.row) + gap(col, first.col, last.col)) as u64
    }

    /// Gives a sign of life if one is due.
    #[inline]
    pub fn beat(&mut self) {
        if self.grid.work >= self.next_heartbeat {
            self.next_heartbeat = self.grid.work + HEARTBEAT_WORK;
            (self.heartbeat)();
        }
    }

    /// Called once per flood: holds the states, and `more` bytes beside them, to the budget.
    #[inline]
    pub fn check_in(&mut self, more: u64) -> Result<(), Exhausted> {
        self.beat();
        let bytes = self.states.layers.bytes() + more;
        self.peak_bytes = self.peak_bytes.max(bytes);
        if bytes > self.budget { Err(Exhausted::Budget) } else { Ok(()) }
    }

    /// The length of some route, found by always taking the nearest key; `None` if there is no
    /// route at all. It needs no states, so it works when memory has run out.
    pub fn greedy(mut self) -> Option<u64> {
        (self.bound, self.best) = (u64::MAX, None);
        (self.letters, self.open) = (self.letters_with_a_use(), KeySet::EMPTY);
        let (mut at, mut held) = (self.start(), KeySet::EMPTY);
        while self.best.is_none() {
            self.states.sources.splice(.., [at]);
            self.spread(held);
            match self.states.finds.first() {
                Some(find) => (at, held) = (find.arrival, held | find.letter),
                None => break,
            }
        }
        self.best.map(|best| best.steps)
    }
}
