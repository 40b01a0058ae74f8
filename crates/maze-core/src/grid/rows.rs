//! The front of a small maze: all rows are stepped at once, on one colour of the checkerboard.
//!
//! ```text
//!            rows, word by word                    The neighbours above and below pair 1 are in
//! pair 0:  0,1 24,25 |  6,7  | 12,13 | 18,19       pairs 0 and 2 as they stand. Only the first
//! pair 1:  2,3 26,27 |  8,9  | 14,15 | 20,21       and the last need a neighbour that is moved
//! pair 2:  4,5 28,29 | 10,11 | 16,17 | 22,23       by one word, wrapping to the next round.
//! ```
//!
//! A *wave* is the part of the front that has one colour, which every step changes. Most floods
//! have just one. When it meets targets cannot be predicted, so the flood runs to its end, whatever
//! its caller will stop at, and logs what it meets. The log is read afterwards.

use fearless_simd::{prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::request::{Arrival, CELL_WORK, Flood, Found, Met, Mode, Until};
use super::{block::Cell, block::WORDS, block::any, board::Grid, kinds::Kinds};
use crate::{fallible::grow, maze::ones, meter::Metered};

impl Grid {
    /// Shows `until` each target in the first `logged` entries of the log.
    #[inline(always)]
    pub(super) fn read_log(&mut self, logged: usize, mut until: impl Until) -> Found {
        // One loop serves all steps and words, since the end of each cannot be predicted.
        let (log, mut read) = (&mut self.log[..logged], 0);
        while let Some(&mut Met { ref cells, ref mut words, block, steps }) = log.get_mut(read) {
            let word = words.trailing_zeros() as usize % WORDS;
            *words &= *words - 1;
            read += usize::from(*words == 0);
            for cell in ones(cells.0[word]).map(|bit| Cell::new(block, 64 * word + bit)) {
                if until(Arrival { steps, cell }, self.pages[block].symbols[cell.bit()]) {
                    return Ok(Some(Arrival { steps, cell }));
                }
            }
        }
        Ok(None)
    }

    /// Runs the flood on `N` pairs of blocks, and returns the length of the log.
    #[simd]
    pub fn in_rows<S: Simd, const N: usize>(&mut self, simd: S, flood: &Flood) -> Metered<usize> {
        let &Flood { mut sources, from, bound, mode, .. } = flood;
        let ((round, odd), zero) = (self.layout.round_and_odd_columns(), u64x4::splat(simd, 0));
        let (blocks, wrap) = (&mut self.blocks[..2 * N], u64x4::load_array(simd, [round, 0, 0, 0]));
        let (symbols, absorbing) = (from.ascii(), if mode == Mode::Absorb { u64::MAX } else { 0 });
        // The waves go by their colour at step 0, and `live` has a bit for each that has any cell.
        let (mut waves, mut live, mut most) = ([[zero; N]; 2], 0, 1);
        for (at, (block, page)) in blocks.iter_mut().zip(&self.pages[..2 * N]).enumerate() {
            let (open, unseen) = (block.open.load(simd), block.unseen.load(simd));
            let named = if from == Kinds::NONE { zero.into() } else { page.cells(simd, symbols) };
            let cells = if mode == Mode::Resume { open ^ unseen } else { named.load(simd) };
            (waves[at % 2][at / 2], live) = (cells, live | u64::from(any(cells)) << (at % 2));
            block.unseen = (open & !cells).into();
            most += block.targets.len();
        }
        grow(&mut self.log, Met::default(), most)?;
        let (log, mut logged, mut work) = (self.log.as_mut_slice(), 0, 0);
        let (mut now, last) = (0, bound.saturating_sub(1));
        while now < last {
            let next = sources.first().map_or(last, |source| source.steps.min(last));
            // Two waves take turns, so that each cell is reached by the nearer.
            let stop = if live == 0b11 { next.min(now + 1) } else { next };
            for wave in ones(live).map(|wave| wave % 2) {
                let (mut front, mut steps, mut all) = (waves[wave], now, !zero);
                // A single pair mostly waits for words to move. But a cell has one neighbour
                // outside its two rows, so one that came from there need not be `leaving`.
                let mut leaving = front[0];
                // The columns in which the front's colour lies in the upper of two rows.
                let mut upper = zero | if (wave + now as usize) % 2 == 1 { odd } else { !odd };
                while steps < stop && any(all) {
                    let [top, bottom] = if N > 1 { [front[0], front[N - 1]] } else { [leaving; 2] };
                    let mut above = bottom.rotate_elements_right::<1>() << wrap;
                    let beyond = top.rotate_elements_left::<1>() >> wrap.reverse();
                    (steps, work, all, upper) = (steps + 1, work + 2 + 2 * N, zero, !upper);
                    let (block, mut met) = (|at| 2 * at + (wave + steps as usize) % 2, [zero; N]);
                    for at in 0..N {
                        let (here, below) = (front[at], *front.get(at + 1).unwrap_or(&beyond));
                        let (within, own) = (here << 1 | here >> 1 | here, &mut blocks[block(at)]);
                        let (unseen, targets) = (own.unseen.load(simd), own.targets.load(simd));
                        let fresh = (within | (above & upper | below & !upper)) & unseen;
                        (met[at], front[at]) = (fresh & targets, fresh & !(targets & absorbing));
                        (above, all, own.unseen) = (here, all | front[at], (unseen ^ fresh).into());
                        leaving = within & unseen & !(targets & absorbing);
                    }
                    // Only on a larger board is a meeting rare enough for a branch.
                    if N <= 2 || any(met.into_iter().fold(zero, |all, met| all | met)) {
                        for (at, met) in met.into_iter().enumerate() {
                            let words = met.simd_ne(0).to_bitmask();
                            log[logged] = Met { cells: met.into(), words, block: block(at), steps };
                            logged += usize::from(words != 0);
                        }
                    }
                    for at in (0..N).filter(|_| mode == Mode::Trace && steps & 2 > 0) {
                        self.phases[block(at)].toggle(front[at]);
                    }
                }
                (waves[wave], live) = (front, live ^ u64::from(!any(all)) << wave);
            }
            now = stop;
            let source = if now == next { sources.split_off_first() } else { None };
            let Some(&Arrival { steps, cell }) = source else { continue };
            let (wave, block) = ((cell.block() + steps as usize) % 2, cell.block());
            let fresh = cell.only(simd) & blocks[block].unseen.load(simd);
            blocks[block].unseen.toggle(fresh);
            (waves[wave][block / 2], live) = (waves[wave][block / 2] | fresh, live | 1 << wave);
        }
        flood.meter.spend(work + logged * CELL_WORK).map(|()| logged)
    }
}
