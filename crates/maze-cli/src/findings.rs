//! What `maze lint` finds in a level, as text for people.

use std::cell::OnceCell;
use std::fmt::Display;
use std::fs::{File, Metadata};
use std::path::Path;

use annotate_snippets::Level;
use maze_core::lint::{Report, Warning};
use maze_core::{Case, KeySet, Letter, Place, Reason, Route};

use crate::input::Input;
use crate::report;
use crate::words::count;

/// Findings show no lines of a file with more bytes, since it would have to be held whole.
const MOST_BYTES: u64 = 32 << 20;
/// Nor do they far into a line, which takes long to reach when very many levels share it.
const MOST_COLUMNS: usize = 1 << 16;

/// A file of levels. It is read a second time only if a finding has a line of it to show.
pub struct Source<'a> {
    name: &'a str,
    /// It is `None` for standard input or a pipe, which cannot be read again, and for a vast file.
    path: Option<&'a Path>,
    lines: OnceCell<Option<Lines>>,
}

struct Lines {
    text: String,
    starts: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(input: &'a Input) -> Self {
        let is_modest = |file: Metadata| file.is_file() && file.len() <= MOST_BYTES;
        let path = input.path().filter(|path| path.metadata().is_ok_and(is_modest));
        Self { name: &input.name, path, lines: OnceCell::new() }
    }

    /// Prints a level's errors and then its warnings on standard error.
    pub fn show_findings(&self, report: &Report, case: &Case) {
        if let Some(reason) = report.outcome.reason() {
            let route = if let Reason::TooLong(route) = reason { Some(route) } else { None };
            for (place, sentence) in reason.in_file(case, self.name).sentences() {
                self.show(Level::ERROR, place, sentence, route);
            }
        }
        let mut last_shown = None;
        for warning in &report.warnings {
            let place = warning.place(case);
            let Warning::Bypass { route, .. } = warning else {
                self.show(Level::WARNING, place, warning, None);
                continue;
            };
            if last_shown.replace(route) == Some(route) {
                let words = format_args!("{warning}: the route above never opens it");
                self.show(Level::WARNING, place, words, None);
            } else {
                let steps = count(route.steps(), "step");
                let words = format_args!("{warning}: a route of {steps} never opens it");
                self.show(Level::WARNING, place, words, Some(route));
            }
        }
    }

    fn show(&self, level: Level, place: Place, words: impl Display, route: Option<&Route>) {
        let lines = self.lines.get_or_init(|| Lines::read(self.path?));
        let line = lines.as_ref().and_then(|lines| lines.get(place.line));
        let line = line.filter(|_| place.column <= MOST_COLUMNS);
        report::finding(level, &format!("{}:{place}: {words}", self.name), line, place, route);
    }
}

impl Lines {
    fn read(path: &Path) -> Option<Self> {
        let (text, mut starts) = (maze_core::read_text(File::open(path).ok()?).ok()?, vec![0]);
        for (offset, byte) in text.bytes().enumerate() {
            if byte == b'\n' || (byte == b'\r' && !text[offset..].starts_with("\r\n")) {
                starts.try_reserve(1).ok()?;
                starts.push(offset + 1);
            }
        }
        Some(Self { text, starts })
    }

    fn get(&self, line: u64) -> Option<&str> {
        let end = self.starts.get(line as usize).copied().unwrap_or(self.text.len());
        Some(self.text[*self.starts.get(line as usize - 1)?..end].trim_end_matches(['\r', '\n']))
    }
}

/// A level's line on standard output, as in `49 steps; needs a b c d; order a → b c → d`.
pub fn summary(report: &Report) -> String {
    let steps = match (report.outcome.route(), report.outcome.reason()) {
        (Some(route), _) => count(route.steps(), "step"),
        (_, Some(Reason::TooLong(_) | Reason::TooLongAtLeast(_))) => {
            return "cannot be finished under its limit".into();
        }
        _ => return "cannot be finished".into(),
    };
    let chains = chains(&report.order).into_iter();
    let chains = chains.map(|chain| Vec::from_iter(chain.into_iter().map(spell)).join(" → "));
    match (report.needs.len(), Vec::from_iter(chains).join(", ")) {
        (0, _) => format!("{steps}; needs no key"),
        (1, _) => format!("{steps}; needs {}", spell(report.needs)),
        (_, order) if order.is_empty() => {
            format!("{steps}; needs {}; any order", spell(report.needs))
        }
        (_, order) => format!("{steps}; needs {}; order {order}", spell(report.needs)),
    }
}

/// The pairs of an order as chains of sets, in which each letter comes after all of the set before.
fn chains(order: &[(Letter, Letter)]) -> Vec<Vec<KeySet>> {
    let before = |letter| -> KeySet {
        order.iter().filter(|&&(_, then)| then == letter).map(|&(first, _)| first).collect()
    };
    let mut left: KeySet = order.iter().map(|&(_, then)| then).collect();
    let mut chains: Vec<Vec<KeySet>> = Vec::new();
    // Letters are placed only after those before them, so that chains grow at their ends.
    while let Some(earlier) = left.iter().map(before).find(|&earlier| (earlier & left).is_empty()) {
        let later: KeySet = left.iter().filter(|&letter| before(letter) == earlier).collect();
        match chains.iter_mut().find(|chain| chain.last() == Some(&earlier)) {
            Some(chain) => chain.push(later),
            None => chains.push(vec![earlier, later]),
        }
        left -= later;
    }
    chains
}

fn spell(letters: KeySet) -> String {
    Vec::from_iter(letters.iter().map(|letter| letter.key().to_string())).join(" ")
}
