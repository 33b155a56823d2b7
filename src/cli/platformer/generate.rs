//! `plyground platformer generate`

use serde_json::json;

use crate::cli::Context;
use crate::games::platformer::{Generator, Params};
use crate::{Result, Trial};

/// Print a generated level, which can always be won under the default physics
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground platformer generate --seed 7 --difficulty 8 > level.txt")]
pub(in crate::cli) struct Args {
    /// From 0 to 10
    #[arg(long, value_name = "X", default_value_t = Params::default().difficulty, allow_negative_numbers = true)]
    difficulty: f64,

    /// In columns
    #[arg(long, value_name = "N", default_value_t = Params::default().length)]
    length: u32,

    /// Print the level of this trial of a sweep
    #[arg(long, value_name = "T", default_value_t = 0)]
    trial: u32,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let level = Generator::new(self.difficulty, self.length)?
            .level(Trial::new(context.seed(), self.trial).seed())
            .to_string();
        context.show(&json!({"level": level.lines().collect::<Vec<_>>()}), || &level);
        Ok(())
    }
}
