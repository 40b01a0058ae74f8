//! Walls up dead ends. A shortest route never enters a cell with one way in unless it is the
//! start or holds something wanted, and most of a labyrinth goes that way.

use super::layout::Layout;
use super::tiles::{across, around, inside};
use super::{Grid, Kinds};
use crate::maze::KeySet;

impl Grid {
    /// Walls up every dead end without a cell of the `kept` kinds, and forgets the doors in them.
    /// Doors that are locked count as walls. Small mazes are not worth it, and stay as they are.
    pub fn fill_dead_ends(&mut self, kept: Kinds) {
        let Layout::Tiles { stride, .. } = self.layout else { return };
        self.mark(kept);
        let (open, mut pending) = (&mut self.open.words, Vec::new());
        for swept in stride..open.len() - stride {
            pending.push(swept);
            while let Some(tile) = pending.pop() {
                let (before, neighbours) = (open[tile], around(tile, stride));
                if before == 0 {
                    continue;
                }
                // For each direction, the cells that a step from a neighbouring tile enters.
                let entering = [0, 1, 2, 3].map(|way| across(open[neighbours[way ^ 2]])[way]);
                open[tile] = erode(before, entering, self.stops.words[tile]);
                for (neighbour, lost) in neighbours.into_iter().zip(across(before ^ open[tile])) {
                    if neighbour <= swept && lost & open[neighbour] != 0 {
                        pending.push(neighbour);
                    }
                }
            }
        }
        self.unseen.words.copy_from_slice(open);
        self.present = self.present.differing(Kinds::doors(self.present.door_letters()));
        for letter in KeySet::ALL.iter() {
            let doors = &mut self.cells[Kinds::index(letter.door() as u8)];
            doors.retain(|&cell| self.open.contains(cell));
            if !doors.is_empty() {
                self.present = self.present | Kinds::doors(letter.into());
            }
        }
    }
}

/// Drops a tile's cells with fewer than two open neighbours, until none is left to drop.
fn erode(mut cells: u64, entering: [u64; 4], kept: u64) -> u64 {
    loop {
        let [a, b, c, d] = [0, 1, 2, 3].map(|way| inside(cells)[way] | entering[way]);
        let staying = cells & (kept | a & b | c & d | (a | b) & (c | d));
        if staying == cells {
            return cells;
        }
        cells = staying;
    }
}
