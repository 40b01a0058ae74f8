//! A bound for where a table of the required letters is dear. A walk through them is a spanning
//! tree with one more edge to the end, so it is no shorter than the least such 1-tree. A node is a
//! letter, and an edge is as long as the nearest two keys of its letters are apart. Every walk pays
//! each node's penalty exactly twice, so any penalties give a true bound.

use fearless_simd::{Simd, dispatch};

use super::lower_bound::LowerBound;
use super::spanning_tree::{Row, Scale, Trees, UNUSED, add_degrees};
use crate::{maze::KeySet, meter::Metered, model::TourFacts};

pub(crate) struct OneTree<'a> {
    facts: TourFacts<'a>,
    trees: Trees,
    /// The length from each letter to the end.
    to_end: Row,
    scale: Scale,
}

impl<'a> OneTree<'a> {
    /// Sets the penalties in at most so many `rounds` of the ascent.
    pub fn new(facts: TourFacts<'a>, rounds: i64) -> Metered<Self> {
        let TourFacts { sites, landmarks, distances } = facts;
        let (task, required) = (&landmarks.task, landmarks.required);
        let scale = Scale::new(distances.diameter);
        let (mut trees, [mut from_start, mut to_end]) = (Trees::UNJOINED, [[UNUSED; _]; 2]);
        let shorten = |least: &mut i32, steps| *least = scale.length(steps).min(*least);
        for key in landmarks.keys_of(required) {
            let (a, later) = (key.letter.index(), landmarks.later(key.letter));
            if later.is_empty() {
                shorten(&mut to_end[a], distances.to_end(key.site));
            }
            if !key.after.meets(required) {
                shorten(&mut from_start[a], distances.steps(sites.start, key.site));
            }
            // The next key is none that precedes this one, and none that must wait for a third.
            for next in landmarks.keys_of(required - key.after).filter(|k| !k.after.meets(later)) {
                let b = next.letter.index();
                shorten(&mut trees.edges[a][b], distances.steps(key.site, next.site));
                trees.edges[b][a] = trees.edges[a][b];
            }
        }
        task.meter.spend(2 * (rounds as usize * Self::WORK + sites.start.pow(2)))?;
        trees.ascend(required.bits().into(), rounds, -UNUSED, |trees| {
            let (mut length, parents) = dispatch!(task.isa, simd => tree(simd, trees, required));
            let mut excess = [-2; _];
            add_degrees(&mut excess, required.iter().skip(1).collect(), &parents);
            let edges = [&from_start, &to_end].map(|lengths| trees.nearest(lengths, required));
            for (edge, letter) in edges.into_iter().flatten() {
                (length, excess[letter]) = (length + i64::from(edge), excess[letter] + 1);
            }
            (length, excess)
        });
        Ok(Self { facts, trees, to_end, scale })
    }
}

/// The least tree over `letters`, less the penalties that a walk pays. The first is its root.
#[inline(always)]
fn tree<S: Simd>(simd: S, trees: &Trees, letters: KeySet) -> (i64, Row) {
    let Some(root) = letters.iter().next() else { return (0, [0; _]) };
    let (penalty, mut parents) = (trees.penalties[root.index()], [root.index() as i32; _]);
    let roots = &trees.edges[root.index()].map(|edge| edge + penalty);
    let rest = trees.prim(simd, roots, letters - root, &mut parents);
    (rest - 2 * i64::from(penalty), parents)
}

impl LowerBound for OneTree<'_> {
    const WORK: usize = 150;

    /// All keys that can come next share one tree, and differ in the edge that enters it.
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let Self { facts: TourFacts { sites, landmarks, distances }, trees, to_end, scale } = self;
        let missing = landmarks.required - held;
        let (last_edge, _) = trees.nearest(to_end, missing).unwrap_or_default();
        let tree = dispatch!(landmarks.task.isa, simd => tree(simd, trees, missing).0);
        move |site| {
            let penalty = |to: usize| trees.penalties[sites.key(to).index()];
            let edge = |to: usize| scale.length(distances.steps(site, to)) + penalty(to);
            let any = || landmarks.keys_of(missing).map(|next| edge(next.site)).min();
            let entry = if missing.contains(sites.key(site)) { Some(penalty(site)) } else { any() };
            let length = entry.map_or(0, |entry| i64::from(entry) + tree + i64::from(last_edge));
            scale.steps(length).max(distances.to_end(site).into())
        }
    }
}
