//! Makes doors matter on any terrain. All cells at one distance from the start become doors of
//! one letter, so no way avoids them, and the key goes somewhere nearer. Where doors must be few,
//! all but one of those cells become walls instead.

use std::collections::TryReserveError;

use super::canvas::Canvas;
use super::rings::Rings;
use super::rng::Rng;
use crate::format::Statement;
use crate::maze::{Letter, Tile};

/// How keys, and extras, are strewn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keys {
    /// Each just behind the door before its own.
    InOrder,
    Anywhere,
    /// Anywhere, and this percentage of the floor gets spare keys and further doors.
    Crowded(usize),
}

/// What keeps the walker from the exit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    WalledExit,
    MissingKey,
    /// These three put the first key in the corner, behind walls, its own door or the second's.
    WalledKey,
    OwnDoor,
    Cycle,
}

impl Flaw {
    /// The distances that the flaw takes up.
    pub fn depth(self) -> usize {
        match self {
            Self::MissingKey => 0,
            Self::WalledExit => 1,
            Self::WalledKey | Self::OwnDoor | Self::Cycle => 2,
        }
    }
}

/// The most letters on a terrain that joins opposite corners, or `None` if not even an exit fits.
pub(super) fn capacity(rows: usize, cols: usize, flaw: Option<Flaw>) -> Option<usize> {
    (rows + cols).checked_sub(3 + flaw.map_or(0, Flaw::depth)).map(|depth| depth / 2)
}

/// Puts the start, the exit, and a gate and a key for each letter on a bare terrain. The letters
/// must be within its [`capacity`]. Without a `flaw`, the maze has a route.
pub(super) fn lay(
    canvas: &mut Canvas,
    rings: &mut Rings,
    letters: &[Letter],
    keys: Keys,
    flaw: Option<Flaw>,
    statement: &Statement,
    rng: &mut Rng,
) -> Result<(), TryReserveError> {
    let needed = 2 * letters.len() + 1 + flaw.map_or(0, Flaw::depth);
    let pocket = match flaw {
        Some(Flaw::WalledKey) => Some(Tile::Wall),
        Some(Flaw::OwnDoor) => Some(Tile::Door(letters[0])),
        Some(Flaw::Cycle) => Some(Tile::Door(letters[1])),
        _ => None,
    };
    let anywhere = rng.below(canvas.area());
    let may_start_anywhere = pocket.is_none() && canvas.has(anywhere, Tile::Floor);
    if may_start_anywhere {
        rings.spread(canvas, anywhere)?;
    }
    if !may_start_anywhere || rings.depth() < needed {
        rings.spread(canvas, 0)?;
    }

    let (home, depth) = (if pocket.is_some() { 2 } else { 0 }, rings.depth());
    let [mut start, exit] = [home, depth].map(|distance| rng.pick(rings.at(distance)));
    // The distances at which the zones begin, and their end. Each but the first begins with a gate.
    let zones = &mut [home; Letter::COUNT + 2][..letters.len() + 2];
    zones[letters.len() + 1] = depth + 1;
    let gates = &mut zones[1..=letters.len()];
    gates.fill_with(|| rng.between(0, depth - needed));
    gates.sort_unstable();
    gates.iter_mut().zip(1..).for_each(|(slack, index)| *slack += home + 2 * index);
    let gates = &zones[1..=letters.len()];
    if flaw == Some(Flaw::WalledExit) {
        paint(canvas, rings, depth - 1, Tile::Wall);
    }
    let path = statement.limits_doors().then(|| rings.path_to(exit, canvas.cols)).transpose()?;
    let mut first_distances = Vec::new();
    if let Some(path) = &path {
        first_distances = rings.distances(canvas.area())?;
        for &gate in gates.iter().chain(pocket.map(|_| &1)) {
            paint(canvas, rings, gate, Tile::Wall);
            canvas.put(path[gate] as usize, Tile::Floor);
        }
        // The new walls cut some cells off, and put others farther away, but not those of the path.
        start = path[home];
        rings.spread(canvas, path[0] as usize)?;
    }
    let shut = |canvas: &mut Canvas, distance: usize, tile| match &path {
        Some(path) => canvas.put(path[distance] as usize, tile),
        None => paint(canvas, rings, distance, tile),
    };

    canvas.put(start as usize, Tile::Start);
    canvas.put(exit as usize, Tile::Exit);
    let missing = (flaw == Some(Flaw::MissingKey)).then(|| rng.below(letters.len()));
    for (index, (&letter, &gate)) in letters.iter().zip(gates).enumerate() {
        if !statement.is_paired || pocket != Some(Tile::Door(letter)) {
            shut(canvas, gate, Tile::Door(letter));
        }
        if let Some(tile) = pocket.filter(|_| index == 0) {
            shut(canvas, 0, Tile::Key(letter));
            shut(canvas, 1, tile);
        } else if missing != Some(index) {
            let first = if keys == Keys::InOrder { zones[index] } else { home };
            // A cell that the walls have put farther away may still lie before the last gate.
            let is_behind = |&cell: &usize| {
                first_distances.get(cell).is_none_or(|&distance| distance as usize >= first)
            };
            let mut cells =
                std::iter::repeat_with(|| rng.pick(rings.between(first, gate)) as usize);
            canvas.place(Tile::Key(letter), || cells.find(is_behind).unwrap_or_default());
        }
    }

    if let Keys::Crowded(percent) = keys {
        crowd(canvas, rings, zones, letters, percent, rng);
    }
    Ok(())
}

/// Puts spare keys and further doors on a percentage of the floor. A door is added only in a zone
/// beyond the gate of its letter, so the maze stays solvable.
fn crowd(
    canvas: &mut Canvas,
    rings: &Rings,
    zones: &[usize],
    letters: &[Letter],
    percent: usize,
    rng: &mut Rng,
) {
    for (opened, &[near, far]) in zones.array_windows().enumerate().filter(|_| !letters.is_empty())
    {
        for &cell in rings.between(near, far) {
            if canvas.has(cell as usize, Tile::Floor) && rng.percent(percent) {
                let is_door = opened > 0 && rng.percent(75);
                let tile = if is_door {
                    Tile::Door(rng.pick(&letters[..opened]))
                } else {
                    Tile::Key(rng.pick(letters))
                };
                canvas.put(cell as usize, tile);
            }
        }
    }
}

fn paint(canvas: &mut Canvas, rings: &Rings, distance: usize, tile: Tile) {
    rings.at(distance).iter().for_each(|&cell| canvas.put(cell as usize, tile));
}
