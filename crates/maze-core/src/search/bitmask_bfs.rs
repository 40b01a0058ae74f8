//! The bitmask BFS for a maze whose cells fit in one word. With up to four letters, the cells
//! reached with every key set fit in a few vectors, and all take each step together.

use fearless_simd::{prelude::*, u8x32, u8x64, u64x8};
use fearless_simd_macros::simd;

use crate::maze::{CHUNK, Case, Ending, Tile};

const LETTERS: usize = 4;

/// The answer to a case, or `None` if it has too many cells, letters or walkers.
#[simd]
pub(crate) fn bitmask_bfs<S: Simd>(
    simd: S,
    Case { maze, goal, limit, .. }: &Case,
) -> Option<Option<u64>> {
    let (bytes, cols, cells) = (maze.padded_bytes(), maze.cols() as u32, maze.rows() * maze.cols());
    if cells > 64 || cols == 64 || maze.walkers() > 1 {
        return None;
    }
    let half = |first: usize| u8x32::from_slice(simd, &bytes[first..][..CHUNK]);
    let (symbols, inside): (u8x64<S>, _) =
        (half(0).combine(half(cells.min(CHUNK))), u64::MAX >> (64 - cells));
    let all = |symbol: u8| symbols.simd_eq(symbol).to_bitmask() & inside;
    let (start, mut others) =
        (all(Tile::Start.byte()), symbols.simd_ge(b'a').to_bitmask() & inside);
    // A lane's number in the two vectors is its key set.
    let sets = [0, 8].map(|first| u64x8::from_fn(simd, |lane| first + lane as u64));
    let (zero, floor) = (u64x8::splat(simd, 0), all(Tile::Floor.byte()) | all(Tile::Exit.byte()));
    let (mut open, mut keys, mut needed) = ([zero | floor | start | others; 2], [0; LETTERS], 0);
    for (letter, keys) in keys.iter_mut().enumerate() {
        let key = bytes[others.trailing_zeros() as usize % 64];
        *keys = all(key) & others;
        let doors =
            zero | all(key.wrapping_sub(b'a' - b'A')) & u64::from(others != 0).wrapping_neg();
        for (open, sets) in open.iter_mut().zip(sets) {
            *open |= (sets & 1 << letter).simd_eq(0).select(zero, doors);
        }
        needed |= u64::from(others != 0 && goal.needs_every_key()) << letter;
        others ^= *keys;
    }
    let ends = match goal.ending() {
        _ if others != 0 => return None,
        Ending::Anywhere => inside,
        Ending::Exit => all(Tile::Exit.byte()),
        Ending::Start => start,
    };
    let ends = sets.map(|sets| (sets & needed).simd_eq(needed).select(zero | ends, zero));
    let first_col =
        [1, 2, 4, 8, 16, 32].iter().fold(1_u64, |col, rows| col | col.unbounded_shl(rows * cols));
    let mut reached = [sets[0].simd_eq(0).select(zero | start, zero), zero];
    for steps in 0..*limit {
        if (reached[0] & ends[0] | reached[1] & ends[1]).simd_eq(0).any_false() {
            return Some(Some(steps));
        }
        let mut next = reached;
        for (next, open) in next.iter_mut().zip(open) {
            let across = *next << 1 & !first_col | (*next & !first_col) >> 1;
            *next |= (across | *next << cols | *next >> cols) & open;
            // A walker on a key is also there with that letter held.
            let lower = [
                next.shift_elements_right::<1>(0),
                next.shift_elements_right::<2>(0),
                next.shift_elements_right::<4>(0),
            ];
            for (letter, lower) in lower.into_iter().enumerate() {
                *next |=
                    lower & (sets[0] & 1 << letter).simd_eq(0).select(zero, zero | keys[letter]);
            }
        }
        next[1] |= next[0] & keys[3];
        if (next[0] ^ reached[0] | next[1] ^ reached[1]).simd_eq(0).all_true() {
            break;
        }
        reached = next;
    }
    Some(None)
}
