//! The cells that the search reasons about, numbered.

use std::collections::TryReserveError;

use rustc_hash::FxHashMap;

use crate::maze::{KeySet, Letter, Tile};
use crate::solve::grid::{Cell, Kinds};
use crate::solve::search::Search;

/// Cells with a lower index, which is all of a small maze's, are looked up without hashing.
const DIRECT: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub cell: Cell,
    pub tile: Tile,
}

/// The keys, then the start, then one site for all exits, and last any doors and forks.
#[derive(Default)]
pub(super) struct Sites {
    pub list: Vec<Site>,
    /// The letter of each key.
    pub keys: Vec<Letter>,
    /// Entries for cells that are no sites are stale, and told by not matching `list`.
    direct: Vec<u32>,
    hashed: FxHashMap<Cell, u32>,
}

impl Sites {
    /// Starts afresh with the keys that matter, the start and the exits.
    pub fn list_keys(&mut self, search: &Search<'_>) -> Result<(), TryReserveError> {
        self.list.clear();
        self.keys.clear();
        self.direct.resize(DIRECT, 0);
        self.hashed.clear();
        self.hashed.shrink_to(DIRECT);
        let count = search.grid.count(Kinds::keys(search.letters)) + 2;
        self.list.try_reserve(count)?;
        self.keys.try_reserve(count)?;
        self.hashed.try_reserve(if search.grid.is_tiled() { count } else { 0 })?;
        for letter in search.letters.iter() {
            self.add(search, Kinds::keys(letter.into()), Tile::Key(letter));
            self.keys.resize(self.list.len(), letter);
        }
        self.add(search, Kinds::START, Tile::Start);
        self.list.push(Site { cell: search.start().cell, tile: Tile::Exit });
        Ok(())
    }

    /// Adds the cells of one kind.
    pub fn add(&mut self, search: &Search<'_>, kind: Kinds, tile: Tile) {
        let cells = search.grid.cells_of(kind);
        for (number, &cell) in (self.list.len() as u32..).zip(cells) {
            match self.direct.get_mut(cell.index()) {
                Some(entry) => *entry = number,
                None => drop(self.hashed.insert(cell, number)),
            }
        }
        self.list.extend(cells.iter().map(|&cell| Site { cell, tile }));
    }

    pub fn start(&self) -> usize {
        self.keys.len()
    }

    pub fn exit(&self) -> usize {
        self.keys.len() + 1
    }

    /// The site at a cell that a flood has reported. All that are not listed are exits.
    #[inline(always)]
    pub fn number(&self, cell: Cell) -> usize {
        let number = self.direct.get(cell.index()).or_else(|| self.hashed.get(&cell));
        match number.map(|&number| number as usize) {
            Some(number) if self.list.get(number).is_some_and(|site| site.cell == cell) => number,
            _ => self.exit(),
        }
    }

    /// The letter of a key or a door, or nothing.
    #[inline]
    pub fn letter(&self, site: usize) -> KeySet {
        match self.list[site].tile {
            Tile::Key(letter) | Tile::Door(letter) => letter.into(),
            _ => KeySet::EMPTY,
        }
    }
}
