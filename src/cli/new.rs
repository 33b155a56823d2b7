//! `plyground new`

use serde_json::{Value, json};

use super::{Context, list};
use crate::{Inputs, Result};
use plyground_core::game::AnyGame;
use plyground_core::input::tree;

/// Print a commented experiment file to start from
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground new platformer > mine.toml")]
pub(super) struct Args {
    /// A game's name; `list` shows them
    game: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let text = starter(context.registry.get(&self.game)?);
        context.show(&json!({"experiment": text}), || &text);
        Ok(())
    }
}

fn starter(game: &AnyGame) -> String {
    let (description, params) = (game.describe(), list::params(game));
    let axis = params.iter().find_map(|param| Some((param, sample_axis(game, param)?)));
    let comment = |param: &list::Param| {
        if param.unit.is_empty() {
            param.meaning.clone()
        } else {
            format!("{} ({})", param.meaning, param.unit)
        }
    };
    let line = |param: &list::Param| {
        let setting = format!(
            "{} = {}",
            param.key,
            if param.default.is_null() { "…".to_owned() } else { param.default.to_string() }
        );
        format!("# {setting:<32} # {}", comment(param)).trim_end_matches([' ', '#']).to_owned() + "\n"
    };
    let fixed: String = params
        .iter()
        .filter(|param| axis.as_ref().is_none_or(|(swept, _)| swept.key != param.key))
        .map(line)
        .collect();
    let axis = axis
        .map(|(param, values)| format!("{} = {values:?} # {}\n", param.key, comment(param)))
        .unwrap_or_default();
    format!(
        "# {summary}.
# Run this file with `plyground sweep FILE`. Paths in it are relative to it.

game = {name}
seed = 1
trials = 30 # for each cell

# The same in every cell. These are the defaults: take away the first `#` to change one.
[params]
{fixed}
# Every combination is a cell. Any parameter can be an axis, as a list or as a range such as
# {{ from = 2, to = 8, step = 2 }}.
[sweep]
{axis}",
        summary = description.summary,
        name = Value::from(description.name()),
    )
}

/// A whole number's default and half of it, if the game accepts that.
fn sample_axis(game: &AnyGame, param: &list::Param) -> Option<[u64; 2]> {
    let default = param.default.as_u64().filter(|&default| default > 1)?;
    let mut params = game.defaults().into();
    tree::set(&mut params, &param.key, &(default / 2).into());
    game.prepare(params, &mut Inputs::default()).ok().map(|_| [default / 2, default])
}
