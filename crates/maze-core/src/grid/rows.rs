//! The front of a small maze: every row is stepped at once, in registers.
//!
//! ```text
//!           rows, word by word       The neighbours above and below block 1 are blocks 0 and 2 as
//! block 0:  0 12 | 3 15 | 6 | 9      they stand. Only the first and the last block need a
//! block 1:  1 13 | 4 16 | 7 | 10     neighbour that is moved along by one word.
//! block 2:  2 14 | 5 17 | 8 | 11
//! ```
//!
//! Where the front meets targets cannot be predicted, so no branch asks. The front runs a
//! burst of steps and logs what it meets, and the log is read afterwards.

use std::ops::{ControlFlow::Continue, Range};

use fearless_simd::{prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::block::{Cell, CellSet, WORDS, any};
use super::layout::{Layout, div_rem};
use super::wave::{Arrival, CELL_WORK, Flow, Front, Mode, Report, Span, Wave};

/// The most blocks of a maze, and of the log: a word then has a bit for each word of the log.
const MAX_BLOCKS: usize = 64 / WORDS;

#[derive(Default)]
pub(super) struct RowFront {
    cells: [CellSet; MAX_BLOCKS],
    log: [CellSet; MAX_BLOCKS],
}

/// The steps that a log covers, its words that hold cells, and whether the front goes on.
type Burst = (Span, u64, bool);

impl RowFront {
    /// Runs bursts until one logs something, the front is empty, or the steps are through.
    #[simd]
    fn burst<S: Simd, const N: usize>(&mut self, simd: S, wave: &mut Wave<S>, at: Span) -> Burst {
        let (mode, round, zero) = (wave.mode, wave.layout.round(), u64x4::splat(simd, 0));
        let (blocks, Self { cells, log }) = (&mut wave.blocks[..N], &mut *self);
        let Range { start: mut now, end: until } = at;
        let absorbing = zero + if mode == Mode::Absorb { u64::MAX } else { 0 };
        let from_previous = u64x4::load_array(simd, [round, 0, 0, 0]);
        let from_next = u64x4::load_array(simd, [0, 0, 0, round]);
        let (mut front, mut unseen, mut marks) = ([zero; N], [zero; N], zero);
        for (index, block) in blocks.iter().enumerate() {
            (front[index], unseen[index]) = (cells[index].load(simd), block.unseen.load(simd));
        }
        let (mut logged_from, mut alive) = (now, true);
        while !any(marks) && alive && now < until {
            logged_from = now;
            for step in 0..(MAX_BLOCKS / N).min(8) {
                now += 1;
                let (first, last, mut all) = (front[0], front[N - 1], zero);
                let mut above = last.rotate_elements_right::<1>() << from_previous;
                let beyond = first.rotate_elements_left::<1>() >> from_next;
                for index in 0..N {
                    let (here, below) = (front[index], *front.get(index + 1).unwrap_or(&beyond));
                    let fresh = (here << 1 | here >> 1 | above | below) & unseen[index];
                    let targets = blocks[index].targets.load(simd);
                    (above, front[index]) = (here, fresh & !(targets & absorbing));
                    (unseen[index], all) = (unseen[index] ^ fresh, all | fresh);
                    log[step * N + index] = (fresh & targets).into();
                    let mark = 1 << ((step * N + index) * WORDS);
                    marks = (fresh & targets).simd_eq(0).select(marks, marks | mark);
                }
                if mode == Mode::Trace {
                    (0..N).for_each(|index| blocks[index].paint(front[index], now));
                }
                alive = any(all);
                if !alive || now == until {
                    break;
                }
            }
        }
        let logged = (marks << u64x4::load_array(simd, [0, 1, 2, 3])).reduce_sum();
        for index in 0..N {
            cells[index] = front[index].into();
            blocks[index].unseen = unseen[index].into();
        }
        (logged_from..now, logged, alive)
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
        let (mut now, mut flow, mut alive, mut work) = (at.start, Continue(()), true, 0);
        let Layout::Rows { blocks, .. } = wave.layout else { return Ok(flow) };
        while alive && now < at.end && flow.is_continue() {
            macro_rules! by_blocks {
                ($($size:literal)*) => { match wave.blocks.len() {
                    $($size => self.burst::<S, $size>(wave.simd, wave, now..at.end),)*
                    _ => self.burst::<S, MAX_BLOCKS>(wave.simd, wave, now..at.end),
                }};
            }
            let (span, mut logged, goes_on) = by_blocks!(1 2 3 4 6 8 10 13);
            while logged != 0 && flow.is_continue() {
                let word = logged.trailing_zeros() as usize;
                let ((step, block), lane) = (div_rem(word / WORDS, blocks), word % WORDS);
                let cells = &mut self.log[word / WORDS].0[lane];
                let cell = Cell::new(block, lane * 64 + cells.trailing_zeros() as usize);
                *cells &= *cells - 1;
                logged ^= u64::from(*cells == 0) << word;
                let found = Arrival { steps: span.start + 1 + step as u64, cell };
                flow = report(found, wave.pages[block].symbols[cell.bit()]);
                work += CELL_WORK;
            }
            (now, alive) = (span.end, goes_on);
        }
        work += (now - at.start) as usize * (2 + 3 * wave.blocks.len() / 2);
        wave.meter.spend(work).map(|()| flow)
    }
}
