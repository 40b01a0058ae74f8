//! The words below the grid: the answer, the symbols, the reason for -1 and the list of legs.

use maze_core::Reason;
use svg::Node;
use svg::node::element::{Group, Line, Text};

use super::canvas::{group, leg_colour, tag};
use crate::draw::scene::Scene;
use crate::words::{self, count};

/// In pixels: the height of a line, and the width of an average character.
const LINE: usize = 22;
const CHARACTER: usize = 8;

/// The legend for a given width, and its height.
pub fn draw(scene: &Scene<'_>, width: usize) -> (Group, usize) {
    let (mut legend, mut y) = (Group::new(), 0);
    for (index, paragraph) in caption(scene).iter().enumerate() {
        for line in textwrap::wrap(paragraph, width / CHARACTER) {
            y += LINE;
            let text = Text::new(line).set("y", y + 4);
            legend.append(if index == 0 { text.set("font-weight", "bold") } else { text });
        }
    }
    let entries = scene
        .legs
        .iter()
        .map(|leg| (leg.number, format!("{}, {}", scene.ends(leg), count(leg.steps(), "step"))));
    let longest = entries.clone().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
    let column = 60 + longest * CHARACTER;
    let columns = (width / column).max(1);
    for (index, (number, text)) in entries.enumerate() {
        let line = Line::new().set("x2", 40).set("stroke", leg_colour(number));
        let entry = group(index % columns * column, y + (1 + index / columns) * LINE)
            .add(line.set("stroke-width", 4))
            .add(tag((20.0, 0.0), number))
            .add(Text::new(text).set("x", 46).set("y", 5));
        legend.append(entry);
    }
    (legend, y + scene.legs.len().div_ceil(columns) * LINE)
}

fn caption(scene: &Scene<'_>) -> Vec<String> {
    let Some(outcome) = scene.outcome else { return Vec::new() };
    let symbols = match scene.starts.len() {
        1 => "@ start, ^ exit, ● key, ■ door".into(),
        walkers => format!("1 to {walkers} starts, ^ exit, ● key, ■ door"),
    };
    let Some(reason) = outcome.reason() else { return vec![words::headline(outcome), symbols] };
    let mut paragraphs = vec!["No route: -1".into(), symbols];
    if scene.has_shading() {
        let blame = if scene.blamed.is_empty() { "" } else { "; a red ring marks the blame" };
        paragraphs.push(format!("Yellow can be reached{blame}."));
    }
    let sentence = |line: &str| format!("{}{}.", line[..1].to_uppercase(), &line[1..]);
    paragraphs.extend(reason.to_string().lines().map(sentence));
    if let Reason::TooLong(_) | Reason::TooLongAtLeast(_) = reason {
        paragraphs.push(format!("The limit is {}.", scene.case.limit));
    }
    paragraphs
}
