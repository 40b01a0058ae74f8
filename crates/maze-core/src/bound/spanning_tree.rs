//! Least spanning trees over letters, with node penalties.
//!
//! A tree alone is a weak bound on a walk, since the least one has many leaves and a walk has two.
//! So each node adds a penalty to its edges. A walk pays a letter's penalty twice at most, and that
//! is taken off again. The penalties are raised where the tree branches and lowered at its leaves
//! until it looks like a walk (Held and Karp's ascent).

use fearless_simd::{i32x16, prelude::*};

use crate::maze::{KeySet, Letter, ones};

/// A lane per letter, padded to two vectors.
pub(crate) type Row = [i32; 32];
/// A number for each node: the lanes of a row, and then any roots that are no letters.
pub(crate) type Nodes = [i32; 64];

/// Lengths and penalties are scaled to this many bits. The lowest are kept clear for a letter.
const LENGTH_BITS: u32 = 25;
const LETTER: i32 = 31;
/// The length of an edge that no walk uses, and the most that a penalty may be.
pub(crate) const UNUSED: i32 = 8 << LENGTH_BITS;

/// A length is steps times `2^LENGTH_BITS`, over two to this power, rounded down.
#[derive(Clone, Copy)]
pub(crate) struct Scale(u32);

impl Scale {
    pub fn new(most_steps: u32) -> Self {
        Self(most_steps.bit_width())
    }

    pub fn length(self, steps: u32) -> i32 {
        ((u64::from(steps) << LENGTH_BITS) >> self.0).min(UNUSED as u64) as i32 & !LETTER
    }

    pub fn steps(self, length: i64) -> u64 {
        ((length.max(0) as u64) << self.0).div_ceil(1 << LENGTH_BITS)
    }
}

pub(crate) struct Trees {
    /// The lengths between two letters.
    pub edges: [Row; 32],
    pub penalties: Nodes,
}

impl Trees {
    pub const UNJOINED: Self = Self { edges: [[UNUSED; _]; _], penalties: [0; _] };

    /// Keeps the penalties, none below `least`, with which `bound` is highest in so many `rounds`.
    /// `bound` also gives the subgradient: each node's degree, less its degree in a walk.
    pub fn ascend<F>(&mut self, nodes: u64, rounds: i64, least: i32, bound: F)
    where
        F: Fn(&Self) -> (i64, Nodes),
    {
        let (mut best, mut step, mut momentum) = ((i64::MIN, self.penalties), None, [0; 64]);
        for _ in 0..rounds {
            let (bound, excess) = bound(self);
            best = best.max((bound, self.penalties));
            if ones(nodes).all(|node| excess[node] == 0) {
                break;
            }
            let step = step.get_or_insert(bound / i64::from(nodes.count_ones()) / 3);
            for node in ones(nodes) {
                momentum[node] = (momentum[node] + i64::from(excess[node]) * 256) / 2;
                let penalty = i64::from(self.penalties[node]) + *step * momentum[node] / 128;
                self.penalties[node] = penalty.clamp(least.into(), UNUSED.into()) as i32 & !LETTER;
            }
            *step -= *step * 3 / rounds.max(8);
        }
        self.penalties = best.1;
    }

    /// The least of `lengths` with its letter's penalty, and that letter.
    #[inline(always)]
    pub fn nearest(&self, lengths: &Row, letters: KeySet) -> Option<(i32, usize)> {
        let cost = |letter: usize| (lengths[letter] + self.penalties[letter]) | letter as i32;
        let least = letters.iter().map(Letter::index).map(cost).min()?;
        Some((least & !LETTER, (least & LETTER) as usize))
    }

    /// The length of Prim's tree that joins `letters` to a root, less twice their penalties. `roots`
    /// has each letter's edge to the root, with the root's penalty. `parents` begins as the node at
    /// that end of each edge, and ends as the node that each letter hangs from.
    #[inline(always)]
    pub fn prim<S: Simd>(&self, simd: S, roots: &Row, letters: KeySet, parents: &mut Row) -> i64 {
        let half = |row: &[i32], part: usize| i32x16::from_slice(simd, &row[16 * part..][..16]);
        let (never, splat) = (i32x16::splat(simd, i32::MAX), |lane| i32x16::splat(simd, lane));
        // A lane's floor lifts it out of every minimum unless its letter is still to be joined.
        let (mut own, mut costs, mut floors) = ([never; 2], [never; 2], [never; 2]);
        for part in 0..2 {
            let lanes = i32x16::from_fn(simd, |lane| (16 * part + lane) as i32);
            let is_left = (splat(letters.bits() as i32) >> lanes & 1).simd_eq(1);
            own[part] = half(&self.penalties, part) | lanes;
            floors[part] = is_left.select(splat(i32::MIN), never);
            costs[part] = (half(roots, part) + own[part]).max(floors[part]);
        }
        let mut paid = 0;
        for letter in letters.iter() {
            let least = costs[0].min(costs[1]).reduce_min();
            let newest = (least & LETTER) as usize;
            paid += i64::from(least & !LETTER) - 2 * i64::from(self.penalties[letter.index()]);
            for part in 0..2 {
                floors[part] = costs[part].simd_eq(least).select(never, floors[part]);
                let edge = half(&self.edges[newest], part) + (own[part] + self.penalties[newest]);
                let is_closer = edge.max(floors[part]).simd_lt(costs[part]);
                let closer = is_closer.select(splat(newest as i32), half(parents, part));
                closer.store_slice(&mut parents[16 * part..][..16]);
                costs[part] = costs[part].min(edge).max(floors[part]);
            }
        }
        paid
    }
}

/// Counts both ends of the edge from each of the `letters` to its parent.
pub(crate) fn add_degrees(degrees: &mut Nodes, letters: KeySet, parents: &Row) {
    for letter in letters.iter().map(Letter::index) {
        degrees[letter] += 1;
        degrees[parents[letter] as usize] += 1;
    }
}
