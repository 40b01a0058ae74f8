//! The route: a line for each leg, with arrowheads and the leg's number along it.

use std::io;

use maze_core::{Position, Tile};
use svg::Node;
use svg::node::element::path::Data;
use svg::node::element::{Group, Path};

use super::canvas::{Canvas, PATH_COMMANDS, Point, distance, group, leg_colour, push_number, tag};
use crate::draw::scene::{Leg, Scene};

/// The pixels between two signs on a leg, as the crow flies. A sign is an arrowhead or a number.
const SIGN_GAP: f32 = 56.0;
/// The most signs on one leg, and how many of them there are to each number.
const MAX_SIGNS: usize = 60;
const SIGNS_PER_TAG: usize = 5;

pub fn draw(scene: &Scene<'_>, canvas: &mut Canvas) -> io::Result<Group> {
    let (lanes, cell) = (lanes(scene)?, canvas.cell as f32);
    let count = lanes.iter().max().map_or(1.0, |&last| last as f32 + 1.0);
    // Lanes stay inside their cells, unless those are too small to tell apart anyway.
    let spacing = ((0.9 * cell).max(8.0) / count).min((0.22 * cell).max(3.0));
    let mut lines =
        canvas.in_cells().set("stroke-linejoin", "round").set("stroke-linecap", "round");
    let width = (0.65 * spacing).max(2.0);
    lines.assign("stroke-width", rounded(width / cell));
    let mut signs = Group::new();
    for (leg, lane) in scene.legs.iter().zip(lanes) {
        let offset = (lane as f32 - (count - 1.0) / 2.0) * spacing;
        for data in paths(leg, 0.5 + offset / cell) {
            lines.append(Path::new().set("stroke", leg_colour(leg.number)).set("d", data));
        }
        signs.append(signposts(scene, canvas, leg, offset, 5.0 + width));
    }
    Ok(Group::new().add(lines).add(signs))
}

/// Gives each leg the first lane that no earlier leg uses on any cell that they share.
fn lanes(scene: &Scene<'_>) -> io::Result<Vec<u32>> {
    let mut used = scene.per_cell(0_u32)?;
    let lane = |leg: &Leg<'_>| {
        let cells = || leg.positions().map(|at| scene.index(at));
        let lane = cells().fold(0, |lanes, cell| lanes | used[cell]).trailing_ones().min(31);
        cells().for_each(|cell| used[cell] |= 1 << lane);
        lane
    };
    Ok(scene.legs.iter().map(lane).collect())
}

/// A leg's line in pieces, `offset` cells right of and below the corners of its cells.
fn paths(leg: &Leg<'_>, offset: f32) -> impl Iterator<Item = String> {
    let (mut runs, mut at) = (leg.moves.chunk_by(|a, b| a == b).peekable(), leg.from);
    std::iter::from_fn(move || {
        runs.peek()?;
        let [x, y] = [at.col, at.row].map(|index| rounded(index as f32 + offset));
        let mut data = format!("M{x},{y}");
        for run in runs.by_ref().take(PATH_COMMANDS) {
            at = run.iter().copied().fold(at, Position::step);
            push_number(&mut data, [" h-", " v-", " h", " v"][run[0] as usize], run.len() as isize);
        }
        Some(data)
    })
}

/// Arrowheads along a leg, with its number in place of some, wherever nothing else is drawn.
/// `offset` is that of its lane, and `size` half an arrowhead, both in pixels.
fn signposts(
    scene: &Scene<'_>,
    canvas: &mut Canvas,
    leg: &Leg<'_>,
    offset: f32,
    size: f32,
) -> Group {
    // Among tiny cells, an arrowhead shows the drift of the last few steps and not each wiggle.
    let lag = 12_usize.div_ceil(canvas.cell).min(leg.moves.len());
    let behind = [leg.from].into_iter().chain(leg.positions());
    let (mut signs, mut count, mut last) = (Group::new(), 0, None::<(usize, Point)>);
    for (step, (from, to)) in behind.zip(leg.positions().skip(lag - 1)).enumerate() {
        let [tail, head] = [from, to].map(|at| canvas.centre(at));
        // With large cells the sign stands between two, where it covers neither's marker.
        let (x, y) =
            if lag == 1 { ((tail.0 + head.0) / 2.0, (tail.1 + head.1) / 2.0) } else { head };
        let at = (x + offset, y + offset);
        let is_due = last.is_none_or(|(then, sign)| {
            step - then >= leg.moves.len() / MAX_SIGNS && distance(sign, at) >= SIGN_GAP
        });
        let is_clear = [from, to].iter().all(|&cell| scene.tile(cell) == Tile::Floor);
        let is_tag = is_clear && count % SIGNS_PER_TAG == 1;
        // A leg that is short, or hemmed in by markers, gets an arrowhead even so.
        let is_overdue = count == 0 && 2 * (step + 1) >= leg.moves.len();
        let radius = if is_tag { 9.0 } else { size };
        if !(is_due && (is_clear || is_overdue) && canvas.claim(at, radius)) {
            continue;
        }
        signs.append(if is_tag {
            tag(at, leg.number)
        } else {
            arrowhead(at, size, (head.1 - tail.1).atan2(head.0 - tail.0).to_degrees(), leg.number)
        });
        (count, last) = (count + 1, Some((step, at)));
    }
    signs
}

fn arrowhead((x, y): Point, size: f32, degrees: f32, number: usize) -> Group {
    let size = size.round();
    let corners = Data::new().move_to((size, 0)).line_to((-size, size - 1.0, -size, 1.0 - size));
    let shape = Path::new().set("d", corners.close()).set("fill", leg_colour(number));
    group(x, y)
        .add(shape.set("stroke", "#ffffff").set("transform", format!("rotate({degrees:.0})")))
}

fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
