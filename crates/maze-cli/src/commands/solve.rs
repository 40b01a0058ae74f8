use std::path::PathBuf;

use clap::Args;
use maze_core::Format;

use crate::answer::{Detail, Style};
use crate::batch;
use crate::error::FileError;
use crate::input::Input;
use crate::json::FileName;
use crate::options::{Jobs, MazeOptions, Timeout};
use crate::report::{self, Status};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze solve --route level.in\n  maze solve --format keytask < judge.in"
)]
pub struct Solve {
    /// Files of mazes; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Add the moves of a shortest route, as l, u, r and d
    #[arg(long, conflicts_with = "json")]
    route: bool,

    /// Print a JSON object per maze, with the route or the reason for -1
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: MazeOptions,

    #[command(flatten)]
    timeout: Timeout,

    #[command(flatten)]
    jobs: Jobs,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.options.reading.load()?;
        let detail = match (self.json, self.route) {
            (true, _) => Detail::Json,
            (_, true) => Detail::Route,
            _ => Detail::Steps,
        };
        let (memory, mut status) = (self.options.memory, Status::Done);
        for input in Input::all(&self.files) {
            let style = self.style(&input, format.clone());
            match batch::answer_all(&input, memory, self.timeout, self.jobs, detail, style) {
                Ok(0) => report::note(format_args!("{} holds no maze", input.name)),
                Ok(_) => {}
                Err(error) if error.is::<FileError>() => status = status.max(report::error(&error)),
                Err(error) if report::is_closed_pipe(&error) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(status)
    }

    fn style(&self, input: &Input, format: Format) -> Style {
        let prefix = if self.files.len() > 1 { format!("{}:", input.name) } else { String::new() };
        Style { format, prefix, file: FileName::new(input.exact_name()) }
    }
}
