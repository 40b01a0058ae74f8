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
use crate::grid::{Cell, LANES, Table};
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
    /// A row for each key, and then for each end, with the length from every key and start.
    gaps: Table<i32>,
    ends: usize,
    /// For each end and subset, a row of the best tours.
    tours: Table<i32>,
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
        let (mut bits, ends) = ([0; Letter::COUNT], ends(facts));
        required.iter().zip(0..).for_each(|(letter, index)| bits[letter.index()] = 1 << index);
        let mut gaps = Table::new(sites.start + ends.len(), sites.end, 0, meter)?;
        for (row, to) in (0..sites.start).map(Some).chain(ends.iter().copied()).enumerate() {
            let steps = |from| to.map_or(0, |to| distances.steps(from, to).min(LONGEST));
            (0..sites.end).for_each(|from| gaps[row][from] = steps(from) as i32 * PARTS);
        }
        let tours = Table::new(ends.len() << required.len(), sites.end, 0, meter)?;
        let upper = upper.min(LONGEST.into()) as i32 * PARTS;
        let prizes = [upper / 2 / (required.len() as i32 + 1); _];
        let mut table = Self { facts, bits, prizes, gaps, ends: ends.len(), tours };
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
            dispatch!(landmarks.task.isa, simd => self.fill(simd))?;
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
        let Self { facts: TourFacts { sites, landmarks, .. }, bits, prizes, gaps, ends, tours } =
            self;
        let (letters, width) = (landmarks.required.len(), tours.width);
        for row in 0..*ends << letters {
            let end = &gaps[sites.start + (row >> letters)];
            for lane in (0..width).step_by(LANES) {
                let mut best = i32x16::from_slice(simd, &end[lane..][..LANES]);
                for &Key { site, letter, .. } in &landmarks.keys {
                    let bit = bits[letter.index()] & row;
                    let rest = tours[row ^ bit][site] - prizes[letter.index()];
                    let gaps = i32x16::from_slice(simd, &gaps[site][lane..][..LANES]);
                    best = best.min(gaps + if bit > 0 { rest } else { i32::MAX / 2 });
                }
                best.store_slice(&mut tours[row][lane..][..LANES]);
            }
            landmarks.task.meter.spend(width / LANES * (4 + landmarks.keys.len() / 2))?;
        }
        Ok(())
    }

    fn tour(&self, end: usize, subset: usize, site: usize) -> i32 {
        self.tours[end << self.facts.landmarks.required.len() | subset][site]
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
            let gap = self.gaps[key.site][from];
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
