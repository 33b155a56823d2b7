//! The level and the agent of a live game.

use std::sync::Arc;

use plyground::episode::{AgentParams, AnyEnvironment, AnySetup};
use plyground::{Inputs, Result};
use serde_json::{Map, Value, json};

/// What is played. Whatever is not set is the game's usual.
#[derive(Debug, Clone, PartialEq, clap::Args)]
pub struct LiveParams {
    /// `showcase`, `generated`, a file or a folder
    #[arg(default_value = "showcase")]
    pub(super) level: String,

    /// Watch this agent instead of playing
    #[arg(long, value_name = "A")]
    pub(super) agent: Option<String>,

    /// How many frames the agent looks ahead
    #[arg(short)]
    pub(super) d: Option<u32>,

    /// The frames from one branching to the next
    #[arg(short)]
    pub(super) k: Option<u32>,

    /// Set any other whole-number parameter of the game, such as difficulty=8
    #[arg(long, value_name = "KEY=N", value_parser = assignment)]
    set: Vec<(String, i64)>,

    #[arg(skip)]
    options: Option<Map<String, Value>>,
}

fn assignment(text: &str) -> std::result::Result<(String, i64), &'static str> {
    let parts = text.split_once('=').and_then(|(key, number)| Some((key.to_owned(), number.parse().ok()?)));
    parts.ok_or("expected a key and a whole number, such as difficulty=8")
}

impl LiveParams {
    pub fn showcase() -> Self {
        Self { level: "showcase".to_owned(), agent: None, d: None, k: None, set: Vec::new(), options: None }
    }

    /// An easy level, for a person's first run.
    pub fn gentle() -> Self {
        Self { level: "generated".to_owned(), set: vec![("difficulty".to_owned(), 1)], ..Self::showcase() }
    }

    /// For going on with a run of this agent. Later levels are generated ones.
    pub(super) fn of(AgentParams { kind, d, k, budget, options }: AgentParams) -> Self {
        let set = Vec::from_iter(budget.map(|budget| ("budget".to_owned(), budget as i64)));
        Self { level: "generated".to_owned(), agent: Some(kind), d, k: Some(k), set, options }
    }

    pub fn names_an_agent(&self) -> bool {
        self.agent.is_some() || self.d.is_some() || self.k.is_some()
    }

    pub(super) fn setup(&self, game: &dyn AnyEnvironment) -> Result<Arc<dyn AnySetup>> {
        let own = [
            ("level", json!(self.level)),
            ("agent", json!(self.agent)),
            ("d", json!(self.d)),
            ("k", json!(self.k)),
            ("options", json!(self.options)),
        ];
        let own =
            own.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value));
        let others = self.set.iter().map(|(key, number)| (key.clone(), json!(number)));
        game.setup(&others.chain(own).collect::<Map<_, _>>(), &mut Inputs::default()).map(Arc::from)
    }
}
