//! Tournaments as sweeps see them.

use std::sync::Arc;

use serde_json::Value;

use super::bot::Bot;
use super::environment::PlayerAgent;
use super::players::KindEntry;
use super::python::PythonPlayer;
use super::{PairingEnv, Params, Player, Run, Setup, art, mix, players};
use plyground_core::bots::{NEEDS_FLAG, Program};
use plyground_core::episode::{AnyEnvironment, Briefing, EpisodeGame};
use plyground_core::scene::Film;
use plyground_core::wording::suggest;
use plyground_core::{Description, Game, Inputs, Metric, Metrics, Recording, Result, Seed, Trial};

/// The [`Game`] called `rps`, with the kinds of player it knows. They also play `rps-pairing`.
#[derive(Clone)]
pub struct RpsGame {
    /// Each of its agents has a [`KindEntry`] attached.
    pub(super) pairing: EpisodeGame<PairingEnv>,
}

impl Default for RpsGame {
    fn default() -> Self {
        let empty = Self { pairing: EpisodeGame::default() };
        let game = players::built_in().into_iter().fold(empty, |game, (kind, about, entry)| Self {
            pairing: game.with_entry(kind, entry).pairing.introducing(kind, kind, about),
        });
        Self { pairing: game.pairing.built_in() }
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
        let lower_case = kind.to_lowercase();
        // A roster's kinds match in any letter case.
        let is_replaced = lower_case != kind && self.entry(&lower_case).is_ok_and(|entry| !entry.can_fail);
        let pairing = if is_replaced { self.pairing.without(&lower_case) } else { self.pairing };
        Self { pairing }.with_entry(kind, KindEntry { can_fail: true, ..KindEntry::new(make) })
    }

    fn with_entry(self, kind: &str, entry: KindEntry) -> Self {
        let make = Arc::clone(&entry.make);
        let seated = move |briefing: Briefing<()>| PlayerAgent::new(make(briefing.seed), briefing.seat);
        Self { pairing: self.pairing.with_decider(kind, seated).attaching(kind, entry) }
    }

    pub(super) fn entry(&self, kind: &str) -> Result<&KindEntry> {
        self.pairing.attachment(kind).ok_or_else(|| suggest::unknown("kind", kind, self.pairing.agents()))
    }

    /// Each kind's name, and a line about it.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairing.agents().map(|kind| (kind, self.pairing.introduction(kind)[1]))
    }

    /// A fresh player of this kind.
    pub fn player(&self, kind: &str, seed: Seed) -> Result<Box<dyn Player>> {
        Ok((self.entry(self.kind(kind)?)?.make)(seed))
    }

    pub(super) fn is_misspelt_kind(&self, word: &str) -> bool {
        suggest::nearest(word, self.pairing.agents()).is_some()
    }

    /// The kind that a user means, whatever its letter case and hyphens, and with or without
    /// `Player` at the end.
    pub(crate) fn kind(&self, written: &str) -> Result<&str> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let like = |wanted: &str| self.pairing.agents().find(|name| plain(name) == wanted);
        let found = self.pairing.agents().find(|&name| name == written).or_else(|| {
            let wanted = plain(written);
            like(&wanted).or_else(|| like(wanted.strip_suffix("player")?))
        });
        found.ok_or_else(|| {
            let stem = written
                .strip_suffix("Player")
                .filter(|stem| suggest::nearest(stem, self.pairing.agents()).is_some());
            suggest::unknown("kind", stem.unwrap_or(written), self.pairing.agents())
                .unless_guessed(NEEDS_FLAG)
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
                    Vec::from_iter(self.pairing.agents()).join(", ")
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
            .ladder("throws", &[1, 3, 10, 30, 100, 300, 1000, 3000, 10_000], 5000)
            .ladder_on("win.smart")
            .conditions(["mix", "roster", "shuffle", "throws", "max_ties", "elimination", "noise", "points", "on_bot_error"])
            .composition("mix", "share")
            .payoff("payoff")
            .members(self.pairing.agents())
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
        self.pairing.environment()
    }

    fn with_bot(&self, name: &str, program: &Program) -> Option<Result<Self>> {
        let own = program.clone();
        if !program.is_python() {
            let Self { pairing } = self.clone().with_player(name, move |seed| Bot::new(own.clone(), seed));
            return Some(Ok(Self { pairing: pairing.with_program(name, program) }));
        }
        // In a single pairing it is an agent like any other, which is told the length.
        let game = self.clone().with_player(name, move |seed| PythonPlayer::new(own.clone(), seed));
        let entry = game.entry(name).ok()?.clone();
        Some(
            game.pairing
                .with_bot(name, program)?
                .map(|pairing| Self { pairing: pairing.attaching(name, entry) }),
        )
    }

    fn expand_axis(&self, key: &str, shorthand: &Value) -> Option<Result<Vec<Value>>> {
        (key == "mix" && ["size", "kinds"].iter().any(|part| shorthand.get(part).is_some()))
            .then(|| mix::compositions(shorthand))
    }
}
