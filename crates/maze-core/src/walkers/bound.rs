use crate::grid::Cell;
use crate::maze::KeySet;
use crate::meter::Metered;

pub(crate) trait WalkersBound {
    /// Whether every estimate is 0, so that the nearest key looks best.
    const IS_BLIND: bool = false;

    /// A number that the steps to the goal are never below, for walkers who each stand on their
    /// start or on a key that they took. Their order matters only if they must return.
    fn estimate(&mut self, held: KeySet, places: &[Cell]) -> Metered<u64>;
}

/// No bound at all, which takes no memory.
impl WalkersBound for () {
    const IS_BLIND: bool = true;

    fn estimate(&mut self, _: KeySet, _: &[Cell]) -> Metered<u64> {
        Ok(0)
    }
}
