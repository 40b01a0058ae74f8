//! Held and Karp's table: for each key and each subset of the required letters, the shortest tour
//! from that key through some key of every letter in the subset to the end, with all doors open.
//!
//! The rest of a legal route is such a tour, in which no letter comes before one that precedes it,
//! so it is no shorter. An entry is one byte: the tour's detour, its steps beyond those straight to
//! the end. Steps are scaled by rounding down, and long detours saturate: both keep it a lower bound.

use fearless_simd::{dispatch, prelude::*, u8x64, u32x16};
use fearless_simd_macros::simd;

use super::lower_bound::LowerBound;
use crate::grid::{LANES, Table, by_size};
use crate::model::{Key, Landmarks, Sites, TourFacts};
use crate::{maze::KeySet, maze::Letter, maze::ones, meter::Metered};

/// Subsets that differ only in their two lowest letters are a group, and share a word.
const GROUP: usize = 4;
pub(crate) const MAX_KEYS: usize = 64;

pub(crate) struct HeldKarp<'a> {
    facts: TourFacts<'a>,
    /// Each letter's bit in a subset. One that must come later has a lower bit.
    bits: [usize; Letter::COUNT],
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
        // The scale comes from the lesser of two guesses at the detour. With few walls a tour grows
        // with the root of its keys, and in a labyrinth it goes aside to each key and back.
        let tour = u64::from(distances.diameter) * (1 + required.len().isqrt() as u64) * 3 / 4;
        let there = |key: usize| distances.steps(sites.start, key) + distances.to_end(key);
        let aside = |key| u64::from(there(key).saturating_sub(distances.to_end(sites.start)));
        let longest = tour.min(landmarks.keys.iter().map(|key| aside(key.site)).sum());
        let shift = longest.bit_width().saturating_sub(u8::BITS);
        let groups = (1_usize << required.len()).div_ceil(GROUP);
        let detours = Table::new(groups, sites.start.max(1), 0, task.meter)?;
        // The letters before a letter include all that are before any of those.
        let rank = |letter: Letter| (landmarks.earlier[letter.index()], letter);
        let bit = |own| 1 << required.iter().filter(|&other| rank(other) > rank(own)).count();
        let mut bits = [0; _];
        required.iter().for_each(|letter| bits[letter.index()] = bit(letter));
        let (vectors, mut table) = (detours.width / LANES, Self { facts, bits, detours, shift });
        dispatch!(task.isa, simd => by_size!(fill, vectors, 1 2 3 4)(&mut table, simd))?;
        Ok(table)
    }

    /// The groups that a route can have left, each with the keys that it can take next. If a letter
    /// is left, so are all that it precedes, and none of those can be next.
    /// Groups of one size do not wait for each other, so going by size lets the CPU overlap them.
    /// `keys` has the keys of each letter, a bit per site, in the order of the letters' bits.
    #[inline(always)]
    fn groups(&self, keys: &[u64]) -> Metered<Vec<(usize, u64)>> {
        let Landmarks { task, required, earlier, .. } = self.facts.landmarks;
        // By each letter's bit: the subset that it precedes, and the keys of that.
        let mut later = [(0, 0); Letter::COUNT];
        for (own, bit) in required.iter().map(|own| (own.index(), self.bits[own.index()])) {
            for first in (earlier[own] & *required).iter().map(|l| self.bits[l.index()].ilog2()) {
                let (subset, its_keys) = &mut later[first as usize];
                (*subset, *its_keys) = (*subset | bit, *its_keys | keys[bit.ilog2() as usize]);
            }
        }
        let (mut groups, mut done) = (task.meter.with_capacity(1 << required.len() >> 2)?, 0);
        groups.push((0, keys[0] | keys[1]));
        while done < groups.len() {
            let first = std::mem::replace(&mut done, groups.len());
            for at in 2..required.len() {
                let (own, (later, later_keys)) = ((1 << at) / GROUP, later[at]);
                for index in first..done {
                    let (group, next) = groups[index];
                    if group >= own {
                        break;
                    } else if (later / GROUP) & !group == 0 {
                        groups.push((group | own, next & !later_keys | keys[at]));
                    }
                }
            }
        }
        Ok(groups)
    }

    #[simd]
    fn fill<S: Simd, const N: usize>(&mut self, simd: S) -> Metered {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let (never, zero, width) = (u8x64::splat(simd, u8::MAX), u32x16::splat(simd, 0), N * LANES);
        let steps = |site: usize, part: usize| {
            let paths = &distances.paths[site][part * LANES..][..LANES];
            u32x16::from_fn(simd, |lane| (paths[lane] >> 32) as u32)
        };
        let (end, has_end) = (sites.end, u32::from(!landmarks.task.ends_anywhere()));
        // For each key, the detour of going there from every key, and where the rest of the tour
        // lies, counted from the row of a group with its letter.
        let (mut legs, mut rests, mut keys) = ([[[never; N]; LANES]; N], [0; MAX_KEYS], [0; 32]);
        let legs = legs.as_flattened_mut();
        for &Key { site, letter, .. } in landmarks.keys_of(landmarks.required) {
            let bit = self.bits[letter.index()];
            rests[site] = site.wrapping_sub(bit / GROUP * width);
            keys[bit.ilog2() as usize] |= 1 << site;
            for (part, legs) in legs[site].iter_mut().enumerate() {
                let leg = steps(site, part) + distances.to_end(site) - steps(end, part) * has_end;
                *legs = ((leg >> self.shift).min(zero + 0xff) * 0x0101_0101).bitcast();
            }
        }
        let (groups, detours) = (self.groups(&keys)?, self.detours.flat_mut());
        for (group, next) in groups {
            let mut tours = [if group > 0 { never } else { (zero | !0xff).bitcast() }; N];
            for key in ones(next & !keys[0] & !keys[1]).map(|key| key % MAX_KEYS) {
                improve(&mut tours, &legs[key], detours[rests[key].wrapping_add(group * width)]);
            }
            // Within the group, each subset follows from those without one of its two letters.
            let row = &mut detours[group * width..][..width];
            for (low, lacking) in [(0, 0x00ff_00ff), (1, 0x0000_ffff), (0, 0x00ff_00ff)] {
                store(&tours, row, 8 << low, lacking);
                for key in ones(next & keys[low]).map(|key| key % width.next_power_of_two()) {
                    improve(&mut tours, &legs[key], row[key]);
                }
            }
            store(&tours, row, 0, 0);
        }
        Ok(())
    }
}

/// Shortens the tours from every key by taking a leg to one key, and going on from there.
#[inline(always)]
fn improve<S: Simd>(tours: &mut [u8x64<S>], legs: &[u8x64<S>], rest: u32) {
    let rest: u8x64<S> = u32x16::splat(legs[0].token(), rest).bitcast();
    for (tours, legs) in tours.iter_mut().zip(legs) {
        *tours = tours.min(legs.saturating_add(rest));
    }
}

/// Writes the tours into a row, with each word shifted and the bytes of `lacking` saturated.
#[inline(always)]
fn store<S: Simd>(tours: &[u8x64<S>], row: &mut [u32], shift: u32, lacking: u32) {
    for (tours, words) in tours.iter().zip(row.as_chunks_mut().0) {
        (tours.bitcast::<u32x16<S>>() << shift | lacking).store_array(words);
    }
}

impl LowerBound for HeldKarp<'_> {
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64 {
        let TourFacts { sites, landmarks, distances } = self.facts;
        let missing: usize = (landmarks.required - held).iter().map(|l| self.bits[l.index()]).sum();
        move |site| {
            let left = missing & !self.bits[sites.key(site).index()];
            let detour = self.detours[left / GROUP][site].to_le_bytes()[left % GROUP];
            u64::from(distances.to_end(site)) + (u64::from(detour) << self.shift)
        }
    }
}
