//! A bound for walkers on shared ground with few required letters: a Lagrangian relaxation of who
//! takes which.
//!
//! Each letter has a prize. Every walker, on its own, takes the tour through any of the missing
//! letters for which its steps less its prizes are least, with all doors open. The real walks are
//! such tours, and together they win each prize once. So the sum, plus all prizes, is a lower bound
//! whatever they are. A prize is raised if no tour takes its letter, and lowered if several do.

use fearless_simd::{dispatch, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::bound::WalkersBound;
use crate::grid::{Cell, LANES};
use crate::maze::{Ending, KeySet, Letter};
use crate::meter::Metered;
use crate::model::{Key, TourFacts};

const ROUNDS: usize = 24;
/// Lengths are in these parts of a step, and longer ones are cut, so that no sum overflows.
const PARTS: i32 = 32;
const LONGEST: u32 = 1 << 19;

pub(crate) struct PrizeTours<'a> {
    facts: TourFacts<'a>,
    /// For each letter, its bit in a subset and its prize.
    bits: [usize; Letter::COUNT],
    prizes: [i32; Letter::COUNT],
    /// Rows of this many lengths, one per key and start: from each key, and to each end.
    width: usize,
    gaps: Vec<i32>,
    ends: Vec<i32>,
    /// For each end and subset, a row of the best tours.
    tours: Vec<i32>,
}

impl<'a> PrizeTours<'a> {
    /// The work of filling the table once for each round.
    pub fn work(facts @ TourFacts { sites, landmarks, .. }: TourFacts) -> u64 {
        let rows = (ROUNDS * ends(facts).len() * (4 + sites.start / 2)) as u64;
        (rows * sites.end.div_ceil(LANES) as u64).saturating_mul(1 << landmarks.required.len())
    }

    /// The prizes are set with a view to a route of `upper` steps.
    pub fn new(
        facts @ TourFacts { sites, landmarks, distances }: TourFacts<'a>,
        upper: u64,
    ) -> Metered<Self> {
        let (meter, required) = (landmarks.task.meter, landmarks.required);
        meter.foresee(Self::work(facts))?;
        let (width, mut bits) = (sites.end.next_multiple_of(LANES), [0; Letter::COUNT]);
        required.iter().zip(0..).for_each(|(letter, index)| bits[letter.index()] = 1 << index);
        let length = |from: Option<usize>, to: usize| match from {
            Some(from) if to < sites.end => distances.steps(to, from).min(LONGEST) as i32 * PARTS,
            _ => 0,
        };
        let row = |from| (0..width).map(move |to| length(from, to));
        let mut gaps = meter.with_capacity(sites.start * width)?;
        gaps.extend((0..sites.start).map(Some).flat_map(row));
        let ends: Vec<_> = ends(facts).into_iter().flat_map(row).collect();
        let tours = meter.filled(ends.len() << required.len(), 0)?;
        let upper = upper.min(LONGEST.into()) as i32 * PARTS;
        let prizes = [upper / 2 / (required.len() as i32 + 1); _];
        let mut table = Self { facts, bits, prizes, width, gaps, ends, tours };
        table.ascend(upper).map(|()| table)
    }

    /// The subgradient method, with Polyak's step.
    fn ascend(&mut self, upper: i32) -> Metered {
        let TourFacts { sites, landmarks, .. } = self.facts;
        let (required, starts) = (landmarks.required, &sites.cells[sites.start..sites.end]);
        let (mut best, mut step_scale) = ((i64::MIN, self.prizes), 1.0);
        for round in 1..=ROUNDS {
            if round == ROUNDS {
                self.prizes = best.1;
            }
            dispatch!(landmarks.task.level, simd => self.fill(simd))?;
            let (bound, leaver) = self.sum(required, starts);
            step_scale *= if bound > best.0 { 1.0 } else { 0.6 };
            best = best.max((bound, self.prizes));
            let mut lacking = self.bits.map(|bit| i32::from(bit > 0));
            for (walker, start) in (sites.start..sites.end).enumerate() {
                let taken = self.letters_taken(self.end_of(walker, leaver), start);
                taken.iter().for_each(|letter| lacking[letter.index()] -= 1);
            }
            let norm: i32 = lacking.iter().map(|lack| lack * lack).sum();
            if norm == 0 || round == ROUNDS || bound > (upper - PARTS).into() {
                break;
            }
            let step = (step_scale * (i64::from(upper) - bound) as f64 / f64::from(norm)) as i32;
            for (prize, lack) in self.prizes.iter_mut().zip(lacking) {
                *prize = prize.saturating_add(step.saturating_mul(lack)).clamp(0, upper);
            }
        }
        Ok(())
    }

    #[simd]
    fn fill<S: Simd>(&mut self, simd: S) -> Metered {
        let Self { facts: TourFacts { landmarks, .. }, bits, prizes, width, gaps, ends, tours } =
            self;
        let tables = tours.chunks_exact_mut(*width << landmarks.required.len());
        for (table, end) in tables.zip(ends.chunks_exact(*width)) {
            for subset in 0..1 << landmarks.required.len() {
                for lane in (0..*width).step_by(LANES) {
                    let mut best = i32x16::from_slice(simd, &end[lane..][..LANES]);
                    for &Key { site, letter, .. } in &landmarks.keys {
                        let bit = bits[letter.index()] & subset;
                        let rest = table[(subset ^ bit) * *width + site] - prizes[letter.index()];
                        let gaps = i32x16::from_slice(simd, &gaps[site * *width + lane..][..LANES]);
                        best = best.min(gaps + if bit > 0 { rest } else { i32::MAX / 2 });
                    }
                    best.store_slice(&mut table[subset * *width + lane..][..LANES]);
                }
                landmarks.task.meter.spend(*width / LANES * (4 + landmarks.keys.len() / 2))?;
            }
        }
        Ok(())
    }

    fn tour(&self, end: usize, subset: usize, site: usize) -> i32 {
        self.tours[(end << self.facts.landmarks.required.len() | subset) * self.width + site]
    }

    /// The number of a walker's end, in the order of [`ends`].
    fn end_of(&self, walker: usize, leaver: usize) -> usize {
        match self.facts.landmarks.task.goal.ending() {
            Ending::Anywhere => 0,
            Ending::Exit => usize::from(walker == leaver),
            Ending::Start => walker,
        }
    }

    /// The bound as a length, and the walker who would go to an exit.
    #[inline(always)]
    fn sum(&self, missing: KeySet, places: &[Cell]) -> (i64, usize) {
        let (mut subset, mut sum, mut leaving) = (0, 0, (i32::MAX, 0));
        for letter in missing.iter().map(Letter::index) {
            (subset, sum) = (subset | self.bits[letter], sum + i64::from(self.prizes[letter]));
        }
        for (walker, site) in places.iter().map(|&cell| self.facts.sites.number(cell)).enumerate() {
            let [stays, leaves] = [usize::MAX, walker]
                .map(|leaver| self.tour(self.end_of(walker, leaver), subset, site));
            (sum, leaving) = (sum + i64::from(stays), leaving.min((leaves - stays, walker)));
        }
        (sum + i64::from(leaving.0), leaving.1)
    }

    /// The letters on the best tour from a site.
    fn letters_taken(&self, end: usize, mut from: usize) -> KeySet {
        let landmarks = self.facts.landmarks;
        let (mut subset, mut taken) = ((1 << landmarks.required.len()) - 1, KeySet::EMPTY);
        while let Some(key) = landmarks.keys_of(landmarks.required - taken).find(|key| {
            let rest = self.tour(end, subset ^ self.bits[key.letter.index()], key.site);
            let gap = self.gaps[key.site * self.width + from];
            gap + rest - self.prizes[key.letter.index()] == self.tour(end, subset, from)
        }) {
            (from, subset, taken) =
                (key.site, subset ^ self.bits[key.letter.index()], taken | key.letter);
        }
        taken
    }
}

/// The sites on which tours end, with `None` for anywhere.
fn ends(TourFacts { sites, landmarks, .. }: TourFacts) -> Vec<Option<usize>> {
    match landmarks.task.goal.ending() {
        Ending::Anywhere => vec![None],
        Ending::Exit => vec![None, Some(sites.end)],
        Ending::Start => (sites.start..sites.end).map(Some).collect(),
    }
}

impl WalkersBound for PrizeTours<'_> {
    fn estimate(&mut self, held: KeySet, places: &[Cell]) -> Metered<u64> {
        let (length, _) = self.sum(self.facts.landmarks.required - held, places);
        Ok((length.max(0) as u64).div_ceil(PARTS as u64))
    }
}
