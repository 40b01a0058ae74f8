//! Writing files. Each appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use maze_core::{Case, Format, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

pub fn write(path: &Path, bytes: &[u8], existing: Existing) -> anyhow::Result<()> {
    let attempt = || -> io::Result<()> {
        let folder =
            path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        // Made as any new file is, where a temporary one would be private to its owner.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        match existing {
            Existing::Keep => draft.persist_noclobber(path)?,
            Existing::Replace => draft.persist(path)?,
        };
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The contents of a `.in` file and its `.ans`.
pub struct Pair {
    pub input: String,
    pub answers: Vec<u8>,
}

impl Pair {
    pub fn of(cases: &[Case], solver: &mut Solver) -> anyhow::Result<Self> {
        let mut answers = Vec::new();
        for case in cases {
            Format::HDU1429.write_answer(solver.solve(case)?, &mut answers)?;
            answers.push(b'\n');
        }
        Ok(Self {
            input: cases.iter().map(Case::to_string).collect::<Vec<_>>().join("\n"),
            answers,
        })
    }

    /// The paths of the two files.
    pub fn paths(stem: &Path) -> [std::path::PathBuf; 2] {
        ["in", "ans"].map(|extension| stem.with_extension(extension))
    }

    /// Whether anything, even a broken link, has the name of either file.
    pub fn is_taken(stem: &Path) -> bool {
        Self::paths(stem).iter().any(|path| path.symlink_metadata().is_ok())
    }

    pub fn write(&self, stem: &Path, existing: Existing) -> anyhow::Result<()> {
        let [input, answers] = Self::paths(stem);
        write(&input, self.input.as_bytes(), existing)?;
        write(&answers, &self.answers, existing)
    }
}
