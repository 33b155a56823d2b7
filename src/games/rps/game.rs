//! Tournaments as sweeps see them.

use std::sync::Arc;

use serde_json::Value;

use super::bot::Bot;
use super::environment::Seated;
use super::players::{self, Listing};
use super::{PairingEnv, Params, Player, Run, Setup, art, mix};
use crate::bots::Program;
use crate::episode::{AnyEnvironment, EpisodeGame};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::{Catalogue, Description, Game, Metric, Metrics, Recording, Trial};
use crate::model::Seed;
use crate::scene::Film;
use crate::wording::suggest;

/// The [`Game`] called `rps`, with the kinds of player it knows. They also play `rps-pairing`.
#[derive(Clone)]
pub struct RpsGame {
    kinds: Arc<Catalogue<Listing>>,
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
        mut self,
        kind: &str,
        make: impl Fn(Seed) -> P + Send + Sync + 'static,
    ) -> Self {
        Arc::make_mut(&mut self.kinds).insert(kind, Listing::new(make));
        self
    }

    /// Tells a sweep if this kind is a bot, so that it never mixes two versions of one.
    pub(super) fn declare(&self, kind: &str, inputs: &mut Inputs) {
        if let Some(hash) = self.kinds.get(kind).ok().and_then(|listing| listing.fingerprint.as_ref()) {
            inputs.uses_program(kind, hash);
        }
    }

    /// A fresh player of this kind.
    pub fn player(&self, kind: &str, seed: Seed) -> Result<Box<dyn Player>> {
        Ok((self.kinds.get(self.kind(kind)?)?.make)(seed))
    }

    /// The bytes that a player of this kind keeps, after `games` against each of its `opponents`.
    pub(super) fn footprint(&self, kind: &str, opponents: usize, games: u32) -> f64 {
        self.kinds.get(kind).map_or(0.0, |listing| (listing.footprint)(opponents, games))
    }

    pub(super) fn is_slip_of_a_kind(&self, word: &str) -> bool {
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
            let error = suggest::unknown("kind", stem.unwrap_or(written), self.kinds.names());
            if error.to_string().ends_with('?') {
                error
            } else {
                error.advising("a bot needs --bot NAME=COMMAND")
            }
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
            .param("throws", "the games of each pair in the round robin", "games a pairing")
            .param("max_ties", "the ties in a row that send the better rank through", "games")
            .param("on_bot_error", "fail, or forfeit to let the tournament go on", "")
            .metric(Metric::rate("win", "title rate").plotted())
            .metric(
                Metric::mean("edge", "edge", "title rate ÷ share of seats")
                    .rate_over("win", "share")
                    .objective(),
            )
            .metric(Metric::mean("score", "score", "points a game").at_least(0.0).at_most(3.0).objective())
            .metric(Metric::mean("net", "wins minus losses", "a player, in the round robin"))
            .metric(Metric::mean("share", "share of seats", "").at_least(0.0).at_most(1.0))
            .metric(Metric::mean("payoff", "payoff", "wins minus losses a game").at_least(-1.0).at_most(1.0))
            .metric(Metric::mean("games", "games thrown", "").decisions())
            .metric(
                Metric::mean("forfeits", "players that forfeited", "")
                    .at_least(0.0)
                    .less_is_better()
                    .warns("bots forfeited their games, for the causes that trials.jsonl gives as `note`"),
            )
            .worlds_from(["mix", "roster"])
            .conditions(["mix", "roster", "throws", "max_ties", "on_bot_error"])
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
        for (kind, Listing { make, fingerprint, .. }) in
            self.kinds.iter().map(|(kind, listing)| (kind, listing.clone()))
        {
            game = game.with_briefed_agent(kind, move |briefing| Seated {
                player: make(briefing.seed),
                seat: briefing.seat,
            });
            if let Some(fingerprint) = fingerprint {
                game = game.with_fingerprint(kind, &fingerprint);
            }
        }
        Some(Arc::new(game))
    }

    fn with_bot(&self, name: &str, program: &Program) -> Option<Result<Self>> {
        if let Some(taken) = self.kind(name).ok().filter(|taken| taken.eq_ignore_ascii_case(name)) {
            return Some(Err(Error::input(format!(
                "there is a kind called `{taken}` already; give the bot another name"
            ))));
        }
        let (mut game, fingerprint, program) = (self.clone(), Some(program.fingerprint()), program.clone());
        let listing = Listing { fingerprint, ..Listing::new(move |seed| Bot::new(program.clone(), seed)) };
        Arc::make_mut(&mut game.kinds).insert(name, listing);
        Some(Ok(game))
    }

    fn expand_axis(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>> {
        (key == "mix" && ["size", "kinds"].iter().any(|part| shorthand.get(part).is_some()))
            .then(|| mix::compositions(shorthand))
    }
}
