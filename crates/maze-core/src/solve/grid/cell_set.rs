use std::collections::TryReserveError;

use super::Cell;

/// A set of cells, one bit each.
#[derive(Clone, Debug, Default)]
pub(super) struct CellSet {
    pub words: Vec<u64>,
}

impl CellSet {
    /// Empties the set and sizes it.
    #[inline]
    pub fn reset(&mut self, words: usize) -> Result<(), TryReserveError> {
        self.words.clear();
        self.words.try_reserve(words)?;
        self.words.resize(words, 0);
        Ok(())
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) -> Result<(), TryReserveError> {
        self.words.clear();
        self.words.try_reserve(other.words.len())?;
        self.words.extend_from_slice(&other.words);
        Ok(())
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[cell.word()] >> cell.bit() & 1 != 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        self.words[cell.word()] ^= 1 << cell.bit();
    }
}
