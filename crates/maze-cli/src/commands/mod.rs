//! The command line. Each command holds its own arguments.

mod completions;
mod generate;
mod show;
mod solve;
mod stress;
mod test;
mod validate;

use clap::{CommandFactory, Parser, Subcommand};

use crate::report::Status;

const EXAMPLES: &str = "\
Examples:
  maze level.in                  The fewest steps for each maze, or -1
  maze --route level.in          The same, with the moves
  maze --goal keys day18.txt     The fewest steps to collect every key
  maze show level.in             Draw the route, or what stops it
  maze gen --cases 50 > big.in   Make test data
  maze stress -- ./solution      Find the smallest maze that breaks a solution

A maze is `ROWS COLUMNS LIMIT`, then its rows: `.` floor, `*` wall, `@` start, `^` exit,
`a`-`z` keys and `A`-`Z` their doors. A route counts if it is strictly shorter than the limit.

Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 a search limit was reached.";

/// Finds the fewest steps through mazes with keys and doors (HDU 1429 and its siblings)
#[derive(Parser)]
#[command(name = "maze", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Show(show::Show),
    Test(test::Test),
    Gen(generate::Generate),
    Validate(validate::Validate),
    Stress(stress::Stress),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Status> {
        if let Some(word) = self.solve.files.first().filter(|path| !path.exists())
            && Self::command().find_subcommand(word).is_some()
        {
            anyhow::bail!("put the command first, as in `maze {} [OPTIONS]`", word.display());
        }
        match self.command.unwrap_or(Command::Solve(self.solve)) {
            Command::Solve(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Validate(command) => command.run(),
            Command::Stress(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
        }
    }
}
