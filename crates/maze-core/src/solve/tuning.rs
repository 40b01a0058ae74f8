use crate::maze::Maze;

/// The thresholds that choose among exact methods. Tests move them to force each one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Use the large mazes' layout for all.
    pub force_tiles: bool,
    /// The bitmask BFS takes mazes with at most this many letters that matter, and tiny mazes
    /// with twice as many.
    pub few_letters: usize,
    /// A better bound may cost this many times the work done so far.
    pub eagerness: u64,
    /// The search looks for a better bound each time its work has grown by one part in this many.
    pub reviews: u64,
    /// The most keys that are charted, and the most doors that get sites of their own.
    pub charted_keys: usize,
    pub charted_doors: usize,
    /// The most letters in the table over subsets.
    pub table_letters: usize,
    /// Floods per key set, on average, before the best-first search gives way to the bitmask BFS.
    pub refloods: u64,
    /// Key sets per letter that may be met before it is worth asking if there is a route at all.
    pub sets_before_doubt: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            force_tiles: false,
            few_letters: 2,
            eagerness: 8,
            reviews: 2,
            charted_keys: 256,
            charted_doors: 1024,
            table_letters: 22,
            refloods: 2,
            sets_before_doubt: 16,
        }
    }
}

impl Tuning {
    pub fn few_letters(&self, maze: &Maze) -> usize {
        const TINY_CELLS: usize = 64;
        self.few_letters << u32::from(maze.rows() * maze.cols() <= TINY_CELLS)
    }
}
