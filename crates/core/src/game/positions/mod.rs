//! Test positions: each trial is one decision, in a position whose best actions are known.

mod file;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use file::group_of;

use super::agent_params::LoneAgent;
use super::{
    Description, Environment, Episode, EpisodeGame, EpisodeSetup, Game, Metric, Pilot, Recording, Trial,
    Variety, params, seat_key,
};
use crate::bots::OnBotError;
use crate::error::{Cause, Error, Result};
use crate::input::tree::{self, Table};
use crate::input::{Inputs, typed};
use crate::model::{Chance, Effort, Metrics, Seed};
use crate::scene::Film;
use crate::wording::format::printable;
use crate::wording::suggest;
use file::{Position, PositionFile};

/// The parameter that names the file.
pub const POSITIONS: &str = "positions";

/// A start that is the same in so many trials is taken to be fixed.
const STARTS_COMPARED: u32 = 12;

/// What a replay keeps of its position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Question {
    /// How many of the replay's actions lead to it.
    pub actions: usize,
    best: Vec<Value>,
}

impl Question {
    fn answer(&self, actions: &[impl Serialize]) -> Option<Value> {
        actions.get(self.actions).map(|action| json!(action))
    }

    /// Of a replay with these `actions`.
    pub fn metrics(&self, actions: &[impl Serialize]) -> Metrics {
        Metrics::new().with("correct", self.answer(actions).is_some_and(|answer| self.best.contains(&answer)))
    }

    pub fn verdict(&self, actions: &[impl Serialize]) -> String {
        let best = Vec::from_iter(self.best.iter().map(tree::label)).join(", ");
        match self.answer(actions) {
            Some(answer) if self.best.contains(&answer) => format!("{} is right", tree::label(&answer)),
            Some(answer) => format!("{} is wrong; best: {best}", tree::label(&answer)),
            None => format!("best: {best}"),
        }
    }
}

/// The game whose trials are the decisions of one agent in the test positions of `E`.
pub(super) struct Positions<E: Environment>(pub EpisodeGame<E>);

pub(super) struct PositionsSetup<E: Environment> {
    /// It has the agent in every seat.
    episodes: EpisodeSetup<E>,
    world: E::World,
    file: Arc<PositionFile>,
}

impl<E: Environment> Positions<E> {
    /// The game's parameters at its true start.
    fn own_defaults(&self) -> Table {
        let mut all = params::with_defaults(&self.0, &self.0.describe().true_start);
        all.as_object_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl<E: Environment> Game for Positions<E> {
    type Params = Table;
    type Setup = PositionsSetup<E>;

    fn describe(&self) -> Description {
        let (game, defaults) = (self.0.describe(), self.defaults());
        let conditions = game.conditions.iter().map(String::as_str).filter(|&key| defaults.contains_key(key));
        let mut description = (game.bare().world("position").worlds_from([POSITIONS]))
            .conditions(conditions.chain([POSITIONS]))
            .param(POSITIONS, "a file of test positions", "")
            .agent_params("", &self.0.agents.listed(), &format!("{}s", E::STEP))
            .metric(Metric::rate("correct", "share of right decisions").objective())
            .metric(Metric::mean("updates", "search cost", "updates a decision").smooth().cost())
            .metric(Metric::depth_reached())
            .metric(Metric::rate("budget_hits", "share of decisions cut short by the budget").cost())
            .metric(Metric::updates_per_decision().cost())
            .metric(Metric::forfeits().reported_by_agent());
        description.depths = game.depths;
        description.params.extend(game.params.iter().cloned());
        description
    }

    fn defaults(&self) -> Table {
        let (mut all, mut own) = (typed::defaults::<LoneAgent>(), self.own_defaults());
        own.retain(|key, _| {
            E::SEATS == 1 || !(all.contains_key(key) || (0..E::SEATS).any(|seat| *key == seat_key(seat)))
        });
        all.extend(own.into_iter().chain([(POSITIONS.to_owned(), Value::Null)]));
        all
    }

    fn prepare(&self, mut given: Table, inputs: &mut Inputs) -> Result<PositionsSetup<E>> {
        let known = self.defaults();
        if let Some(key) = given.keys().find(|key| !known.contains_key(*key)) {
            let advice = "with `positions`, the player is set by `agent`, `d`, `k`, `budget` and `options`";
            return Err(suggest::unknown("key", key, typed::keys(&known))
                .unless_guessed(advice)
                .with_key(key.clone()));
        }
        let path: String = typed::from_tree(&given.shift_remove(POSITIONS).unwrap_or_default(), Vec::new)
            .map_err(|error| error.in_param(POSITIONS))?;
        let agent_keys = if E::SEATS == 1 { Table::new() } else { typed::defaults::<LoneAgent>() };
        let (agent, own): (Table, Table) =
            given.into_iter().partition(|(key, _)| agent_keys.contains_key(key));
        let own = params::read(&self.0, &params::with_defaults(&self.0, &own))?;
        let (episodes, mut players) = self.0.without_players(own, inputs)?;
        let seats = players.len();
        if E::SEATS > 1 {
            players = vec![typed::over_defaults::<LoneAgent>(&agent)?.into()];
        }
        let mut episodes = episodes.with_players(&players, true, inputs)?;
        episodes.seats = vec![Arc::clone(&episodes.seats[0]); seats];

        let in_file = |error: Error| error.in_param(POSITIONS);
        let (world, file) =
            (true_start(&episodes).map_err(in_file)?, inputs.file::<PositionFile>(&path).map_err(in_file)?);
        for position in &file.0 {
            let here =
                |error: Error| in_file(Error::input(error.at(format!("{path}: line {}", position.line))));
            reach::<E>(&world, position, None, |_| {}).map_err(here)?;
        }
        Ok(PositionsSetup { episodes, world, file })
    }

    fn variety(&self, setup: &PositionsSetup<E>) -> Variety {
        let (count, uses_chance) = (setup.file.0.len() as u32, setup.episodes.seats[0].uses_chance);
        let is_fixed = matches!(E::variety(&setup.episodes.own, uses_chance), Variety::Fixed(_));
        if is_fixed { Variety::Fixed(count) } else { Variety::Seeded(count) }
    }

    fn play(&self, setup: &PositionsSetup<E>, trial: &mut Trial) -> Result<Metrics> {
        let PositionsSetup { episodes, world, file } = setup;
        let position = &file.0[trial.number() as usize % file.0.len()];
        trial.name_world(&position.name());
        let mut history = Vec::new();
        let remember = |episode: &Episode<_>| {
            history.push((episode.actions().len(), episode.bookkeeping.chance.steps()))
        };
        let (mut episode, question) =
            reach::<E>(world, position, Some(trial.seed().named("chance")), remember)?;
        let (seat, agent) = (episode.to_move().start, &episodes.seats[0]);
        let _room = agent.program.as_ref().map(|program| program.reserve(1)).transpose()?;
        let opening = (world, &position.chance[..history[0].1]);
        let mut player = episodes.trial_player(seat, true, trial, Some(opening));

        let played = player.agent.episode_starts().and_then(|()| {
            for &[(actions, outcomes), (more_actions, more_outcomes)] in history.array_windows() {
                let outcomes = &position.chance[outcomes..more_outcomes];
                player.tell(episode.state(), &episode.actions()[actions..more_actions], outcomes);
            }
            let action = player.decide(episode.state(), &episode.bookkeeping.chance, None)?;
            episode.step(&[E::execute(episode.state(), action, None)])?;
            let metrics = with_effort(question.metrics(episode.actions()), player.effort());
            player.tell_end(episode.state(), &metrics).map(|()| metrics)
        });
        trial.log(&agent.params.kind, player.agent.take_log());
        player.report_to(&mut trial.meter);
        let mut pilots = vec![Pilot::named("an opponent"); episodes.seats.len()];
        pilots[seat] = episodes.trial_pilots(trial).swap_remove(seat);
        // After a fault, no action counts.
        let actions = &episode.actions()[..question.actions + usize::from(played.is_ok())];
        let recording = E::store(world, &pilots, actions)?.with_chance(episode.bookkeeping.chance.outcomes());
        let lost = with_effort(question.metrics(actions), player.effort());
        trial.recording = Some(Recording { position: Some(question), ..recording });

        let may_forfeit = trial.on_bot_error == OnBotError::Forfeit;
        match played.map_err(|error| error.of_player(format!("`{}` failed", printable(&agent.params.kind)))) {
            Ok(metrics) if may_forfeit => Ok(metrics.with_forfeits(0)),
            Err(error) if may_forfeit && error.root_cause() == Cause::Player => {
                trial.note(&error.to_string());
                Ok(lost.with_forfeits(1))
            }
            result => result,
        }
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        self.0.replay(recording)
    }

    fn film(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        self.0.film(recording)
    }
}

fn with_effort(metrics: Metrics, effort: Effort) -> Metrics {
    metrics
        .with("updates", effort.updates as f64)
        .with_depth_reached(effort)
        .with("budget_hits", effort.budget_hits > 0)
        .with_updates_per_decision(effort, 1)
}

/// The one world of `setup`.
fn true_start<E: Environment>(setup: &EpisodeSetup<E>) -> Result<E::World> {
    let world = |number| E::world(&setup.own, E::variety(&setup.own, true), &mut Trial::new(1, number));
    let stored = |world: &E::World| E::store(world, &setup.trial_pilots(&Trial::new(1, 0)), &[]);
    let first = world(0)?;
    for number in 1..STARTS_COMPARED {
        if stored(&world(number)?)? != stored(&first)? {
            return Err(Error::input(
                "the game's first state differs from trial to trial, so actions lead to no one position",
            )
            .with_advice("set its parameters so that it does not, or make its draws chance steps"));
        }
    }
    Ok(first)
}

/// Plays up to `position`, and shows `visit` the episode at its start and after each step. Later chance comes from `seed`.
fn reach<'w, E: Environment>(
    world: &'w E::World,
    position: &Position,
    seed: Option<Seed>,
    mut visit: impl FnMut(&Episode<'w, E>),
) -> Result<(Episode<'w, E>, Question)> {
    let read = |key: &str, written: &[Value]| {
        let one = |(place, action)| {
            typed::from_tree(action, Vec::new).map_err(|error| error.in_param(&format!("{key}[{place}]")))
        };
        written.iter().enumerate().map(one).collect::<Result<Vec<E::Action>>>()
    };
    let (actions, best) = (read("actions", &position.actions)?, read("best", &position.best)?);
    let mut episode =
        Episode::<E>::new(world, true).with_chance(Chance::following(position.chance.clone(), seed))?;
    visit(&episode);
    episode.follow(&actions, visit)?;
    match episode.to_move().len() {
        0 => return Err(Error::input("the game is over after these actions")),
        1 => {}
        _ => return Err(Error::input("several seats move at once here, so no one decision is best")),
    }
    for (place, &action) in best.iter().enumerate() {
        E::check(episode.state(), action).map_err(|error| error.in_param(&format!("best[{place}]")))?;
    }
    if (1..position.chance.len()).contains(&episode.bookkeeping.chance.steps()) {
        return Err(Error::param("chance", "it has more outcomes than these actions lead to"));
    }
    // The choice must not meet outcomes that the file has to spare.
    seed.inspect(|&seed| episode.bookkeeping.chance.reseed(seed));
    Ok((
        episode,
        Question { actions: actions.len(), best: best.iter().map(|action| json!(action)).collect() },
    ))
}
