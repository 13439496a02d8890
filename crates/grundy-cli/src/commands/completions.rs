//! `grundy completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use grundy::Result;

use crate::Cli;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy completions bash > grundy.bash
  grundy completions zsh > _grundy")]
pub(crate) struct Args {
    /// The shell to write the script for
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        // The generator panics on a failed write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "grundy", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Answered)
    }
}
