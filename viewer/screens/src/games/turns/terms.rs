//! Who plays a turn-based game, and with which parameters.

use std::path::Path;
use std::sync::Arc;

use plyground::cli::split_list;
use plyground::episode::{AgentParams, AnyEnvironment, AnySetup};
use plyground::search::Kind;
use plyground::{Description, Inputs, Result};
use serde_json::{Map, Value, json};

use crate::values::MAX_DEPTH;

pub const PERSON: &str = "person";

#[derive(Clone)]
pub struct Terms {
    /// [`PERSON`], a training folder or a checkpoint, an agent's name, or its settings as in `kind=mcts,budget=100`.
    pub opponent: String,
    pub seat: usize,
    pub params: Map<String, Value>,
    pub seed: u64,
}

/// A value as it is typed.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// An agent as [`Terms::opponent`] names it, without the settings that make no difference.
pub fn as_opponent(AgentParams { kind, d, k, budget, options }: AgentParams) -> String {
    let search = kind.parse::<Kind>().ok();
    let settings = [
        ("d", d.filter(|&d| d <= MAX_DEPTH && search != Some(Kind::Random)).map(u64::from)),
        ("k", Some(k.into()).filter(|&k| k > 1)),
        ("budget", budget.filter(|&own| Some(own) != search.map(Kind::default_budget))),
    ];
    let settings = settings.into_iter().filter_map(|(key, value)| Some(format!(",{key}={}", value?)));
    let options = options.into_iter().flatten().map(|(key, value)| format!(",options.{key}={value}"));
    kind + &String::from_iter(settings.chain(options))
}

/// The depths that the game's own ladder climbs.
fn depths(description: &Description) -> Vec<u32> {
    let own = description.rungs.as_ref().filter(|rungs| rungs.key == "d");
    own.map_or_else(|| vec![1, 2, 4], |rungs| rungs.values.clone())
}

/// Those to offer, each with what a menu calls it. The second is the usual one.
pub fn opponents(description: &Description) -> Vec<(String, String)> {
    let depths = depths(description);
    let look_ahead = |(level, place): (&str, usize)| {
        (format!("lookahead,d={}", depths[place]), format!("{level}: looks {} ahead", depths[place]))
    };
    let levels = [("Easy", 1.min(depths.len() - 1)), ("Hard", depths.len() - 1)].map(look_ahead);
    let named = |(name, words): (&str, &str)| (name.to_owned(), words.to_owned());
    let others = [("mcts", "Tree search"), (PERSON, "Another person")].map(named);
    [named(("random", "Random"))].into_iter().chain(levels).chain(others).collect()
}

impl Terms {
    /// A person's seat has an adviser in it, unless no search of the game would be fair.
    pub fn setup(&self, game: &dyn AnyEnvironment) -> Result<Arc<dyn AnySetup>> {
        self.setup_with(game, "lookahead").or_else(|_| self.setup_with(game, "random"))
    }

    fn setup_with(&self, game: &dyn AnyEnvironment, adviser: &str) -> Result<Arc<dyn AnySetup>> {
        let (description, keys, mut given) = (game.described(), game.seat_keys(), self.params.clone());
        description.start_truly(&mut given);
        let depths = depths(&description);
        let mut adviser = json!({"kind": adviser, "d": depths[(depths.len() - 1) / 2]});
        let mut opponent = adviser.clone();
        if Path::new(&self.opponent).exists() && !game.agent_names().contains(&self.opponent.as_str()) {
            adviser["options.evaluation"] = self.opponent.clone().into();
            opponent = json!({"kind": "mcts", "options.evaluation": self.opponent});
        } else if self.opponent != PERSON {
            let settings = split_list(&self.opponent)
                .into_iter()
                .map(|own| own.split_once('=').unwrap_or(("kind", own)));
            opponent = settings
                .map(|(key, value)| (if key == "agent" { "kind" } else { key }, typed(value)))
                .collect();
        }
        for (seat, key) in keys.iter().enumerate() {
            let player = if seat == self.seat || keys.len() == 1 { &adviser } else { &opponent };
            for (part, value) in player.as_object().into_iter().flatten() {
                let alone = if part == "kind" { key.clone() } else { part.clone() };
                given
                    .entry(if keys.len() == 1 { alone } else { format!("{key}.{part}") })
                    .or_insert_with(|| value.clone());
            }
        }
        game.setup(&given, &mut Inputs::default()).map(Arc::from)
    }
}
