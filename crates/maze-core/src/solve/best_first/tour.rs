//! The lower bound from a tour through the errands: by a table where that is affordable, and by a
//! tree where it is not.

use super::chart::{Chart, NO_WAY};
use super::errands::Errands;
use super::sites::Sites;
use super::table::Table;
use super::tree::{ERRAND_WORK, Tree};
use crate::maze::KeySet;
use crate::solve::budget::Exhausted;
use crate::solve::search::Search;

/// Past this much work, the tree's tolls are set again with more care.
const LONG_SEARCH: u64 = 1_000_000;

#[derive(Default)]
pub(super) struct Tour {
    table: Table,
    /// The table's size; 0 if there is none.
    pub bytes: u64,
    tree: Tree,
    /// The rounds spent on the tree's tolls; 0 if there is no tree.
    rounds: usize,
}

/// What the estimates for one key set have in common.
pub(super) struct Outlook {
    missing: KeySet,
    subset: Option<usize>,
    tree: Option<i64>,
}

impl Tour {
    pub fn clear(&mut self) {
        (self.bytes, self.rounds) = (0, 0);
    }

    /// Whether the table covers too few of the errands to do without the tree.
    pub fn has_tree(&self) -> bool {
        self.rounds > 0
    }

    fn tabled(&self) -> KeySet {
        if self.bytes > 0 { self.table.letters } else { KeySet::EMPTY }
    }

    /// Builds the best bound that the work so far justifies. True if it is better than before.
    pub fn improve(
        &mut self,
        sites: &Sites,
        errands: &Errands,
        chart: &Chart,
        search: &mut Search<'_>,
        other_bytes: u64,
    ) -> Result<bool, Exhausted> {
        let (all, stops, level) = (errands.letters, errands.stops.len(), search.grid.level);
        // Two sites are no farther apart than their ways from the start add up to.
        let from_start = (0..=sites.exit()).map(|site| chart.way(sites.start(), site).steps);
        let reach = 2 * from_start.filter(|&steps| steps < NO_WAY).max().unwrap_or(0);

        let letters = affordable_letters(errands, search);
        let grows = letters.len() > self.tabled().len();
        if grows {
            self.bytes = Table::bytes_for(letters.len(), stops);
            search.check_in(other_bytes + self.bytes)?;
            search.grid.work += Table::work_for(letters.len(), stops);
            self.table.fill(level, letters, errands, chart, reach)?;
        }
        let rounds = match search.grid.work {
            _ if self.tabled() == all => 0,
            ..LONG_SEARCH => all.len().div_ceil(2),
            _ => 6 * all.len(),
        };
        let plants = rounds > std::mem::replace(&mut self.rounds, rounds);
        if plants {
            search.grid.work +=
                self.tree.plant(level, errands, chart, sites.start(), reach, rounds as u32);
        }
        Ok(grows || plants)
    }

    #[inline]
    pub fn outlook(&self, missing: KeySet, search: &mut Search<'_>) -> Outlook {
        let tree = (self.has_tree() && !missing.is_empty()).then(|| {
            search.grid.work += missing.len() as u64 * ERRAND_WORK;
            self.tree.shared(search.grid.level, missing)
        });
        Outlook { missing, subset: (self.bytes > 0).then(|| self.table.subset(missing)), tree }
    }

    /// At least how many steps are left after the stop with this index.
    #[inline]
    pub fn estimate(
        &self,
        outlook: &Outlook,
        index: usize,
        errands: &Errands,
        chart: &Chart,
    ) -> u64 {
        let stop = &errands.stops[index];
        let table =
            outlook.subset.map_or(0, |subset| self.table.estimate(subset, index, stop.letter));
        let tree = outlook
            .tree
            .map_or(0, |shared| self.tree.estimate(shared, outlook.missing, stop, errands, chart));
        table.max(tree).max(stop.home.into())
    }
}

/// The errands for the table: all, if the search has cost enough. Short of that, some if keys have
/// copies, which make the tree weak, and none if the tree is the better half-measure.
fn affordable_letters(errands: &Errands, search: &Search<'_>) -> KeySet {
    let allowance = search.grid.work.saturating_mul(search.tuning.eagerness) / 4;
    let is_affordable = |letters: KeySet| {
        letters.len() <= search.tuning.table_letters
            && Table::work_for(letters.len(), errands.stops.len()) <= allowance
    };
    let has_copies = errands.stops_of(errands.letters).count() > errands.letters.len();
    let mut letters = errands.letters;
    while let Some(last) = letters.iter().last().filter(|_| !is_affordable(letters)) {
        letters = if has_copies { letters - last } else { KeySet::EMPTY };
    }
    letters
}
