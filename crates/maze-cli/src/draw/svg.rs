//! A maze as SVG. It brings its own paper, so it reads the same on light and dark pages, and it
//! holds no text of the user's.

use std::io::{self, Write};

use maze_core::{Move, Outcome, Position, Tile};

use super::scene::{Leg, Scene, hue, letter_hue};
use crate::memory;
use crate::words::{self, count};

/// In pixels: the largest cell, the longest side of the grid, and the legend's layout.
const CELL: f64 = 44.0;
const GRID: f64 = 880.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const COLUMN: f64 = 190.0;
const LETTER_WIDTH: f64 = 7.6;
/// Markers outgrow their cells to stay this many pixels wide, unless there are too many of them.
const MARKER: f64 = 16.0;
const FEW_MARKERS: usize = 120;

const INK: &str = "#1f2933";
const BLAME: &str = "#d90429";

pub fn svg(scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
    let (rows, cols) = (scene.case.maze.rows() as f64, scene.case.maze.cols() as f64);
    let cell = CELL.min(GRID / rows.max(cols));
    let inner = (cols * cell).max(2.0 * COLUMN).ceil();
    let caption = caption(scene, (inner / LETTER_WIDTH) as usize);
    let column = if scene.starts.len() > 1 { COLUMN + 70.0 } else { COLUMN };
    let columns = (inner / column) as usize;
    let legend_top = (2.0 * MARGIN + rows * cell).ceil() + 6.0;
    let lines = caption.len() + scene.legs.len().div_ceil(columns);
    let (width, height) = (inner + 2.0 * MARGIN, legend_top + lines as f64 * LINE);

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">"#
    )?;
    writeln!(out, "<title>A {rows}x{cols} maze: {}</title>", words::headline(scene.outcome))?;
    writeln!(
        out,
        r##"<rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="#fbfaf7" stroke="#9aa5b1"/>"##,
        width - 1.0,
        height - 1.0
    )?;
    writeln!(
        out,
        r#"<g transform="translate({:.1} {MARGIN}) scale({cell:.6})">"#,
        (width - cols * cell) / 2.0
    )?;
    writeln!(
        out,
        r##"<rect width="{cols}" height="{rows}" fill="#fff" stroke="#52606d" stroke-width="{:.4}"/>"##,
        2.0 / cell
    )?;
    area(scene, "#ffe8a3", |at| scene.is_shaded(at), out)?;
    area(scene, "#52606d", |at| scene.tile(at) == Tile::Wall, out)?;
    legs(scene, cell, out)?;
    markers(scene, cell, out)?;
    writeln!(out, "</g>")?;

    for (index, line) in caption.iter().enumerate() {
        let weight = if index == 0 { r#" font-weight="bold""# } else { "" };
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{}"{weight}>{line}</text>"#,
            legend_top + index as f64 * LINE
        )?;
    }
    for (index, leg) in scene.legs.iter().enumerate() {
        let (x, y) = (
            MARGIN + (index % columns) as f64 * column,
            legend_top + (caption.len() + index / columns) as f64 * LINE,
        );
        writeln!(
            out,
            r#"<path d="M{x} {}h18" stroke="{}" stroke-width="5"/>"#,
            y - 5.0,
            leg_colour(index)
        )?;
        writeln!(
            out,
            r#"<text x="{}" y="{y}">{}. {}, {}</text>"#,
            x + 24.0,
            index + 1,
            scene.ends(leg),
            count(leg.steps(), "step")
        )?;
    }
    writeln!(out, "</svg>")
}

/// The answer, the symbols and the reason, in lines of at most `width` characters.
fn caption(scene: &Scene<'_>, width: usize) -> Vec<String> {
    let starts = match scene.starts.len() {
        1 => "@ start".into(),
        walkers => format!("1 to {walkers} starts"),
    };
    let mut paragraphs =
        vec![words::headline(scene.outcome), format!("{starts}, ^ exit, ● key, ■ door")];
    if let Outcome::Failed(reason) = scene.outcome {
        paragraphs[0] = "No route: -1".into();
        paragraphs.extend(
            scene
                .legs
                .is_empty()
                .then(|| "Yellow can be reached; a red ring marks the blame.".into()),
        );
        let sentences = reason.to_string();
        paragraphs.extend(
            sentences
                .lines()
                .map(|sentence| format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])),
        );
    }
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if line.chars().count() + word.len() > width {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
    }
    lines
}

fn leg_colour(index: usize) -> String {
    format!("hsl({},80%,{}%)", hue(index), [42, 52, 34][index % 3])
}

/// Fills some cells as one path of rectangles: runs in a row, merged with equal runs below.
fn area(
    scene: &Scene<'_>,
    fill: &str,
    is_filled: impl Fn(Position) -> bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (rows, cols) = (scene.case.maze.rows(), scene.case.maze.cols());
    write!(out, r#"<path fill="{fill}" d="M0 0"#)?;
    // The rectangles that reach the row above, left to right: their columns and their top.
    let mut growing: Vec<(std::ops::Range<usize>, usize)> =
        memory::with_capacity(cols.div_ceil(2))?;
    let (mut runs, mut cells) =
        (memory::with_capacity(cols.div_ceil(2))?, memory::with_capacity(cols)?);
    for row in 0..=rows {
        cells.clear();
        cells.extend((0..cols).map(|col| row < rows && is_filled(Position { row, col })));
        let mut col = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            runs.extend(run[0].then_some((col..col + run.len(), row)));
            col += run.len();
        }
        for (span, top) in growing.drain(..) {
            match runs
                .binary_search_by_key(&(span.start, span.end), |(run, _)| (run.start, run.end))
            {
                Ok(same) => runs[same].1 = top,
                Err(_) => write!(out, "M{} {top}h{}V{row}H{0}z", span.start, span.len())?,
            }
        }
        std::mem::swap(&mut growing, &mut runs);
    }
    writeln!(out, r#""/>"#)
}

/// Gives each leg the first lane that no earlier leg uses on any cell that they share.
fn lanes(scene: &Scene<'_>) -> io::Result<Vec<u32>> {
    if scene.legs.len() < 2 {
        return Ok(vec![0; scene.legs.len()]);
    }
    let mut used = scene.per_cell(0_u32)?;
    let lane = |leg: &Leg<'_>| {
        let cells = || leg.positions().map(|at| scene.index(at));
        let lane = cells().fold(0, |lanes, cell| lanes | used[cell]).trailing_ones().min(31);
        cells().for_each(|cell| used[cell] |= 1 << lane);
        lane
    };
    Ok(scene.legs.iter().map(lane).collect())
}

fn legs(scene: &Scene<'_>, cell: f64, out: &mut impl Write) -> io::Result<()> {
    let lanes = lanes(scene)?;
    let count = f64::from(lanes.iter().max().map_or(1, |last| last + 1));
    // Lanes stay inside their cells, unless cells are too small to see.
    let spacing = if cell < 6.0 { 2.0 / cell } else { (0.85 / count).min(0.22) };
    for (index, (leg, lane)) in scene.legs.iter().zip(lanes).enumerate() {
        let offset = 0.5 + (f64::from(lane) - (count - 1.0) / 2.0) * spacing;
        write!(
            out,
            r#"<path fill="none" stroke="{}" stroke-width="{:.3}" stroke-linejoin="round" stroke-linecap="round" "#,
            leg_colour(index),
            (0.6 * spacing).max(1.5 / cell)
        )?;
        write!(
            out,
            r#"d="M{:.3} {:.3}"#,
            leg.from.col as f64 + offset,
            leg.from.row as f64 + offset
        )?;
        for run in leg.moves.chunk_by(|a, b| a == b) {
            let command = match run[0] {
                Move::Left => "h-",
                Move::Up => "v-",
                Move::Right => "h",
                Move::Down => "v",
            };
            write!(out, "{command}{}", run.len())?;
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

fn markers(scene: &Scene<'_>, cell: f64, out: &mut impl Write) -> io::Result<()> {
    let marked =
        || scene.case.maze.tiles().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall));
    let are_few = marked().nth(FEW_MARKERS).is_none();
    writeln!(out, r##"<g text-anchor="middle" font-size="13" font-weight="bold" fill="#fff">"##)?;
    // The markers that tell the story come last, and so lie on top.
    for telling in [false, true] {
        for (at, tile) in marked() {
            let number = scene.legs.iter().position(|leg| leg.to == at);
            if telling != (tile == Tile::Start || number.is_some() || scene.is_blamed(at)) {
                continue;
            }
            let scale = if telling || are_few { (MARKER / cell).max(0.74) } else { 0.74 } / 20.0;
            write!(
                out,
                r#"<g transform="translate({}.5 {}.5) scale({scale:.4})">"#,
                at.col, at.row
            )?;
            match tile {
                Tile::Key(letter) => {
                    write!(out, r#"<circle r="10" fill="hsl({},65%,36%)"/>"#, letter_hue(letter))?;
                }
                Tile::Door(letter) => write!(
                    out,
                    r#"<path d="M-10-10h20v20h-20z" fill="hsl({},65%,36%)"/>"#,
                    letter_hue(letter)
                )?,
                _ => write!(
                    out,
                    r#"<rect x="-10" y="-10" width="20" height="20" rx="6" fill="{INK}"/>"#
                )?,
            }
            let symbol =
                scene.walker_at(at).map_or(tile.symbol(), |walker| char::from(b'0' + walker as u8));
            write!(out, r#"<text y="4.5">{symbol}</text>"#)?;
            if let (Tile::Key(_), Some(index)) = (tile, number) {
                write!(
                    out,
                    r#"<circle cx="10" cy="-10" r="6.5" stroke="{INK}"/><text x="10" y="-7" font-size="8.5" fill="{INK}">{}</text>"#,
                    index + 1
                )?;
            }
            if scene.is_blamed(at) {
                write!(out, r#"<circle r="16" fill="none" stroke="{BLAME}" stroke-width="3"/>"#)?;
            }
            writeln!(out, "</g>")?;
        }
    }
    writeln!(out, "</g>")
}
