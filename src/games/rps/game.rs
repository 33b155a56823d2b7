//! Tournaments as sweeps see them.

use std::sync::Arc;

use serde_json::Value;

use super::bot::Bot;
use super::environment::PlayerAgent;
use super::players::{self, KindEntry};
use super::python::PythonPlayer;
use super::{PairingEnv, Params, Player, Run, Setup, art, mix};
use crate::bots::{NEEDS_FLAG, Program};
use crate::episode::{AnyEnvironment, EpisodeGame};
use crate::error::Result;
use crate::input::Inputs;
use crate::interface::{Catalogue, Description, Game, Metric, Metrics, Recording, Trial};
use crate::model::Seed;
use crate::scene::Film;
use crate::wording::suggest;

/// The [`Game`] called `rps`, with the kinds of player it knows. They also play `rps-pairing`.
#[derive(Clone)]
pub struct RpsGame {
    kinds: Arc<Catalogue<KindEntry>>,
}

impl Default for RpsGame {
    fn default() -> Self {
        Self { kinds: Arc::new(players::built_in()) }
    }
}

impl RpsGame {
    /// Adds a kind of player. `make` runs for each of its seats in each tournament, and all of the
    /// player's chance must come from the seed it is given.
    #[must_use]
    pub fn with_player<P: Player + 'static>(
        self,
        kind: &str,
        make: impl Fn(Seed) -> P + Send + Sync + 'static,
    ) -> Self {
        self.with_entry(kind, KindEntry::new(make))
    }

    fn with_entry(mut self, kind: &str, entry: KindEntry) -> Self {
        let (kinds, lower_case) = (Arc::make_mut(&mut self.kinds), kind.to_lowercase());
        // A roster's kinds match in any letter case.
        if kinds.get(&lower_case).is_ok_and(|entry| !entry.can_fail) {
            kinds.remove(&lower_case);
        }
        kinds.insert(kind, KindEntry { can_fail: true, ..entry });
        self
    }

    pub(super) fn entry(&self, kind: &str) -> Result<&KindEntry> {
        self.kinds.get(kind)
    }

    /// A fresh player of this kind.
    pub fn player(&self, kind: &str, seed: Seed) -> Result<Box<dyn Player>> {
        Ok((self.kinds.get(self.kind(kind)?)?.make)(seed))
    }

    pub(super) fn is_misspelt_kind(&self, word: &str) -> bool {
        suggest::nearest(word, self.kinds.names()).is_some()
    }

    /// The kind that a user means, whatever its letter case and hyphens, and with or without
    /// `Player` at the end.
    pub(crate) fn kind(&self, written: &str) -> Result<&str> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let like = |wanted: &str| self.kinds.names().find(|name| plain(name) == wanted);
        let found = self.kinds.names().find(|&name| name == written).or_else(|| {
            let wanted = plain(written);
            like(&wanted).or_else(|| like(wanted.strip_suffix("player")?))
        });
        found.ok_or_else(|| {
            let stem = written
                .strip_suffix("Player")
                .filter(|stem| suggest::nearest(stem, self.kinds.names()).is_some());
            suggest::unknown("kind", stem.unwrap_or(written), self.kinds.names()).unless_guessed(NEEDS_FLAG)
        })
    }
}

impl Game for RpsGame {
    type Params = Params;
    type Setup = Setup;

    fn describe(&self) -> Description {
        Description::new("rps", "Rock-paper-scissors tournaments: a round robin, then elimination")
            .param(
                "mix",
                &format!(
                    "players by kind, as {{ simple = 4, random = 2, smart = 2 }}; kinds: {}",
                    self.kinds.listed()
                ),
                "",
            )
            .param("roster", "a roster file, instead of a mix", "")
            .param("shuffle", "whether a roster's seats are drawn afresh in each tournament", "")
            .param("throws", "the games of each pair in the round robin", "games a pairing")
            .param("max_ties", "the ties in a row that send the better rank through", "games")
            .param("elimination", "false leaves only the round robin, whose leader takes the title", "")
            .param("noise", "the chance that a gesture comes out as a random one", "")
            .param("points", "what a game pays, as { win = 3, tie = 1, loss = 0 }, with rock = { win, loss } for those that rock wins", "")
            .param("on_bot_error", "fail, or forfeit to let the tournament go on", "")
            .metric(Metric::rate("win", "title rate").plotted())
            .metric(
                Metric::mean("edge", "edge", "title rate ÷ share of seats")
                    .rate_over("win", "share")
                    .objective(),
            )
            .metric(Metric::mean("score", "score", "points a game").at_least(0.0).at_most(3.0).objective())
            .metric(Metric::mean("net", "wins minus losses", "a player, in the round robin"))
            .metric(Metric::mean("share", "share of seats", "").constant().at_least(0.0).at_most(1.0))
            .metric(Metric::mean("payoff", "payoff", "wins minus losses a game").at_least(-1.0).at_most(1.0))
            .metric(Metric::mean("games", "games thrown", "").decisions())
            .metric(Metric::forfeits())
            .metric_with("points", Metric::mean("score", "score", "points a game").objective())
            .metric_with("points", Metric::mean("payoff", "payoff", "points a game"))
            .rules(2)
            .oldest_rules(1)
            .worlds_from(["mix", "roster"])
            .conditions(["mix", "roster", "shuffle", "throws", "max_ties", "elimination", "noise", "points", "on_bot_error"])
            .composition("mix", "share")
            .payoff("payoff")
            .members(self.kinds.names())
    }

    fn prepare(&self, params: Params, inputs: &mut Inputs) -> Result<Setup> {
        Setup::new(params, self, inputs)
    }

    fn play(&self, setup: &Setup, trial: &mut Trial) -> Result<Metrics> {
        Ok(setup.play(trial)?.0.metrics())
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        Ok(Run::read(recording)?.play()?.metrics())
    }

    fn film(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        Some(Run::read(recording).map(|run| Box::new(art::TournamentFilm::new(run)) as _))
    }

    fn environment(&self) -> Option<Arc<dyn AnyEnvironment>> {
        let mut game = EpisodeGame::<PairingEnv>::default();
        for (kind, KindEntry { make, program, .. }) in self.kinds.iter() {
            if let Some(program) = program.as_ref().filter(|program| program.is_python()) {
                game = game.with_bot(kind, program)?.ok()?;
                continue;
            }
            let make = Arc::clone(make);
            game = game.with_briefed_agent(kind, move |briefing| {
                PlayerAgent::new(make(briefing.seed), briefing.seat)
            });
            if let Some(program) = program {
                game = game.with_program(kind, program);
            }
        }
        Some(Arc::new(game.built_in(|kind| self.entry(kind).is_ok_and(|entry| !entry.can_fail))))
    }

    fn with_bot(&self, name: &str, program: &Program) -> Option<Result<Self>> {
        let own = program.clone();
        let entry = if program.is_python() {
            KindEntry::new(move |seed| PythonPlayer::new(own.clone(), seed))
        } else {
            KindEntry::new(move |seed| Bot::new(own.clone(), seed))
        };
        Some(Ok(self.clone().with_entry(name, KindEntry { program: Some(program.clone()), ..entry })))
    }

    fn expand_axis(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>> {
        (key == "mix" && ["size", "kinds"].iter().any(|part| shorthand.get(part).is_some()))
            .then(|| mix::compositions(shorthand))
    }
}
