//! Held and Karp's table: for each key and each subset of the required letters, the shortest tour
//! from that key through some key of every letter in the subset to the end, with all doors open.
//!
//! The rest of a legal route is such a tour, in which no letter comes before one that precedes it,
//! so it is no shorter. An entry is one byte: the tour's detour, its steps beyond those straight to
//! the end. Steps are scaled by rounding down, and long detours saturate: both keep it a lower bound.

use fearless_simd::{dispatch, prelude::*, u8x64, u32x16};
use fearless_simd_macros::simd;

use super::lower_bound::LowerBound;
use crate::maze::{KeySet, Letter, ones};
use crate::meter::Metered;
use crate::model::{LANES, Landmarks, Sites, Table, TourFacts};

/// Subsets that differ only in their two lowest letters are a group, and share a word.
const GROUP: usize = 4;
pub(crate) const MAX_KEYS: usize = 64;

pub(crate) struct HeldKarp<'a> {
    facts: TourFacts<'a>,
    /// Each letter's bit in a subset. One that must come later has a lower bit.
    bits: [KeySet; Letter::COUNT],
    /// A row per group, and in it a word per key.
    detours: Table,
    /// Steps are divided by two to this power.
    shift: u32,
}

impl<'a> HeldKarp<'a> {
    /// The most work of filling the table, or `u64::MAX` if it cannot hold so many keys.
    pub fn work(&Sites { start: keys, .. }: &Sites, landmarks: &Landmarks) -> u64 {
        let per_group = (4 + keys * (1 + keys.div_ceil(LANES)) / 6) as u64;
        if keys > MAX_KEYS { u64::MAX } else { (per_group << landmarks.required.len()) / 4 }
    }

    pub fn new(facts @ TourFacts { sites, landmarks, distances }: TourFacts<'a>) -> Metered<Self> {
        let (Landmarks { task, required, .. }, work) = (landmarks, Self::work(sites, landmarks));
        task.meter.foresee(work).and_then(|()| task.meter.spend(work as usize))?;
        // On open ground a tour grows with the root of its keys. In a labyrinth it goes to each
        // key and back. Halving loses nothing, since detours on a checkerboard are even.
        let open = u64::from(distances.diameter) * (1 + required.len().isqrt() as u64) * 3 / 4;
        let there = |key: usize| distances.steps(sites.start, key) + distances.to_end(key);
        let aside = |key| u64::from(there(key).saturating_sub(distances.to_end(sites.start)));
        let longest = open.min(landmarks.keys.iter().map(|key| aside(key.site)).sum());
        let shift = (u64::BITS - longest.leading_zeros()).saturating_sub(u8::BITS);
        let groups = (1_usize << required.len()).div_ceil(GROUP);
        let detours = Table::new(groups, sites.start.max(1), 0, task.meter)?;
        // A letter has more letters before it than any of those has.
        let (mut order, mut bits) = (Vec::from_iter(required.iter()), [KeySet::EMPTY; _]);
        order.sort_by_key(|letter| !landmarks.earlier[letter.index()].len());
        order
            .iter()
            .zip(KeySet::ALL.iter())
            .for_each(|(letter, bit)| bits[letter.index()] = bit.into());
        let mut table = Self { facts, bits, detours, shift };
        dispatch!(task.level, simd => match table.detours.width / LANES {
            1 => table.fill::<_, 1>(simd, &order),
            2 => table.fill::<_, 2>(simd, &order),
            3 => table.fill::<_, 3>(simd, &order),
            _ => table.fill::<_, 4>(simd, &order),
        })?;
        Ok(table)
    }

    #[inline(always)]
    fn subset(&self, letters: KeySet) -> usize {
        letters.union_in(&self.bits).bits() as usize
    }

    #[simd]
    fn fill<S: Simd, const N: usize>(&mut self, simd: S, order: &[Letter]) -> Metered {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let (never, zero, width) = (u8x64::splat(simd, u8::MAX), u32x16::splat(simd, 0), N * LANES);
        let from =
            |site, part| u32x16::from_slice(simd, &distances.paths[site][part * LANES..][..LANES]);
        // For each letter its keys, a bit per site. For each key the detour of going there from
        // every key, and where its word lies from the row of a group with its letter.
        let (mut keys, mut legs, mut rests) = ([0_u64; 32], [[never; N]; MAX_KEYS], [0; MAX_KEYS]);
        for key in landmarks.keys_of(landmarks.required) {
            let (site, bit) = (key.site, self.bits[key.letter.index()].bits() as usize);
            keys[bit.ilog2() as usize] |= 1 << site;
            rests[site] = site.wrapping_sub(bit / GROUP * width);
            for part in 0..N {
                let straight =
                    if landmarks.task.ends_anywhere() { zero } else { from(sites.end, part) };
                let leg = (from(site, part) + distances.to_end(site) - straight) >> self.shift;
                legs[site][part] = (leg.min(zero + 0xff) * 0x0101_0101).bitcast();
            }
        }
        // A route has no letter left without those that it precedes, and takes none of those next.
        let mut later = [(0, 0); 32];
        for (later, &letter) in later.iter_mut().zip(order) {
            let subset = self.subset(landmarks.later(letter));
            *later = (
                subset / GROUP,
                (0..order.len())
                    .fold(0, |all, bit| all | keys[bit % 32] * (subset >> bit & 1) as u64),
            );
        }
        // The groups that can be left, each with the keys that can be next. Those of one size do not
        // wait for each other, so going by size lets the CPU overlap them.
        let mut groups = landmarks.task.meter.with_capacity((1 << order.len()) / GROUP + 1)?;
        let (detours, mut done) = (self.detours.flat(), 0);
        groups.push((0, keys[0] | keys[1]));
        while done < groups.len() {
            let size = std::mem::replace(&mut done, groups.len())..done;
            for bit in 2..order.len() {
                let (own, (needed, passed)) = ((1 << bit) / GROUP, later[bit % 32]);
                for index in size.clone() {
                    let (group, next) = groups[index];
                    if group >= own {
                        break;
                    } else if group & needed == needed {
                        groups.push((group | own, next & !passed | keys[bit % 32]));
                    }
                }
            }
            for &(group, next) in &groups[size] {
                let mut tours = [if group > 0 { never } else { (zero | !0xff).bitcast() }; N];
                for key in ones(next & !(keys[0] | keys[1])) {
                    improve(
                        &mut tours,
                        &legs[key],
                        detours[rests[key].wrapping_add(group * width)],
                    );
                }
                // Within the group, each subset follows from those without one of its two letters.
                let row = &mut detours[group * width..][..width];
                for (bit, shift, lacking) in [(0, 8, 0xff_00ff), (1, 16, 0xffff), (0, 8, 0xff_00ff)]
                {
                    store(&tours, row, shift, lacking);
                    ones(next & keys[bit])
                        .for_each(|key| improve(&mut tours, &legs[key], row[key % width]));
                }
                store(&tours, row, 0, 0);
            }
        }
        Ok(())
    }
}

/// Shortens the tours from every key by taking a leg to one key, and going on from there.
#[inline(always)]
fn improve<S: Simd>(tours: &mut [u8x64<S>], legs: &[u8x64<S>], rest: u32) {
    for (tours, legs) in tours.iter_mut().zip(legs) {
        *tours =
            tours.min(legs.saturating_add(u32x16::splat(legs.token(), rest).bitcast::<u8x64<S>>()));
    }
}

/// Writes the tours into a row, with each word shifted and the bytes of `lacking` saturated.
#[inline(always)]
fn store<S: Simd>(tours: &[u8x64<S>], row: &mut [u32], shift: u32, lacking: u32) {
    for (tours, words) in tours.iter().zip(row.chunks_exact_mut(LANES)) {
        (tours.bitcast::<u32x16<S>>() << shift | lacking).store_slice(words);
    }
}

impl LowerBound for HeldKarp<'_> {
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let missing = self.subset(landmarks.required - held);
        move |site| {
            let left = missing & !self.bits[sites.key(site).index()].bits() as usize;
            let detour = self.detours[left / GROUP][site].to_le_bytes()[left % GROUP];
            u64::from(distances.to_end(site)) + (u64::from(detour) << self.shift)
        }
    }
}
