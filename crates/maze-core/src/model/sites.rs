//! The cells that bounds and graphs reason about, numbered.

use super::task::Task;
use crate::grid::{Cell, Grid, Kinds};
use crate::{maze::KeySet, maze::Letter, maze::Tile, meter::Metered};

/// The keys, then the starts, then one site for the end of the walk, and last any doors and forks.
#[derive(Default)]
pub(crate) struct Sites {
    pub cells: Vec<Cell>,
    pub symbols: Vec<u8>,
    /// The first start's number is also how many keys there are.
    pub start: usize,
    pub end: usize,
    /// The number of each site by its cell. In a large maze only blocks with a site get room.
    numbers: Vec<u32>,
    offsets: Vec<u32>,
}

impl Sites {
    /// Lists the keys that matter, the starts, the end, and the cells of the `others`.
    pub fn new(task @ Task { meter, .. }: &Task, grid: &Grid, others: Kinds) -> Metered<Self> {
        let start = grid.count(Kinds::keys(task.letters));
        let end = start + task.maze.walkers();
        let count = end + 1 + grid.count(others);
        let mut lists = (meter.with_capacity(count)?, meter.with_capacity(count)?);
        lists.extend(grid.marked(Kinds::keys(task.letters)));
        lists.extend(task.maze.starts().map(|start| (grid.cell(start), Tile::Start.byte())));
        lists.extend([(task.start.cell, Kinds::END)]);
        lists.extend(grid.marked(others & !Kinds::FORKS).chain(grid.marked(others & Kinds::FORKS)));
        let (cells, symbols): (Vec<Cell>, _) = lists;
        let (mut offsets, mut blocks) = (Vec::new(), grid.blocks.len());
        if grid.is_tiled() {
            (offsets, blocks) = (meter.filled(blocks, u32::MAX)?, 0);
            for cell in &cells {
                offsets[cell.block()] = offsets[cell.block()].min(blocks as u32);
                blocks = blocks.max(offsets[cell.block()] as usize + 1);
            }
        }
        let mut numbers = meter.filled(blocks * Cell::PER_BLOCK, 0)?;
        // Backwards, so that the start's cell ends up as the start's and not as the end's.
        (0..count).rev().for_each(|site| numbers[slot(&offsets, cells[site])] = site as u32);
        meter.spend(4 * count)?;
        Ok(Self { cells, symbols, start, end, numbers, offsets })
    }

    /// The site at a cell that is one, or 0 if none have been listed.
    pub fn number(&self, cell: Cell) -> usize {
        self.numbers.get(slot(&self.offsets, cell)).map_or(0, |&site| site as usize)
    }

    /// The letter of a site that is a key.
    pub fn key(&self, site: usize) -> Letter {
        Letter::of_byte(self.symbols[site])
    }

    /// The letter of a key or a door, or nothing.
    pub fn letter(&self, site: usize) -> KeySet {
        let kind = Kinds::of(self.symbols[site]);
        kind.key_letters() | kind.door_letters()
    }
}

fn slot(offsets: &[u32], cell: Cell) -> usize {
    let block = offsets.get(cell.block()).map_or(cell.block(), |&block| block as usize);
    block * Cell::PER_BLOCK + cell.bit()
}
