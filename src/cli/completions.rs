//! `plyground completions`

use clap::CommandFactory;

use super::{Cli, output};
use crate::Result;

/// Print a script that completes commands and flags in your shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  plyground completions bash > ~/.local/share/bash-completion/completions/plyground"
)]
pub(super) struct Args {
    /// Your shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "plyground", &mut script);
        output::line(String::from_utf8_lossy(&script).trim_end());
        Ok(())
    }
}
