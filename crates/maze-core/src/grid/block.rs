//! The unit of every bitboard: 256 cells, one vector.

use fearless_simd::{prelude::*, u64x4};

/// Words in a vector.
pub(super) const WORDS: usize = 4;

/// The index of a cell's bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    /// The cells in a block.
    pub const PER_BLOCK: usize = 64 * WORDS;

    /// The cell `bit` bits past the beginning of a block.
    pub(super) fn new(block: usize, bit: usize) -> Self {
        Self((block * Self::PER_BLOCK + bit) as u32)
    }

    pub fn block(self) -> usize {
        self.0 as usize / Self::PER_BLOCK
    }

    pub fn bit(self) -> usize {
        self.0 as usize % Self::PER_BLOCK
    }

    /// This cell alone, of those in its block.
    #[inline(always)]
    pub(super) fn only<S: Simd>(self, simd: S) -> u64x4<S> {
        let is_own = u64x4::from_fn(simd, |lane| lane as u64).simd_eq(self.bit() as u64 / 64);
        is_own.select(u64x4::splat(simd, 1 << (self.0 % 64)), u64x4::splat(simd, 0))
    }
}

/// Some of one block's cells. Methods that take a [`Cell`] assume that it is in that block.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct CellSet(pub [u64; WORDS]);

impl CellSet {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array(simd, self.0)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.bit() / 64] >> (cell.bit() % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn toggle<S: Simd>(&mut self, cells: u64x4<S>) {
        *self = (self.load(cells.token()) ^ cells).into();
    }

    /// One loop serves all words, since the end of each loop cannot be predicted.
    #[inline(always)]
    pub fn cells(mut self, block: usize) -> impl Iterator<Item = Cell> {
        let mut left: u32 = (0..WORDS).map(|lane| u32::from(self.0[lane] != 0) << lane).sum();
        std::iter::from_fn(move || {
            let lane = (left != 0).then_some(left.trailing_zeros() as usize % WORDS)?;
            let bit = self.0[lane].trailing_zeros() as usize;
            self.0[lane] &= self.0[lane] - 1;
            left ^= u32::from(self.0[lane] == 0) << lane;
            Some(Cell::new(block, lane * 64 + bit))
        })
    }
}

impl<S: Simd> From<u64x4<S>> for CellSet {
    #[inline(always)]
    fn from(vector: u64x4<S>) -> Self {
        Self(*vector)
    }
}

/// Whether a vector holds any cell.
#[inline(always)]
pub(super) fn any<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_eq(0).any_false()
}

/// Each bitboard's share of the same 256 cells, side by side for the cache's sake.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Block {
    /// The open cells that the last flood did not reach.
    pub unseen: CellSet,
    /// What a flood reports.
    pub targets: CellSet,
    /// What a flood may enter: all but walls and locked doors.
    pub open: CellSet,
}
