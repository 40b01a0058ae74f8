//! From the paths that are named to the inputs to test.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::answer_file::{EXTENSIONS, is_program};
use crate::error::Advised;
use crate::format_files::{FormatFiles, is_format_file};
use crate::path::{has_extension, identity};
use crate::tree::{self, Entry};

/// Each input once, in order. A pattern such as `data/*` also names answer files and format files.
pub fn inputs(
    paths: &[PathBuf],
    has_program: bool,
    formats: &mut FormatFiles,
) -> anyhow::Result<Vec<Entry>> {
    let (mut entries, mut answer_files) = (Vec::new(), Vec::new());
    for (index, path) in paths.iter().enumerate() {
        let is_answer_file = EXTENSIONS.iter().any(|ending| has_extension(path, ending));
        if has_extension(path, "in") || path.is_dir() || index == 0 && !path.exists() {
            path.symlink_metadata().with_context(|| format!("cannot read {}", path.display()))?;
            entries.extend(tree::find(path, formats, |path| has_extension(path, "in")));
        } else if is_answer_file && path.exists() && !is_program(path) {
            answer_files.push(path);
        } else if !is_format_file(path) {
            bail!(stray(paths, index, has_program));
        }
    }
    formats.refuse_idle()?;
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(identity(&entry.path)));
    for file in answer_files {
        let input = file.with_extension("in");
        if !seen.contains(&identity(&input)) {
            let message = format!("{} belongs to no input that is named", file.display());
            let help = Some(format!("it is compared only with {}", input.display()));
            bail!(Advised { message, help });
        }
    }
    Ok(entries)
}

/// The refusal of a path that is no part of a test. It is most likely a program without its `--`.
fn stray(paths: &[PathBuf], index: usize, has_program: bool) -> Advised {
    let path = paths[index].display();
    let message = match paths[index].exists() {
        true => format!("{path} is neither an input (*.in) nor an answer file"),
        false => format!("there is no file or folder {path}"),
    };
    let rest = Vec::from_iter(paths[index..].iter().map(|word| word.to_string_lossy())).join(" ");
    let help = match index {
        0 => Some("rename an input to end in `.in`".into()),
        _ if has_program => None,
        _ => Some(format!("a program to test goes after `--`: `maze test PATH -- {rest}`")),
    };
    Advised { message, help }
}
