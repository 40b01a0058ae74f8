//! Many cells in one colour, in few bytes.

use maze_core::{Position, Tile};
use svg::Node;
use svg::node::element::path::Data;
use svg::node::element::{Group, Path};

use super::canvas::{Canvas, PATH_COMMANDS};
use crate::draw::scene::Scene;

/// Fills the cells that pass a test.
pub fn fill(
    scene: &Scene<'_>,
    canvas: &Canvas,
    colour: &str,
    is_filled: impl Fn(Position, Tile) -> bool,
) -> Group {
    let cells = scene.case.maze.tiles().filter(|&(at, tile)| is_filled(at, tile));
    paint(canvas, colour, cells.map(|(at, _)| at))
}

/// Draws each run of cells in a row as a line one cell thick. Cells must come in reading order.
pub fn paint(canvas: &Canvas, colour: &str, cells: impl Iterator<Item = Position>) -> Group {
    let mut group = canvas.in_cells().set("stroke", colour).set("shape-rendering", "crispEdges");
    let mut cells = cells.peekable();
    while cells.peek().is_some() {
        let (mut data, mut pen) = (Data::new(), (0.0, 0.0));
        while data.len() < PATH_COMMANDS
            && let Some(Position { row, col }) = cells.next()
        {
            let mut len = 1;
            while cells.next_if_eq(&Position::new(row, col + len)).is_some() {
                len += 1;
            }
            let (x, y) = (col as f32, row as f32 + 0.5);
            data = data.move_by((x - pen.0, y - pen.1)).horizontal_line_by(len);
            pen = (x + len as f32, y);
        }
        group.append(Path::new().set("d", data));
    }
    group
}
