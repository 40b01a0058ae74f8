//! The symbols of a small maze, a byte for each bit of its bitboards. A few vector lookups then give
//! the cells of any set of kinds, which is cheaper than listing keys and doors one by one.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

use super::block::{Cell, CellSet, LANES};
use super::{kinds::Kinds, layout::Rows};
use crate::maze::{CHUNK, Maze, Position, Tile};

/// A block's symbols, and room for the vector that writes its last row. Floor has [`Kinds::FORK`],
/// and a wall [`Kinds::END`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Symbols(pub [u8; Cell::PER_BLOCK + 64]);

impl Symbols {
    /// Lays a maze out in `blocks`, and returns the kinds that it has.
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, blocks: &mut Vec<Self>, maze: &Maze, layout: Rows) -> Kinds {
        let (cols, [floor, wall]) = (maze.cols(), [Kinds::FORK, Kinds::END]);
        let words = LANES * layout.blocks;
        blocks.resize(layout.blocks, Self([wall; _]));
        for col in (0..cols).step_by(CHUNK) {
            let is_inside = u8x32::from_fn(simd, |lane| lane as u8).simd_lt((cols - col) as u8);
            // A row's vector spills into the next word, so the words are written in order.
            for row in (0..words).flat_map(|first| (first..maze.rows()).step_by(words)) {
                let bytes =
                    u8x32::from_slice(simd, &maze.padded_bytes()[row * cols + col..][..CHUNK]);
                let bytes =
                    bytes.simd_eq(Tile::Floor.byte()).select(u8x32::splat(simd, floor), bytes);
                let is_kept = is_inside & bytes.simd_ge(Tile::Start.byte());
                let cell = layout.cell(Position { row, col });
                let place = &mut blocks[cell.block()].0[cell.bit()..][..CHUNK];
                is_kept.select(bytes, u8x32::splat(simd, wall)).store_slice(place);
            }
        }
        // Each of these gathers one byte of the set, in every lane.
        let mut parts = [u8x64::splat(simd, 0); 8];
        for index in 0..4 * blocks.len() {
            let [byte, bit] = blocks[index / 4].kinds(simd, index % 4);
            for (index, part) in (0..).zip(&mut parts) {
                *part = byte.simd_eq(index).select(*part | bit, *part);
            }
        }
        let all = u64::from_le_bytes(parts.map(|part| part.iter().fold(0, |all, lane| all | lane)));
        Kinds(all & !(Kinds::of(floor) | Kinds::of(wall)).0)
    }

    /// Where the kind of each of 64 cells lies in a set of kinds: in which byte, and as which bit.
    #[inline(always)]
    fn kinds<S: Simd>(&self, simd: S, word: usize) -> [u8x64<S>; 2] {
        let symbols = u8x64::from_slice(simd, &self.0[64 * word..][..64]);
        [symbols >> 3 & 7, look_up(0x8040_2010_0804_0201, symbols & 7)]
    }

    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, kinds: Kinds) -> CellSet {
        let mut cells = CellSet::default();
        for (word, cells) in cells.0.iter_mut().enumerate() {
            let [byte, bit] = self.kinds(simd, word);
            *cells = !(look_up(kinds.0, byte) & bit).simd_eq(0).to_bitmask();
        }
        cells
    }
}

#[inline(always)]
fn look_up<S: Simd>(bytes: u64, indices: u8x64<S>) -> u8x64<S> {
    let table = u8x16::load_array(indices.token(), u128::from(bytes).to_le_bytes());
    u8x64::block_splat(table).swizzle_dyn_within_blocks(indices)
}
