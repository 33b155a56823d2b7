//! Any environment with its agents, without their types.

use serde_json::Value;

use super::episode::{OwnedEpisode, json};
use super::{AnyEnvironment, AnyEpisode, AnyGame, AnySetup};
use crate::error::Result;
use crate::game::positions::Positions;
use crate::game::{
    AgentParams, Description, Environment, EpisodeGame, Game, Moves, Pilot, Recording, Trial, params,
    prepare_given, seat_key,
};
use crate::input::Inputs;
use crate::input::tree::{self, Table};

impl<E: Environment> AnyEnvironment for EpisodeGame<E> {
    fn seats(&self) -> usize {
        self.environment.most_seats()
    }

    fn described(&self) -> Description {
        self.describe()
    }

    fn is_turn_based(&self) -> bool {
        E::MASKS_ACTIONS
    }

    fn seat_keys(&self) -> Vec<String> {
        if E::SEATS == 1 { vec!["agent".to_owned()] } else { (0..self.seats()).map(seat_key).collect() }
    }

    fn agent_names(&self) -> Vec<&str> {
        self.agents().collect()
    }

    fn setup(&self, given: &Table, inputs: &mut Inputs) -> Result<Box<dyn AnySetup>> {
        tree::check_keys(given)?;
        Ok(Box::new(prepare_given(self, given, inputs)?))
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyEpisode>> {
        Ok(Box::new(OwnedEpisode::<E>::restore(&self.environment, snapshot)?))
    }

    fn rewind(&self, recording: &Recording) -> Result<(Box<dyn AnyEpisode>, Vec<Value>)> {
        let (episode, actions) = OwnedEpisode::<E>::rewind(&self.environment, recording, None)?;
        Ok((Box::new(episode), actions.iter().map(json).collect()))
    }

    fn game(&self) -> AnyGame {
        AnyGame::new(self.clone())
    }

    fn positions(&self) -> AnyGame {
        AnyGame::new(Positions(self.clone()))
    }

    fn recording_of(
        &self,
        params: &Value,
        inputs: &mut Inputs,
        mut trial: Trial,
        is_deterministic: bool,
        moves: &Moves,
    ) -> Result<Recording> {
        let (own, players) = self.environment.prepare(params::read(self, params)?, inputs)?;
        let world = E::world(&own, E::variety(&own, !is_deterministic), &mut trial)?;
        let pilot = |params: &AgentParams| {
            let entry = self.agents.get(&params.kind).ok();
            let settings = entry.map_or_else(|| params.settings(), |entry| entry.settings(params))?;
            Ok(Pilot::agent(params, settings, entry.is_none_or(|entry| entry.uses_chance).then_some(&trial)))
        };
        let (pilots, (actions, outcomes)) =
            (players.iter().map(pilot).collect::<Result<Vec<_>>>()?, moves.read()?);
        Ok(E::store(&world, &pilots, &actions)?.with_chance(&outcomes))
    }
}
