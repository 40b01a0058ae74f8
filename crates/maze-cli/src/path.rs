//! Small questions about paths.

use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, anyhow};

/// One path for all ways to a folder's entry. A link there is not followed, since what belongs to
/// it lies beside the link.
pub fn identity(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(path.file_name()).map_or_else(|| path.into(), |(folder, name)| folder.join(name))
}

/// An absolute path without `..`, which keeps the links that follow the last `..`.
pub fn as_typed(path: &Path) -> Option<PathBuf> {
    let path = absolute(path).ok()?;
    let Some(up) = path.ancestors().find(|part| part.ends_with("..")) else { return Some(path) };
    Some(up.canonicalize().ok()?.join(path.strip_prefix(up).ok()?))
}

pub fn require_regular_file(path: &Path) -> anyhow::Result<()> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    metadata.is_file().ok_or_else(|| not_regular(path))
}

pub fn not_regular(path: &Path) -> anyhow::Error {
    anyhow!("{} is not a regular file", path.display())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}
