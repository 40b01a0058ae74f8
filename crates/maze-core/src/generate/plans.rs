//! The mazes that are laid out whole: rooms, and the open field.

use std::collections::TryReserveError;
use std::iter::repeat_n;

use super::canvas::Canvas;
use super::rng::Rng;
use crate::maze::{Letter, Tile};

/// The least distance from one wall between rooms to the next.
const SMALLEST_ROOM: usize = 3;

/// How many doorways the way from the first room to the last passes.
fn doorways(rows: usize, cols: usize, pitch: usize) -> usize {
    ((rows + 1) / pitch + (cols + 1) / pitch).saturating_sub(2)
}

pub(super) fn rooms_capacity(rows: usize, cols: usize) -> Option<usize> {
    (rows.min(cols) >= 2).then(|| doorways(rows, cols, SMALLEST_ROOM))
}

/// A lattice of rooms. Doorways farther on have later letters, with some choice among them.
pub(super) fn rooms(
    rows: usize,
    cols: usize,
    letters: &[Letter],
    rng: &mut Rng,
) -> Result<Canvas, TryReserveError> {
    let roomy = (rows.max(cols) / 12).max(4).min(rows.min(cols) + 1);
    let pitch = (SMALLEST_ROOM..=roomy)
        .rfind(|&pitch| doorways(rows, cols, pitch) >= letters.len())
        .unwrap_or(SMALLEST_ROOM);
    let (down, across, stages) =
        ((rows + 1) / pitch, (cols + 1) / pitch, doorways(rows, cols, pitch));
    let mut canvas = Canvas::filled(rows, cols, Tile::Floor)?;
    for wall in 1..down {
        (0..cols).for_each(|col| canvas.set(wall * pitch - 1, col, Tile::Wall));
    }
    for wall in 1..across {
        (0..rows).for_each(|row| canvas.set(row, wall * pitch - 1, Tile::Wall));
    }
    let letter_at = |stage: usize| stage * letters.len() / stages;
    for (i, j) in (0..down).flat_map(|i| (0..across).map(move |j| (i, j))) {
        // The doorways along the top and right edges make sure that every letter is used.
        let doorway = |rng: &mut Rng, on_edge: bool| match letters
            .get(letter_at(i + j).saturating_sub(usize::from(!on_edge && rng.percent(30))))
        {
            Some(&letter) if on_edge || rng.percent(90) => Tile::Door(letter),
            _ => Tile::Floor,
        };
        if j + 1 < across {
            let tile = doorway(rng, i == 0);
            canvas.set(i * pitch + rng.below(pitch - 1), (j + 1) * pitch - 1, tile);
        }
        if i + 1 < down {
            let tile = doorway(rng, j + 1 == across);
            canvas.set((i + 1) * pitch - 1, j * pitch + rng.below(pitch - 1), tile);
        }
    }
    canvas.set(0, 0, Tile::Start);
    canvas.set(rows - 1, cols - 1, Tile::Exit);
    for (index, &letter) in letters.iter().enumerate() {
        let first_needed = (index * stages).div_ceil(letters.len());
        canvas.place(Tile::Key(letter), || {
            let i = rng.below(down.min(first_needed + 1));
            let j = rng.below(across.min(first_needed + 1 - i));
            (i * pitch + rng.below(pitch - 1)) * cols + j * pitch + rng.below(pitch - 1)
        });
    }
    Ok(canvas)
}

pub(super) fn field_capacity(rows: usize, cols: usize, copies: usize) -> Option<usize> {
    // Each letter takes a door, the wall below it and its keys.
    (rows >= 2).then(|| (cols - 2).min((rows * cols - 3) / (2 + copies)))
}

/// Open ground, with the exit at the end of a passage that has a door of every letter. The order
/// of the keys is the whole problem, and a plain search visits every state.
pub(super) fn field(
    rows: usize,
    cols: usize,
    letters: &[Letter],
    copies: usize,
    rng: &mut Rng,
) -> Result<Canvas, TryReserveError> {
    let mut canvas = Canvas::filled(rows, cols, Tile::Floor)?;
    for (col, tile) in
        [Tile::Exit].into_iter().chain(letters.iter().copied().map(Tile::Door)).enumerate()
    {
        canvas.set(0, col, tile);
        canvas.set(1, col, Tile::Wall);
    }
    for tile in
        letters.iter().flat_map(|&letter| repeat_n(Tile::Key(letter), copies)).chain([Tile::Start])
    {
        canvas.place(tile, || rng.below(rows * cols));
    }
    Ok(canvas)
}
