use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use maze_core::Format;
use maze_core::validate::{Rule, allowed_symbols, validate_as};

use crate::error::FileError;
use crate::format::FormatOptions;
use crate::input::Input;
use crate::progress::Progress;
use crate::report::{self, Status};
use crate::words::count;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze validate data/*.in\n  maze validate --kattis < data/01.in"
)]
pub struct Validate {
    /// Files of mazes; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Exit with 42 if all is valid and 43 if not, as a Kattis input validator does
    #[arg(long)]
    kattis: bool,

    #[command(flatten)]
    format: FormatOptions,
}

impl Validate {
    pub fn run(self) -> anyhow::Result<Status> {
        let (format, mut status) = (self.format.load()?, Status::Done);
        for input in Input::all(&self.files) {
            status = status.max(match check(&input, &format) {
                Err(error) if error.is::<FileError>() => report::error(&error),
                result => result?,
            });
        }
        Ok(match status {
            Status::Done if self.kattis => Status::KattisValid,
            Status::CheckFailed if self.kattis => Status::KattisInvalid,
            _ => status,
        })
    }
}

fn check(input: &Input, format: &Format) -> anyhow::Result<Status> {
    let (progress, name) = (Progress::new(&input.name), &input.name);
    let (mut out, mut line) = (BufWriter::new(io::stdout()), Vec::new());
    let (mut violations, mut cannot_write) = (0, false);
    let symbols = Vec::from_iter(allowed_symbols(format).map(|(symbol, _)| symbol)).join(" ");
    let mazes = validate_as(
        format,
        BufReader::with_capacity(1 << 16, progress.counting(input.open()?)),
        |violation| {
            violations += 1;
            line.clear();
            match violation.rule {
                Rule::Tile(_) | Rule::Word => {
                    writeln!(line, "{name}:{violation}, which allows {symbols}")?;
                }
                _ => writeln!(line, "{name}:{violation}")?,
            }
            let is_flushed = out.buffer().len() + line.len() >= out.capacity();
            let mut write = || out.write_all(&line).inspect_err(|_| cannot_write = true);
            if is_flushed { progress.aside(write) } else { write() }
        },
    );
    drop(progress);
    let written = match mazes {
        Err(error) if !cannot_write => return Err(input.unreadable(error).into()),
        Err(error) => Err(error),
        Ok(mazes) if violations == 0 => writeln!(out, "{name}: valid, {}", count(mazes, "maze")),
        Ok(_) => writeln!(out, "{name}: {}", count(violations, "violation")),
    };
    report::unless_closed(written.and_then(|()| out.flush()))?;
    Ok(if violations == 0 { Status::Done } else { Status::CheckFailed })
}
