//! The front of a small maze: every row is stepped at once, in registers.
//!
//! ```text
//!           rows, word by word       The neighbours above and below block 1 are blocks 0 and 2 as
//! block 0:  0 16 | 4 20 |  8 | 12    they stand. Only the first and the last block need a
//! block 1:  1 17 | 5 21 |  9 | 13    neighbour that is moved along by one word.
//! block 2:  2 18 | 6 22 | 10 | 14    A vector holds a block of the upper half of this list, and
//! block 3:  3 19 | 7 23 | 11 | 15    its twin in the lower half.
//! ```
//!
//! Where the front meets targets cannot be predicted, so no branch asks. The front runs a
//! burst of steps and logs what it meets, and the log is read afterwards.

use std::ops::ControlFlow::Continue;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::block::{Cell, CellSet, WORDS};
use super::wave::{Arrival, CELL_WORK, Flow, Front, Mode, Report, Span, Wave};
use crate::maze::ones;

/// The most vectors of a maze, and the most that the log holds.
const MAX_VECTORS: usize = 8;
const LOG: usize = 32;

/// The targets that one vector of the front met at one step, and a bit for each word with any.
#[derive(Clone, Copy, Default)]
struct Met {
    cells: [CellSet; 2],
    words: u64,
    vector: usize,
    steps: u64,
}

#[derive(Default)]
pub(super) struct RowFront {
    cells: [CellSet; 2 * MAX_VECTORS],
    log: Box<[Met; LOG]>,
}

impl RowFront {
    /// Steps until the front is empty, the steps are through, or the log is full. Returns the
    /// length of the log, and whether the front goes on.
    #[simd]
    fn burst<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        wave: &mut Wave<S>,
        at: &mut Span,
    ) -> (usize, bool) {
        let (mode, round, zero) = (wave.mode, wave.layout.round(), u64x8::splat(simd, 0));
        let (blocks, Self { cells, log }) = (&mut wave.blocks[..2 * N], &mut *self);
        let from_last = u64x8::load_array(simd, [round, 0, 0, 0, 0, 0, 0, 0]);
        let from_first = u64x8::load_array(simd, [0, 0, 0, 0, 0, 0, 0, round]);
        let [mut front, mut unseen, mut targets] = [[zero; N]; 3];
        for (upper, lower) in (0..N).zip(N..) {
            front[upper] = cells[upper].beside(simd, &cells[lower]);
            unseen[upper] = blocks[upper].unseen.beside(simd, &blocks[lower].unseen);
            targets[upper] = blocks[upper].targets.beside(simd, &blocks[lower].targets);
        }
        let absorbing = zero + if mode == Mode::Absorb { u64::MAX } else { 0 };
        // A traced flood looks for one target, which is mostly the first that it meets.
        let (room, mut logged, mut alive) =
            (if mode == Mode::Trace { 0 } else { LOG - N }, 0, true);
        let (mut steps, until) = (at.start, at.end);
        while alive && logged <= room && steps < until {
            steps += 1;
            let (first, last, mut all) = (front[0].split(), front[N - 1].split(), zero);
            let mut above = last.1.rotate_elements_right::<1>().combine(last.0) << from_last;
            let beyond = first.1.combine(first.0.rotate_elements_left::<1>()) >> from_first;
            for vector in 0..N {
                let (here, below) = (front[vector], *front.get(vector + 1).unwrap_or(&beyond));
                let around = above | below | here << 1 | here >> 1;
                let met = around & unseen[vector] & targets[vector];
                (above, front[vector]) =
                    (here, around & (unseen[vector] & !(targets[vector] & absorbing)));
                (unseen[vector], all) = (unseen[vector] & !around, all | front[vector]);
                let words = met.simd_ne(0).to_bitmask();
                log[logged % LOG] = Met { cells: CellSet::halves(met), words, vector, steps };
                logged += usize::from(words != 0);
            }
            for vector in (0..N).filter(|_| mode == Mode::Trace) {
                blocks[vector].paint(front[vector].split().0, steps);
                blocks[vector + N].paint(front[vector].split().1, steps);
            }
            alive = all.simd_eq(0).any_false();
        }
        at.start = steps;
        for (upper, lower) in (0..N).zip(N..) {
            [cells[upper], cells[lower]] = CellSet::halves(front[upper]);
            [blocks[upper].unseen, blocks[lower].unseen] = CellSet::halves(unseen[upper]);
        }
        (logged, alive)
    }
}

impl<S: Simd> Front<S> for RowFront {
    #[inline(always)]
    fn begin(&mut self, Wave { blocks, flood, .. }: &mut Wave<S>) {
        for (block, front) in blocks.iter_mut().zip(&mut self.cells) {
            block.unseen = if flood.mode == Mode::Resume { block.unseen } else { block.open };
            *front = block.reached();
        }
    }

    #[inline(always)]
    fn add(&mut self, wave: &mut Wave<S>, Arrival { steps, cell }: Arrival) {
        let (block, front) = (&mut wave.blocks[cell.block()], &mut self.cells[cell.block()]);
        let fresh = block.unseen.load(wave.simd) & CellSet::only(wave.simd, cell);
        block.unseen.toggle(fresh);
        block.paint(fresh, steps);
        front.toggle(fresh);
    }

    #[inline(always)]
    fn advance<T>(&mut self, wave: &mut Wave<S>, at: Span, report: &mut impl Report<T>) -> Flow<T> {
        let (vectors, mut left, mut work) = (wave.blocks.len() / 2, at.clone(), 0);
        let flow = 'bursts: loop {
            macro_rules! by_vectors {
                ($($count:literal)*) => { match vectors {
                    $($count => self.burst::<S, $count>(wave.simd, wave, &mut left),)*
                    _ => self.burst::<S, MAX_VECTORS>(wave.simd, wave, &mut left),
                }};
            }
            let (logged, alive) = by_vectors!(1 2 3 4 5 6 7);
            // One loop serves all steps and words, since the end of each cannot be predicted.
            let mut read = 0;
            while read < logged {
                let Met { cells, words, vector, steps } = &mut self.log[read % LOG];
                let (half, word) = (
                    words.trailing_zeros() as usize / WORDS % 2,
                    words.trailing_zeros() as usize % WORDS,
                );
                *words &= *words - 1;
                read += usize::from(*words == 0);
                for bit in ones(cells[half].0[word]) {
                    let cell = Cell::new(*vector + half * vectors, word * 64 + bit);
                    let flow = report(
                        Arrival { steps: *steps, cell },
                        wave.pages[cell.block()].symbols[cell.bit()],
                    );
                    work += CELL_WORK;
                    if flow.is_break() {
                        break 'bursts flow;
                    }
                }
            }
            if !alive || left.is_empty() {
                break Continue(());
            }
        };
        work += (left.start - at.start) as usize * (2 + 2 * vectors);
        wave.meter.spend(work).map(|()| flow)
    }
}
