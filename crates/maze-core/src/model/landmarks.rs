//! What the graph tells about letters: which every route must take (the landmarks), which come
//! before which, and which do not matter after all.
//!
//! A letter *precedes a site* if every path from a start to that site passes a key or a door of
//! the letter, so a walker who gets there holds it. It *precedes a letter* only if it precedes
//! every key of that letter. A walker who holds a letter holds all that precede it, so such chains
//! are followed, for letters and for sites alike.

use fearless_simd::{dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::{graph::Graph, task::Task};
use crate::grid::{Flood, Grid, Kinds, LANES, Mode, NO_PATH};
use crate::{maze::KeySet, maze::Letter, meter::Meter, meter::Metered};

/// A key that can be the first of its letter on a route.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub site: usize,
    pub letter: Letter,
    /// The letters that precede this one key. Another key of its letter may need none of them.
    pub after: KeySet,
}

pub(crate) struct Landmarks<'a> {
    /// The task without the letters that turn out not to matter.
    pub task: Task<'a>,
    /// The letters of which every route takes some key.
    pub required: KeySet,
    /// For each letter, the letters that precede it.
    pub earlier: [KeySet; Letter::COUNT],
    /// Empty if a required letter cannot be had.
    pub keys: Vec<Key>,
    /// For each site, the letters that a walker must hold to go there next, and above them, in the
    /// high half, those that it must lack.
    pub conditions: Vec<u64>,
}

impl<'a> Landmarks<'a> {
    /// With `simplify`, the task loses letters by two rules. Doors are floor if their letter
    /// precedes every one of them. And the goal need not ask for such a letter if it precedes
    /// another needed one, since it is held once that one is.
    pub fn new(task: Task<'a>, graph: &Graph, grid: &mut Grid, simplify: bool) -> Metered<Self> {
        let (mut task, sites) = (task, &graph.sites);
        let mut before = dispatch!(task.isa, simd => preceding_letters(simd, graph, task.meter))?;
        // A relaxed graph has no doors, so a flood for each letter tells what its doors shut off.
        let with_doors = task.letters & grid.present.door_letters();
        let unlisted = if graph.is_relaxed { with_doors } else { KeySet::EMPTY };
        for letter in unlisted.iter() {
            let flood = task.flood(task.letters - letter, Kinds::NONE, Mode::Pass);
            grid.nearest(&Flood { from: Kinds::START, ..flood })?;
            let keys = (0..sites.start).filter(|&key| !grid.reached(sites.cells[key]));
            let end = (!task.can_end(grid)).then_some(sites.end);
            keys.chain(end).for_each(|site| before[site] |= letter);
        }
        let mut earlier = [KeySet::ALL; Letter::COUNT];
        (0..sites.start).for_each(|site| earlier[sites.key(site).index()] &= before[site]);
        dispatch!(task.isa, _ => for via in task.letters.iter() {
            let implied = earlier[via.index()];
            let brought = |set: KeySet| if set.contains(via) { implied } else { KeySet::EMPTY };
            earlier.iter_mut().chain(&mut before).for_each(|set| *set |= brought(*set));
        });
        // A letter that would precede itself cannot be had.
        let is_lost = |&letter: &Letter| earlier[letter.index()].contains(letter);
        let lost: KeySet = task.letters.iter().filter(is_lost).collect();
        if simplify && !task.needed().meets(lost) {
            let doors = sites.end..sites.cells.len();
            let locked: KeySet = doors.map(|door| sites.letter(door) - before[door]).collect();
            task.open = task.letters - locked - unlisted;
            let implied: KeySet = task.needed().iter().map(|l| earlier[l.index()]).collect();
            task.letters = locked | unlisted | (task.needed() - implied);
        }
        let required = task.needed() | before[sites.end] & task.letters;
        let key = |site| Key { site, letter: sites.key(site), after: before[site] & task.letters };
        let can_be_had = if required.meets(lost) { KeySet::EMPTY } else { task.letters };
        let mut keys = task.meter.with_capacity(sites.start)?;
        let mut conditions = task.meter.filled((sites.end + 1).next_multiple_of(8), u64::MAX)?;
        let can_be_first = |key: &Key| (can_be_had - key.after).contains(key.letter);
        for key in (0..sites.start).map(key).filter(can_be_first) {
            conditions[key.site] = u64::from(key.after.bits()) | 1 << (32 + key.letter.index());
            keys.push(key);
        }
        conditions[sites.end] = if task.ends_anywhere() { !0 } else { required.bits().into() };
        let earlier = earlier.map(|earlier| earlier & task.letters);
        Ok(Self { task, required, earlier, keys, conditions })
    }

    pub fn keys_of(&self, letters: KeySet) -> impl Iterator<Item = &Key> + Clone {
        self.keys.iter().filter(move |key| letters.contains(key.letter))
    }

    /// The required letters that a letter precedes.
    pub fn later(&self, letter: Letter) -> KeySet {
        self.required.iter().filter(|later| self.earlier[later.index()].contains(letter)).collect()
    }
}

/// For each site, what all its neighbours pass on, intersected until nothing changes.
#[simd]
fn preceding_letters<S: Simd>(simd: S, graph: &Graph, meter: &Meter) -> Metered<Vec<KeySet>> {
    let (sites, mut before) = (&graph.sites, meter.filled(graph.edges.width, u32::MAX)?);
    let mut due = meter.filled(before.len().div_ceil(64), 0_u64)?;
    for start in sites.start..sites.end {
        (before[start], due[start / 64]) = (0, due[start / 64] | 1 << (start % 64));
    }
    while let Some((word, bits)) = due.iter_mut().enumerate().find(|(_, bits)| **bits != 0) {
        let site = 64 * word + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        meter.spend(5 + before.len() / LANES)?;
        // The end leads nowhere, so it passes on every letter.
        let passed = if site == sites.end { !0 } else { before[site] | sites.letter(site).bits() };
        for (part, before) in before.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let steps = u32x16::from_slice(simd, &graph.edges[site][part * LANES..][..LANES]);
            let old = u32x16::load_array(simd, *before);
            let loses = steps.simd_lt(NO_PATH) & (old & !passed).simd_ne(0);
            *before = *loses.select(old & passed, old);
            due[part / 4] |= loses.to_bitmask() << (part % 4 * LANES);
        }
    }
    Ok(before.into_iter().map(KeySet::from_bits).collect())
}
