//! Where things go in the picture, and the shapes that several parts of it use.

use core::fmt::NumBuffer;
use std::fmt::Display;

use maze_core::Position;
use svg::node::element::{Circle, Group, Text};

pub const INK: &str = "#1f2933";

/// Pixels right and down from the grid's corner.
pub type Point = (f32, f32);

/// Commands in one path. librsvg refuses a very long attribute, and CairoSVG is slow on one.
pub const PATH_COMMANDS: usize = 1000;

pub struct Canvas {
    /// A cell's side in pixels. It is whole, so that walls have sharp edges.
    pub cell: usize,
    size: Point,
    /// The discs that labels cover: their centres and radii.
    taken: Vec<(Point, f32)>,
}

impl Canvas {
    pub fn new(rows: usize, cols: usize) -> Self {
        let cell = (1800 / rows.max(cols)).clamp(2, 44);
        Self { cell, size: ((cols * cell) as f32, (rows * cell) as f32), taken: Vec::new() }
    }

    pub fn centre(&self, Position { row, col }: Position) -> Point {
        ((col as f32 + 0.5) * self.cell as f32, (row as f32 + 0.5) * self.cell as f32)
    }

    /// A group whose unit is a cell.
    pub fn in_cells(&self) -> Group {
        Group::new().set("transform", format!("scale({})", self.cell)).set("fill", "none")
    }

    /// Takes a disc for a label, unless it would overlap an earlier one.
    pub fn claim(&mut self, centre: Point, radius: f32) -> bool {
        let is_free = self.taken.iter().all(|&(at, other)| distance(at, centre) >= radius + other);
        self.taken.extend(is_free.then_some((centre, radius)));
        is_free
    }

    /// Takes a free disc inside the grid, going out from a point in a spiral. That widens fast in
    /// the end, since in a thin maze the nearest room may be far off.
    pub fn claim_near(&mut self, (x, y): Point, radius: f32) -> Point {
        let (width, height) = self.size;
        let mut spiral = (0..1000_u16).map(f32::from).map(|turn| {
            let (sin, cos) = (turn * 2.4).sin_cos();
            let reach = radius * turn.sqrt().max(turn / 4.0 - 80.0);
            let (x, y) = ((x + reach * cos).round(), (y + reach * sin).round());
            (x.clamp(0.0, width), y.clamp(0.0, height))
        });
        spiral.find(|&centre| self.claim(centre, radius)).unwrap_or((x, y))
    }
}

/// Adds a whole number to a path's data. `svg::Data` would print it as a float, which is slow.
#[inline]
pub fn push_number(data: &mut String, before: &str, number: isize) {
    data.push_str(before);
    data.push_str(number.format_into(&mut NumBuffer::new()));
}

pub fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// A group whose origin is at a point.
pub fn group(x: impl Display, y: impl Display) -> Group {
    Group::new().set("transform", format!("translate({x:.1} {y:.1})"))
}

/// Bold white text that is centred on the origin.
pub fn label(text: impl Display, size: u8) -> Text {
    let text = Text::new(text.to_string()).set("y", size * 3 / 8).set("text-anchor", "middle");
    text.set("font-size", size).set("font-weight", "bold").set("fill", "#ffffff")
}

/// Neighbouring legs differ clearly. A colour comes again after ten, so legs are numbered too.
pub fn leg_colour(number: usize) -> &'static str {
    const COLOURS: [&str; 10] = [
        "#1565d8", "#e02020", "#11913a", "#c020c8", "#e07800", "#00909e", "#6a2fd0", "#8a5a20",
        "#e8488a", "#2b2b2b",
    ];
    COLOURS[(number - 1) % COLOURS.len()]
}

/// A leg's number, in its colour on white, which no key or door is.
pub fn tag((x, y): Point, number: usize) -> Group {
    let colour = leg_colour(number);
    let disc = Circle::new().set("r", 8).set("fill", "#ffffff").set("stroke", colour);
    group(x, y).add(disc.set("stroke-width", 1.5)).add(label(number, 10).set("fill", colour))
}
