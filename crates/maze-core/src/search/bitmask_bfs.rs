//! The bitmask BFS for a maze whose cells fit in one word. With up to four letters, the cells
//! reached with every key set fit in two vectors, a lane per set, and all take each step together.

use fearless_simd::{prelude::*, u8x32, u64x8};
use fearless_simd_macros::simd;

use crate::maze::{CHUNK, Case, Ending, Move, Tile};

/// The fewest steps under the limit and, with `TRACE`, their moves.
pub(crate) type Answer = Option<(u64, Vec<Move>)>;
/// Some cells for each key set.
type Lanes = [[u64; 8]; 2];

/// Answers a case only if it has one walker, and at most 64 cells, 63 columns and 4 letters.
#[simd]
pub fn search<S: Simd, const TRACE: bool>(simd: S, case: &Case, limit: u64) -> Option<Answer> {
    let (maze, bytes) = (&case.maze, case.maze.padded_bytes());
    let (cols, cells) = (maze.cols() as u32, maze.rows() * maze.cols());
    if cells > 64 || cols == 64 || maze.walkers() > 1 {
        return None;
    }
    let half = |first: usize| u8x32::from_slice(simd, &bytes[first..][..CHUNK]);
    let (symbols, inside) = (half(0).combine(half(cells.min(CHUNK))), u64::MAX >> (64 - cells));
    let all = |symbol: u8| symbols.simd_eq(symbol).to_bitmask() & inside;
    let (start, exits) = (all(Tile::Start.byte()), all(Tile::Exit.byte()));
    let (zero, mut unnamed) = (u64x8::splat(simd, 0), symbols.simd_ge(b'a').to_bitmask() & inside);
    let sets = [0, 8].map(|first| u64x8::from_fn(simd, |lane| first + lane as u64));
    let mut open = with(sets, 0, start | exits | all(Tile::Floor.byte()) | unnamed);
    let (mut keys, mut letters) = ([[zero; 2]; 4], 0);
    for (letter, keys) in keys.iter_mut().enumerate() {
        // Once all letters have a number, the key is a byte that no cell has.
        let key = bytes[unnamed.trailing_zeros() as usize % 64] | (0xc0 * u8::from(unnamed == 0));
        let doors = with(sets, 1 << letter, all(key - (b'a' - b'A')));
        *keys = with(sets, 1 << letter, all(key));
        open = [open[0] | doors[0], open[1] | doors[1]];
        (letters, unnamed) = (letters | u64::from(unnamed != 0) << letter, unnamed ^ all(key));
    }
    let ends = match case.goal.ending() {
        _ if unnamed != 0 => return None,
        Ending::Anywhere => inside,
        Ending::Exit => exits,
        Ending::Start => start,
    };
    let ends = with(sets, if case.goal.needs_every_key() { letters } else { 0 }, ends);
    let left = (0..6).fold(1_u64, |column, power| column | column.unbounded_shl(cols << power));
    let mut reached = [sets[0].simd_eq(0).select(zero | start, zero), zero];
    let mut history = Vec::with_capacity(if TRACE { 8 } else { 0 });
    for steps in 0..limit {
        let met = [reached[0] & ends[0], reached[1] & ends[1]];
        if (met[0] | met[1]).simd_eq(0).any_false() {
            let keys = keys.map(|lanes| lanes[1][7]); // The last key set has every letter.
            return Some(Some((steps, retrace(&history, [*met[0], *met[1]], keys, cols, left))));
        }
        // Unlike a push, this makes room first, so that the lanes go straight from their registers.
        history.extend((0..u8::from(TRACE)).map(|_| [*reached[0], *reached[1]]));
        let before = reached;
        for (cells, open) in reached.iter_mut().zip(open) {
            let across = *cells << 1 & !left | (*cells & !left) >> 1;
            *cells |= (across | *cells << cols | *cells >> cols) & open;
            // A walker on a key is also there in the lane with that letter added.
            *cells |= cells.shift_elements_right::<1>(0) & keys[0][0]
                | cells.shift_elements_right::<2>(0) & keys[1][0]
                | cells.shift_elements_right::<4>(0) & keys[2][0];
        }
        reached[1] |= reached[0] & keys[3][1];
        if (before[0] ^ reached[0] | before[1] ^ reached[1]).simd_eq(0).all_true() {
            break;
        }
    }
    Some(None)
}

/// A shortest route. `history` has the cells reached before each step, and `ends` the ends met.
/// `keys` has each letter's keys, and `edge` the cells of the first column.
#[inline(always)]
fn retrace(history: &[Lanes], ends: Lanes, keys: [u64; 4], cols: u32, edge: u64) -> Vec<Move> {
    let first = |lanes: &[u64]| lanes.iter().position(|&cells| cells != 0).unwrap_or(0);
    let (mut set, mut moves) = (first(ends.as_flattened()), vec![Move::Left; history.len()]);
    let mut cell = ends.as_flattened()[set].isolate_lowest_one();
    for (reached, step) in history.iter().zip(&mut moves).rev() {
        let (north, south) = (cell >> cols, cell << cols);
        let (west, east) = ((cell & !edge) >> 1, cell << 1 & !edge);
        let from = |set: usize| (north | south | west | east) & reached.as_flattened()[set];
        // If no neighbour was reached with these keys, this step took one of them.
        set ^= if from(set) == 0 { 1 << first(&keys.map(|keys| keys & cell)) } else { 0 };
        cell = from(set).isolate_lowest_one();
        let is = |neighbour: u64| usize::from(neighbour == cell);
        *step = Move::ALL[is(south) + 2 * is(west) + 3 * is(north)]; // Left, up, right, down.
    }
    moves
}

/// The `cells` in each lane whose key set holds all the `letters`, and none elsewhere.
#[inline(always)]
fn with<S: Simd>([low, high]: [u64x8<S>; 2], letters: u64, cells: u64) -> [u64x8<S>; 2] {
    let (some, none) = (u64x8::splat(low.token(), cells), u64x8::splat(low.token(), 0));
    let (low, high) = ((low & letters).simd_eq(letters), (high & letters).simd_eq(letters));
    [low.select(some, none), high.select(some, none)]
}
