use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use maze_core::{Case, Outcome, Reason, Route, Solver};

use crate::batch::{self, Answer};
use crate::input::Input;
use crate::json::Record;
use crate::options::MazeOptions;
use crate::report::{self, FileError, Status};

/// Print the fewest steps for each maze, or -1 (the default command)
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

    /// The most threads [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Status> {
        self.options.goal()?;
        let mut status = Status::Done;
        for input in Input::all(&self.files) {
            match if self.json { self.print_json(&input) } else { self.print_text(&input) } {
                Ok(0) => report::note(format_args!("{} holds no maze", input.name)),
                Ok(_) => {}
                Err(error) if error.is::<FileError>() => status = status.max(report::error(&error)),
                Err(error) if report::is_closed_pipe(&error) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(status)
    }

    // Writing to a `Vec` cannot fail, so those results are dropped.
    fn print_text(&self, input: &Input<'_>) -> anyhow::Result<u64> {
        let prefix = (self.files.len() > 1).then(|| format!("{}:", input.name));
        batch::answer_all(
            input,
            &self.options,
            self.jobs,
            |solver: &mut Solver, case: &Case, _, line: &mut Vec<u8>| {
                let route = if self.route { solver.route(case)? } else { None };
                let steps = if self.route {
                    route.as_ref().map(Route::steps)
                } else {
                    solver.solve(case)?
                };
                prefix.iter().for_each(|prefix| line.extend_from_slice(prefix.as_bytes()));
                let _ = self.options.format.write_answer(steps, line);
                if let Some(route) = route {
                    line.push(b' ');
                    line.extend(route.moves().iter().map(|step| step.symbol() as u8));
                }
                line.push(b'\n');
                Ok(Answer::Final)
            },
        )
    }

    fn print_json(&self, input: &Input<'_>) -> anyhow::Result<u64> {
        let file = input.exact_name();
        batch::answer_all(
            input,
            &self.options,
            self.jobs,
            |solver: &mut Solver, case: &Case, number, line: &mut Vec<u8>| {
                let outcome = solver.explain(case)?;
                let _ =
                    serde_json::to_writer(&mut *line, &Record::new(&file, number, case, &outcome));
                let _ = writeln!(line);
                Ok(if matches!(outcome, Outcome::Failed(Reason::TooLongAtLeast(_))) {
                    Answer::Cramped
                } else {
                    Answer::Final
                })
            },
        )
    }
}
