//! A bound for more errands than a table can hold: a walk through them is a spanning tree, so it
//! is no shorter than the least one.
//!
//! Alone that is weak, since the least tree has many leaves and a walk has two. So each errand
//! charges a toll on its edges. Every walk pays each toll exactly twice, which is taken off again,
//! and so any tolls give a true bound; they are raised where the tree branches and lowered at its
//! leaves until it looks like a walk (Held and Karp's ascent).

use fearless_simd::{Level, dispatch, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::chart::Chart;
use super::errands::{Errands, Stop};
use crate::maze::{KeySet, Letter};

/// A lane per letter, padded to whole vectors.
const LANES: usize = 32;
type Row = [i32; LANES];

/// Lengths are scaled to this many bits: fine enough for tolls, with room for a letter below.
const LENGTH_BITS: u32 = 20;
const LETTER_BITS: u32 = 5;
/// The length of an edge that no walk uses, and the most that a toll may be.
const UNUSED: i32 = 8 << LENGTH_BITS;

/// Work for one errand of one tree.
pub(super) const ERRAND_WORK: u64 = 8;

#[derive(Default)]
pub(super) struct Tree {
    /// The least scaled length between two letters' keys.
    gaps: [Row; Letter::COUNT],
    /// The same with both tolls, shifted to make room for a letter.
    edges: [Row; Letter::COUNT],
    /// The scaled length from a letter's keys to the end, and from the start to them.
    home: Row,
    outset: Row,
    tolls: Row,
    /// Scaled lengths are steps times `2^LENGTH_BITS`, over two to this power.
    magnitude: u32,
}

impl Tree {
    /// Measures the errands and sets their tolls. Returns the work done.
    pub fn plant(
        &mut self,
        level: Level,
        errands: &Errands,
        chart: &Chart,
        start: usize,
        reach: u32,
        rounds: u32,
    ) -> u64 {
        let letters = errands.letters;
        self.magnitude = u32::BITS - reach.leading_zeros();
        (self.gaps, self.home, self.outset) =
            ([[UNUSED; LANES]; Letter::COUNT], [UNUSED; LANES], [UNUSED; LANES]);

        let mut later = [KeySet::EMPTY; Letter::COUNT];
        for letter in letters.iter() {
            errands.earlier[letter.index()]
                .iter()
                .for_each(|earlier| later[earlier.index()] |= letter);
        }
        for stop in errands.stops_of(letters) {
            let a = stop.letter.index();
            if later[a].is_empty() {
                self.home[a] = self.home[a].min(self.scaled(stop.home));
            }
            if !stop.before.meets(letters) {
                self.outset[a] = self.outset[a].min(self.scaled(chart.way(start, stop.site).steps));
            }
            // The next errand is none that comes earlier, and none that must wait for a third.
            for next in
                errands.stops_of(letters - stop.before).filter(|next| !next.before.meets(later[a]))
            {
                let b = next.letter.index();
                let gap = self.gaps[a][b].min(self.scaled(chart.way(stop.site, next.site).steps));
                (self.gaps[a][b], self.gaps[b][a]) = (gap, gap);
            }
        }
        let rounds = dispatch!(level, simd => self.ascend(simd, letters, rounds));
        u64::from(rounds) * letters.len() as u64 * 2 * ERRAND_WORK
    }

    fn scaled(&self, steps: u32) -> i32 {
        ((u64::from(steps) << LENGTH_BITS) >> self.magnitude).min(UNUSED as u64) as i32
    }

    /// Keeps the tolls that gave the highest bound for the whole walk. Returns the rounds taken.
    #[simd]
    fn ascend<S: Simd>(&mut self, simd: S, letters: KeySet, rounds: u32) -> u32 {
        self.tolls = [0; LANES];
        let (mut best, mut best_tolls, mut stride, mut heading) =
            (i64::MIN, self.tolls, 0, [0; LANES]);
        let mut taken = 0;
        while taken < rounds {
            taken += 1;
            self.charge_tolls(letters);
            let mut excess = [-2; LANES];
            let rest = self.rest_of_walk(simd, letters, Some(&mut excess));
            let bound = rest + self.nearest(&self.outset, letters, Some(&mut excess));
            if bound > best {
                (best, best_tolls) = (bound, self.tolls);
            }
            if letters.iter().all(|letter| excess[letter.index()] == 0) {
                break;
            }
            stride = if taken == 1 {
                bound / letters.len() as i64 / 8
            } else {
                stride - stride * 4 / i64::from(rounds.max(8))
            };
            for letter in letters.iter().map(Letter::index) {
                heading[letter] = (heading[letter] + excess[letter] * 256) / 2;
                let toll =
                    i64::from(self.tolls[letter]) + stride * i64::from(heading[letter]) / 128;
                self.tolls[letter] = toll.clamp((-UNUSED).into(), UNUSED.into()) as i32;
            }
        }
        self.tolls = best_tolls;
        self.charge_tolls(letters);
        taken
    }

    #[inline(always)]
    fn charge_tolls(&mut self, letters: KeySet) {
        for a in letters.iter().map(Letter::index) {
            let (gaps, tolls) = (self.gaps[a], self.tolls);
            for (edge, (gap, toll)) in self.edges[a].iter_mut().zip(gaps.into_iter().zip(tolls)) {
                *edge = (gap + tolls[a] + toll) << LETTER_BITS;
            }
        }
    }

    /// The cheapest of `lengths` with its toll.
    #[inline(always)]
    fn nearest(&self, lengths: &Row, letters: KeySet, degrees: Option<&mut Row>) -> i64 {
        let costs = letters
            .iter()
            .map(Letter::index)
            .map(|letter| (lengths[letter] + self.tolls[letter], letter));
        costs.min().map_or(0, |(cost, letter)| {
            degrees.into_iter().for_each(|degrees| degrees[letter] += 1);
            cost.into()
        })
    }

    /// Prim's tree over `letters` and one edge home, less the tolls that a whole walk pays.
    #[inline(always)]
    fn rest_of_walk<S: Simd>(
        &self,
        simd: S,
        letters: KeySet,
        mut degrees: Option<&mut Row>,
    ) -> i64 {
        let mut total = self.nearest(&self.home, letters, degrees.as_deref_mut());
        let mut outside = letters.iter().map(Letter::index);
        let Some(mut newest) = outside.next() else { return 0 };
        let (never, free) = (i32x8::splat(simd, i32::MAX), i32x8::splat(simd, i32::MIN));
        // A lane's floor lifts it out of every minimum unless its letter is still to be joined.
        let (mut lanes, mut floors) = ([never; 4], [never; 4]);
        for part in 0..4 {
            lanes[part] = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + 8 * part as i32;
            floors[part] = (i32x8::splat(simd, letters.bits() as i32) >> lanes[part] & 1)
                .simd_eq(1)
                .select(free, never);
        }
        let (mut costs, mut parents) = ([never; 4], [[0; 8]; 4]);
        for _ in outside {
            let mut least = never;
            for part in 0..4 {
                let edges =
                    i32x8::from_slice(simd, &self.edges[newest][part * 8..][..8]) | lanes[part];
                let parent = i32x8::load_array(simd, parents[part]);
                parents[part] =
                    *edges.simd_lt(costs[part]).select(i32x8::splat(simd, newest as i32), parent);
                costs[part] = costs[part].min(edges);
                floors[part] = lanes[part].simd_eq(newest as i32).select(never, floors[part]);
                least = least.min(costs[part].max(floors[part]));
            }
            let least = least.reduce_min();
            newest = least as usize % LANES;
            total += i64::from(least >> LETTER_BITS);
            if let Some(degrees) = &mut degrees {
                degrees[newest] += 1;
                degrees[parents.as_flattened()[newest] as usize % LANES] += 1;
            }
        }
        total - 2 * letters.iter().map(|letter| i64::from(self.tolls[letter.index()])).sum::<i64>()
    }

    /// The part of the bound that all ways on share while the errands `left` are missing.
    pub fn shared(&self, level: Level, left: KeySet) -> i64 {
        dispatch!(level, simd => self.rest_of_walk(simd, left, None))
    }

    /// The steps left after reaching a key, when `left` was missing before and is not empty.
    #[inline]
    pub fn estimate(
        &self,
        shared: i64,
        left: KeySet,
        stop: &Stop,
        errands: &Errands,
        chart: &Chart,
    ) -> u64 {
        let first = if left.contains(stop.letter) {
            self.tolls[stop.letter.index()]
        } else {
            let cost = |next: &Stop| {
                self.scaled(chart.way(stop.site, next.site).steps) + self.tolls[next.letter.index()]
            };
            errands.stops_of(left).map(cost).min().unwrap_or(UNUSED)
        };
        (((shared + i64::from(first)).max(0) as u64) << self.magnitude).div_ceil(1 << LENGTH_BITS)
    }
}
