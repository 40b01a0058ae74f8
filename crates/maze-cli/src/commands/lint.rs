use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{anyhow, ensure};
use clap::Args;
use maze_core::lint::Report;
use maze_core::{Limits, Reader, Solver};

use crate::error::CannotWrite;
use crate::findings::{self, Source};
use crate::format_files::{FormatFiles, is_format_file};
use crate::input::Input;
use crate::json::{FileName, Record};
use crate::memory::Appender;
use crate::options::{MazeOptions, Timeout};
use crate::path::has_extension;
use crate::progress::Progress;
use crate::report::{self, Status};
use crate::tree::{self, Entry};

/// Files with these extensions are taken from a folder.
const EXTENSIONS: [&str; 3] = ["in", "txt", "csv"];

#[derive(Args)]
#[command(after_help = "Examples:\n  maze lint level.txt\n  maze lint --strict levels")]
pub struct Lint {
    /// Files of levels, or folders with *.in, *.txt and *.csv; none, or `-`, is standard input
    #[arg(value_name = "PATH", default_value = "-", hide_default_value = true)]
    paths: Vec<PathBuf>,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Print a JSON object per level, with all that was found
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: MazeOptions,

    #[command(flatten)]
    timeout: Timeout,
}

/// What is kept from file to file.
struct Linter {
    options: Lint,
    solver: Solver,
    progress: Progress,
    status: Status,
}

impl Lint {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut formats = FormatFiles::new(&self.paths, &self.options.reading)?;
        let levels = self.paths.iter().filter(|path| !is_format_file(path));
        let entries = Vec::from_iter(levels.flat_map(|path| find(path, &mut formats)));
        ensure!(!entries.is_empty(), "a format file is no level; name its folder instead");
        formats.refuse_idle()?;
        if let Some(message) = formats.unnamed() {
            report::note(message);
        }
        let (progress, mut solver) = (Progress::new("lint"), Solver::new());
        solver.set_memory(self.options.memory);
        let mut linter = Linter { options: self, solver, progress, status: Status::Done };
        for entry in entries {
            match linter.check_file(entry) {
                Err(error) if !error.is::<CannotWrite>() => linter.fail(error),
                result => result?,
            }
        }
        Ok(linter.status)
    }
}

/// The levels at a path. A folder without any gets an entry that says so.
fn find(path: &Path, formats: &mut FormatFiles) -> Vec<Entry> {
    if path == Path::new("-") {
        return vec![Entry { path: path.into(), format: Ok(formats.of_stdin()) }];
    }
    let is_level = |file: &Path| EXTENSIONS.iter().any(|ending| has_extension(file, ending));
    let mut entries = tree::find(path, formats, is_level);
    if entries.is_empty() {
        let error = anyhow!(
            "{} has no *.in, *.txt or *.csv; name files with other endings one by one",
            path.display()
        );
        entries.push(Entry { path: path.into(), format: Err(error) });
    }
    entries
}

impl Linter {
    fn fail(&mut self, error: impl Into<anyhow::Error>) {
        self.status = self.status.max(self.progress.aside(|| report::error(&error.into())));
    }

    fn check_file(&mut self, Entry { path, format }: Entry) -> anyhow::Result<()> {
        let Lint { timeout, strict, .. } = self.options;
        let (input, format) = (Input::new(&path), format?);
        let (file, source, mut number) =
            (FileName::new(input.exact_name()), Source::new(&input), 0);
        let (heartbeat, line) = self.progress.stopwatch();
        self.solver.set_heartbeat(heartbeat);
        for case in Reader::new(input.open()?, &format) {
            let case = &case.map_err(|error| input.unreadable(error))?;
            number += 1;
            line.store(case.place().line, Relaxed);
            let limits = Limits { deadline: timeout.deadline(), cancel: None };
            match self.solver.within(limits).lint(case) {
                Ok(report) => {
                    if report.outcome.route().is_none() || (strict && !report.warnings.is_empty()) {
                        self.status = self.status.max(Status::CheckFailed);
                    }
                    self.print(Record { file: &file, number, case }, &report, &input, &source)?;
                }
                Err(stopped) => self.fail(input.stopped(case, stopped, timeout)),
            }
            self.progress.add(0, 1);
        }
        ensure!(number > 0, "{} holds no maze", input.name);
        Ok(())
    }

    fn print(
        &self,
        record: Record,
        report: &Report,
        input: &Input,
        source: &Source,
    ) -> anyhow::Result<()> {
        let (mut line, case) = (Vec::new(), record.case);
        let out = &mut Appender(&mut line);
        let written = if self.options.json {
            record.write_lint(report, out)
        } else {
            self.progress.aside(|| source.show_findings(report, case));
            write!(out, "{}:{}: {}", input.name, case.place(), findings::summary(report))
        };
        written.and_then(|()| writeln!(out)).map_err(|_| input.no_memory_for_output(case))?;
        report::unless_closed(self.progress.print(&line))
    }
}
