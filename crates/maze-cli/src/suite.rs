//! The test data of `gen --suite` and `stress`, fitted to a format's statement.

use std::path::{Path, PathBuf};

use maze_core::generate::{Generator, Impossible, Kind, Recipe};
use maze_core::{Case, Cases, Format, Solver};

/// Where a file holds one case, each entry becomes at most this many files.
const SINGLE_FILES: usize = 3;

#[derive(Clone, Copy)]
enum Size {
    Smallest,
    /// These rows and columns are clamped to the sides that the statement allows.
    Near(usize, usize),
    Usual,
}

/// From smallest to worst case: a name, a kind, a size and a number of cases.
const SUITE: [(&str, Kind, Size, usize); 18] = [
    ("smallest", Kind::Chain, Size::Smallest, 1),
    ("tiny", Kind::Tiny, Size::Usual, 200),
    ("at-limit", Kind::AtLimit, Size::Near(8, 8), 10),
    ("under-limit", Kind::UnderLimit, Size::Near(8, 8), 10),
    ("wide", Kind::Labyrinth, Size::Near(0, usize::MAX), 10),
    ("tall", Kind::Crowded, Size::Near(usize::MAX, 0), 10),
    ("walled-exit", Kind::WalledExit, Size::Usual, 5),
    ("missing-key", Kind::MissingKey, Size::Usual, 5),
    ("walled-key", Kind::WalledKey, Size::Usual, 5),
    ("own-door", Kind::OwnDoor, Size::Usual, 5),
    ("cycle", Kind::Cycle, Size::Usual, 5),
    ("chain", Kind::Chain, Size::Usual, 10),
    ("labyrinth", Kind::Labyrinth, Size::Usual, 20),
    ("rooms", Kind::Rooms, Size::Usual, 20),
    ("crowded", Kind::Crowded, Size::Usual, 10),
    ("mixed", Kind::Mixed, Size::Usual, 50),
    ("spares", Kind::Spares, Size::Usual, 2),
    ("field", Kind::Field, Size::Usual, 3),
];

/// Each file's name, without its number, and its cases. What the statement rules out is left out.
pub fn generate(seed: u64, format: &Format) -> Result<Vec<(&'static str, Vec<Case>)>, Impossible> {
    let (mut generator, mut files) = (Generator::with_format(seed, format), Vec::new());
    let ((least, most), is_single) = (format.sides().into_inner(), format.cases() == Cases::One);
    for (name, kind, size, count) in SUITE {
        let (kind, size) = match size {
            Size::Smallest => {
                (kind, simplest_case(format).map(|case| (case.maze.rows(), case.maze.cols())))
            }
            // The shape is the point of these, so another kind will do.
            Size::Near(rows, cols) => (
                if kind == Kind::Crowded && !kind.suits(format) { Kind::Chain } else { kind },
                Some((rows.clamp(least, most), cols.clamp(least, most))),
            ),
            Size::Usual => (kind, None),
        };
        let count = if is_single { count.min(SINGLE_FILES) } else { count };
        match batch(&mut generator, Recipe { kind, size, keys: None }, count)? {
            Some(cases) if is_single => {
                files.extend(cases.into_iter().map(|case| (name, vec![case])));
            }
            Some(cases) => files.push((name, cases)),
            None => {}
        }
    }
    Ok(files)
}

/// Some cases of one recipe, or `None` if the format rules out its kind or its size. That is an
/// error for mixed cases, since then no kind is left.
pub fn batch(
    generator: &mut Generator,
    recipe: Recipe,
    count: usize,
) -> Result<Option<Vec<Case>>, Impossible> {
    match (0..count).map(|_| generator.generate(recipe)).collect::<Result<_, _>>() {
        Err(Impossible::Kind(_) | Impossible::TooSmall { .. }) if recipe.kind != Kind::Mixed => {
            Ok(None)
        }
        cases => cases.map(Some),
    }
}

/// The smallest maze with a route that a format's statement allows.
pub fn simplest_case(format: &Format) -> Option<Case> {
    let mut generator = Generator::with_format(0, format);
    let mut sizes = format
        .sides()
        .take(8)
        .flat_map(|rows| format.sides().take(8).map(move |cols| (rows, cols)));
    let mut generate =
        |size, keys| generator.generate(Recipe { kind: Kind::Chain, size: Some(size), keys }).ok();
    sizes.find_map(|size| generate(size, Some(0)).or_else(|| generate(size, Some(1))))
}

/// The contents of a `.in` file and its `.ans`.
pub struct Pair {
    pub input: String,
    pub answers: String,
}

impl Pair {
    pub fn of(cases: &[Case], format: &Format, solver: &mut Solver) -> anyhow::Result<Self> {
        let mut answers = Vec::new();
        for (number, case) in (1..).zip(cases) {
            format.write_numbered_answer(number, solver.solve(case)?, &mut answers)?;
            answers.push(b'\n');
        }
        Ok(Self { input: format.spell(cases)?, answers: String::from_utf8(answers)? })
    }

    /// The paths of the two files.
    pub fn paths(stem: &Path) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| stem.with_extension(extension))
    }

    /// Whether anything, even a broken link, has the name of either file.
    pub fn is_taken(stem: &Path) -> bool {
        Self::paths(stem).iter().any(|path| path.symlink_metadata().is_ok())
    }

    /// The two files, for [`crate::files::write`].
    pub fn files(&self, stem: &Path) -> [(PathBuf, &str); 2] {
        let [input, answers] = Self::paths(stem);
        [(input, &self.input), (answers, &self.answers)]
    }
}
