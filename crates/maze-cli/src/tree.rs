//! Finds the files under a path.

use std::io::ErrorKind::PermissionDenied;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use maze_core::Format;
use walkdir::WalkDir;

use crate::format_files::FormatFiles;
use crate::path::not_regular;

pub struct Entry {
    pub path: PathBuf,
    /// The file's format with the flags applied, or else why this one file cannot be read.
    pub format: anyhow::Result<Arc<Format>>,
}

/// The file at `root`, or those under it that are `wanted`, in order. Only `root` may be a pipe
/// or a device, since one that is met in a folder could block for ever.
pub fn find(root: &Path, formats: &mut FormatFiles, wanted: impl Fn(&Path) -> bool) -> Vec<Entry> {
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
            Ok(_) if depth == 0 => formats.nearest(path, 1),
            Ok(entry) if entry.file_type().is_file() => formats.nearest(path, depth),
            Ok(_) => Err(not_regular(path)),
            Err(error) => match error.io_error() {
                // A folder that cannot be listed may hold wanted files, and so may whatever
                // cannot be looked at.
                Some(error) if is_wanted || path.is_dir() || error.kind() == PermissionDenied => {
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
