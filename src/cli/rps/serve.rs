//! `plyground rps bot`

use std::io;

use crate::cli::{Context, output};
use crate::games::rps::RpsGame;
use crate::games::rps::protocol::Message;
use crate::input::lines;
use crate::{Result, Seed};

/// Serve a built-in player through the bot protocol, on standard input and output
///
/// It reads `new SEED`, `play OPPONENT_ID` and `saw OPPONENT_ID GESTURE`, and answers only `play`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground rps bot smart")]
pub(in crate::cli) struct Args {
    /// The kind of player; `list rps` names them all
    kind: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let game = context.registry.typed::<RpsGame>();
        let mut player = game.player(&self.kind, Seed::new(context.seed()))?;
        for line in lines::numbered(io::stdin().lock()) {
            let (number, line) = line?;
            match line.parse::<Message>().map_err(|error| error.at(format!("line {number}")))? {
                Message::New { seed } => player = game.player(&self.kind, Seed::new(seed))?,
                Message::Saw { opponent, gesture } => player.saw(opponent, gesture),
                Message::Play { opponent } => {
                    if !output::try_line(player.play(opponent)?) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
