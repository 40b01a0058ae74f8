//! The front of a small maze: every row is stepped at once, in vectors of two blocks.
//!
//! ```text
//!            rows, word by word                  The neighbours above and below vector 1 are
//! vector 0:  0 24 | 3 27 | 6 | 9 | ... | 21      vectors 0 and 2 as they stand. Only the first
//! vector 1:  1 25 | 4 28 | 7 | 10 | ... | 22     and the last need a neighbour that is moved
//! vector 2:  2 26 | 5 29 | 8 | 11 | ... | 23     along by one word.
//! ```
//!
//! When the front meets targets cannot be predicted. So the flood runs to its end, whatever its
//! caller will stop at, and logs what it meets. The log is read afterwards.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::request::{Arrival, CELL_WORK, Flood, Found, Met, Mode, Until};
use super::{block::Cell, block::CellSet, board::Grid, kinds::Kinds};
use crate::{maze::ones, meter::Metered};

impl Grid {
    /// Shows `until` each target in the first `logged` entries of the log.
    #[inline(always)]
    pub(super) fn read_log(&mut self, logged: usize, mut until: impl Until) -> Found {
        // One loop serves all steps and words, since the end of each cannot be predicted.
        let (log, mut read) = (&mut self.log[..logged], 0);
        while let Some(&mut Met { ref cells, ref mut words, block, steps }) = log.get_mut(read) {
            let word = words.trailing_zeros() as usize % 8;
            *words &= *words - 1;
            read += usize::from(*words == 0);
            for cell in ones(cells[word]).map(|bit| Cell::new(block, 64 * word + bit)) {
                if until(Arrival { steps, cell }, self.pages[cell.block()].symbols[cell.bit()]) {
                    return Ok(Some(Arrival { steps, cell }));
                }
            }
        }
        Ok(None)
    }

    /// Runs the flood on `N` vectors, and returns the length of the log.
    #[simd]
    pub fn in_rows<S: Simd, const N: usize>(&mut self, simd: S, flood: &Flood) -> Metered<usize> {
        let &Flood { mut sources, from, bound, mode, .. } = flood;
        let (pairs, zero) = (&mut self.blocks.as_chunks_mut::<2>().0[..N], u64x8::splat(simd, 0));
        let load = |low: CellSet, high: CellSet| low.load(simd).combine(high.load(simd));
        // The unseen cells that the flood goes on from, and those that it reports.
        let ([mut front, mut onward, mut wanted], mut most) = ([[zero; N]; 3], 1);
        for (at, [low, high]) in pairs.iter_mut().enumerate() {
            if mode == Mode::Resume {
                front[at] = load(low.reached(), high.reached());
            } else if from != Kinds::NONE {
                let [low, high] = &self.pages.as_chunks().0[at];
                front[at] = load(low.cells(simd, from.ascii()), high.cells(simd, from.ascii()));
            }
            let unseen = load(low.open, high.open) & !front[at];
            wanted[at] = load(low.targets, high.targets) & unseen;
            onward[at] = if mode == Mode::Absorb { unseen ^ wanted[at] } else { unseen };
            most += low.targets.len() + high.targets.len();
            (low.phase, high.phase) = Default::default();
        }
        self.log.try_reserve(most.saturating_sub(self.log.len()))?;
        self.log.resize(self.log.len().max(most), Met::default());
        let wrap = u64x8::load_array(simd, [self.layout.round(), 0, 0, 0, 0, 0, 0, 0]);
        let (log, mut logged, mut work) = (self.log.as_mut_slice(), 0, 0);
        let (mut now, last) = (0, bound.saturating_sub(1));
        while now < last {
            let next = sources.first().map_or(last, |source| source.steps.min(last));
            let mut all = front.iter().fold(zero, |all, &cells| all | cells);
            while now < next && all.simd_eq(0).any_false() {
                let mut above = front[N - 1].rotate_elements_right::<1>() << wrap;
                let beyond = front[0].rotate_elements_left::<1>() >> wrap.reverse();
                (now, work, all) = (now + 1, work + 2 + 2 * N, zero);
                for at in 0..N {
                    let (here, below) = (front[at], *front.get(at + 1).unwrap_or(&beyond));
                    let around = above | below | here << 1 | here >> 1;
                    (above, front[at]) = (here, around & onward[at]);
                    (onward[at], all) = (onward[at] ^ front[at], all | front[at]);
                    let met = around & wanted[at];
                    // Only on a larger board is that rare enough for a branch.
                    if N <= 2 || met.simd_eq(0).any_false() {
                        let words = met.simd_ne(0).to_bitmask();
                        log[logged] = Met { cells: *met, words, block: 2 * at, steps: now };
                        (wanted[at], logged) = (wanted[at] ^ met, logged + usize::from(words != 0));
                    }
                    if mode == Mode::Trace {
                        pairs[at][0].paint(front[at].split().0, now);
                        pairs[at][1].paint(front[at].split().1, now);
                    }
                }
            }
            let Some(&Arrival { steps, cell }) = sources.split_off_first() else { break };
            for at in 0..N {
                let fresh = cell.only::<_, u64x8<S>>(simd, 2 * at) & (onward[at] | wanted[at]);
                (front[at], now) = (front[at] | fresh, steps);
                (onward[at], wanted[at]) = (onward[at] & !fresh, wanted[at] & !fresh);
            }
        }
        for (at, (low, high)) in (0..N).map(|at| (onward[at] | wanted[at]).split()).enumerate() {
            (pairs[at][0].unseen, pairs[at][1].unseen) = (low.into(), high.into());
        }
        flood.meter.spend(work + logged * CELL_WORK).map(|()| logged)
    }
}
