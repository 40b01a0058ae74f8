use crate::grid::Cell;
use crate::maze::KeySet;
use crate::meter::Metered;

/// The steps left after a key that leads nowhere: past any route, and safe to add to.
pub(crate) const HOPELESS: u64 = 1 << 60;

pub(crate) trait LowerBound {
    /// The work of one call of [`Self::estimates`].
    const WORK: usize = 20;

    /// For a walker who holds `held` and takes next the key at some site: a number that the
    /// steps from there to the goal are never below.
    fn estimates(&self, held: KeySet) -> impl Fn(usize) -> u64;
}

/// The same for several walkers.
pub(crate) trait WalkersBound {
    /// A number that the steps to the goal are never below, for walkers who each stand on their
    /// start or on a key that they took. Their order matters only if they must return.
    fn estimate(&mut self, held: KeySet, places: &[Cell]) -> Metered<u64>;
}

/// No bound at all, which takes no memory.
impl WalkersBound for () {
    fn estimate(&mut self, _: KeySet, _: &[Cell]) -> Metered<u64> {
        Ok(0)
    }
}
