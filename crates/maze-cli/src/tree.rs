//! Finds the files under some paths, and the format of each.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind::PermissionDenied;
use std::path::{Path, PathBuf};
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

/// The files that are named, and those in the named folders that are `wanted`, in order.
///
/// Each has the format that `--format` names, or else that of the nearest [`FORMAT_FILE`], up to
/// the folder that was named or that holds the named file. Only a named file may be a pipe or a
/// device, since one that is met in a folder could block for ever.
pub fn find(
    paths: &[PathBuf],
    options: &ReadOptions,
    wanted: impl Fn(&Path) -> bool,
) -> anyhow::Result<Vec<Entry>> {
    let mut formats = Formats { options, fallback: options.load()?.into(), known: HashMap::new() };
    let mut entries = Vec::new();
    for root in paths {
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
                Ok(_) if depth == 0 => formats.nearest(path, 1),
                Ok(entry) if entry.file_type().is_file() => formats.nearest(path, depth),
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
    }
    Ok(entries)
}

struct Formats<'a> {
    options: &'a ReadOptions,
    fallback: Arc<Format>,
    /// The format that each folder gives, if any.
    known: HashMap<PathBuf, Option<Arc<Format>>>,
}

impl Formats<'_> {
    /// The format of a file, for which at most this many `folders` above it are searched.
    fn nearest(&mut self, file: &Path, folders: usize) -> anyhow::Result<Arc<Format>> {
        let folders = if self.options.format.names_format() { 0 } else { folders };
        for folder in file.ancestors().skip(1).take(folders) {
            if !self.known.contains_key(folder) {
                self.known.insert(folder.into(), self.load(&folder.join(FORMAT_FILE))?);
            }
            if let Some(format) = &self.known[folder] {
                return Ok(format.clone());
            }
        }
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

/// Tells of a [`FORMAT_FILE`] that [`find`] does not get as far as, though it lies above some path.
pub fn outer_format_file(paths: &[PathBuf], options: &ReadOptions) -> Option<String> {
    let folder = |path: &PathBuf| match path.is_dir() {
        true => Some(path.clone()),
        false => path.is_file().then_some(Path::new(".").join(path.parent()?)),
    };
    let paths = paths.iter().filter(|_| !options.format.names_format());
    BTreeSet::from_iter(paths.filter_map(folder)).into_iter().find_map(|folder| {
        let folder = folder.canonicalize().ok()?;
        let nearest = folder.ancestors().find(|above| above.join(FORMAT_FILE).is_file());
        let file = nearest.filter(|&above| above != folder)?.join(FORMAT_FILE);
        let file = printable(&file.display().to_string());
        Some(format!(
            "{file} is not used, since it lies above what was named; name its folder, or give `--format`"
        ))
    })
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
