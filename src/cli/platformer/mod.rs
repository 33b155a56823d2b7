//! `plyground platformer`

mod generate;
mod play;

use super::Context;
use crate::Result;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Play(Box<play::Args>),
    Generate(generate::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Play(args) => args.run(context),
            Self::Generate(args) => args.run(context),
        }
    }
}
