use std::io::{self, Write};

use clap::{Args, Command, ValueEnum};
use clap_complete::Shell;

use crate::report::Status;

/// Replacements in clap's script, where `COMMANDS` stands for their names. It expects a file before
/// the command, so it is given one. And it offers no option after the first of several files.
const ZSH: &[(&str, &str)] = &[
    (
        "_maze() {\n",
        "_maze() {
    local -a names=(COMMANDS)
    if (( CURRENT > 2 )); then
        (( ${names[(Ie)$words[2]]} )) || { words[1]=($words[1] solve); (( CURRENT++ )) }
        words[1]=($words[1] file); (( CURRENT++ ))
    fi
",
    ),
    ("\n'*::", "\n'*:"),
];

/// The same for fish.
const FISH: &[(&str, &str)] = &[
    // It gives up after a file, or an option that awaits its value.
    ("\n    or return\n", "\n    and contains -- \"$argv[1]\" COMMANDS\n    or return 0\n"),
    // It takes `help` itself for the command that is asked about.
    (" help\" -f -a ", "\" -f -a "),
    // It offers no file for `--format`.
    (" -f -a \"hdu1429", " -F -a \"hdu1429"),
];

#[derive(Args)]
#[command(
    after_help = "Example:\n  maze completions bash > ~/.local/share/bash-completion/completions/maze"
)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut maze: Command) -> anyhow::Result<Status> {
        // `generate` panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut maze, "maze", &mut script);
        let mut script = String::from_utf8(script)?;
        let commands = Vec::from_iter(maze.get_subcommands().map(Command::get_name)).join(" ");
        let mends = match self.shell {
            Shell::Zsh => ZSH,
            Shell::Fish => FISH,
            _ => &[],
        };
        for (old, new) in mends {
            script = script.replace(old, &new.replace("COMMANDS", &commands));
        }
        if self.shell == Shell::Fish {
            // clap's script offers no value of a positional argument.
            let shells = Vec::from_iter(Shell::value_variants().iter().map(Shell::to_string));
            let when = "__fish_maze_using_subcommand completions";
            script += &format!("complete -c maze -n '{when}' -f -a '{}'\n", shells.join(" "));
        }
        io::stdout().write_all(script.as_bytes())?;
        Ok(Status::Done)
    }
}
