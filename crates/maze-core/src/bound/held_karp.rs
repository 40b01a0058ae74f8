//! Held and Karp's table: for each key and each subset of the required letters, the shortest tour
//! from that key through some key of every letter in the subset to the end, with all doors open.
//!
//! The rest of a legal route is such a tour, in which no letter comes before one that precedes it,
//! so it is no shorter. A tour is kept in one byte. Steps are scaled by rounding down, and longer
//! tours saturate: both keep it a lower bound.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};
use fearless_simd_macros::simd;

use super::lower_bound::LowerBound;
use crate::maze::{KeySet, Letter, ones};
use crate::meter::Metered;
use crate::model::{Landmarks, Sites, TourFacts};

/// A vector holds the tours from `LANES` keys, for each of a group of subsets that differ only in
/// their two lowest letters.
const LANES: usize = 16;
const GROUP: usize = 4;
pub(crate) const MAX_KEYS: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u8; GROUP * LANES]);

pub(crate) struct HeldKarp<'a> {
    facts: TourFacts<'a>,
    /// Each letter's bit in a subset. One that must come later has a lower bit.
    bits: [u32; Letter::COUNT],
    /// It has `stride` vectors for each group that a route can have left to visit.
    tours: Vec<Vector>,
    stride: usize,
    /// Steps are divided by two to this power.
    shift: u32,
}

impl<'a> HeldKarp<'a> {
    /// The most work of filling the table, or `u64::MAX` if it cannot hold so many keys.
    pub fn work(&Sites { start: keys, .. }: &Sites, landmarks: &Landmarks) -> u64 {
        let per_group = (4 + keys * (1 + keys.div_ceil(LANES)) / 4) as u64;
        if keys > MAX_KEYS { u64::MAX } else { (per_group << landmarks.required.len()) / 4 }
    }

    pub fn new(facts @ TourFacts { sites, landmarks, distances }: TourFacts<'a>) -> Metered<Self> {
        let (Landmarks { task, required, .. }, work) = (landmarks, Self::work(sites, landmarks));
        task.meter.foresee(work).and_then(|()| task.meter.spend(work as usize))?;
        // On open ground a tour grows with the root of its keys.
        let tour = u64::from(distances.diameter) * (1 + required.len().isqrt() as u64) * 3 / 4;
        let shift = (u64::BITS - tour.leading_zeros()).saturating_sub(u8::BITS);
        let (stride, subsets) =
            (sites.start.div_ceil(LANES).max(1), GROUP.max(1 << required.len()));
        let tours = task.meter.filled(stride * subsets / GROUP, Vector([0; _]))?;
        // A letter has more letters before it than any of those has.
        let (mut order, mut bits) = (Vec::from_iter(required.iter()), [0; Letter::COUNT]);
        order.sort_by_key(|letter| !landmarks.earlier[letter.index()].len());
        order.iter().zip(0..).for_each(|(letter, index)| bits[letter.index()] = 1 << index);
        let mut table = Self { facts, bits, tours, stride, shift };
        dispatch!(task.level, simd => match stride {
            1 => table.fill::<_, 1>(simd, &order),
            2 => table.fill::<_, 2>(simd, &order),
            3 => table.fill::<_, 3>(simd, &order),
            _ => table.fill::<_, 4>(simd, &order),
        });
        Ok(table)
    }

    fn subset(&self, letters: KeySet) -> usize {
        letters.iter().map(|letter| self.bits[letter.index()] as usize).sum()
    }

    #[simd]
    fn fill<S: Simd, const N: usize>(&mut self, simd: S, order: &[Letter]) {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let scaled = |steps: u32| (steps >> self.shift).min(u8::MAX.into()) as u8;
        // For each key, the steps to it from every key, and the group of its letter alone.
        let (mut gaps, mut own) = ([[[0; LANES]; N]; MAX_KEYS], [0; MAX_KEYS]);
        let (never, mut to_end) = (u8x64::splat(simd, u8::MAX), [[u8::MAX; GROUP * LANES]; N]);
        for key in 0..sites.start {
            let row = gaps[key].iter_mut().zip(&distances.paths[key * distances.stride..]);
            row.for_each(|(gaps, paths)| *gaps = paths.steps.map(scaled));
            to_end[key / LANES][key % LANES] = scaled(distances.to_end(key));
            own[key] = self.subset(sites.key(key).into()) / GROUP;
        }
        // For each letter, its keys as a bit per site, and the group of the letters that it precedes.
        let mut letters = [(0_u64, 0); 32];
        for (entry, &letter) in letters.iter_mut().zip(order) {
            let keys = landmarks.keys_of(letter.into()).map(|key| 1 << key.site).sum();
            *entry = (keys, self.subset(landmarks.later(letter)) / GROUP);
        }
        let lacks_lowest = u8x64::from_fn(simd, |lane| [u8::MAX, 0][lane / LANES % 2]);
        let (groups, mut group) = (self.tours.as_chunks_mut::<N>().0, 0);
        while group < groups.len() {
            // A route has no letter left without those that it precedes, and takes none of those next.
            let left = || ones(group as u64).map(|bit| letters[(2 + bit) % 32]);
            let later = left().fold(0, |all, (_, later)| all | later);
            let keys = left().fold(0, |all, (keys, _)| all | keys);
            group |= later;
            let mut tours =
                if group > 0 { [never; N] } else { to_end.map(|row| u8x64::load_array(simd, row)) };
            for key in ones(keys).map(|key| key % MAX_KEYS).filter(|&key| own[key] & later == 0) {
                let rests = u8x64::load_array(simd, groups[group ^ own[key]][key / LANES % N].0);
                improve(&mut tours, &gaps[key], key, rests);
            }
            // Within the group, each subset follows from those without one of its two letters.
            for letter in [0, 1, 0] {
                let mut rests = tours;
                for rest in &mut rests {
                    *rest = match letter {
                        0 => rest.shift_elements_right::<LANES>(u8::MAX) | lacks_lowest,
                        _ => rest.shift_elements_right::<{ 2 * LANES }>(u8::MAX),
                    };
                }
                for key in ones(letters[letter].0).map(|key| key % MAX_KEYS) {
                    improve(&mut tours, &gaps[key], key, rests[key / LANES % N]);
                }
            }
            (0..N).for_each(|part| groups[group][part] = Vector(*tours[part]));
            group += 1;
        }
    }
}

/// Shortens the tours from every key by going to `key` first, and on as in `rests`.
#[inline(always)]
fn improve<S: Simd>(tours: &mut [u8x64<S>], gaps: &[[u8; LANES]], key: usize, rests: u8x64<S>) {
    let rest = rests.swizzle_dyn_within_blocks(u8x64::splat(rests.token(), (key % LANES) as u8));
    for (tours, &gaps) in tours.iter_mut().zip(gaps) {
        let gaps = u8x64::block_splat(u8x16::load_array(rests.token(), gaps));
        *tours = tours.min(gaps.saturating_add(rest));
    }
}

impl LowerBound for HeldKarp<'_> {
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let missing = self.subset(landmarks.required - held);
        move |site| {
            let left = missing & !self.bits[sites.key(site).index()] as usize;
            let Vector(tours) = &self.tours[left / GROUP * self.stride + site / LANES];
            let tour = u64::from(tours[left % GROUP * LANES + site % LANES]) << self.shift;
            tour.max(distances.to_end(site).into())
        }
    }
}
