use std::io::{self, BufWriter, ErrorKind, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::{Args, ColorChoice};
use maze_core::{Case, Limits, Outcome, Reader, Reason, Solver, Stopped};

use crate::draw::{Scene, Terminal, svg};
use crate::input::Input;
use crate::memory;
use crate::options::{MazeOptions, Timeout};
use crate::progress::Progress;
use crate::report::{self, Status};
use crate::words::count;

/// How long a pipe that stays open is watched for a second maze.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Args)]
#[command(
    after_help = "Examples:\n  maze show level.in --case 2\n  maze show level.in --svg > level.svg\n  maze show level.in --svg --leg 3 > leg.svg"
)]
pub struct Show {
    /// A file of mazes; none, or `-`, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,

    /// Which maze of the file, from 1 [default: the first]
    #[arg(long, value_name = "N")]
    case: Option<NonZeroU64>,

    /// Write an SVG picture to standard output
    #[arg(long)]
    svg: bool,

    /// Draw only this leg of the route, from 1
    #[arg(long, value_name = "N")]
    leg: Option<NonZeroUsize>,

    /// Draw the maze alone, without solving it
    #[arg(long, conflicts_with = "leg")]
    plain: bool,

    /// When to use colour in the terminal
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    #[command(flatten)]
    options: MazeOptions,

    #[command(flatten)]
    timeout: Timeout,
}

impl Show {
    pub fn run(self) -> anyhow::Result<Status> {
        let input = Input::new(&self.file);
        let case = self.pick(&input)?;
        let located = || format!("{}:{}", input.name, case.place());
        if self.svg {
            svg::check_size(&case.maze).with_context(located)?;
        }
        let outcome;
        let mut scene = if self.plain {
            Scene::plain(&case)
        } else {
            let reachable;
            (outcome, reachable) = self
                .explain(&case, &input)
                .map_err(|stopped| input.stopped(&case, stopped, self.timeout))?;
            Scene::new(&case, &outcome, reachable)
        };
        if let Some(leg) = self.leg {
            scene.keep_leg(leg.get()).with_context(located)?;
        }

        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let drawn = if self.svg {
            svg::draw(&scene, svg::count_turns(&scene).with_context(located)?, &mut out)
        } else {
            let colour = match self.color {
                ColorChoice::Auto => {
                    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
                }
                choice => choice == ColorChoice::Always,
            };
            let width =
                terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
            Terminal { file: &input.name, colour, width }.draw(&scene, &mut out)
        };
        if drawn.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory) {
            return Err(input.no_memory_for_output(&case).into());
        }
        drawn.and_then(|()| out.flush()).context("cannot write the picture")?;
        Ok(Status::Done)
    }

    /// The outcome, and the cells within reach if there is no route to draw.
    fn explain(&self, case: &Case, input: &Input) -> Result<(Outcome, Vec<bool>), Stopped> {
        let (mut solver, (heartbeat, line)) =
            (Solver::new(), Progress::new(&input.name).stopwatch());
        line.store(case.place().line, Relaxed);
        solver.set_heartbeat(heartbeat);
        solver.set_memory(self.options.memory);
        let limits = Limits { deadline: self.timeout.deadline(), cancel: None };
        let outcome = solver.within(limits).explain(case)?;
        let reachable = match outcome {
            Outcome::Solved(_) | Outcome::Failed(Reason::TooLong(_)) => Vec::new(),
            Outcome::Failed(_) => solver.reachable(&case.maze)?,
        };
        Ok((outcome, reachable))
    }

    fn pick(&self, input: &Input) -> anyhow::Result<Case> {
        let mut reader = Reader::new(input.open()?, &self.options.reading.load()?);
        let (wanted, mut seen) = (self.case.map_or(1, u64::from), 0);
        while let Some(case) = reader.next().transpose().map_err(|error| input.unreadable(error))? {
            seen += 1;
            if seen < wanted {
                continue;
            }
            // An extra row may mean that this is not the maze that was meant.
            let looks_ahead = self.case.is_none() && !input.is_typed();
            match reader.next_buffered().or_else(|| looks_ahead.then(|| next_soon(reader))?) {
                Some(Ok(_)) if self.case.is_none() => {
                    report::note("this is the first of several mazes; `--case N` picks another");
                }
                Some(Err(error)) => report::note(format_args!(
                    "the input after this maze is refused: {}",
                    input.unreadable(error)
                )),
                _ => {}
            }
            return Ok(case);
        }
        bail!("there is no case {wanted}: {} holds {}", input.name, count(seen, "maze"))
    }
}

/// The next item, if it comes soon. A read cannot be given up, so another thread waits for it.
fn next_soon<T: Send + 'static>(mut items: impl Iterator<Item = T> + Send + 'static) -> Option<T> {
    let (sender, receiver) = crossbeam_channel::bounded(1);
    (memory::room_for_threads(1) == 1).then_some(())?;
    std::thread::Builder::new().spawn(move || drop(sender.send(items.next()))).ok()?;
    receiver.recv_timeout(PATIENCE).ok()?
}
