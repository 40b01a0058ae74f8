//! The front of a small maze: every row is stepped at once, in registers.
//!
//! ```text
//!           rows, low bits first     The neighbours above and below block 1 are blocks 0 and 2 as
//! block 0:  0  3  6   9 ...          they stand. Only the first and the last block need a
//! block 1:  1  4  7  10 ...          neighbour that is moved along by one row.
//! block 2:  2  5  8  11 ...
//! ```
//!
//! Where the front meets marked cells cannot be predicted, so no branch asks. The front runs a
//! burst of steps and logs what it meets, and the log is read afterwards.

use std::ops::ControlFlow;

use fearless_simd::{prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::block::{Block, Cell, CellSet, LANES, any};
use super::flood::{Arrival, Stops, Wave};
use super::layout::Rows;

/// The most blocks of a maze, and of the log: a word then has a bit for each word of the log.
const MAX_BLOCKS: usize = 64 / LANES;
/// Steps in a burst, per block: a smaller maze has less far to go.
const BURST: usize = 4;

#[derive(Default)]
pub(super) struct Front {
    cells: [CellSet; MAX_BLOCKS],
    log: [CellSet; MAX_BLOCKS],
}

pub(super) struct RowWave<'a, S> {
    simd: S,
    rows: Rows,
    blocks: &'a mut [Block],
    front: &'a mut Front,
    stops: Stops,
    steps: u64,
}

/// The end of a run of bursts.
struct Burst {
    /// The step before the first in the log, and the last.
    logged_from: u64,
    now: u64,
    /// The words of the log that hold cells.
    logged: u64,
    alive: bool,
}

/// The step is compiled for these numbers of blocks, and a maze gets the least that holds it.
macro_rules! sizes {
    ($($size:literal)*) => {
        pub(super) fn blocks_for(needed: usize) -> usize {
            if needed <= 4 { needed } else { [$($size),*].into_iter().find(|&size| size >= needed).unwrap_or(MAX_BLOCKS) }
        }

        impl<S: Simd> RowWave<'_, S> {
            #[inline(always)]
            fn burst(&mut self, now: u64, until: u64) -> Burst {
                match self.blocks.len() {
                    $($size => self.burst_of::<$size>(self.simd, now, until),)*
                    _ => self.burst_of::<MAX_BLOCKS>(self.simd, now, until),
                }
            }
        }
    };
}
sizes!(1 2 3 4 6 8 10 13);

impl<'a, S: Simd> RowWave<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        rows: Rows,
        blocks: &'a mut [Block],
        front: &'a mut Front,
        stops: Stops,
    ) -> Self {
        Self { simd, rows, blocks, front, stops, steps: 0 }
    }

    /// Runs bursts until one logs something, the front is empty, or the step is `until`.
    #[simd]
    fn burst_of<const N: usize>(&mut self, simd: S, mut now: u64, until: u64) -> Burst {
        let (blocks, Front { cells, log }) = (&mut self.blocks[..N], &mut *self.front);
        let zero = u64x4::splat(simd, 0);
        let absorbing = zero + if self.stops == Stops::Absorb { u64::MAX } else { 0 };
        // A word's last bit is always wall, so a shift by 63 drops a word as one by 64 would.
        let near = zero + self.rows.pitch.min(63) as u64;
        let far = (self.rows.pitch * (self.rows.per_word - 1)) as u64;
        let (from_previous, from_next) = (
            u64x4::load_array(simd, [63, far, far, far]),
            u64x4::load_array(simd, [far, far, far, 63]),
        );
        // The unseen cells that lead on, and those to report.
        let (mut front, mut ahead, mut awaited) = ([zero; N], [zero; N], [zero; N]);
        for index in 0..N {
            let (unseen, stops) = (blocks[index].unseen.load(simd), blocks[index].stops.load(simd));
            (front[index], ahead[index], awaited[index]) =
                (cells[index].load(simd), unseen & !(stops & absorbing), unseen & stops);
        }
        let (began, is_traced) = (now, self.stops == Stops::Trace);
        let (mut logged_from, mut logged, mut alive) = (now, 0, true);
        while logged == 0 && alive && now < until {
            logged_from = now;
            for step in 0..(MAX_BLOCKS / N).min(BURST * N) {
                now += 1;
                let mut above = front[N - 1] << near
                    | front[N - 1].rotate_elements_right::<1>() >> from_previous;
                let below_last =
                    front[0] >> near | front[0].rotate_elements_left::<1>() << from_next;
                let mut all = zero;
                for index in 0..N {
                    let (here, below) =
                        (front[index], front.get(index + 1).copied().unwrap_or(below_last));
                    let around = here << 1 | here >> 1 | above | below;
                    let met = around & awaited[index];
                    (above, front[index]) = (here, around & ahead[index]);
                    ahead[index] ^= front[index];
                    awaited[index] ^= met;
                    all |= front[index];
                    log[step * N + index] = met.into();
                    logged |=
                        (met.simd_eq(0).to_bitmask() ^ 0b1111) << ((step * N + index) * LANES);
                }
                if is_traced {
                    (0..N).for_each(|index| blocks[index].paint(front[index], now));
                }
                alive = any(all);
                if !alive || now == until {
                    break;
                }
            }
        }
        for index in 0..N {
            (cells[index], blocks[index].unseen) =
                (front[index].into(), (ahead[index] | awaited[index]).into());
        }
        self.steps += now - began;
        Burst { logged_from, now, logged, alive }
    }
}

impl<S: Simd> Wave for RowWave<'_, S> {
    #[inline(always)]
    fn restart(&mut self) {
        for (block, front) in self.blocks.iter_mut().zip(&mut self.front.cells) {
            (block.unseen, *front) = (block.open, CellSet::default());
        }
    }

    #[inline(always)]
    fn revive(&mut self) {
        for (block, front) in self.blocks.iter().zip(&mut self.front.cells) {
            *front = (block.open.load(self.simd) ^ block.unseen.load(self.simd)).into();
        }
    }

    #[inline(always)]
    fn add(&mut self, Arrival { steps, cell }: Arrival) {
        let (block, front) = (&mut self.blocks[cell.block()], &mut self.front.cells[cell.block()]);
        let fresh = block.unseen.load(self.simd) & CellSet::only(self.simd, cell);
        block.unseen = (block.unseen.load(self.simd) ^ fresh).into();
        block.paint(fresh, steps);
        *front = (front.load(self.simd) | fresh).into();
    }

    #[inline(always)]
    fn advance(
        &mut self,
        mut now: u64,
        until: u64,
        report: &mut impl FnMut(Arrival) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            let mut burst = self.burst(now, until);
            while burst.logged != 0 {
                let word = burst.logged.trailing_zeros() as usize;
                let (entry, lane) = (word / LANES, word % LANES);
                let (step, block) = self.rows.split(entry);
                let cells = &mut self.front.log[entry].0[lane];
                let cell = Cell::new(block, lane * 64 + cells.trailing_zeros() as usize);
                *cells &= *cells - 1;
                burst.logged ^= u64::from(*cells == 0) << word;
                report(Arrival { steps: burst.logged_from + 1 + step as u64, cell })?;
            }
            now = burst.now;
            if !burst.alive || now == until {
                return ControlFlow::Continue(());
            }
        }
    }

    #[inline(always)]
    fn finish(self) -> u64 {
        self.steps * (2 + 3 * self.blocks.len() as u64 / 2)
    }
}
