//! The solvers that a Rust programmer would otherwise reach for.

use maze_core::{Case, Move, Position, Tile};

/// A bit for each letter that has a door, and how many those are.
fn key_bits(case: &Case) -> ([u32; 26], u32) {
    let (mut bits, mut letters) = ([0; 26], 0);
    for (_, tile) in case.maze.tiles() {
        if let Tile::Door(letter) = tile
            && bits[letter.index()] == 0
        {
            (bits[letter.index()], letters) = (1 << letters, letters + 1);
        }
    }
    (bits, letters)
}

/// Breadth-first search over a flat array with an entry per cell and key set. It keeps its buffers,
/// and clears only what it has marked.
#[derive(Default)]
pub struct DenseBfs {
    /// For each cell of a grid framed in walls, the keys that it needs and gives.
    cells: Vec<(u32, u32)>,
    seen: Vec<bool>,
    queue: Vec<(u32, u32)>,
}

impl DenseBfs {
    pub fn solve(&mut self, case: &Case) -> Option<u64> {
        const NEVER: u32 = 1 << 31;
        const EXIT: u32 = 1 << 30;
        let (maze, (bits, letters)) = (&case.maze, key_bits(case));
        let (width, area) = (maze.cols() + 1, (maze.rows() + 2) * (maze.cols() + 1));
        let index = |at: Position| (at.row + 1) * width + at.col;
        self.cells.clear();
        self.cells.resize(area, (NEVER, 0));
        for (at, tile) in maze.tiles() {
            self.cells[index(at)] = match tile {
                Tile::Wall => (NEVER, 0),
                Tile::Door(letter) => (bits[letter.index()], 0),
                Tile::Key(letter) => (0, bits[letter.index()]),
                Tile::Exit => (0, EXIT),
                Tile::Floor | Tile::Start => (0, 0),
            };
        }
        if self.seen.len() < area << letters {
            self.seen = vec![false; area << letters];
        }
        self.queue.push((index(maze.start()) as u32, 0));
        self.seen[index(maze.start())] = true;
        let (mut done, mut answer) = (0, None);
        'search: for steps in 1..case.limit {
            let level = std::mem::replace(&mut done, self.queue.len())..done;
            if level.is_empty() {
                break;
            }
            for entry in level {
                let (at, keys) = (self.queue[entry].0 as usize, self.queue[entry].1);
                for next in [at - 1, at + 1, at - width, at + width] {
                    let (needs, gives) = self.cells[next];
                    if gives == EXIT {
                        answer = Some(steps);
                        break 'search;
                    }
                    if needs & !keys == 0
                        && !std::mem::replace(
                            &mut self.seen[(keys | gives) as usize * area + next],
                            true,
                        )
                    {
                        self.queue.push((next as u32, keys | gives));
                    }
                }
            }
        }
        self.queue
            .drain(..)
            .for_each(|(at, keys)| self.seen[keys as usize * area + at as usize] = false);
        answer
    }
}

/// The `pathfinding` crate's breadth-first search.
pub fn pathfinding(case: &Case) -> Option<u64> {
    let (maze, (bits, _)) = (&case.maze, key_bits(case));
    let successors = |&(at, keys): &(Position, u32)| {
        Move::ALL.into_iter().map(move |step| at.step(step)).filter_map(move |next| {
            match maze.get(next)? {
                Tile::Wall => None,
                Tile::Door(letter) => (keys & bits[letter.index()] != 0).then_some((next, keys)),
                Tile::Key(letter) => Some((next, keys | bits[letter.index()])),
                _ => Some((next, keys)),
            }
        })
    };
    let path = pathfinding::prelude::bfs(&(maze.start(), 0), successors, |&(at, _)| {
        maze.get(at) == Some(Tile::Exit)
    })?;
    Some(path.len() as u64 - 1).filter(|&steps| steps < case.limit)
}
