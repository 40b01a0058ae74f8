//! Finds the files under some paths, and the format of each.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind::PermissionDenied;
use std::path::{Component, Path, PathBuf, absolute};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use maze_core::Format;
use walkdir::WalkDir;

use crate::escape::printable;
use crate::format;
use crate::options::ReadOptions;

/// The file that gives the format of its folder, and of those below it.
pub const FORMAT_FILE: &str = "maze.toml";

pub struct Entry {
    pub path: PathBuf,
    /// The file's format with the flags applied, or else why this one file cannot be read.
    pub format: anyhow::Result<Arc<Format>>,
}

/// Gives each file the format that `--format` names, or else that of the nearest [`FORMAT_FILE`],
/// up to the folder that was named or that holds a named file.
pub struct Finder<'a> {
    options: &'a ReadOptions,
    fallback: Arc<Format>,
    /// The folders whose format file was named.
    tops: Vec<&'a Path>,
    /// The format that each folder gives, if any.
    known: HashMap<PathBuf, Option<Arc<Format>>>,
    /// The folders at which a search for a format file ended without one.
    ends: BTreeSet<PathBuf>,
}

impl<'a> Finder<'a> {
    pub fn new(named: &'a [PathBuf], options: &'a ReadOptions) -> anyhow::Result<Self> {
        let format_files = named.iter().filter(|path| path.ends_with(FORMAT_FILE));
        let tops = format_files.filter_map(|file| file.parent()).collect();
        let (known, ends) = Default::default();
        Ok(Self { options, fallback: options.load()?.into(), tops, known, ends })
    }

    /// The file at `root`, or those under it that are `wanted`, in order. Only `root` may be a pipe
    /// or a device, since one that is met in a folder could block for ever.
    pub fn find(&mut self, root: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<Entry> {
        let mut entries = Vec::new();
        for entry in WalkDir::new(root).follow_links(true).max_open(10).sort_by_file_name() {
            let (path, depth) = match &entry {
                Ok(entry) => (entry.path(), entry.depth()),
                Err(error) => (error.path().unwrap_or(root), error.depth()),
            };
            // macOS keeps a file's attributes in `._NAME` beside it.
            let is_sidecar =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
            let is_wanted = depth == 0 || wanted(path) && !is_sidecar;
            let format = match &entry {
                Ok(entry) if entry.file_type().is_dir() || !is_wanted => continue,
                Ok(_) if depth == 0 => self.nearest(path, 1),
                Ok(entry) if entry.file_type().is_file() => self.nearest(path, depth),
                Ok(_) => Err(not_regular(path)),
                Err(error) => match error.io_error() {
                    // A folder that cannot be listed may hold wanted files, and so may whatever
                    // cannot be looked at.
                    Some(error)
                        if is_wanted || path.is_dir() || error.kind() == PermissionDenied =>
                    {
                        Err(anyhow!("cannot read {}: {error}", path.display()))
                    }
                    // The rest are stray broken links, and links to a folder that is being walked.
                    _ => continue,
                },
            };
            entries.push(Entry { path: path.into(), format });
        }
        entries
    }

    /// Tells of a format file that lies above where the search for some file's format ended.
    pub fn unused_format_file(&self) -> Option<String> {
        let file = self.ends.iter().find_map(|folder| format_file_above(folder))?;
        let file = printable(&file.display().to_string());
        Some(format!(
            "{file} is not used, since it lies above what was named; name its folder, or give `--format`"
        ))
    }

    /// The format of a file, for which this many `folders` above it are searched, and any further
    /// up to a format file that was named.
    fn nearest(&mut self, file: &Path, folders: usize) -> anyhow::Result<Arc<Format>> {
        if self.options.format.names_format() {
            return Ok(self.fallback.clone());
        }
        let above = file.ancestors().skip(1);
        let to_top = above.clone().position(|folder| self.tops.contains(&folder));
        let searched = above.take(to_top.map_or(folders, |top| folders.max(top + 1)));
        for folder in searched.clone() {
            if !self.known.contains_key(folder) {
                self.known.insert(folder.into(), self.load(&folder.join(FORMAT_FILE))?);
            }
            if let Some(format) = &self.known[folder] {
                return Ok(format.clone());
            }
        }
        self.ends.extend(searched.last().map(PathBuf::from));
        Ok(self.fallback.clone())
    }

    fn load(&self, path: &Path) -> anyhow::Result<Option<Arc<Format>>> {
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        require_regular_file(path)?;
        Ok(Some(self.options.adjust(format::load_file(path)?)?.into()))
    }
}

/// The nearest [`FORMAT_FILE`] above a folder, by way of the links in its path or else without.
fn format_file_above(folder: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(folder);
    let goes_up = folder.components().any(|part| part == Component::ParentDir);
    let paths = [absolute(&folder).ok().filter(|_| !goes_up), folder.canonicalize().ok()];
    let folders = paths.iter().flatten().flat_map(|path| path.ancestors().skip(1));
    folders.map(|above| above.join(FORMAT_FILE)).find(|file| file.is_file())
}

pub fn require_regular_file(path: &Path) -> anyhow::Result<()> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    metadata.is_file().ok_or_else(|| not_regular(path))
}

fn not_regular(path: &Path) -> anyhow::Error {
    anyhow!("{} is not a regular file", path.display())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}
