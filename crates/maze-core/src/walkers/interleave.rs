//! Makes one route of the routes that the walkers would take alone.
//!
//! Each goes on until it meets a locked door, and waits there for the others. Going on never harms
//! another walker, so if this gets stuck, no other order of the same moves is legal.

use super::legs::{Leg, Legs};
use crate::grid::{Cell, Grid};
use crate::maze::{KeySet, Route, Tile};
use crate::model::Task;

/// `None` if the walkers wait for each other, or leave out a key that the goal needs. With an exit,
/// the route of the `leaver` ends there.
pub(crate) fn interleave(
    task: &Task,
    grid: &Grid,
    routes: &[&Route],
    leaver: usize,
) -> Option<Legs> {
    let starts: Vec<Cell> = task.maze.starts().map(|start| grid.cell(start)).collect();
    let walks = routes.iter().zip(task.maze.starts());
    let mut walks: Vec<_> = walks.map(|(route, start)| route.positions(start).peekable()).collect();
    let (mut legs, mut places) = (Legs::default(), starts.clone());
    let (mut held, mut has_moved) = (KeySet::EMPTY, true);
    let tile = |at| Tile::of_byte(task.maze.byte(at));
    let is_locked =
        |at, held: KeySet| matches!(tile(at), Tile::Door(letter) if !held.contains(letter));
    while std::mem::take(&mut has_moved) {
        for (walk, place) in walks.iter_mut().zip(&mut places) {
            while let Some(at) = walk.next_if(|&at| !is_locked(at, held)) {
                (legs.steps, has_moved) = (legs.steps + 1, true);
                if let Tile::Key(letter) = tile(at)
                    && (task.letters - held).contains(letter)
                {
                    let from = std::mem::replace(place, grid.cell(at));
                    legs.list.push(Leg { from, to: Some(*place), open: held });
                    held |= letter;
                }
            }
        }
    }
    legs.end(task, &places, &starts, places[leaver], held);
    let is_done =
        walks.iter_mut().all(|walk| walk.next().is_none()) && held.contains(task.needed());
    is_done.then_some(legs)
}
