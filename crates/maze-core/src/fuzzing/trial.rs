//! The input of a fuzz target: one case, and one way to solve it.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

use super::method::Method;
use super::sketch::Shape::{Comb, Generated, OpenGround, Shared, Strips};
use super::sketch::{self, Template};
use crate::format::{Format, Walkers};
use crate::maze::{Case, Goal, Maze, Route, Tile};
use crate::read::Reader;

/// Mazes that the reference solves in well under a millisecond.
const SMALL: [Template; 24] = [
    (Comb, 31, 11, 5),
    (Comb, 31, 15, 6),
    (Comb, 31, 15, 7),
    (Comb, 31, 17, 8),
    (Comb, 25, 19, 9),
    (Comb, 25, 19, 10),
    (Comb, 9, 21, 12),
    (OpenGround, 8, 8, 6),
    (OpenGround, 4, 6, 10),
    (Generated, 5, 5, 4),
    (Generated, 7, 7, 6),
    (Generated, 7, 7, 10),
    (Generated, 13, 13, 5),
    (Generated, 3, 16, 10),
    (Generated, 20, 20, 3),
    (Generated, 3, 64, 4),
    (Generated, 66, 3, 4),
    (Generated, 63, 32, 1),
    (Strips, 5, 9, 4),
    (Strips, 7, 16, 7),
    (Strips, 13, 12, 7),
    (Shared(&OpenGround), 4, 5, 4),
    (Shared(&Comb), 7, 9, 4),
    (Shared(&Generated), 7, 7, 5),
];

/// Mazes past the reference's reach, by their letters or their size.
const LARGE: [Template; 10] = [
    (Comb, 11, 41, 18),
    (OpenGround, 12, 12, 20),
    (Generated, 16, 16, 26),
    (Generated, 24, 24, 26),
    (Generated, 40, 40, 20),
    (Generated, 70, 70, 14),
    (Generated, 140, 140, 10),
    (Generated, 8, 600, 12),
    (Strips, 12, 80, 14),
    (Shared(&Generated), 24, 24, 8),
];

/// Mazes so thin that they can be stretched until their routes outgrow sixteen bits.
const THIN: [Template; 3] = [(OpenGround, 1, 40, 9), (OpenGround, 2, 30, 9), (Comb, 5, 15, 7)];

/// What is asked of the solver.
#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Steps,
    Route,
    Reason,
    Lint,
    /// A route within so many bytes of memory.
    LowMemory(u64),
    /// Whether the bounds and rules hold in every state, with a seed for further choices.
    Parts(u32),
}

/// A small case for the reference. `Debug` prints it as a maze file.
pub struct Trial {
    /// The case, without a limit unless it was read from a file.
    pub case: Case,
    /// How far the limit is above the fewest steps, if the trial sets one.
    pub(super) margin: Option<i64>,
    pub(super) method: Method,
    pub(super) question: Question,
    /// A maze that the solver has solved before, which shows up state that it fails to reset.
    pub(super) earlier: Option<Maze>,
}

/// A case to be solved in several disguises. `Debug` prints it as a maze file.
pub struct SymmetryTrial {
    /// The case as it is.
    pub case: Case,
    /// Whether it is thin enough to be stretched.
    pub(super) is_thin: bool,
    /// The method for the case as it is, and one for each disguise.
    pub(super) methods: [Method; 5],
    pub(super) seed: u16,
}

/// Draws from the fuzzer's bytes and then from noise, since a short input would otherwise end in
/// zeros, and make only the plainest of mazes.
fn padded<T>(u: &mut Unstructured<'_>, draw: fn(&mut Unstructured<'_>) -> Result<T>) -> Result<T> {
    let mut bytes = [0; 1024];
    let given = u.bytes(u.len().min(bytes.len()))?;
    Pcg32::new(given.len() as u64, 0).fill_bytes(&mut bytes);
    bytes[..given.len()].copy_from_slice(given);
    draw(&mut Unstructured::new(&bytes))
}

fn case(u: &mut Unstructured<'_>, templates: &[Template]) -> Result<Case> {
    let goal = *u.choose(&[
        Goal::Exit,
        Goal::Exit,
        Goal::Keys,
        Goal::Keys,
        Goal::KeysThenExit,
        Goal::KeysThenStart,
    ])?;
    Ok(Case::new(sketch::maze(u, templates)?, goal, Case::NO_LIMIT))
}

impl Trial {
    fn draw(u: &mut Unstructured<'_>) -> Result<Self> {
        use Question::{Lint, LowMemory, Parts, Reason, Route, Steps};
        let (low_memory, parts) = (LowMemory(64 << u.int_in_range(0..=10)?), Parts(u.arbitrary()?));
        Ok(Self {
            method: u.arbitrary()?,
            question: *u
                .choose(&[Steps, Steps, Route, Route, Route, Reason, Lint, low_memory, parts])?,
            margin: *u.choose(&[None, None, None, None, Some(1), Some(1), Some(0), Some(-3)])?,
            case: case(u, &SMALL)?,
            earlier: u.ratio(1, 8)?.then(|| sketch::maze(u, &SMALL)).transpose()?,
        })
    }

    /// Every method and question on one case, with its own limit and with the tightest.
    pub fn all(case: &Case) -> impl Iterator<Item = Self> {
        let questions = [
            (Question::Reason, None),
            (Question::Lint, Some(1)),
            (Question::Route, Some(1)),
            (Question::Parts(0x5555_5555), None),
        ];
        Method::all().flat_map(move |method| {
            questions.map(|(question, margin)| Self {
                case: case.clone(),
                margin,
                method,
                question,
                earlier: None,
            })
        })
    }
}

impl<'a> Arbitrary<'a> for Trial {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        padded(u, Self::draw)
    }

    /// Bytes that are a maze file stand for its first maze, so that test data can seed the fuzzer.
    fn arbitrary_take_rest(mut u: Unstructured<'a>) -> Result<Self> {
        let text = u.peek_bytes(u.len()).unwrap_or_default();
        let mut trial = Self::arbitrary(&mut u)?;
        let is_small = |Case { maze, .. }: &Case| {
            let floor = maze.tiles().filter(|&(_, tile)| tile != Tile::Wall).count();
            floor << (maze.keys().len() * maze.walkers().min(2)).min(20) <= 1 << 15
        };
        let mut reader = Reader::new(text, Format::HDU1429)
            .with_goal(trial.case.goal)
            .with_walkers(Walkers::Several);
        if let Some(case) = reader.next().and_then(|case| case.ok()).filter(is_small) {
            trial.case = case;
        }
        Ok(trial)
    }
}

impl<'a> Arbitrary<'a> for SymmetryTrial {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        padded(u, |u| {
            let (is_thin, methods, seed) = (u.ratio(1, 6)?, u.arbitrary()?, u.arbitrary()?);
            Ok(Self {
                case: case(u, if is_thin { &THIN } else { &LARGE })?,
                is_thin,
                methods,
                seed,
            })
        })
    }
}

/// The steps of a route, which must be legal and meet the goal.
pub(super) fn replayed(route: &Route, case: &Case) -> u64 {
    match route.replay(&case.maze, case.goal) {
        Ok(_) => route.steps(),
        Err(foul) => panic!("{foul}: {route}{}", AsFile(case)),
    }
}

/// A case as `maze` reads it, under a comment with its goal.
pub(super) struct AsFile<'a>(pub &'a Case);

impl fmt::Display for AsFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Format::HDU1429.spell(std::slice::from_ref(self.0)).map_err(|_| fmt::Error)?;
        write!(f, "\n; goal: {}\n{text}", self.0.goal.name())
    }
}

impl fmt::Debug for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, margin, method, question, .. } = self;
        write!(f, "\n; {question:?}, margin {margin:?}, {method:?}{}", AsFile(case))
    }
}

impl fmt::Debug for SymmetryTrial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n; {:?}{}", self.methods, AsFile(&self.case))
    }
}
