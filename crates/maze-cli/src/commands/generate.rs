use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use maze_core::Solver;
use maze_core::generate::{Generator, Kind, Recipe};

use crate::files::{Existing, Pair};
use crate::options::seed_or_random;
use crate::progress::Progress;
use crate::report::{self, Status};

/// Make HDU 1429 input in which doors matter
#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze gen --cases 100 --seed 7 > random.in\n  maze gen --kind labyrinth --size 500x500 --keys 26 | maze\n  maze gen --suite data"
)]
pub struct Generate {
    /// The family of mazes
    #[arg(long, default_value = "mixed", value_parser = kinds())]
    kind: Kind,

    /// Rows and columns [default: 20x20, or random for tiny and mixed]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,

    /// Letters of key [default: as many as fit, up to 10, or random for tiny and mixed]
    #[arg(long, value_name = "N")]
    keys: Option<usize>,

    /// How many mazes
    #[arg(long, value_name = "N", default_value = "1")]
    cases: NonZeroU64,

    /// The same seed gives the same bytes [default: a random one, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write a whole test set of .in and .ans files into a folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["kind", "size", "keys", "cases"])]
    suite: Option<PathBuf>,

    /// Let --suite replace files
    #[arg(long, requires = "suite")]
    force: bool,
}

/// The suite, from smallest to worst case: a name, a recipe and a number of cases.
const SUITE: [(&str, Recipe, usize); 18] = {
    const fn sized(kind: Kind, rows: usize, cols: usize) -> Recipe {
        Recipe { kind, size: Some((rows, cols)), keys: None }
    }
    const fn usual(kind: Kind) -> Recipe {
        Recipe { kind, size: None, keys: None }
    }
    [
        ("smallest", sized(Kind::Chain, 2, 2), 1),
        ("tiny", usual(Kind::Tiny), 200),
        ("at-limit", sized(Kind::AtLimit, 8, 8), 10),
        ("under-limit", sized(Kind::UnderLimit, 8, 8), 10),
        ("wide", sized(Kind::Labyrinth, 2, 20), 10),
        ("tall", sized(Kind::Crowded, 20, 2), 10),
        ("walled-exit", usual(Kind::WalledExit), 5),
        ("missing-key", usual(Kind::MissingKey), 5),
        ("walled-key", usual(Kind::WalledKey), 5),
        ("own-door", usual(Kind::OwnDoor), 5),
        ("cycle", usual(Kind::Cycle), 5),
        ("chain", usual(Kind::Chain), 10),
        ("labyrinth", usual(Kind::Labyrinth), 20),
        ("rooms", usual(Kind::Rooms), 20),
        ("crowded", usual(Kind::Crowded), 10),
        ("mixed", usual(Kind::Mixed), 50),
        ("spares", usual(Kind::Spares), 2),
        ("field", usual(Kind::Field), 3),
    ]
};

impl Generate {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut generator = Generator::new(seed_or_random(self.seed));
        match &self.suite {
            Some(folder) => self.write_suite(folder, &mut generator)?,
            None => self.print_cases(&mut generator)?,
        }
        Ok(Status::Done)
    }

    fn print_cases(&self, generator: &mut Generator) -> anyhow::Result<()> {
        let recipe = Recipe { kind: self.kind, size: self.size, keys: self.keys };
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        // On a terminal, the mazes themselves show progress.
        let progress = (!io::IsTerminal::is_terminal(&io::stdout())).then(|| Progress::new("gen"));
        for index in 0..self.cases.get() {
            let separator = if index > 0 { "\n" } else { "" };
            write!(out, "{separator}{}", generator.generate(recipe)?)
                .context("cannot write the mazes")?;
            progress.iter().for_each(|progress| progress.add(0, 1));
        }
        out.flush().context("cannot write the mazes")
    }

    fn write_suite(&self, folder: &Path, generator: &mut Generator) -> anyhow::Result<()> {
        let stems: Vec<_> = (1..)
            .zip(SUITE)
            .map(|(number, (name, ..))| folder.join(format!("{number:02}-{name}")))
            .collect();
        if let Some(stem) = stems.iter().find(|stem| Pair::is_taken(stem)).filter(|_| !self.force) {
            bail!(
                "{}.in or its .ans exists, so nothing was written; `--force` replaces files",
                stem.display()
            );
        }
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let (mut solver, existing) =
            (Solver::new(), if self.force { Existing::Replace } else { Existing::Keep });
        for (stem, (_, recipe, count)) in stems.iter().zip(SUITE) {
            let cases =
                (0..count).map(|_| generator.generate(recipe)).collect::<Result<Vec<_>, _>>()?;
            Pair::of(&cases, &mut solver)?.write(stem, existing)?;
        }
        let folder = report::printable(&folder.display().to_string());
        Ok(report::result(format_args!(
            "wrote {} pairs of .in and .ans files to {folder}",
            stems.len()
        ))?)
    }
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let names = Kind::ALL.iter().map(|kind| PossibleValue::new(kind.name()).help(kind.about()));
    PossibleValuesParser::new(names).try_map(|name| {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("unknown kind")
    })
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
    size.ok_or("expected rows and columns, as in 20x30")
}
