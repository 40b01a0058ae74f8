use crate::maze::KeySet;

/// The steps left after a key that leads nowhere: past any route, and safe to add to.
pub(crate) const HOPELESS: u64 = 1 << 60;

pub(crate) trait LowerBound {
    /// The work of one call of [`Self::estimates`].
    const WORK: usize = 20;

    /// For a walker who holds `held` and takes next the key at some site: a number that the
    /// steps from there to the goal are never below.
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64;
}
