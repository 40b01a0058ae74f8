use std::io::{self, BufWriter};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use maze_core::generate::{Generator, Impossible, Kind, Recipe};
use maze_core::{Cases, Format, Solver, WriteError, Writer};

use crate::error::Advised;
use crate::escape::printable;
use crate::files::{self, Existing};
use crate::format::FormatOptions;
use crate::options::seed_or_random;
use crate::progress::Progress;
use crate::report::{self, Status};
use crate::suite::{self, Pair};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze gen --cases 100 --seed 7 > random.in\n  maze gen --kind labyrinth --size 500x500 --keys 26 | maze\n  maze gen --format boj1194 --suite data"
)]
pub struct Generate {
    /// The family of mazes
    #[arg(long, default_value = "mixed", value_parser = kinds())]
    kind: Kind,

    /// Rows and columns, or one number for both [default: the largest allowed, or random for tiny and mixed]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,

    /// Letters of key [default: as many as fit and are allowed, or random for tiny and mixed]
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

    #[command(flatten)]
    format: FormatOptions,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.format.load()?;
        if self.cases.get() > 1 && format.cases() == Cases::One {
            let help = Some("`--suite DIR` writes a file for each".into());
            bail!(Advised { message: "a file in this format holds one maze".into(), help });
        }
        let seed = seed_or_random(self.seed);
        match &self.suite {
            Some(folder) => self.write_suite(folder, seed, &format)?,
            None => self.print_cases(seed, &format)?,
        }
        Ok(Status::Done)
    }

    fn print_cases(&self, seed: u64, format: &Format) -> anyhow::Result<()> {
        const FAILURE: &str = "cannot write the mazes";
        let recipe = Recipe { kind: self.kind, size: self.size, keys: self.keys };
        let mut generator = Generator::with_format(seed, format);
        let mut next = || {
            generator.generate(recipe).map_err(|error| refusal(error, recipe, &generator, format))
        };
        // The buffer comes first, since a maze may leave no memory, and a refusal before any output.
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut first = Some(next()?);
        let mut writer = Writer::new(out, format, self.cases.get()).context(FAILURE)?;
        // On a terminal, the mazes themselves show progress.
        let progress = (!io::IsTerminal::is_terminal(&io::stdout())).then(|| Progress::new("gen"));
        for _ in 0..self.cases.get() {
            match writer.write(&first.take().map_or_else(&mut next, Ok)?) {
                Err(WriteError::Io(error)) => return Err(error).context(FAILURE),
                written => written?,
            }
            progress.iter().for_each(|progress| progress.add(0, 1));
        }
        writer.finish().context(FAILURE)
    }

    fn write_suite(&self, folder: &Path, seed: u64, format: &Format) -> anyhow::Result<()> {
        let (mut solver, mut pairs, progress) = (Solver::new(), Vec::new(), Progress::new("gen"));
        for (number, (name, cases)) in (1..).zip(suite::generate(seed, format)?) {
            let stem = folder.join(format!("{number:02}-{name}"));
            if Pair::is_taken(&stem) && !self.force {
                bail!(
                    "{}.in or its .ans exists, so nothing was written; `--force` replaces files",
                    stem.display()
                );
            }
            pairs.push((stem, Pair::of(&cases, format, &mut solver)?));
            progress.add(0, cases.len() as u64);
        }
        drop(progress);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let files: Vec<_> = pairs.iter().flat_map(|(stem, pair)| pair.files(stem)).collect();
        files::write(&files, if self.force { Existing::Replace } else { Existing::Keep })?;
        let folder = printable(&folder.display().to_string());
        report::result(format_args!(
            "wrote {} pairs of .in and .ans files to {folder}",
            pairs.len()
        ))
    }
}

/// Adds to a refusal a size, or the kinds, that would do.
fn refusal(
    error: Impossible,
    recipe: Recipe,
    generator: &Generator,
    format: &Format,
) -> anyhow::Error {
    let help = match error {
        Impossible::TooSmall { .. } | Impossible::Keys { .. } => {
            generator.smallest_side(recipe).map(|side| format!("`--size {side}` would do"))
        }
        Impossible::Kind(_) => {
            let kinds = Kind::ALL.iter().filter(|kind| kind.suits(format)).map(|kind| kind.name());
            Some(format!("it allows {}", kinds.collect::<Vec<_>>().join(", ")))
        }
        _ => return error.into(),
    };
    Advised { message: error.to_string(), help }.into()
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let names = Kind::ALL.iter().map(|kind| PossibleValue::new(kind.name()).help(kind.about()));
    PossibleValuesParser::new(names).try_map(|name| {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("unknown kind")
    })
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.parse().ok().zip(cols.parse().ok()).ok_or("expected rows and columns, as in 20x30 or 20")
}
