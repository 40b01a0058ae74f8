//! The rules about what one maze holds.

use std::io;

use super::rule::Rule;
use crate::format::{Format, Walkers};
use crate::maze::{Case, KeySet, Maze, Tile};
use crate::solver::api::Solver;

/// The tiles of one maze so far.
#[derive(Default)]
pub(super) struct Census {
    starts: usize,
    exits: usize,
    doors: usize,
    key_letters: KeySet,
    door_letters: KeySet,
    /// Only where the [whole maze](Self::needs_tiles) is checked, and only as many as it allows.
    tiles: Vec<Tile>,
}

impl Census {
    /// Whether the statement promises a route, or room to split the start.
    #[inline]
    pub fn needs_tiles(format: &Format) -> bool {
        format.statement.needs_route || format.walkers() == Walkers::Split
    }

    /// Whether any rule depends on a tile. Others need not be added.
    pub fn counts(tile: Tile, format: &Format) -> bool {
        Self::needs_tiles(format)
            || match tile {
                Tile::Floor | Tile::Wall => false,
                Tile::Start | Tile::Exit => true,
                Tile::Key(_) => format.statement.is_paired,
                Tile::Door(_) => format.statement.limits_doors(),
            }
    }

    /// Counts the next tile, and returns the rule that it breaks.
    #[inline]
    pub fn add(&mut self, tile: Tile, format: &Format) -> io::Result<Option<Rule>> {
        let statement = &format.statement;
        if Self::needs_tiles(format) && self.tiles.len() < statement.sides[1].pow(2) {
            self.tiles.try_reserve(1)?;
            self.tiles.push(tile);
        }
        let repeats = |letters: &mut KeySet, letter| {
            std::mem::replace(letters, *letters | letter).contains(letter) && statement.is_paired
        };
        let is_too_many = match tile {
            Tile::Start => {
                self.starts += 1;
                self.starts
                    > if format.walkers() == Walkers::Several { Maze::MAX_WALKERS } else { 1 }
            }
            Tile::Exit => {
                self.exits += 1;
                self.exits > 1 && !statement.allows_more_exits
            }
            Tile::Key(letter) => repeats(&mut self.key_letters, letter),
            Tile::Door(letter) => {
                self.doors += 1;
                if let Some(most) = statement.most_doors.filter(|most| self.doors == most + 1) {
                    return Ok(Some(Rule::Doors { most }));
                }
                repeats(&mut self.door_letters, letter)
            }
            _ => false,
        };
        Ok(is_too_many.then_some(Rule::Repeated(tile)))
    }

    /// What the whole maze lacks.
    pub fn missing(&self, format: &Format) -> Vec<Rule> {
        let mut tiles = Vec::new();
        tiles.extend((self.starts == 0).then_some(Tile::Start));
        tiles.extend((self.exits == 0 && format.needs_exit()).then_some(Tile::Exit));
        if format.statement.is_paired {
            let last = (self.key_letters | self.door_letters).iter().max();
            let letters = format.usual_letters().iter().enumerate();
            for (_, letter) in letters.filter(|&(index, letter)| index == 0 || Some(letter) <= last)
            {
                tiles.extend((!self.key_letters.contains(letter)).then_some(Tile::Key(letter)));
                tiles.extend((!self.door_letters.contains(letter)).then_some(Tile::Door(letter)));
            }
        }
        tiles.into_iter().map(Rule::Missing).collect()
    }

    /// The rule that is broken if a promised route, or room to split, is missing. The maze must be
    /// otherwise valid.
    pub fn check_whole(&self, rows: usize, limit: u64, format: &Format) -> Option<Rule> {
        let cols = self.tiles.len().checked_div(rows)?;
        let maze = Maze::from_fn_with_walkers(rows, cols, |at| self.tiles[at.row * cols + at.col]);
        let mut maze = maze.ok()?;
        if format.walkers() == Walkers::Split && maze.split().is_err() {
            return Some(Rule::NoRoomToSplit);
        } else if !format.statement.needs_route {
            return None;
        }
        match Solver::new().solve(&Case::new(maze, format.goal(), limit)) {
            Ok(steps) => steps.is_none().then_some(Rule::NoRoute),
            Err(_) => Some(Rule::Unsolved),
        }
    }
}
