//! `--format` and `--goal`.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use maze_core::{Format, Goal};

use crate::error::{FileError, FileErrorKind};
use crate::escape::printable;

/// No format file is nearly this long, but a wrong file may be endless.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct FormatOptions {
    /// What ends the walk [default: the format's]
    #[arg(long)]
    goal: Option<GoalName>,

    /// The judge whose input and output this is, or a FILE.toml that describes one [default: hdu1429]
    #[arg(long, value_parser = NameOrFile)]
    format: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// Reach any exit
    Exit,
    /// Hold every letter of key
    Keys,
    /// Hold every letter of key, then reach any exit
    KeysThenExit,
    /// Hold every letter of key, then return to the start
    KeysThenStart,
}

impl From<GoalName> for Goal {
    fn from(name: GoalName) -> Self {
        match name {
            GoalName::Exit => Self::Exit,
            GoalName::Keys => Self::Keys,
            GoalName::KeysThenExit => Self::KeysThenExit,
            GoalName::KeysThenStart => Self::KeysThenStart,
        }
    }
}

impl FormatOptions {
    pub fn names_format(&self) -> bool {
        self.format.is_some()
    }

    /// The format that is named, or else the default, with the goal.
    pub fn load(&self) -> anyhow::Result<Format> {
        self.with_goal(match &self.format {
            None => <&Format>::default().clone(),
            Some(path) if is_file_name(path.as_os_str()) => load_file(path)?,
            Some(name) => name.to_string_lossy().parse()?,
        })
    }

    pub fn with_goal(&self, format: Format) -> anyhow::Result<Format> {
        let Some(goal) = self.goal.map(Goal::from) else { return Ok(format) };
        let changed = format.builder().goal(goal).build();
        changed.with_context(|| format!("cannot use `--goal {}`", goal.name()))
    }

    /// The arguments that say the same to another `maze`.
    pub fn arguments(&self) -> Vec<OsString> {
        let format = self.format.iter().flat_map(|format| ["--format".into(), format.into()]);
        let goal = self.goal.iter().flat_map(|&goal| ["--goal", Goal::from(goal).name()]);
        format.chain(goal.map(OsString::from)).collect()
    }
}

pub fn load_file(path: &Path) -> anyhow::Result<Format> {
    let fail = |kind| FileError { file: printable(&path.display().to_string()), kind };
    let text = File::open(path).and_then(|file| maze_core::read_text(file.take(MOST_BYTES + 1)));
    let text = text.map_err(|error| fail(FileErrorKind::Read(error.into())))?;
    anyhow::ensure!(
        text.len() as u64 <= MOST_BYTES,
        "{} is too long for a format file",
        path.display()
    );
    Ok(Format::from_toml(&text).map_err(|error| fail(FileErrorKind::Format(error)))?)
}

/// No built-in name has a dot or a slash.
fn is_file_name(value: &OsStr) -> bool {
    value
        .to_string_lossy()
        .contains(|character| character == '.' || std::path::is_separator(character))
}

/// Takes any file's name, and otherwise lists, completes and corrects the built-in names.
#[derive(Clone)]
struct NameOrFile;

impl TypedValueParser for NameOrFile {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        if !is_file_name(value) {
            let names = Format::ALL.map(Format::name).into_iter().chain(["FILE.toml"]);
            PossibleValuesParser::new(names).parse_ref(command, argument, value)?;
        }
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Format::ALL.into_iter().map(|format| format.name().into())))
    }
}
