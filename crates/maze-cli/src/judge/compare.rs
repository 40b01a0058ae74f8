//! Compares output with the right answers, word by word, whatever the whitespace.

use maze_core::{Case, Format, Foul, Position, Route};

use super::verdict::{Difference, Verdict, is_route, truncated};
use crate::words::count;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What a program must print for one input.
pub struct Expected<'a> {
    pub format: &'a Format,
    pub answers: &'a str,
    pub routes: Routes<'a>,
}

/// Which moves the output must have after a number of steps.
#[derive(Clone, Copy)]
pub enum Routes<'a> {
    /// The very ones that the answers show, if they show any.
    AsShown,
    /// None, whatever the answers show.
    Omitted,
    /// Those of any shortest route through each of these cases.
    AnyShortest(&'a [Case]),
}

impl<'a> Routes<'a> {
    /// For a program: any route through the cases if it is asked for moves, or else the answers'.
    pub fn asked(cases: Option<&'a [Case]>) -> Self {
        cases.map_or(Self::AsShown, Self::AnyShortest)
    }
}

/// One case's part of the answers.
#[derive(Clone, Copy)]
struct Answer<'a> {
    /// The words that the output must have.
    text: &'a str,
    steps: Option<u64>,
    route: Option<&'a str>,
}

impl Expected<'_> {
    /// The most bytes that a program may print.
    pub fn output_limit(&self) -> usize {
        let answers = self.each_answer().take_while(|_| self.replays());
        let moves = answers.filter_map(|answer| answer.steps).fold(0, u64::saturating_add);
        let bytes = moves.saturating_add(self.answers.len() as u64).saturating_mul(4);
        usize::try_from(bytes.saturating_add(1 << 20)).unwrap_or(usize::MAX)
    }

    pub fn shows_routes(&self) -> bool {
        self.each_answer().any(|answer| answer.route.is_some())
    }

    /// Replays the routes that the answers show. Returns `None` if all are right.
    pub fn check_own_routes(&self, cases: &[Case]) -> Option<Verdict> {
        self.each_answer().zip(cases).enumerate().find_map(|(case, (answer, maze))| {
            let (why, cell) =
                self.check_route(maze, case, answer.steps?, &mut answer.route?).err()?;
            Some(Verdict::WrongRoute { case, why, cell })
        })
    }

    fn replays(&self) -> bool {
        matches!(self.routes, Routes::AnyShortest(_))
    }

    /// Returns `None` if the output is right.
    pub fn check(&self, output: &[u8]) -> Option<Verdict> {
        let output = String::from_utf8_lossy(output);
        if !self.replays() && output == self.answers {
            return None;
        }
        let (mut rest, mut previous) = (&*output, None);
        // After the last answer, the output must end.
        for (case, answer) in self.each_answer().map(Some).chain([None]).enumerate() {
            let (before, text) = (rest, answer.map(|answer| answer.text));
            let is_right = match text.map(str::split_ascii_whitespace) {
                Some(mut words) => words.all(|word| take_word(&mut rest) == word),
                None => take_word(&mut rest).is_empty(),
            };
            if !is_right {
                let start = output.len() - before.trim_ascii_start().len();
                let found = (start < output.len())
                    .then(|| lines_around(&output, start, output.len() - rest.len()));
                // Stray words after an answer on its line are blamed on that answer's case.
                let is_trailing = !output[output.len() - before.len()..start].contains(LINE_ENDS)
                    && found.is_some()
                    && self.format.read_answer(case as u64 + 1, before).is_none();
                let (case, expected) = match previous.filter(|_| is_trailing) {
                    Some(previous) => (case - 1, Some(previous)),
                    None => (case, text),
                };
                return Some(Verdict::WrongAnswer(Difference {
                    case,
                    expected: expected.map(truncated),
                    found,
                }));
            }
            if let Some(Answer { steps: Some(steps @ 1..), .. }) = answer
                && let Routes::AnyShortest(cases) = self.routes
                && let Some(maze) = cases.get(case)
                && let Err((why, cell)) = self.check_route(maze, case, steps, &mut rest)
            {
                return Some(Verdict::WrongRoute { case, why, cell });
            }
            previous = text;
        }
        None
    }

    /// A line that fits no template counts as one answer.
    fn each_answer(&self) -> impl Iterator<Item = Answer<'_>> {
        let mut rest = self.answers;
        (1..).map_while(move |case| {
            let text = Some(rest.trim_ascii_start()).filter(|text| !text.is_empty())?;
            let line_end = || &text[text.find(LINE_ENDS).unwrap_or(text.len())..];
            let (steps, after) =
                self.format.read_answer(case, text).unwrap_or_else(|| (None, line_end()));
            let mut after_route = after;
            let route = steps.map(|_| take_word(&mut after_route)).filter(|word| is_route(word));
            rest = if route.is_some() { after_route } else { after };
            let unwanted = if matches!(self.routes, Routes::AsShown) { rest } else { after };
            let text = text[..text.len() - unwanted.len()].trim_ascii_end();
            Some(Answer { text, steps, route })
        })
    }

    /// Takes the moves of a case from `output`. The error says what is wrong, and at which cell.
    fn check_route(
        &self,
        case: &Case,
        index: usize,
        steps: u64,
        output: &mut &str,
    ) -> Result<(), (String, Option<Position>)> {
        let is_next_answer = self.format.read_answer(index as u64 + 2, output).is_some();
        let moves = take_word(output);
        if moves.is_empty() || is_next_answer {
            return Err(("the steps are right, but no moves follow them".into(), None));
        }
        let route = moves.parse::<Route>().map_err(|error| (error.to_string(), None))?;
        match route.replay(&case.maze, case.goal) {
            Err(foul) => Err((foul.to_string(), last_cell(case, &route, foul))),
            Ok(_) if route.steps() != steps => {
                let (said, made) = (count(steps, "step"), count(route.steps(), "move"));
                Err((format!("it says {said}, but makes {made}"), None))
            }
            Ok(_) => Ok(()),
        }
    }
}

fn take_word<'a>(text: &mut &'a str) -> &'a str {
    let rest = text.trim_ascii_start();
    let word = rest.split_ascii_whitespace().next().unwrap_or_default();
    *text = &rest[word.len()..];
    word
}

/// The whole lines that a stretch of text touches. A long line is cut to the part near it.
fn lines_around(text: &str, start: usize, end: usize) -> String {
    const LEAD: usize = 60;
    let line_start = text[..start].rfind(LINE_ENDS).map_or(0, |index| index + 1);
    let line_end = end + text[end..].find(LINE_ENDS).unwrap_or(text.len() - end);
    let (dots, first) = if start - line_start > LEAD { ("…", start) } else { ("", line_start) };
    format!("{dots}{}", truncated(text[first..line_end].trim_ascii()))
}

/// Where the walker who breaks a rule stands when it does.
fn last_cell(case: &Case, route: &Route, foul: Foul) -> Option<Position> {
    let mut walk = route.walk(&case.maze);
    match foul {
        Foul::OffTheEdge { step } | Foul::Wall { step } | Foul::Locked { step, .. } => {
            walk.nth(step as usize - 1).map(|(_, from, _)| from)
        }
        Foul::Unfinished { .. } => Some(walk.last().map_or(case.maze.start(), |(.., to)| to)),
        _ => None,
    }
}
