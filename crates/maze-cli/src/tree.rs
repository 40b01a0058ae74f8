//! Finds the files under some paths, and the format of each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::ErrorKind::PermissionDenied;
use std::path::{Component, Path, PathBuf, absolute};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use maze_core::Format;
use walkdir::WalkDir;

use crate::error::Advised;
use crate::escape::printable;
use crate::format;
use crate::options::ReadOptions;

/// The file that gives the format of its folder, and of those below it.
const FORMAT_FILE: &str = "maze.toml";

pub struct Entry {
    pub path: PathBuf,
    /// The file's format with the flags applied, or else why this one file cannot be read.
    pub format: anyhow::Result<Arc<Format>>,
}

/// Gives each file the format that `--format` names, or else that of the nearest [`FORMAT_FILE`],
/// up to the folder that was named or that holds a named file.
pub struct Finder<'a> {
    options: &'a ReadOptions,
    /// The format of whatever no format file governs.
    pub fallback: Arc<Format>,
    /// The format files that were named, each with its [`identity`].
    named: Vec<(&'a Path, PathBuf)>,
    /// The format that each folder gives, if any.
    known: HashMap<PathBuf, Option<Arc<Format>>>,
    /// What lies above each folder at which a search ended in vain.
    above: BTreeMap<PathBuf, Above>,
}

/// The nearest folder further up that has a format file, by whether that file was named.
#[derive(Clone)]
enum Above {
    Nothing,
    Named(PathBuf),
    Unnamed(PathBuf),
}

impl<'a> Finder<'a> {
    pub fn new(paths: &'a [PathBuf], options: &'a ReadOptions) -> anyhow::Result<Self> {
        let named = paths.iter().filter(|path| is_format_file(path));
        let named = named.map(|file| (file.as_path(), identity(file))).collect();
        let (known, above) = Default::default();
        Ok(Self { options, fallback: options.load()?.into(), named, known, above })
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

    /// Tells of a format file that is the nearest above some file, and was not named.
    pub fn unnamed_format_file(&self) -> Option<String> {
        let folder = self.above.values().find_map(|above| match above {
            Above::Unnamed(folder) => Some(folder),
            _ => None,
        })?;
        let file = printable(&folder.join(FORMAT_FILE).display().to_string());
        Some(format!(
            "{file} is not used, since it lies above what was named; name it too, or give `--format`"
        ))
    }

    /// Fails if a format file was named but gave no file its format, while some file went without.
    pub fn refuse_idle_format_file(&self) -> Result<(), Advised> {
        let has_fallen_back = self.above.values().any(|above| !matches!(above, Above::Named(_)));
        if self.named.is_empty() || !has_fallen_back {
            return Ok(());
        }
        let used = self.known.keys().map(|folder| identity(&folder.join(FORMAT_FILE)));
        let used: HashSet<_> = used.collect();
        let idle = self.named.iter().find(|(_, file)| !used.contains(file));
        idle.map_or(Ok(()), |(file, _)| {
            let message = format!("{} lies above no input that is named", file.display());
            Err(Advised { message, help: Some("give it with `--format`".into()) })
        })
    }

    /// The format of a file, for which this many `folders` above it are searched. A format file
    /// further up counts only if it was named.
    fn nearest(&mut self, file: &Path, folders: usize) -> anyhow::Result<Arc<Format>> {
        let folders = if self.options.format.names_format() { 0 } else { folders };
        let searched = file.ancestors().skip(1).take(folders);
        for folder in searched.clone() {
            if let Some(format) = self.format_of(folder)? {
                return Ok(format);
            }
        }
        let Some(last) = searched.last() else { return Ok(self.fallback.clone()) };
        if !self.above.contains_key(last) {
            self.above.insert(last.into(), self.look_above(last));
        }
        let Above::Named(folder) = self.above[last].clone() else {
            return Ok(self.fallback.clone());
        };
        let format = self.format_of(&folder)?;
        Ok(format.unwrap_or_else(|| self.fallback.clone()))
    }

    fn look_above(&self, folder: &Path) -> Above {
        let Some(folder) = format_folder_above(folder) else { return Above::Nothing };
        let file = identity(&folder.join(FORMAT_FILE));
        let is_named = self.named.iter().any(|(_, named)| *named == file);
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

/// One path for all ways to a folder's entry. A link there is not followed, since what belongs to
/// it lies beside the link.
pub fn identity(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(path.file_name()).map_or_else(|| path.into(), |(folder, name)| folder.join(name))
}

pub fn is_format_file(path: &Path) -> bool {
    path.ends_with(FORMAT_FILE) && path.exists()
}

/// The nearest folder above this with a [`FORMAT_FILE`], by way of any links or else without.
fn format_folder_above(folder: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(folder);
    let goes_up = folder.components().any(|part| part == Component::ParentDir);
    let paths = [absolute(&folder).ok().filter(|_| !goes_up), folder.canonicalize().ok()];
    let mut folders = paths.iter().flatten().flat_map(|path| path.ancestors().skip(1));
    folders.find(|above| above.join(FORMAT_FILE).is_file()).map(PathBuf::from)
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
