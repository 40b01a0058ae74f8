//! The front of a small maze: every row is stepped at once, four to a vector.
//!
//! ```text
//!            lanes              With 3 vectors, the neighbours above and below vector 1 are
//! vector 0:  0  3  6   9        vectors 0 and 2 as they stand. Only the first and the last
//! vector 1:  1  4  7  10        vector need a neighbour that is moved by one lane.
//! vector 2:  2  5  8  11
//! ```

use std::ops::ControlFlow;

use fearless_simd::{prelude::*, u64x4};

use super::Cell;
use super::cell_set::CellSet;
use super::flood::{Front, Wave};
use super::layout::{LANES, Layout};
use crate::maze::ones;

type Vector = [u64; LANES];

pub(super) struct RowWave<'a, S> {
    simd: S,
    open: &'a [Vector],
    stops: &'a [Vector],
    unseen: &'a mut [Vector],
    front: &'a mut [Vector],
    steps: u64,
}

impl<'a, S: Simd> RowWave<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        open: &'a CellSet,
        stops: &'a CellSet,
        unseen: &'a mut CellSet,
        front: &'a mut CellSet,
    ) -> Self {
        let open = open.words.as_chunks().0;
        Self {
            simd,
            open,
            stops: &stops.words.as_chunks().0[..open.len()],
            unseen: &mut unseen.words.as_chunks_mut().0[..open.len()],
            front: &mut front.words.as_chunks_mut().0[..open.len()],
            steps: 0,
        }
    }

    #[inline(always)]
    fn load(&self, vector: Vector) -> u64x4<S> {
        u64x4::load_array(self.simd, vector)
    }
}

impl<S: Simd> Wave for RowWave<'_, S> {
    #[inline(always)]
    fn restart(&mut self) {
        self.unseen.copy_from_slice(self.open);
    }

    #[inline(always)]
    fn revive(&mut self) {
        for index in 0..self.open.len() {
            self.front[index] = *(self.load(self.open[index]) ^ self.load(self.unseen[index]));
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell) {
        // As a vector: a narrow store would stall the wide load that follows it.
        let lane = self.load([0, 1, 2, 3]).simd_eq((cell.word() % LANES) as u64);
        let index = cell.word() / LANES;
        let unseen = self.load(self.unseen[index]);
        let fresh = lane.select(unseen & (1 << cell.bit()), self.load([0; LANES]));
        self.unseen[index] = *(unseen ^ fresh);
        self.front[index] = *(self.load(self.front[index]) | fresh);
    }

    #[inline(always)]
    fn step(&mut self) -> Front {
        let last = self.front.len() - 1;
        let zero = self.load([0; LANES]);
        let (mut alive, mut stopped) = (zero, zero);
        let mut above = self.load(self.front[last]).shift_elements_right::<1>(0);
        let mut here = self.load(self.front[0]);
        let below_last = here.shift_elements_left::<1>(0);
        for index in 0..=last {
            let below = if index < last { self.load(self.front[index + 1]) } else { below_last };
            let unseen = self.load(self.unseen[index]);
            let fresh = (here << 1 | here >> 1 | above | below) & unseen;
            (self.front[index], self.unseen[index]) = (*fresh, *(unseen ^ fresh));
            alive |= fresh;
            stopped |= fresh & self.load(self.stops[index]);
            (above, here) = (here, below);
        }
        self.steps += 1;
        if stopped.simd_eq(0).any_false() {
            Front::OnStops
        } else if alive.simd_eq(0).any_false() {
            Front::Moving
        } else {
            Front::Empty
        }
    }

    #[inline(always)]
    fn report(
        &mut self,
        absorb: bool,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut hits = [[0; LANES]; Layout::MAX_ROWS_SIDE / LANES];
        let mut words = 0;
        for (index, hit) in hits.iter_mut().enumerate().take(self.front.len()) {
            let front = self.load(self.front[index]);
            let stopped = front & self.load(self.stops[index]);
            words |= (stopped.simd_eq(0).to_bitmask() ^ 0b1111) << (index * LANES);
            *hit = *stopped;
            if absorb {
                self.front[index] = *(front ^ stopped);
            }
        }
        for word in ones(words) {
            for bit in ones(hits.as_flattened()[word]) {
                visit(Cell::new(word, bit))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn paint(&self, phase: &mut [u64], value: u64) {
        for (phase, &front) in phase.as_chunks_mut().0.iter_mut().zip(self.front.iter()) {
            *phase = *(self.load(*phase) & !self.load(front) | self.load(front) & value);
        }
    }

    #[inline(always)]
    fn finish(self) -> u64 {
        self.front.fill([0; LANES]);
        self.steps * (2 + self.front.len() as u64 / 2)
    }
}
