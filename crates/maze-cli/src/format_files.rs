//! Finds the `maze.toml` that gives a file its format.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use maze_core::Format;

use crate::error::Advised;
use crate::escape::printable;
use crate::format;
use crate::options::ReadOptions;
use crate::path::{as_typed, identity, require_regular_file};

/// The file that gives the format of its folder, and of those below it.
const FORMAT_FILE: &str = "maze.toml";

/// Gives each file the format that `--format` names, or else that of the nearest [`FORMAT_FILE`]
/// above it. That must lie beside the file or under a folder that was named, or be named itself.
pub struct FormatFiles<'a> {
    options: &'a ReadOptions,
    /// The format of whatever no format file governs.
    fallback: Arc<Format>,
    /// The format files that were named.
    named_files: Vec<&'a Path>,
    /// All that was named, by absolute paths with and without their links.
    named: HashSet<PathBuf>,
    /// The format that each folder gives, if any.
    known: HashMap<PathBuf, Option<Arc<Format>>>,
    /// What lies above each folder from which a search ended in vain.
    above: BTreeMap<PathBuf, Above>,
}

/// The nearest folder further up that has a format file, by whether that file was named.
#[derive(Clone)]
enum Above {
    Nothing,
    Named(PathBuf),
    Unnamed(PathBuf),
}

impl<'a> FormatFiles<'a> {
    pub fn new(paths: &'a [PathBuf], options: &'a ReadOptions) -> anyhow::Result<Self> {
        let named_files = paths.iter().map(PathBuf::as_path).filter(|path| is_format_file(path));
        let real = |path: &Path| match path.is_dir() {
            true => path.canonicalize().ok(),
            false => Some(identity(path)),
        };
        let spellings = |path: &PathBuf| [as_typed(path), real(path)];
        let (known, above) = Default::default();
        Ok(Self {
            options,
            fallback: options.load()?.into(),
            named_files: named_files.collect(),
            named: paths.iter().flat_map(spellings).flatten().collect(),
            known,
            above,
        })
    }

    /// The format of standard input, which no format file lies above.
    pub fn of_stdin(&mut self) -> Arc<Format> {
        if !self.options.format.names_format() {
            self.above.insert("-".into(), Above::Nothing);
        }
        self.fallback.clone()
    }

    /// The format of a file, of which this many `folders` above it were named or walked.
    pub fn nearest(&mut self, file: &Path, folders: usize) -> anyhow::Result<Arc<Format>> {
        let Some(home) = file.parent().filter(|_| !self.options.format.names_format()) else {
            return Ok(self.fallback.clone());
        };
        for folder in home.ancestors().take(folders) {
            if let Some(format) = self.format_of(folder)? {
                return Ok(format);
            }
        }
        // The search starts over from the file, since a link may have led into another tree.
        if !self.above.contains_key(home) {
            self.above.insert(home.into(), self.look_above(home));
        }
        let Above::Named(folder) = self.above[home].clone() else {
            return Ok(self.fallback.clone());
        };
        let format = self.format_of(&folder)?;
        Ok(format.unwrap_or_else(|| self.fallback.clone()))
    }

    /// Tells of a format file that is the nearest above some file, and was not named.
    pub fn unnamed(&self) -> Option<String> {
        let folder = self.above.values().find_map(|above| match above {
            Above::Unnamed(folder) => Some(folder),
            _ => None,
        })?;
        let file = printable(&folder.join(FORMAT_FILE).display().to_string());
        Some(format!(
            "{file} is not used, since it lies outside what was named; name it too, or give `--format`"
        ))
    }

    /// Fails if a format file was named but gave no file its format, while some file went without.
    pub fn refuse_idle(&self) -> Result<(), Advised> {
        let has_fallen_back = self.above.values().any(|above| !matches!(above, Above::Named(_)));
        if self.named_files.is_empty() || !has_fallen_back {
            return Ok(());
        }
        let used = self.known.keys().map(|folder| identity(&folder.join(FORMAT_FILE)));
        let used: HashSet<_> = used.collect();
        let idle = self.named_files.iter().find(|file| !used.contains(&identity(file)));
        idle.map_or(Ok(()), |file| {
            let message =
                format!("{} is not the nearest format file above any input", file.display());
            Err(Advised { message, help: Some("give it with `--format`".into()) })
        })
    }

    /// Fails if a link leads to an answer file whose own format file gives another `format`.
    pub fn refuse_foreign(&mut self, answers: &Path, format: &Format) -> anyhow::Result<()> {
        let real = answers.canonicalize().ok().filter(|_| !self.options.format.names_format());
        let Some(folder) = real.and_then(|real| format_folder_above(&real)) else { return Ok(()) };
        ensure!(
            self.format_of(&folder)?.is_none_or(|own| *own == *format),
            "{} would be replaced in another format than that of {}; give `--format`",
            answers.display(),
            folder.join(FORMAT_FILE).display()
        );
        Ok(())
    }

    fn look_above(&self, folder: &Path) -> Above {
        let Some(folder) = format_folder_above(folder) else { return Above::Nothing };
        let file = folder.join(FORMAT_FILE);
        let is_named = file
            .ancestors()
            .chain(identity(&file).ancestors())
            .any(|path| self.named.contains(path));
        if is_named { Above::Named(folder) } else { Above::Unnamed(folder) }
    }

    fn format_of(&mut self, folder: &Path) -> anyhow::Result<Option<Arc<Format>>> {
        if !self.known.contains_key(folder) {
            self.known.insert(folder.into(), self.load(&folder.join(FORMAT_FILE))?);
        }
        Ok(self.known[folder].clone())
    }

    fn load(&self, path: &Path) -> anyhow::Result<Option<Arc<Format>>> {
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        require_regular_file(path)?;
        Ok(Some(self.options.adjust(format::load_file(path)?)?.into()))
    }
}

pub fn is_format_file(path: &Path) -> bool {
    path.ends_with(FORMAT_FILE) && path.exists()
}

/// The nearest folder above a path with a [`FORMAT_FILE`], by way of any links or else without.
fn format_folder_above(path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let paths = [as_typed(&path), path.canonicalize().ok()];
    let mut folders = paths.iter().flatten().flat_map(|path| path.ancestors().skip(1));
    folders.find(|above| above.join(FORMAT_FILE).is_file()).map(PathBuf::from)
}
