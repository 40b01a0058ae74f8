//! The regions of walkers whom walls keep apart, and the letters that have keys in each.

use crate::grid::{Arrival, Flood, Grid, Kinds, Mode, NO_PATH};
use crate::maze::{KeySet, Maze, Tile};
use crate::meter::Metered;
use crate::model::{Task, TourFacts};

/// For each walker, the letters of which it could get to a key if all doors were open.
#[derive(Default)]
pub(crate) struct Regions([KeySet; Maze::MAX_WALKERS]);

impl Regions {
    /// By a flood from each start. It is `None` if two walkers can meet.
    pub fn new(task: &Task, grid: &mut Grid) -> Metered<Option<Self>> {
        let (mut regions, mut kinds) = (Self::default(), Kinds::NONE);
        let flood = task.flood(task.letters, Kinds::keys(task.letters) | Kinds::START, Mode::Pass);
        for (keys, start) in regions.0.iter_mut().zip(task.maze.starts()) {
            let flood = Flood { sources: &[Arrival::at(grid.cell(start))], ..flood };
            let met = grid.flood(&flood, |_, symbol| {
                kinds = kinds | Kinds::of(symbol);
                kinds.meets(Kinds::START)
            });
            if met?.is_some() {
                return Ok(None);
            }
            *keys = std::mem::take(&mut kinds).key_letters();
        }
        Ok(Some(regions))
    }

    /// The same from the distance matrix, without the keys that cannot be the first of their letter.
    pub fn of_tours(TourFacts { sites, landmarks, distances }: TourFacts) -> Option<Self> {
        let mut regions = Self::default();
        for (keys, start) in regions.0.iter_mut().zip(sites.start..sites.end) {
            let is_inside = |site| distances.steps(start, site) < NO_PATH;
            if (sites.start..start).any(is_inside) {
                return None;
            }
            *keys = landmarks
                .keys
                .iter()
                .filter(|key| is_inside(key.site))
                .map(|key| key.letter)
                .collect();
        }
        Some(regions)
    }

    /// The letters that nobody but this walker can take.
    pub fn own(&self, walker: usize) -> KeySet {
        self.0[walker] - self.foreign(walker)
    }

    /// The letters of which another walker can take some key.
    fn foreign(&self, walker: usize) -> KeySet {
        self.0
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != walker)
            .map(|(_, &keys)| keys)
            .collect()
    }

    /// The maze as one walker has it at best: alone, with the doors of every foreign letter open,
    /// and only its own keys to take.
    pub fn alone(&self, walker: usize, task: &Task) -> Metered<Maze> {
        let (maze, own, foreign) = (task.maze, self.own(walker), self.foreign(walker));
        let start = maze.starts().nth(walker);
        task.meter.spend(2 * task.maze.area() as usize)?;
        let bytes = task.meter.with_capacity(maze.padded_bytes().len())?;
        let tile = |at| match Tile::of_byte(maze.byte(at)) {
            Tile::Start if Some(at) != start => Tile::Floor,
            Tile::Key(letter) if !own.contains(letter) => Tile::Floor,
            Tile::Door(letter) if foreign.contains(letter) => Tile::Floor,
            tile => tile,
        };
        Ok(Maze::from_fn_in(bytes, maze.rows(), maze.cols(), tile).expect("one start is kept"))
    }
}
