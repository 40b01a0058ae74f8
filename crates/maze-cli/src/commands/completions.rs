use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use crate::report::Status;

/// Print a script that completes maze's arguments in a shell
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
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}
