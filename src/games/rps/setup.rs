//! A tournament's parameters, and what they come to once checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::play::play_watched;
use super::run::{Actions, Forfeit};
use super::{Contestant, Entrant, Roster, RpsGame, Rules, Tournament, mix};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::Trial;
use crate::limits::Memory;
use crate::wording::format::grouped;
use crate::wording::suggest::excerpt;

/// What an experiment can set. `plyground list rps` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Params {
    /// How many players there are of each kind. With no roster either: 4 simple, 2 random, 2 smart.
    pub mix: Option<BTreeMap<String, u32>>,
    /// A roster file, instead of a mix.
    pub roster: Option<String>,
    /// As in [`Rules`].
    pub throws: u32,
    /// As in [`Rules`].
    pub max_ties: u32,
    /// What a player's failure leads to.
    pub on_bot_error: OnBotError,
}

impl Default for Params {
    fn default() -> Self {
        let Rules { throws, max_ties } = Rules::default();
        Self { mix: None, roster: None, throws, max_ties, on_bot_error: OnBotError::Fail }
    }
}

/// What follows when a bot hangs, crashes or talks nonsense.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnBotError {
    /// The tournament fails, with the cause.
    Fail,
    /// The bot loses its remaining games, and the tournament goes on.
    Forfeit,
}

#[derive(Clone)]
enum Field {
    Mix(BTreeMap<String, u32>),
    Roster(Vec<Entrant>),
}

impl Field {
    /// The kinds that play, each with a number of its players.
    fn kinds(&self) -> Vec<(&str, u32)> {
        match self {
            Self::Mix(mix) => mix
                .iter()
                .filter(|&(_, &count)| count > 0)
                .map(|(kind, &count)| (kind.as_str(), count))
                .collect(),
            Self::Roster(entrants) => entrants.iter().map(|entrant| (entrant.kind(), 1)).collect(),
        }
    }
}

/// Checked [`Params`].
#[derive(Clone)]
pub struct Setup {
    game: RpsGame,
    field: Field,
    rules: Rules,
    on_bot_error: OnBotError,
    memory: Memory,
}

impl Setup {
    pub(super) fn new(params: Params, game: &RpsGame, inputs: &mut Inputs) -> Result<Self> {
        let Params { mix, roster, throws, max_ties, on_bot_error } = params;
        let (field, players) = match (mix, roster) {
            (Some(_), Some(_)) => return Err(Error::param("mix", "give either `mix` or `roster`, not both")),
            (None, Some(path)) => {
                read_roster(&path, game, inputs).map_err(|error| error.in_param("roster"))?
            }
            (mix, None) => {
                let usual = || {
                    [("simple", 4), ("random", 2), ("smart", 2)]
                        .map(|(kind, count)| (kind.to_owned(), count))
                        .into()
                };
                read_mix(mix.unwrap_or_else(usual), game).map_err(|error| error.in_param("mix"))?
            }
        };
        let rules = Rules { throws, max_ties };
        rules.check(players)?;
        let mut bytes = 0.0;
        for (kind, count) in field.kinds() {
            game.declare(kind, inputs);
            bytes += f64::from(count) * game.footprint(kind, players - 1, throws);
        }
        let memory =
            Memory::check(&format!("a tournament of these {} players", grouped(players as u64)), bytes)?;
        Ok(Self { game: game.clone(), field, rules, on_bot_error, memory })
    }

    /// Who plays in `trial`, by seat.
    pub(crate) fn entrants(&self, trial: &Trial) -> Vec<Entrant> {
        match &self.field {
            Field::Mix(counts) => mix::seated(counts, trial.seed().named("seats")),
            Field::Roster(entrants) => entrants.clone(),
        }
    }

    /// Plays `trial` with fresh players, and records it if that is wanted.
    pub(crate) fn play(&self, trial: &mut Trial) -> Result<(Tournament, Vec<Forfeit>)> {
        let _turn = self.memory.wait_for_room();
        let seed = trial.seed().named("players");
        let contestant = |(entrant, seat): (Entrant, u64)| {
            let player = self.game.player(entrant.kind(), seed.nth(seat))?;
            Ok(Contestant::new(entrant, player))
        };
        let mut contestants =
            self.entrants(trial).into_iter().zip(0..).map(contestant).collect::<Result<Vec<_>>>()?;
        let (mut throws, mut forfeits) = (String::new(), Vec::new());
        let on_failure = |tournament: &Tournament, seat: usize, error: Error| {
            forfeits.push(Forfeit {
                after: tournament.throws(),
                id: tournament.entrants()[seat].id(),
                cause: error.to_string(),
            });
            if self.on_bot_error == OnBotError::Forfeit { Ok(()) } else { Err(error) }
        };
        let tournament = if trial.is_recorded() {
            Actions::check_size(contestants.len(), self.rules)?;
            play_watched(
                &mut contestants,
                self.rules,
                |(first, second)| throws.extend([first.letter(), second.letter()]),
                on_failure,
            )?
        } else {
            play_watched(&mut contestants, self.rules, |_| {}, on_failure)?
        };
        if !forfeits.is_empty() {
            trial.note(&forfeits.iter().map(|forfeit| forfeit.cause.as_str()).collect::<Vec<_>>().join("; "));
        }
        trial.record(|| Actions { throws, forfeits: forfeits.clone() }.recording(&tournament))?;
        Ok((tournament, forfeits))
    }
}

fn read_mix(written: BTreeMap<String, u32>, game: &RpsGame) -> Result<(Field, usize)> {
    let players = written.values().map(|&count| u64::from(count)).sum();
    super::roster::check_size(players)?;
    let mut mix = BTreeMap::new();
    for (kind, count) in written {
        *mix.entry(game.kind(&kind)?.to_owned()).or_default() += count;
    }
    Ok((Field::Mix(mix), players as usize))
}

fn read_roster(path: &str, game: &RpsGame, inputs: &mut Inputs) -> Result<(Field, usize)> {
    let roster = inputs.file::<Roster>(path)?;
    roster.check_no_player_is_hidden(|word| game.kind(word).is_ok()).map_err(|error| error.at(path))?;
    if let Err(doubt) = roster.check_no_player_is_hidden(|word| game.is_slip_of_a_kind(word)) {
        inputs.notice(format!("If a kind is misspelt in {path}, a player is lost at {doubt}."));
    }
    if roster.has_count_in_first_name() {
        let name = excerpt(roster.entrants()[0].name());
        inputs.notice(format!(
            "The first player in {path} is called `{name}`. A count needs a line of its own."
        ));
    }
    let checked = |(entrant, line): (&Entrant, &usize)| {
        let kind = game.kind(entrant.kind()).map_err(|error| error.at(format!("{path}: line {line}")))?;
        Ok(Entrant::new(entrant.name(), entrant.id(), kind))
    };
    let entrants = roster.entrants().iter().zip(&roster.lines).map(checked).collect::<Result<Vec<_>>>()?;
    Ok((Field::Roster(entrants), roster.entrants().len()))
}
