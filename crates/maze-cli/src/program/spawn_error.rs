//! Why a program does not start.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::error::Advised;
use crate::path::has_extension;

/// The extensions of source files, each with its interpreter, or `None` if it must be compiled.
const SOURCES: [(&str, Option<&str>); 12] = [
    ("py", Some("python3")),
    ("js", Some("node")),
    ("rb", Some("ruby")),
    ("java", Some("java")),
    ("jar", Some("java -jar")),
    ("c", None),
    ("cc", None),
    ("cpp", None),
    ("cs", None),
    ("go", None),
    ("kt", None),
    ("rs", None),
];

pub(super) fn explain(program: &OsStr, error: &io::Error) -> Advised {
    let message = format!("cannot run {}: {error}", program.display());
    Advised { message, help: likely_cause(Path::new(program), error.kind()) }
}

fn likely_cause(path: &Path, error: ErrorKind) -> Option<String> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Some("that is a folder; name the program in it".into());
    } else if !path.is_file() {
        let help = format!("no shell is involved, so leave out the quotes: `-- {name}`");
        return name.trim().contains(' ').then_some(help);
    }
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok()?;
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let interpreter = first_line.strip_prefix(b"#!").filter(|_| cfg!(unix));
    let source = SOURCES.iter().find(|(extension, _)| has_extension(path, extension));
    Some(match (source, interpreter) {
        (Some((_, Some(runner))), None) => {
            format!("that file needs an interpreter: `-- {runner} {name}`")
        }
        (Some(_), None) => {
            "that is source code; compile it, and name the program that results".into()
        }
        _ if error == ErrorKind::NotFound && !name.contains(std::path::is_separator) => {
            format!("a name alone is looked up in PATH; for this folder's, write `-- ./{name}`")
        }
        (_, None) if !start.contains(&0) => {
            "a script needs a first line such as `#!/bin/sh`, or its interpreter before its name"
                .into()
        }
        _ if error == ErrorKind::PermissionDenied => {
            format!("make it executable with `chmod +x {name}`")
        }
        (_, Some([.., b'\r'])) => "its `#!` line ends in CRLF; save it with LF line ends".into(),
        (_, Some(interpreter)) => {
            format!(
                "its `#!` line names `{}`, which does not start",
                String::from_utf8_lossy(interpreter).trim()
            )
        }
        (_, None) => "it may have been built for another system".into(),
    })
}
