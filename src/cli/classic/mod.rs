//! `plyground classic`

mod check;
mod simulate;

use super::Context;
use crate::Result;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Check(check::Args),
    Simulate(simulate::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Check(args) => args.run(context),
            Self::Simulate(args) => args.run(context),
        }
    }
}
