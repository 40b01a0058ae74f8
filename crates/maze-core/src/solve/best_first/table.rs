//! The shortest tour from each key through each subset of the errands and home, with all doors
//! open: Held and Karp's table, filled sixteen keys at a time.

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::chart::{Chart, NO_WAY};
use super::errands::Errands;
use crate::maze::{KeySet, Letter, ones};
use crate::solve::budget::refill;

const LANES: usize = 16;
type Vector = [u16; LANES];

/// A stop on a tour. Its masks have a bit for each of the table's letters.
struct Visit {
    site: usize,
    after: usize,
}

#[derive(Default)]
pub(super) struct Table {
    pub letters: KeySet,
    /// A row per subset still to visit, and a column per key to start from.
    tours: Vec<Vector>,
    /// A row per key: the steps from every key to it.
    gaps: Vec<Vector>,
    /// Vectors per row.
    stride: usize,
    /// Steps are divided by two to this power, rounding down, so that tours fit in 16 bits.
    shift: u32,
    bits: [usize; Letter::COUNT],
    visits: [Vec<Visit>; Letter::COUNT],
}

impl Table {
    pub fn bytes_for(letters: usize, keys: usize) -> u64 {
        ((keys.div_ceil(LANES) * size_of::<Vector>()) as u64) << letters
    }

    pub fn work_for(letters: usize, stops: usize, keys: usize) -> u64 {
        ((stops * (1 + keys.div_ceil(LANES)) / 4 + 1) as u64) << letters
    }

    pub fn fill(
        &mut self,
        level: Level,
        letters: KeySet,
        errands: &Errands,
        chart: &Chart,
    ) -> Result<(), TryReserveError> {
        let keys = errands.stops.len();
        (self.letters, self.stride, self.bits) =
            (letters, keys.div_ceil(LANES), [0; Letter::COUNT]);
        for (index, letter) in letters.iter().enumerate() {
            self.bits[letter.index()] = 1 << index;
        }
        let mut earlier = [0; Letter::COUNT];
        for (index, letter) in letters.iter().enumerate() {
            let mut visits = std::mem::take(&mut self.visits[index]);
            visits.clear();
            let stops = errands.stops_of(letter.into());
            visits.extend(stops.map(|(site, stop)| Visit { site, after: self.subset(stop.after) }));
            self.visits[index] = visits;
            earlier[index] = self.subset(errands.after[letter.index()]);
        }

        // Two keys are no farther apart than their ways from the start add up to.
        let reach = (0..keys + 2)
            .map(|site| chart.way(keys, site).steps)
            .filter(|&steps| steps < NO_WAY)
            .max();
        let longest_tour = 2 * u64::from(reach.unwrap_or(0)) * (letters.len() as u64 + 1);
        self.shift = (u64::BITS - longest_tour.leading_zeros()).saturating_sub(u16::BITS);
        let scaled = |steps: u32| u16::try_from(steps >> self.shift).unwrap_or(u16::MAX);
        refill(&mut self.gaps, keys * self.stride, [0; LANES])?;
        for (to, row) in self.gaps.chunks_exact_mut(self.stride).enumerate() {
            (0..keys)
                .zip(row.as_flattened_mut())
                .for_each(|(from, gap)| *gap = scaled(chart.way(to, from).steps));
        }
        refill(&mut self.tours, self.stride << letters.len(), [0; LANES])?;
        errands
            .stops
            .iter()
            .zip(self.tours.as_flattened_mut())
            .for_each(|(stop, tour)| *tour = scaled(stop.home));
        dispatch!(level, simd => self.extend_tours(simd, &earlier));
        Ok(())
    }

    /// Subsets that no route can have left, since they hold a letter but not all that come after
    /// it, keep a tour of 0.
    #[simd]
    fn extend_tours<S: Simd>(&mut self, simd: S, earlier: &[usize; Letter::COUNT]) {
        let (stride, all) = (self.stride, (1 << self.letters.len()) - 1);
        let ordered = (0..self.letters.len())
            .filter(|&index| earlier[index] != 0)
            .fold(0, |set, index| set | 1 << index);
        for left in 1..=all {
            if ones((ordered & !left) as u64).any(|done| earlier[done] & left != 0) {
                continue;
            }
            let (smaller, row) = self.tours.split_at_mut(left * stride);
            for (part, tours) in row[..stride].iter_mut().enumerate() {
                let mut best = u16x16::splat(simd, u16::MAX);
                for index in ones(left as u64) {
                    let rest = smaller[(left ^ 1 << index) * stride..].as_flattened();
                    for visit in self.visits[index].iter().filter(|visit| visit.after & left == 0) {
                        let gaps = u16x16::load_array(simd, self.gaps[visit.site * stride + part]);
                        best = best.min(gaps.saturating_add(rest[visit.site]));
                    }
                }
                *tours = *best;
            }
        }
    }

    /// The table's own bitmask for some letters.
    #[inline]
    pub fn subset(&self, letters: KeySet) -> usize {
        (letters & self.letters).iter().map(|letter| self.bits[letter.index()]).sum()
    }

    /// The steps left after taking the key at `site`, when the subset `left` was missing before.
    #[inline]
    pub fn estimate(&self, left: usize, site: usize, letter: Letter) -> u64 {
        let row = left & !self.bits[letter.index()];
        u64::from(self.tours[row * self.stride..].as_flattened()[site]) << self.shift
    }
}
