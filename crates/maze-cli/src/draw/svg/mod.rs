//! A maze as SVG. It brings its own paper, so it reads the same on light and dark pages, and it
//! holds no text of the user's.

mod canvas;
mod cells;
mod legend;
mod legs;
mod markers;

use std::io::{self, Write};

use anyhow::ensure;
use maze_core::{Maze, Tile};
use svg::Document;
use svg::node::element::{Rectangle, Title};

use super::scene::Scene;
use crate::{memory, words};
use canvas::{Canvas, INK, group};

/// Renderers refuse much larger pictures, or take minutes over them.
const MAX_SIDE: usize = 4096;
const MAX_CELLS: usize = 1 << 20;
const MAX_TURNS: usize = 1 << 20;

/// The pixels around the grid, and the least width of the legend.
const MARGIN: usize = 20;
const LEGEND: usize = 420;

pub fn check_size(maze: &Maze) -> anyhow::Result<()> {
    let (rows, cols) = (maze.rows(), maze.cols());
    ensure!(
        rows.max(cols) <= MAX_SIDE && rows * cols <= MAX_CELLS,
        "this {rows}x{cols} maze is too large for `--svg`, whose limits are {MAX_CELLS} cells \
         (1024x1024) and {MAX_SIDE} rows or columns; `maze show FILE | less -S` draws it as \
         text, and `maze --json FILE` gives its route"
    );
    Ok(())
}

/// The straight runs of all legs, or an error if there are too many. A single leg always passes,
/// since it enters no cell twice.
pub fn count_turns(scene: &Scene<'_>) -> anyhow::Result<usize> {
    let turns = scene.legs.iter().map(|leg| leg.moves.chunk_by(|a, b| a == b).count()).sum();
    ensure!(
        turns <= MAX_TURNS,
        "the route has {turns} turns, and the limit for `--svg` is {MAX_TURNS}; `--leg N` draws \
         one of its {} legs, and `--plain` the maze alone",
        scene.legs.len()
    );
    Ok(turns)
}

pub fn draw(scene: &Scene<'_>, turns: usize, out: &mut impl Write) -> io::Result<()> {
    let maze = &scene.case.maze;
    let (rows, cols) = (maze.rows(), maze.cols());
    // The document is made of many small allocations, which would abort if there were no room.
    memory::check_room((16 << 20) + 16 * (rows * cols + turns))?;

    let mut canvas = Canvas::new(rows, cols);
    let (across, down) = (cols * canvas.cell, rows * canvas.cell);
    let inner = if scene.outcome.is_some() { across.max(LEGEND) } else { across };
    let (legend, legend_height) = legend::draw(scene, inner);
    let (width, height) = (inner + 2 * MARGIN, down + legend_height + 2 * MARGIN);

    // Walls are paler where cells are small, so that thin legs stand out among them.
    let wall = if canvas.cell > 24 || scene.legs.is_empty() { "#52606d" } else { "#cbd2d9" };
    let (marked_cells, markers) = markers::draw(scene, &mut canvas);
    let grid = group((width - across) / 2, MARGIN)
        .add(frame(across, down, "#ffffff", "#52606d"))
        .add(cells::paint(&canvas, "#ffe8a3", scene.shaded()))
        .add(cells::paint(&canvas, wall, maze.positions(Tile::Wall)))
        .add(marked_cells)
        .add(legs::draw(scene, &mut canvas)?)
        .add(markers);

    let answer = scene.outcome.map(|outcome| format!(": {}", words::headline(outcome)));
    let document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "sans-serif")
        .set("font-size", 14)
        .set("fill", INK)
        .add(Title::new(format!("A {rows}x{cols} maze{}", answer.unwrap_or_default())))
        .add(frame(width, height, "#fbfaf7", "#9aa5b1").set("rx", 10))
        .add(grid)
        .add(group(MARGIN, down + MARGIN).add(legend));
    writeln!(out, "{document}")
}

fn frame(width: usize, height: usize, fill: &str, stroke: &str) -> Rectangle {
    let rectangle = Rectangle::new().set("width", width).set("height", height);
    rectangle.set("fill", fill).set("stroke", stroke).set("stroke-width", 2)
}
