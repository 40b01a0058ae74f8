//! A maze in text, two characters to a cell so that cells look square.

use std::io::{self, Write};

use anstyle::Style;
use maze_core::{Move, Position, Tile};

use super::colour;
use super::scene::Scene;
use crate::words;

pub struct Terminal<'a> {
    pub file: &'a str,
    pub colour: bool,
    /// In characters; `None` for a pipe or a file.
    pub width: Option<usize>,
}

impl Terminal<'_> {
    pub fn draw(&self, scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
        let (case, cols) = (scene.case, scene.case.maze.cols());
        if let Some(outcome) = scene.outcome {
            writeln!(out, "{}:{}: {}\n", self.file, case.place(), words::headline(outcome))?;
        }
        let fits = self.width.is_none_or(|width| 2 * cols + 2 <= width);
        if fits {
            self.grid(scene, out)?;
        } else {
            let advice = "`--svg` draws it, and `maze show … | less -S` scrolls it";
            writeln!(out, "The maze is {cols} cells wide, too wide for this terminal; {advice}.")?;
        }
        if scene.outcome.is_some() {
            writeln!(out)?;
        }
        self.legs(scene, out)?;
        if let Some(reason) = scene.reason() {
            if scene.has_shading() && fits {
                let blame =
                    if scene.blamed.is_empty() { "" } else { ", and ! marks what is to blame" };
                writeln!(out, "░░ can be reached{blame}.")?;
            }
            writeln!(out, "{}", reason.in_file(case, self.file))?;
        }
        Ok(())
    }

    fn grid(&self, scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
        let maze = &scene.case.maze;
        // Where the route passes twice, the later move shows.
        let mut leaving = scene.per_cell(None::<Move>)?;
        for leg in &scene.legs {
            for (at, &step) in [leg.from].into_iter().chain(leg.positions()).zip(leg.moves) {
                leaving[scene.index(at)] = Some(step);
            }
        }
        edge(['┌', '┐'], maze.cols(), out)?;
        for row in 0..maze.rows() {
            out.write_all("│".as_bytes())?;
            for at in (0..maze.cols()).map(|col| Position { row, col }) {
                let plain = match (scene.tile(at), leaving[scene.index(at)]) {
                    (Tile::Wall, _) => "██",
                    (Tile::Floor, Some(step)) => ["← ", "↑ ", "→ ", "↓ "][step as usize],
                    (Tile::Floor, None) if scene.is_shaded(at) => "░░",
                    (Tile::Floor, None) => "  ",
                    (tile, _) => {
                        let mark = if scene.is_blamed(at) {
                            '!'
                        } else if let Some(walker) = scene.walker_at(at) {
                            char::from(b'0' + walker as u8)
                        } else if scene.is_shaded(at) {
                            '░'
                        } else {
                            ' '
                        };
                        let style = self.style(tile);
                        write!(out, "{style}{}{mark}{style:#}", tile.symbol())?;
                        continue;
                    }
                };
                out.write_all(plain.as_bytes())?;
            }
            writeln!(out, "│")?;
        }
        edge(['└', '┘'], maze.cols(), out)
    }

    fn legs(&self, scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
        let digits = scene.legs.iter().map(|leg| leg.steps().to_string().len()).max().unwrap_or(0);
        let indent = scene.legs.last().map_or(0, |leg| leg.number.to_string().len());
        for leg in &scene.legs {
            write!(out, "{:indent$}. ", leg.number)?;
            let (style, steps) = (self.style(scene.tile(leg.to)), leg.steps());
            let noun = if steps == 1 { "step " } else { "steps" };
            write!(out, "{style}{}{style:#}  {steps:digits$} {noun}  ", scene.ends(leg))?;
            let (moves, ending) = match self.width.filter(|width| leg.moves.len() > 3 * width) {
                Some(width) => (&leg.moves[..width], "… (`maze --route` prints all)"),
                None => (leg.moves, ""),
            };
            moves.iter().try_for_each(|step| out.write_all(&[step.symbol() as u8]))?;
            writeln!(out, "{ending}")?;
        }
        Ok(())
    }

    fn style(&self, tile: Tile) -> Style {
        match tile {
            _ if !self.colour => Style::new(),
            Tile::Key(letter) => colour::ansi(letter).on_default().bold(),
            Tile::Door(letter) => colour::ansi(letter).on_default().bold().invert(),
            _ => Style::new().bold(),
        }
    }
}

fn edge([left, right]: [char; 2], cols: usize, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{left}")?;
    (0..cols).try_for_each(|_| out.write_all("──".as_bytes()))?;
    writeln!(out, "{right}")
}
