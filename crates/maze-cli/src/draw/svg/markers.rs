//! Starts, exits, keys and doors.
//!
//! Where cells are large enough, each gets a marker with its symbol. Otherwise the cells are only
//! coloured, and a few get a marker that is larger than they are, moved aside if need be.

use maze_core::{Position, Tile};
use svg::Node;
use svg::node::element::{Circle, Definitions, Group, Line, Rectangle, Use};

use super::canvas::{Canvas, INK, distance, group, label, tag};
use super::cells;
use crate::draw::colour;
use crate::draw::scene::Scene;

/// The least pixels of a cell that holds its own marker.
const LEGIBLE: usize = 13;
/// Among smaller cells, a tile has a marker on each of its cells only if they are this few.
const FEW: usize = 20;
/// A tile with more cells than this is painted pale, so as not to drown the route.
const CROWD: usize = 1000;
const BLAME: &str = "#d90429";

/// The coloured cells, which go below the route, and the markers, which go above it.
pub fn draw(scene: &Scene<'_>, canvas: &mut Canvas) -> (Group, Group) {
    let (maze, fits) = (&scene.case.maze, canvas.cell >= LEGIBLE);
    let (mut painted, mut shapes, mut marked) = (Group::new(), Definitions::new(), Vec::new());
    let side = if fits { (canvas.cell * 3 / 4).max(canvas.cell.min(20)) } else { 24 };
    let notable = if fits { Vec::new() } else { notable(scene) };
    for tile in ('@'..='z').filter_map(|symbol| Tile::try_from(symbol).ok()) {
        let Some(first) = maze.positions(tile).next() else { continue };
        shapes.append(shape(tile, tile, side).set("id", id(tile)));
        if fits || maze.positions(tile).nth(FEW).is_none() {
            marked.extend(maze.positions(tile));
        } else {
            let before = marked.len();
            marked.extend(notable.iter().filter(|&&at| maze[at] == tile));
            marked.extend((marked.len() == before).then_some(first));
        }
        if !fits {
            let is_pale = !scene.legs.is_empty() && maze.positions(tile).nth(CROWD).is_some();
            let cells = cells::paint(canvas, &fill_colour(tile), maze.positions(tile));
            painted.append(if is_pale { cells.set("stroke-opacity", 0.2) } else { cells });
        }
    }

    let (mut pointers, mut markers, mut notes) = (Group::new(), Group::new(), Group::new());
    let radius = side as f32 / 2.0;
    for at in marked {
        let cell = canvas.centre(at);
        let (x, y) = if fits { cell } else { canvas.claim_near(cell, radius + 2.0) };
        if distance((x, y), cell) > radius {
            let line = Line::new().set("x1", x).set("y1", y).set("x2", cell.0).set("y2", cell.1);
            pointers.append(line);
        }
        if let Some(walker) = scene.walker_at(at) {
            markers.append(group(x, y).add(shape(Tile::Start, walker, side)));
        } else {
            let href = format!("#{}", id(maze[at]));
            markers.append(Use::new().set("href", href).set("x", x).set("y", y));
        }
        if let Some(leg) = scene.legs.iter().find(|leg| leg.to == at) {
            let corner = (x + radius + 2.0, y - radius - 2.0);
            canvas.claim(corner, 9.0);
            notes.append(tag(corner, leg.number));
        }
        if scene.is_blamed(at) {
            let ring = Circle::new().set("r", 1.6 * radius).set("fill", "none");
            notes.append(group(x, y).add(ring.set("stroke", BLAME).set("stroke-width", 3)));
        }
    }
    (painted, Group::new().add(shapes).add(pointers.set("stroke", INK)).add(markers).add(notes))
}

/// The cells that the answer is about: where legs end, where the route first passes a door of
/// each letter, and what is to blame.
fn notable(scene: &Scene<'_>) -> Vec<Position> {
    let mut cells = Vec::from_iter(scene.legs.iter().flat_map(|leg| [leg.from, leg.to]));
    for at in scene.legs.iter().flat_map(|leg| leg.positions()) {
        let tile = scene.tile(at);
        if matches!(tile, Tile::Door(_)) && cells.iter().all(|&cell| scene.tile(cell) != tile) {
            cells.push(at);
        }
    }
    cells.extend(&scene.blamed);
    cells.sort();
    cells.dedup();
    cells
}

fn id(tile: Tile) -> String {
    format!("tile{}", u32::from(tile.symbol()))
}

fn fill_colour(tile: Tile) -> String {
    match tile {
        Tile::Key(letter) | Tile::Door(letter) => colour::hex(letter),
        _ => INK.into(),
    }
}

/// A symbol on a disc for a key, on a square for a door, and else on a rounded square.
fn shape(tile: Tile, symbol: impl std::fmt::Display, side: usize) -> Group {
    let half = side as f32 / 2.0;
    let rounding = match tile {
        Tile::Key(_) => side.div_ceil(2),
        Tile::Door(_) => 0,
        _ => side / 4,
    };
    let plate = Rectangle::new().set("x", -half).set("y", -half).set("rx", rounding);
    let plate = plate.set("width", side).set("height", side).set("fill", fill_colour(tile));
    Group::new().add(plate.set("stroke", "#ffffff")).add(label(symbol, (side * 3 / 4) as u8))
}
