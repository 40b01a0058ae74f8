//! The lower bound from a tour through the errands: a table where that is affordable, and a tree
//! where it is not.

use super::chart::{Chart, NO_WAY};
use super::errands::Errands;
use super::table::Table;
use super::tree::{ERRAND_WORK, Tree};
use crate::maze::KeySet;
use crate::solve::budget::Exhausted;
use crate::solve::search::Search;

/// Rounds of setting the tree's tolls, for each errand.
const ROUNDS: u32 = 2;

#[derive(Default)]
pub(super) struct Tour {
    pub errands: Errands,
    table: Table,
    has_table: bool,
    tree: Tree,
    has_tree: bool,
}

/// What the estimates for one key set have in common.
pub(super) struct Outlook {
    left: KeySet,
    subset: usize,
    tree: Option<i64>,
}

impl Tour {
    pub fn clear(&mut self) {
        (self.has_table, self.has_tree) = (false, false);
    }

    pub fn bytes(&self) -> u64 {
        if self.has_table {
            Table::bytes_for(self.table.letters.len(), self.errands.stops.len())
        } else {
            0
        }
    }

    /// Builds the best bound that `allowance` pays for. True if it is better than the last.
    pub fn improve(
        &mut self,
        search: &mut Search<'_>,
        chart: &Chart,
        allowance: u64,
        other_bytes: u64,
    ) -> Result<bool, Exhausted> {
        let (all, keys) = (self.errands.letters, self.errands.stops.len());
        let work = |letters: KeySet| {
            Table::work_for(letters.len(), self.errands.stops_of(letters).count(), keys)
        };
        let mut letters = all;
        // With one key per letter the tree is the better half-measure. With copies it is weak.
        let has_copies = self.errands.stops_of(all).count() > all.len();
        while let Some(last) = letters.iter().last()
            && (letters.len() > search.tuning.table_letters || work(letters) > allowance)
        {
            letters = if has_copies { letters - last } else { KeySet::EMPTY };
        }
        let grows =
            !letters.is_empty() && (!self.has_table || letters.len() > self.table.letters.len());
        if grows {
            search.check_in(other_bytes + Table::bytes_for(letters.len(), keys))?;
            search.grid.work += work(letters);
            self.table.fill(search.grid.level, letters, &self.errands, chart)?;
            self.has_table = true;
        }
        let wants_tree = !(all.is_empty() || self.has_table && self.table.letters == all);
        let plants = wants_tree && !self.has_tree;
        if plants {
            search.grid.work +=
                self.tree.plant(search.grid.level, &self.errands, chart, ROUNDS * all.len() as u32);
        }
        self.has_tree = wants_tree;
        Ok(grows || plants)
    }

    pub fn outlook(&self, search: &mut Search<'_>, held: KeySet) -> Outlook {
        let left = self.errands.letters - held;
        let tree = (self.has_tree && !left.is_empty()).then(|| {
            search.grid.work += left.len() as u64 * ERRAND_WORK;
            self.tree.shared(search.grid.level, left)
        });
        Outlook { left, subset: self.table.subset(left), tree }
    }

    /// At least how many steps are left after taking the key at `site`; `None` if it leads nowhere.
    #[inline]
    pub fn estimate(&self, outlook: &Outlook, site: usize, chart: &Chart) -> Option<u64> {
        let stop = self.errands.stops[site];
        let table = self.has_table.then(|| self.table.estimate(outlook.subset, site, stop.letter));
        let tree = outlook
            .tree
            .map(|shared| self.tree.estimate(shared, outlook.left, site, &self.errands, chart));
        table.max(tree).max(Some(stop.home.into())).filter(|_| stop.home < NO_WAY)
    }
}
