//! A bound for more required letters than a table can hold. A walk through them is a spanning
//! tree with one more edge to the end, so it is no shorter than the least such 1-tree. A node is a
//! letter, and an edge is as long as the nearest two keys of its letters are apart.
//!
//! Alone that is weak, since the least tree has many leaves and a walk has two. So each node adds
//! a penalty to its edges. Every walk pays each penalty exactly twice, which is taken off again, so
//! any penalties give a true bound. They are raised where the tree branches and lowered at its
//! leaves until it looks like a walk (Held and Karp's ascent).

use fearless_simd::{dispatch, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::lower_bound::LowerBound;
use crate::maze::{KeySet, Letter};
use crate::meter::Metered;
use crate::model::Tours;

/// A lane per letter, padded to two vectors.
type Row = [i32; 32];

/// Lengths are scaled to this many bits: fine enough for penalties, with room for a letter below.
const LENGTH_BITS: u32 = 20;
const LETTER_BITS: u32 = 5;
/// The length of an edge that no walk uses, and the most that a penalty may be.
const UNUSED: i32 = 8 << LENGTH_BITS;

pub(crate) struct OneTree<'a> {
    facts: Tours<'a>,
    /// The lengths between two letters, and from a letter to the end.
    gaps: [Row; Letter::COUNT],
    to_end: Row,
    penalties: Row,
    /// A length is steps times `2^LENGTH_BITS`, over two to this power, rounded down.
    magnitude: u32,
}

impl<'a> OneTree<'a> {
    /// Sets the penalties in at most so many `rounds` of the ascent.
    pub fn new(facts: Tours<'a>, rounds: i64) -> Metered<Self> {
        let Tours { sites, landmarks, distances } = facts;
        let (required, mut from_start) = (landmarks.required, [UNUSED; 32]);
        let (gaps, magnitude) = ([from_start; _], u32::BITS - distances.diameter.leading_zeros());
        let mut tree = Self { facts, gaps, to_end: from_start, penalties: [0; 32], magnitude };
        let shorten = |least: &mut i32, steps| *least = length(steps, magnitude).min(*least);
        for key in landmarks.keys_of(required) {
            let (a, later) = (key.letter.index(), landmarks.later(key.letter));
            if later.is_empty() {
                shorten(&mut tree.to_end[a], distances.to_end(key.site));
            }
            if !key.after.meets(required) {
                shorten(&mut from_start[a], distances.steps(sites.start, key.site));
            }
            // The next key is none that precedes this one, and none that must wait for a third.
            for next in landmarks.keys_of(required - key.after).filter(|k| !k.after.meets(later)) {
                let b = next.letter.index();
                shorten(&mut tree.gaps[a][b], distances.steps(key.site, next.site));
                tree.gaps[b][a] = tree.gaps[a][b];
            }
        }
        landmarks.task.meter.spend(2 * (rounds as usize * Self::WORK + sites.start.pow(2)))?;
        tree.ascend(&from_start, rounds);
        Ok(tree)
    }

    /// Keeps the penalties that gave the highest bound for the whole walk.
    fn ascend(&mut self, from_start: &Row, rounds: i64) {
        let (letters, level) = (self.facts.landmarks.required, self.facts.landmarks.task.level);
        let (mut best, mut stride, mut heading) = ((i64::MIN, self.penalties), None, [0; 32]);
        for _ in 0..rounds {
            let mut excess = [-2; 32];
            let rest = dispatch!(level, simd => self.tree(simd, letters, &mut excess));
            let bound = rest + self.nearest(from_start, letters, &mut excess);
            best = best.max((bound, self.penalties));
            if letters.iter().all(|letter| excess[letter.index()] == 0) {
                break;
            }
            let stride = stride.get_or_insert(bound / letters.len() as i64 / 8);
            for letter in letters.iter().map(Letter::index) {
                heading[letter] = (heading[letter] + i64::from(excess[letter]) * 256) / 2;
                let penalty = i64::from(self.penalties[letter]) + *stride * heading[letter] / 128;
                self.penalties[letter] = penalty.clamp((-UNUSED).into(), UNUSED.into()) as i32;
            }
            *stride -= *stride * 4 / rounds.max(8);
        }
        self.penalties = best.1;
    }

    /// The least of `lengths` with its penalty.
    #[inline(always)]
    fn nearest(&self, lengths: &Row, letters: KeySet, degrees: &mut Row) -> i64 {
        let cost = |letter: usize| (lengths[letter] + self.penalties[letter], letter);
        let (cost, letter) = letters.iter().map(Letter::index).map(cost).min().unwrap_or_default();
        degrees[letter] += 1;
        cost.into()
    }

    /// Prim's tree over `letters` and one edge to the end, less the penalties that a walk pays.
    #[simd]
    fn tree<S: Simd>(&self, simd: S, letters: KeySet, degrees: &mut Row) -> i64 {
        let half = |row: &Row, part: usize| i32x16::from_slice(simd, &row[16 * part..][..16]);
        let (never, splat) = (i32x16::splat(simd, i32::MAX), |lane| i32x16::splat(simd, lane));
        let (mut lanes, mut costs, mut parents) = ([never; 2], [never; 2], [0; 32]);
        // A lane's floor lifts it out of every minimum unless its letter is still to be joined.
        let mut floors = [never; 2];
        for part in 0..2 {
            lanes[part] = i32x16::from_fn(simd, |lane| (16 * part + lane) as i32);
            let is_left = (splat(letters.bits() as i32) >> lanes[part] & 1).simd_eq(1);
            floors[part] = is_left.select(splat(i32::MIN), never);
        }
        let mut total = self.nearest(&self.to_end, letters, degrees);
        let mut newest = letters.bits().trailing_zeros() as usize;
        for _ in 1..letters.len() {
            let (mut least, joined) = (never, splat(newest as i32));
            for part in 0..2 {
                let penalties = half(&self.penalties, part) + self.penalties[newest];
                let edges =
                    (half(&self.gaps[newest], part) + penalties) << LETTER_BITS | lanes[part];
                let closer = edges.simd_lt(costs[part]).select(joined, half(&parents, part));
                closer.store_slice(&mut parents[16 * part..][..16]);
                costs[part] = costs[part].min(edges);
                floors[part] = lanes[part].simd_eq(joined).select(never, floors[part]);
                least = least.min(costs[part].max(floors[part]));
            }
            let least = least.reduce_min();
            (newest, total) = (least as usize % 32, total + i64::from(least >> LETTER_BITS));
            degrees[newest] += 1;
            degrees[parents[newest] as usize % 32] += 1;
        }
        total - 2 * letters.iter().map(|l| i64::from(self.penalties[l.index()])).sum::<i64>()
    }
}

fn length(steps: u32, magnitude: u32) -> i32 {
    ((u64::from(steps) << LENGTH_BITS) >> magnitude).min(UNUSED as u64) as i32
}

impl LowerBound for OneTree<'_> {
    const WORK: usize = 150;

    /// All keys that can come next share one tree, and differ in the edge that enters it.
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let Tours { sites, landmarks, distances } = self.facts;
        let (missing, magnitude) = (landmarks.required - held, self.magnitude);
        let tree = dispatch!(landmarks.task.level, simd => self.tree(simd, missing, &mut [0; 32]));
        move |site| {
            let penalty = |to: usize| self.penalties[sites.key(to).index()];
            let edge = |to: usize| length(distances.steps(site, to), magnitude) + penalty(to);
            let any = || landmarks.keys_of(missing).map(|next| edge(next.site)).min();
            let entry = if missing.contains(sites.key(site)) { Some(penalty(site)) } else { any() };
            let length = entry.map_or(0, |entry| (tree + i64::from(entry)).max(0) as u64);
            (length << magnitude).div_ceil(1 << LENGTH_BITS).max(distances.to_end(site).into())
        }
    }
}
