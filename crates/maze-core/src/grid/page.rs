//! The symbols of a block, a byte for each bit of its bitboards. A few vector lookups then give the
//! cells of any set of kinds, which is cheaper than listing keys and doors one by one.

use fearless_simd::{prelude::*, u8x16, u8x64, u64x8};

use super::{block::Cell, block::CellSet, kinds::Kinds};
use crate::maze::{CHUNK, Tile};

#[repr(C, align(64))]
pub(super) struct Page {
    /// The bytes past the last cell are room for the vector that writes the last row.
    pub symbols: [u8; Cell::PER_BLOCK + CHUNK],
    pub kinds: Kinds,
    pub block: usize,
}

impl Page {
    pub const WALLS: Self = Self { symbols: [Tile::Wall.byte(); _], kinds: Kinds::NONE, block: 0 };

    /// Notes and returns the kinds that it has. Most tiles of a large maze have none.
    #[inline(always)]
    pub fn classify<S: Simd>(&mut self, simd: S) -> Kinds {
        let (symbols, mut all) = (&self.symbols[..Cell::PER_BLOCK], u64x8::splat(simd, 0));
        let has_any = symbols.iter().fold(0, |all, symbol| all | symbol) >= b'@';
        for &symbols in symbols.as_chunks().0.iter().take_while(|_| has_any) {
            // Floor and walls count as `?`, whose bit is the last, and belongs to no kind.
            let bits: u64x8<S> = (u8x64::load_array(simd, symbols).max(b'?') & 63).bitcast();
            (0..8).for_each(|byte| all |= u64x8::splat(simd, 1) << (bits >> (8 * byte) & 63));
        }
        self.kinds = Kinds(all.iter().fold(0, |all, kinds| all | kinds) << 1 >> 1);
        self.kinds
    }

    /// The cells with any of some ASCII characters, which are given as a bit each.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, characters: u128) -> CellSet {
        let table = |bytes: u128| u8x64::block_splat(u8x16::load_array(simd, bytes.to_le_bytes()));
        let (bytes, bits, mut cells) = (table(characters), table(0x8040_2010_0804_0201), [0; _]);
        for (cells, &symbols) in cells.iter_mut().zip(self.symbols.as_chunks().0) {
            let symbols = u8x64::load_array(simd, symbols);
            let byte = bytes.swizzle_dyn_within_blocks(symbols >> 3);
            *cells = !(byte & bits.swizzle_dyn_within_blocks(symbols & 7)).simd_eq(0).to_bitmask();
        }
        CellSet(cells)
    }
}
