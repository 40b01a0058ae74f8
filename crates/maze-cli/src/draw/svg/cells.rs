//! Many cells in one colour, in few bytes.

use maze_core::Position;
use svg::Node;
use svg::node::element::{Group, Path};

use super::canvas::{Canvas, PATH_COMMANDS, push_number};

/// Draws each run of cells in a row as a line one cell thick. Cells must come in reading order.
pub fn paint(canvas: &Canvas, colour: &str, cells: impl Iterator<Item = Position>) -> Group {
    let mut group = canvas.in_cells().set("stroke", colour).set("shape-rendering", "crispEdges");
    let mut cells = cells.peekable();
    while cells.peek().is_some() {
        let (mut data, mut pen) = (String::from("M0 .5"), Position::new(0, 0));
        for _ in 0..PATH_COMMANDS / 2 {
            let Some(Position { row, col }) = cells.next() else { break };
            let mut len = 1;
            while cells.next_if_eq(&Position::new(row, col + len)).is_some() {
                len += 1;
            }
            push_number(&mut data, "m", col as isize - pen.col as isize);
            push_number(&mut data, " ", (row - pen.row) as isize);
            push_number(&mut data, "h", len as isize);
            pen = Position::new(row, col + len);
        }
        group.append(Path::new().set("d", data));
    }
    group
}
