//! A tournament's parameters, and what they come to once checked.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::play::play_watched;
use super::players::Noisy;
use super::run::{Actions, Forfeit};
use super::{Contestant, Entrant, Gesture, Points, Record, Roster, RpsGame, Rules, Tournament, mix};
use plyground_core::bots::{OnBotError, Program};
use plyground_core::error::{Cause, in_range};
use plyground_core::limits::Memory;
use plyground_core::wording::format::grouped;
use plyground_core::wording::suggest::excerpt;
use plyground_core::{Error, Inputs, Result, Trial};

/// What an experiment can set. `plyground list rps` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Params {
    /// How many players there are of each kind. With no roster either: 4 simple, 2 random, 2 smart.
    pub mix: Option<BTreeMap<String, u32>>,
    /// A roster file, instead of a mix.
    pub roster: Option<String>,
    /// Whether a roster's seats are drawn afresh in each tournament, as those of a mix always are.
    pub shuffle: bool,
    /// As in [`Rules`].
    pub throws: u32,
    /// As in [`Rules`].
    pub max_ties: u32,
    /// As in [`Rules`].
    pub elimination: bool,
    /// The chance that a gesture comes out as a random one.
    pub noise: f64,
    /// With these, a payoff is in points, and not in wins minus losses.
    pub points: Option<Points>,
    /// What a player's failure leads to.
    pub on_bot_error: OnBotError,
}

impl Default for Params {
    fn default() -> Self {
        let Rules { throws, max_ties, elimination, .. } = Rules::default();
        Self {
            mix: None,
            roster: None,
            shuffle: false,
            throws,
            max_ties,
            elimination,
            noise: 0.0,
            points: None,
            on_bot_error: OnBotError::Fail,
        }
    }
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
    noise: f64,
    shuffle: bool,
    on_bot_error: OnBotError,
    /// Whether a forfeit also loses the games before it.
    annuls: bool,
    /// The program of each seat that a bot takes.
    bots: Vec<Program>,
    memory: Memory,
}

impl Setup {
    pub(super) fn new(params: Params, game: &RpsGame, inputs: &mut Inputs) -> Result<Self> {
        let Params { mix, roster, shuffle, throws, max_ties, elimination, noise, points, on_bot_error } =
            params;
        let noise = in_range("noise", noise, 0.0..=1.0)?;
        let pay = points.map(Points::check).transpose().map_err(|error| error.in_param("points"))?;
        if !elimination {
            inputs.ignores("max_ties", "no elimination");
        }
        let (field, players) = match (mix, roster) {
            (Some(_), Some(_)) => return Err(Error::param("mix", "give either `mix` or `roster`, not both")),
            (None, Some(path)) => {
                if !shuffle {
                    inputs.notice_for_batches(
                        "Players keep their seats, so ties favour the roster's first lines. --shuffle draws the seats afresh in each tournament.",
                    );
                }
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
        let rules = Rules { throws, max_ties, elimination, pay };
        rules.check(players)?;
        let (mut bytes, mut bots) = (0.0, Vec::new());
        for (kind, count) in field.kinds() {
            let entry = game.entry(kind)?;
            if let Some(program) = game.pairing.announce(kind, inputs)? {
                bots.extend(std::iter::repeat_n(program.clone(), count as usize));
            }
            let records = if entry.can_fail { players * size_of::<Record>() } else { 0 };
            bytes += f64::from(count) * ((entry.footprint)(players - 1, throws) + records as f64);
        }
        let memory =
            Memory::check(&format!("a tournament of these {} players", grouped(players as u64)), bytes)?;
        let annuls = inputs.rules() != Some(1);
        let setup =
            Self { game: game.clone(), field, rules, noise, shuffle, on_bot_error, annuls, bots, memory };
        inputs.is_serial |= setup.is_large();
        Ok(setup)
    }
}

#[doc(hidden)]
impl Setup {
    /// Whether the memory has room for only one of its tournaments.
    pub fn is_large(&self) -> bool {
        matches!(self.memory, Memory::OneAtATime)
    }

    /// Who plays in `trial`, by seat.
    pub fn entrants(&self, trial: &Trial) -> Vec<Entrant> {
        match &self.field {
            Field::Mix(counts) => mix::seated(counts, trial.seed().named("seats")),
            Field::Roster(entrants) => {
                let mut entrants = entrants.clone();
                if self.shuffle {
                    // The order of the lines must decide nothing.
                    entrants.sort_by_key(Entrant::id);
                    entrants.shuffle(&mut trial.seed().named("seats").rng());
                }
                entrants
            }
        }
    }

    /// Plays `trial` with fresh players. It is recorded if that is wanted, or if a bot has a fault,
    /// which may not happen again.
    pub fn play(&self, trial: &mut Trial) -> Result<(Tournament, Vec<Forfeit>)> {
        let _turn = self.memory.wait_for_room();
        let _room = self.bots.first().map(|program| program.reserve(self.bots.len())).transpose()?;
        let (entrants, seed) = (self.entrants(trial), trial.seed().named("players"));
        let mut contestants = Vec::with_capacity(entrants.len());
        for (entrant, seat) in entrants.iter().zip(0..) {
            let mut player = (self.game.entry(entrant.kind())?.make)(seed.nth(seat));
            if self.noise > 0.0 {
                player = Box::new(Noisy {
                    player,
                    noise: self.noise,
                    rng: trial.seed().named("noise").nth(seat).rng(),
                });
            }
            contestants.push(Contestant::new(entrant.clone(), player));
        }
        let mut tournament = Tournament::new(entrants, self.rules)?;
        let may_forfeit = [self.on_bot_error, trial.on_bot_error].contains(&OnBotError::Forfeit);
        if may_forfeit && self.annuls {
            let can_fail =
                |entrant: &Entrant| self.game.entry(entrant.kind()).is_ok_and(|entry| entry.can_fail);
            let seats =
                Vec::from_iter((0..contestants.len()).filter(|&seat| can_fail(&tournament.entrants()[seat])));
            tournament = tournament.annulling(seats);
        }
        let (mut throws, mut forfeits) = (String::new(), Vec::new());
        let on_failure = |tournament: &Tournament, seat: usize, error: Error| {
            if !may_forfeit || error.root_cause() != Cause::Player {
                return Err(error);
            }
            let id = tournament.entrants()[seat].id();
            forfeits.push(Forfeit { after: tournament.throws(), id, cause: error.to_string() });
            Ok(())
        };
        let check_size = || Actions::check_size(tournament.entrants().len(), self.rules);
        let keeps_throws = if trial.is_recorded() {
            check_size().map(|()| true)?
        } else {
            !self.bots.is_empty() && check_size().is_ok()
        };
        let played = if keeps_throws {
            let on_throw = |(first, second): super::Throw| throws.extend([first.letter(), second.letter()]);
            play_watched(&mut tournament, &mut contestants, on_throw, on_failure)
        } else {
            play_watched(&mut tournament, &mut contestants, |_| {}, on_failure)
        };
        for contestant in &mut contestants {
            contestant.save_log(trial);
        }
        if !forfeits.is_empty() {
            trial.note(&forfeits.iter().map(|forfeit| forfeit.cause.as_str()).collect::<Vec<_>>().join("; "));
        }
        if keeps_throws && (trial.is_recorded() || played.is_err() || !forfeits.is_empty()) {
            let actions = Actions {
                throws,
                forfeits: forfeits.clone(),
                annuls: tournament.annuls(),
                stopped: played.is_err(),
            };
            trial.recording = Some(actions.recording(&tournament)?);
        }
        played.map(|()| (tournament, forfeits))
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
    // A title may well end in a gesture.
    roster
        .check_no_player_is_hidden(|word| game.kind(word).is_ok() && word.parse::<Gesture>().is_err())
        .map_err(|error| error.at(path))?;
    if let Err(place) = roster.check_no_player_is_hidden(|word| game.is_misspelt_kind(word)) {
        inputs.notice(format!("If a kind is misspelt in {path}, a player is lost at {place}."));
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
