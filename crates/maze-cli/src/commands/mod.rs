//! The command line. Each command holds its own arguments.

mod completions;
mod generate;
mod lint;
mod show;
mod solve;
mod stress;
mod test;
mod validate;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::bail;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::escape::printable;
use crate::report::Status;

const EXAMPLES: &str = "\
Examples:
  maze level.in                  The fewest steps for each maze, or -1
  maze --route level.in          The same, with the moves
  maze --goal keys day18.txt     The fewest steps to collect every key
  maze show level.in             Draw the route, or what stops it
  maze lint levels               Check that levels can be finished, and what their doors do
  maze gen --cases 50 > big.in   Make test data
  maze stress -- ./solution      Find the smallest maze that breaks a solution

A maze is `ROWS COLUMNS LIMIT`, then its rows: `.` floor, `*` wall, `@` start, `^` exit,
`a`-`z` keys and `A`-`Z` their doors. A route counts if it is strictly shorter than the limit.

Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 a search limit was reached.";

/// Finds the fewest steps through mazes with keys and doors (HDU 1429 and its siblings)
#[derive(Parser)]
#[command(name = "maze", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Solve,
}

// Building only the arguments of the command that is named keeps start-up short.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the fewest steps for each maze, or -1 (the default command)
    Solve(solve::Solve),
    /// Draw a maze with its route, or with what stops it
    Show(show::Show),
    /// Check that levels can be finished, and tell what their keys and doors do
    Lint(lint::Lint),
    /// Check our solver, or a program, against answer files
    ///
    /// Finds *.in under the paths, with .ans or else .out beside it, and compares word by word.
    /// Without --format, each file has the format of the nearest maze.toml, up to the named folder.
    Test(test::Test),
    /// Make a judge's input in which doors matter
    Gen(generate::Generate),
    /// Hold files to the strict reading of a judge's statement
    ///
    /// Its sides, limits and letters, its numbers of cases, exits and doors, and exact whitespace.
    /// Every violation is reported with its place.
    Validate(validate::Validate),
    /// Find the smallest maze that a program gets wrong
    ///
    /// Runs the program on input that obeys the format's statement, tiny mazes first. A failure is
    /// shrunk, and saved in the current folder as a .in and .ans pair under a new name.
    Stress(stress::Stress),
    /// Print a script that completes maze's arguments in a shell
    Completions(completions::Completions),
}

/// Runs the command that the process's arguments name.
pub fn run() -> anyhow::Result<Status> {
    match Cli::try_parse() {
        Ok(cli @ Cli { command: Some(_), .. }) => cli.run(),
        Ok(cli) => {
            cli.solve.files.first().map_or(Ok(()), |word| check_not_a_command(word))?;
            cli.run()
        }
        Err(error) => {
            let first = env::args_os().nth(1).unwrap_or_default();
            if Cli::command().find_subcommand(&first).is_none() {
                check_not_a_command(first.as_ref())?;
            } else if first == "stress"
                && let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg)
                && error.kind() == ErrorKind::UnknownArgument
                && !word.starts_with('-')
            {
                bail!("the program goes after `--`, as in `maze stress -- {word}`");
            }
            // clap quotes arguments as they are, so it is asked again with harmless ones.
            let printable = |word: OsString| printable(&word.to_string_lossy());
            Cli::try_parse_from(env::args_os().map(printable)).err().unwrap_or(error).exit()
        }
    }
}

/// Refuses a word in the place of a file, if there is no such file and a command was likely meant.
fn check_not_a_command(word: &Path) -> anyhow::Result<()> {
    let is_name = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let Some(word) = word.to_str().filter(is_name).filter(|_| !word.exists()) else {
        return Ok(());
    };
    let commands = Command::augment_subcommands(clap::Command::new("maze"));
    if commands.find_subcommand(word).is_some() {
        bail!("put the command first, as in `maze {word} [OPTIONS]`");
    }
    if let Err(error) = commands.try_get_matches_from(["maze", word])
        && let Some(ContextValue::Strings(similar)) = error.get(ContextKind::SuggestedSubcommand)
        && let Some(nearest) = similar.last()
    {
        bail!("there is no command or file `{word}`; did you mean `maze {nearest}`?");
    }
    Ok(())
}

impl Cli {
    fn run(self) -> anyhow::Result<Status> {
        match self.command.unwrap_or(Command::Solve(self.solve)) {
            Command::Solve(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Lint(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Validate(command) => command.run(),
            Command::Stress(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
        }
    }
}
