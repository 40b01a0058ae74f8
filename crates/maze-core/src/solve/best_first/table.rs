//! The shortest tour from each stop through each subset of the errands and home, with all doors
//! open: Held and Karp's table, filled sixteen stops at a time.

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::chart::Chart;
use super::errands::Errands;
use crate::maze::{KeySet, Letter, ones};
use crate::solve::budget::refill;

const LANES: usize = 16;
type Vector = [u16; LANES];

/// Subsets that differ only in their two lowest letters are filled together, sharing one loop.
const GROUP: usize = 4;

pub(super) const MAX_STOPS: usize = 256;

/// A set of stops.
#[derive(Clone, Copy, Default)]
struct StopSet([u64; MAX_STOPS / 64]);

impl StopSet {
    fn insert(&mut self, stop: usize) {
        self.0[stop / 64] |= 1 << (stop % 64);
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Visits the stops that are not `blocked`, given that all are among the first `count`.
    #[inline(always)]
    fn visit(self, blocked: Self, count: usize, mut visit: impl FnMut(usize)) {
        for word in 0..count.div_ceil(64) {
            for bit in ones(self.0[word] & !blocked.0[word]) {
                visit(word * 64 + bit);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub letters: KeySet,
    /// Each letter's bit in a subset. One that must come later has a lower bit.
    bits: [usize; Letter::COUNT],
    /// A row per subset still to visit, and a column per stop to start from. The rows of subsets
    /// that break the errands' order are stale: no route has those left.
    tours: Vec<Vector>,
    /// A row per stop: the steps from every stop to it.
    gaps: Vec<Vector>,
    /// Vectors per row.
    stride: usize,
    /// Steps are divided by two to this power, rounding down, so that tours fit in 16 bits.
    shift: u32,
    unions: Vec<Pending>,
}

/// What it means for a letter to be left to visit.
#[derive(Clone, Copy, Default)]
struct Pending {
    /// The letters that are left too, as a subset.
    later: usize,
    /// The stops that take it, and those that cannot be next.
    stops: StopSet,
    blocked: StopSet,
}

impl Pending {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self {
            later: self.later | other.later,
            stops: self.stops.or(other.stops),
            blocked: self.blocked.or(other.blocked),
        }
    }
}

/// The vectors per row: one of the few numbers that the table's loop is compiled for.
fn stride_for(stops: usize) -> usize {
    let vectors = stops.div_ceil(LANES);
    if vectors == 3 { vectors } else { vectors.next_power_of_two() }
}

impl Table {
    pub fn bytes_for(letters: usize, stops: usize) -> u64 {
        ((stride_for(stops) * size_of::<Vector>()) as u64) << letters
    }

    pub fn work_for(letters: usize, stops: usize) -> u64 {
        ((stops * (1 + stride_for(stops)) / 6 + 2) as u64) << letters
    }

    /// `reach` is at least the steps between any two stops, or a stop and home.
    pub fn fill(
        &mut self,
        level: Level,
        letters: KeySet,
        errands: &Errands,
        chart: &Chart,
        reach: u32,
    ) -> Result<(), TryReserveError> {
        let stops = &errands.stops;
        (self.letters, self.stride, self.bits) =
            (letters, stride_for(stops.len()), [0; Letter::COUNT]);
        let mut order: Vec<_> = letters.iter().collect();
        order.sort_unstable_by_key(|letter| {
            (std::cmp::Reverse(errands.earlier[letter.index()].len()), *letter)
        });
        for (index, letter) in order.iter().enumerate() {
            self.bits[letter.index()] = 1 << index;
        }
        let mut pending = [Pending::default(); Letter::COUNT];
        for letter in letters.iter() {
            let bit = self.bits[letter.index()];
            ones(self.subset(errands.earlier[letter.index()]) as u64)
                .for_each(|earlier| pending[earlier].later |= bit);
        }
        let mut bits = [0_u32; MAX_STOPS];
        for (index, stop) in stops.iter().enumerate() {
            bits[index] = self.bits[stop.letter.index()] as u32;
            ones(bits[index].into()).for_each(|own| pending[own].stops.insert(index));
            ones(self.subset(stop.before) as u64)
                .for_each(|before| pending[before].blocked.insert(index));
        }

        let longest_tour = u64::from(reach) * (letters.len() as u64 + 1);
        self.shift = (u64::BITS - longest_tour.leading_zeros()).saturating_sub(u16::BITS);
        let scaled = |steps: u32| u16::try_from(steps >> self.shift).unwrap_or(u16::MAX);
        refill(&mut self.gaps, stops.len() * self.stride, [0; LANES])?;
        for (to, row) in stops.iter().zip(self.gaps.chunks_exact_mut(self.stride)) {
            stops
                .iter()
                .zip(row.as_flattened_mut())
                .for_each(|(from, gap)| *gap = scaled(chart.way(to.site, from.site).steps));
        }
        let len = self.stride * GROUP.max(1 << letters.len());
        if self.tours.len() < len {
            refill(&mut self.tours, len, [0; LANES])?;
        }
        stops
            .iter()
            .zip(self.tours.as_flattened_mut())
            .for_each(|(stop, tour)| *tour = scaled(stop.home));
        dispatch!(level, simd => match self.stride {
            1 => self.extend_tours::<_, 1>(simd, &pending, &bits),
            2 => self.extend_tours::<_, 2>(simd, &pending, &bits),
            3 => self.extend_tours::<_, 3>(simd, &pending, &bits),
            4 => self.extend_tours::<_, 4>(simd, &pending, &bits),
            8 => self.extend_tours::<_, 8>(simd, &pending, &bits),
            _ => self.extend_tours::<_, 16>(simd, &pending, &bits),
        });
        Ok(())
    }

    #[simd]
    fn extend_tours<S: Simd, const STRIDE: usize>(
        &mut self,
        simd: S,
        pending: &[Pending; Letter::COUNT],
        bits: &[u32; MAX_STOPS],
    ) {
        let groups = self.tours.as_chunks_mut::<STRIDE>().0.as_chunks_mut::<GROUP>().0;
        let gaps = self.gaps.as_chunks::<STRIDE>().0;
        // A subset's union is looked up by halves.
        let half = self.letters.len() / 2;
        self.unions.clear();
        for letters in [&pending[..half], &pending[half..self.letters.len()]] {
            let first = self.unions.len();
            self.unions.push(Pending::default());
            for &letter in letters {
                for subset in first..self.unions.len() {
                    self.unions.push(self.unions[subset].or(letter));
                }
            }
        }
        let (low, high) = self.unions.split_at(1 << half);
        let union = |subset: usize| low[subset % (1 << half)].or(high[subset >> half]);
        let (count, a, b) = (STRIDE * LANES, pending[0].stops, pending[1].stops);
        let mut first = 0;
        while first < 1 << self.letters.len() {
            let (Pending { stops, blocked, .. }, mut best) =
                (union(first), [[u16x16::splat(simd, u16::MAX); STRIDE]; GROUP]);
            stops.visit(
                blocked,
                count,
                #[inline(always)]
                |stop| {
                    let rests = &groups[(first ^ bits[stop] as usize) / GROUP];
                    for low in 0..GROUP {
                        improve(&mut best[low], &gaps[stop], &rests[low], stop);
                    }
                },
            );
            let group = &mut groups[first / GROUP];
            let [neither, mut only_a, mut only_b, mut both] = best;
            if first > 0 {
                store(&mut group[0], neither);
            }
            a.visit(
                blocked,
                count,
                #[inline(always)]
                |stop| improve(&mut only_a, &gaps[stop], &group[0], stop),
            );
            b.visit(
                blocked,
                count,
                #[inline(always)]
                |stop| improve(&mut only_b, &gaps[stop], &group[0], stop),
            );
            store(&mut group[1], only_a);
            store(&mut group[2], only_b);
            a.visit(
                blocked,
                count,
                #[inline(always)]
                |stop| improve(&mut both, &gaps[stop], &group[2], stop),
            );
            b.visit(
                blocked,
                count,
                #[inline(always)]
                |stop| improve(&mut both, &gaps[stop], &group[1], stop),
            );
            store(&mut group[3], both);
            // The next group in which no letter is left without those that come later.
            first += GROUP;
            first |= union(first % (1 << self.letters.len())).later & !(GROUP - 1);
        }
    }

    /// The table's own bitmask for some letters.
    #[inline]
    pub fn subset(&self, letters: KeySet) -> usize {
        (letters & self.letters).iter().map(|letter| self.bits[letter.index()]).sum()
    }

    /// The steps left after the stop with this index, when the subset `left` was missing before.
    #[inline]
    pub fn estimate(&self, left: usize, stop: usize, letter: Letter) -> u64 {
        let row = left & !self.bits[letter.index()];
        u64::from(self.tours[row * self.stride + stop / LANES][stop % LANES]) << self.shift
    }
}

/// Shortens the tours from every stop by going to `stop` first, and on as in the row `rest`.
#[inline(always)]
fn improve<S: Simd, const N: usize>(
    tours: &mut [u16x16<S>; N],
    gaps: &[Vector; N],
    rest: &[Vector; N],
    stop: usize,
) {
    for part in 0..N {
        let through = u16x16::load_array(tours[part].token(), gaps[part])
            .saturating_add(rest.as_flattened()[stop]);
        tours[part] = tours[part].min(through);
    }
}

#[inline(always)]
fn store<S: Simd, const N: usize>(row: &mut [Vector; N], tours: [u16x16<S>; N]) {
    for part in 0..N {
        row[part] = *tours[part];
    }
}
