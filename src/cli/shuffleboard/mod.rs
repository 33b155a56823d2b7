//! `plyground shuffleboard`

mod series;
mod shot;

use super::Context;
use crate::Result;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Shot(shot::Args),
    Match(Box<series::Args>),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Shot(args) => args.run(context),
            Self::Match(args) => args.run(context),
        }
    }
}
