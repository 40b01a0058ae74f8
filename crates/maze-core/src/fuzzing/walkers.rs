//! Several walkers. The reference's states grow with the cells to the power of the walkers, so it
//! only vouches for a second plain search, which moves a walker a whole leg at a time.

use rustc_hash::FxHashMap;

use super::method::Method;
use super::reasons::distances;
use super::trial::AsFile;
use crate::maze::{Case, Ending, KeySet, Position, Tile};
use crate::meter::{Meter, Metered, UNLIMITED};
use crate::model::{Distances, Graph, Landmarks, Task, TourFacts};
use crate::solver::ladder::Ladder;
use crate::walkers::{bound::WalkersBound, prize_tours::PrizeTours};
use crate::walkers::{region_tours::RegionTours, spanning_forest::SpanningForest};
use crate::{Limits, reference};

/// The most states for which the reference is asked too.
const REFERENCE_STATES: u64 = 1 << 14;

/// Where a leg ends, on what, and its steps.
type Leg = (Position, Tile, u64);

/// Each state between two legs, with its exact steps to go.
pub(super) struct StepsToGo<'a> {
    case: &'a Case,
    states: FxHashMap<(Vec<Position>, KeySet), Option<u64>>,
    /// For a walker's place and keys, the steps to each key, exit and start that it can get to.
    legs: FxHashMap<(Position, KeySet), Vec<Leg>>,
    pub fewest: Option<u64>,
}

impl<'a> StepsToGo<'a> {
    pub fn new(case @ Case { maze, .. }: &'a Case) -> Self {
        let (states, legs) = Default::default();
        let mut all = Self { case, states, legs, fewest: None };
        all.fewest = all.find(maze.starts().collect(), KeySet::EMPTY);
        let floor = maze.tiles().filter(|&(_, tile)| tile != Tile::Wall).count() as u64;
        if floor.saturating_pow(maze.walkers() as u32) <= REFERENCE_STATES >> maze.keys().len() {
            assert_eq!(all.fewest, reference::solve(case), "{}", AsFile(case));
        }
        all
    }

    fn find(&mut self, places: Vec<Position>, held: KeySet) -> Option<u64> {
        if let Some(&known) = self.states.get(&(places.clone(), held)) {
            return known;
        }
        let Case { maze, goal, .. } = self.case;
        let (mut routes, mut ways_home) = (Vec::new(), Vec::new());
        let can_end = !goal.needs_every_key() || held == maze.keys();
        for (walker, start) in maze.starts().enumerate() {
            for (to, tile, steps) in self.legs_from(places[walker], held) {
                if let Tile::Key(letter) = tile
                    && !held.contains(letter)
                {
                    let mut next = places.clone();
                    next[walker] = to;
                    routes.extend(self.find(next, held | letter).map(|rest| steps + rest));
                } else if can_end && goal.ending() == Ending::Exit && tile == Tile::Exit {
                    routes.push(steps);
                } else if to == start {
                    ways_home.push(steps);
                }
            }
        }
        match goal.ending() {
            Ending::Anywhere if can_end => routes.push(0),
            Ending::Start if can_end => routes.push(ways_home.iter().sum()),
            _ => {}
        }
        *self.states.entry((places, held)).or_insert(routes.into_iter().min())
    }

    /// A leg ends at the first new key.
    fn legs_from(&mut self, from: Position, held: KeySet) -> Vec<Leg> {
        let maze = &self.case.maze;
        let legs = || {
            let is_open = |_, tile| !matches!(tile, Tile::Door(letter) if !held.contains(letter));
            let is_new = |tile| matches!(tile, Tile::Key(letter) if !held.contains(letter));
            let cells = distances(maze, [from], is_open, is_new).into_iter();
            let cells = cells.filter_map(|(at, steps)| Some((at, maze.get(at)?, steps.into())));
            cells.filter(|(_, tile, _)| !matches!(tile, Tile::Floor | Tile::Door(_))).collect()
        };
        self.legs.entry((from, held)).or_insert_with(legs).clone()
    }

    /// No bound may be above the steps to go of any state.
    pub fn check_bounds(&self, method: Method) {
        let check = |Ladder { plan, grid, .. }: &mut Ladder, meter: &Meter| -> Metered {
            grid.load(&self.case.maze, plan.force_tiles, meter)?;
            let task = &Task::new(&self.case.maze, self.case.goal, grid, meter);
            let graph @ Graph { sites, .. } = &Graph::new(task, grid, false)?;
            let landmarks = &Landmarks::new(*task, graph, grid, !plan.no_simplifying)?;
            let distances = &Distances::new(&landmarks.task, graph)?;
            let facts = TourFacts { sites, landmarks, distances };
            let mut tours = RegionTours::new(facts)?;
            let mut prizes = PrizeTours::new(facts, self.fewest.unwrap_or(0) + 3)?;
            let mut forest = SpanningForest::new(task, grid, sites, landmarks.required)?;
            for ((places, held), to_go) in &self.states {
                let places: Vec<_> = places.iter().map(|&at| grid.cell(at)).collect();
                // A search does not stop on a key that does not matter.
                let is_site = places.iter().all(|place| sites.cells[..sites.end].contains(place));
                if let Some(to_go) = to_go.filter(|_| is_site) {
                    let tours =
                        tours.as_mut().map_or(Ok(0), |tours| tours.estimate(*held, &places));
                    let bounds = [
                        tours?,
                        prizes.estimate(*held, &places)?,
                        forest.estimate(*held, &places)?,
                    ];
                    assert!(
                        bounds.iter().all(|&bound| bound <= to_go),
                        "{bounds:?} for {to_go} at {places:?}, {held:?}, {method:?}{}",
                        AsFile(self.case)
                    );
                }
            }
            Ok(())
        };
        method
            .solver()
            .within(Limits::default())
            .meter(UNLIMITED, check)
            .expect("the budget is ample");
    }
}
