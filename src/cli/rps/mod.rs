//! `plyground rps`

mod batch;
mod serve;
mod tournament;

use super::Context;
use crate::Result;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Tournament(Box<tournament::Args>),
    Bot(serve::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Tournament(args) => args.run(context),
            Self::Bot(args) => args.run(context),
        }
    }
}
