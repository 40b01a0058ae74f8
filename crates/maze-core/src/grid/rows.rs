//! The front of a small maze: every row is stepped at once, in vectors of two blocks.
//!
//! ```text
//!            rows, word by word                  The neighbours above and below vector 1 are
//! vector 0:  0 24 | 3 27 | 6 | 9 | ... | 21      vectors 0 and 2 as they stand. Only the first
//! vector 1:  1 25 | 4 28 | 7 | 10 | ... | 22     and the last need a neighbour that is moved
//! vector 2:  2 26 | 5 29 | 8 | 11 | ... | 23     along by one word.
//! ```
//!
//! Where the front meets targets cannot be predicted, so no branch asks. The front runs a
//! burst of steps and logs what it meets, and the log is read afterwards.

use std::ops::ControlFlow::Continue;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::wave::{Arrival, CELL_WORK, Flow, Front, Mode, Report, Span, Wave};
use super::{block::Cell, block::CellSet, layout::by_pairs};
use crate::maze::ones;

/// The most vectors that the log holds.
const LOG: usize = 32;

#[derive(Default)]
pub(super) struct RowFront {
    cells: [[CellSet; 2]; 8],
    /// The targets that a vector met, a bit for each word with any, and its first cell and step.
    log: Box<[([u64; 8], u64, Arrival); LOG]>,
}

impl RowFront {
    /// Takes steps off `left` until the log is full, and returns the length of that.
    #[simd]
    fn burst<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        wave: &mut Wave<S>,
        left: &mut Span,
    ) -> usize {
        let (mode, round, zero) = (wave.mode, wave.layout.round(), u64x8::splat(simd, 0));
        let from_last = u64x8::load_array(simd, [round, 0, 0, 0, 0, 0, 0, 0]);
        let absorbing = zero + if mode == Mode::Absorb { u64::MAX } else { 0 };
        let (pairs, Self { cells, log }) =
            (&mut wave.blocks.as_chunks_mut::<2>().0[..N], &mut *self);
        let load = |low: &CellSet, high: &CellSet| low.load(simd).combine(high.load(simd));
        let [mut front, mut unseen, mut targets] = [[zero; N]; 3];
        for (at, [low, high]) in pairs.iter().enumerate() {
            (front[at], unseen[at]) =
                (load(&cells[at][0], &cells[at][1]), load(&low.unseen, &high.unseen));
            targets[at] = load(&low.targets, &high.targets);
        }
        // A traced flood looks for one target, which is mostly the first that it meets.
        let (room, mut logged) = (if mode == Mode::Trace { 0 } else { LOG - N }, 0);
        let (mut steps, mut until) = (left.start, left.end);
        while steps < until && logged <= room {
            let mut above = front[N - 1].rotate_elements_right::<1>() << from_last;
            let (beyond, mut all) =
                (front[0].rotate_elements_left::<1>() >> from_last.reverse(), zero);
            steps += 1;
            for at in 0..N {
                let (here, below) = (front[at], *front.get(at + 1).unwrap_or(&beyond));
                let around = above | below | here << 1 | here >> 1;
                let met = around & unseen[at] & targets[at];
                (above, front[at]) = (here, around & (unseen[at] & !(targets[at] & absorbing)));
                (unseen[at], all) = (unseen[at] & !around, all | front[at]);
                let words = met.simd_ne(0).to_bitmask();
                log[logged % LOG] = (*met, words, Arrival { steps, cell: Cell::new(2 * at, 0) });
                logged += usize::from(words != 0);
            }
            for ([low, high], front) in pairs.iter_mut().zip(front).filter(|_| mode == Mode::Trace)
            {
                low.paint(front.split().0, steps);
                high.paint(front.split().1, steps);
            }
            if all.simd_eq(0).all_true() {
                until = steps;
                break;
            }
        }
        for (at, [low, high]) in pairs.iter_mut().enumerate() {
            let halves = |both: u64x8<S>| [both.split().0.into(), both.split().1.into()];
            (cells[at], [low.unseen, high.unseen]) = (halves(front[at]), halves(unseen[at]));
        }
        *left = steps..until;
        logged
    }
}

impl<S: Simd> Front<S> for RowFront {
    #[inline(always)]
    fn begin(&mut self, Wave { blocks, flood, .. }: &mut Wave<S>) {
        for (block, front) in blocks.iter_mut().zip(self.cells.as_flattened_mut()) {
            block.unseen = if flood.mode == Mode::Resume { block.unseen } else { block.open };
            *front = block.reached();
        }
    }

    #[inline(always)]
    fn add(&mut self, wave: &mut Wave<S>, Arrival { steps, cell }: Arrival) {
        let block = &mut wave.blocks[cell.block()];
        let fresh = block.unseen.load(wave.simd) & CellSet::only(wave.simd, cell);
        block.unseen.toggle(fresh);
        block.paint(fresh, steps);
        self.cells.as_flattened_mut()[cell.block()].toggle(fresh);
    }

    #[inline(always)]
    fn advance<T>(&mut self, wave: &mut Wave<S>, at: Span, report: &mut impl Report<T>) -> Flow<T> {
        let (burst, mut left) = (by_pairs!(wave.blocks, burst), at.clone());
        let (mut flow, mut read, mut logged, mut work) = (Continue(()), 0, 0, 0);
        // One loop serves all bursts, steps and words, since the end of each cannot be predicted.
        while flow.is_continue() && (read < logged || !left.is_empty()) {
            if read == logged {
                (read, logged) = (0, burst(self, wave.simd, wave, &mut left));
                continue;
            }
            let (cells, words, Arrival { steps, cell }) = &mut self.log[read % LOG];
            let word = words.trailing_zeros() as usize % 8;
            *words &= *words - 1;
            (read, work) = (read + usize::from(*words == 0), work + CELL_WORK);
            flow = ones(cells[word]).try_for_each(|bit| {
                let cell = Cell::new(cell.block(), 64 * word + bit);
                report(
                    Arrival { steps: *steps, cell },
                    wave.pages[cell.block()].symbols[cell.bit()],
                )
            });
        }
        wave.meter
            .spend(work + (left.start - at.start) as usize * (2 + wave.blocks.len()))
            .map(|()| flow)
    }
}
