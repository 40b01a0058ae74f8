//! Writing files. Each appears whole, and none is put in place until all are written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::signals;

/// Linux gives up on a chain of links at this length too.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    /// A link is followed, and a file keeps its mode.
    Replace,
}

pub fn write(files: &[(PathBuf, &str)], existing: Existing) -> anyhow::Result<()> {
    let _signals = signals::hold();
    let failure = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, text) in files {
        let target =
            if existing == Existing::Replace { follow_links(path) } else { Ok(path.clone()) };
        let draft = target.and_then(|target| Ok((draft(&target, text)?.into_temp_path(), target)));
        drafts.push(draft.with_context(|| failure(path))?);
    }
    let mut created = Vec::new();
    for (draft, target) in drafts {
        let is_new = target.symlink_metadata().is_err();
        let persisted = match existing {
            Existing::Keep => draft.persist_noclobber(&target),
            Existing::Replace => draft.persist(&target),
        };
        if let Err(error) = persisted {
            created.into_iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(error.error).with_context(|| failure(&target));
        }
        created.extend(is_new.then_some(target));
    }
    Ok(())
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A temporary file with the text, beside the target.
fn draft(target: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, where a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    match target.metadata() {
        Ok(old) if old.is_file() => draft.as_file().set_permissions(old.permissions())?,
        Ok(_) => return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file")),
        Err(_) => {}
    }
    draft.as_file_mut().write_all(text.as_bytes()).map(|()| draft)
}
