//! All of an episode as text, for another process to go on with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AnyEpisode;
use super::episode::{Actions, OwnedEpisode, fill_seats};
use crate::error::{Error, Result};
use crate::game::noise::Noise;
use crate::game::{Environment, Recording};
use crate::model::{Chance, Seed};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    recording: Recording,
    noise: Noise,
    /// Of the chance to come.
    seed: Option<Seed>,
}

impl Snapshot {
    fn text(&self) -> Result<String> {
        serde_json::to_string(self).map_err(Error::failure)
    }
}

/// A snapshot of the first state in `world`, after these chance `outcomes`. It knows of no noise or chance to come.
pub fn initial_snapshot<E: Environment>(world: &E::World, outcomes: &[u64]) -> Result<String> {
    let recording = E::store(world, &fill_seats::<E>(world, &[]), &[])?.with_chance(outcomes);
    Snapshot { recording, noise: Noise::default(), seed: None }.text()
}

impl<E: Environment> OwnedEpisode<E> {
    pub fn save(&self) -> Result<String> {
        Snapshot { recording: self.recording(&[])?, noise: self.noise.clone(), seed: self.chance().seed() }
            .text()
    }

    /// Before the first of the recorded actions, which it returns too. Chance beyond the recording comes from `seed`.
    pub fn rewind(
        environment: &E,
        recording: &Recording,
        seed: Option<Seed>,
    ) -> Result<(Self, Vec<E::Action>)> {
        let (world, actions) = environment.load(recording)?;
        let (space, chance) =
            (Arc::new(E::action_space(&world)), Chance::following(recording.chance.clone(), seed));
        Ok((Self::new(world, space, true, Noise::default(), chance)?, actions))
    }

    pub fn restore(environment: &E, snapshot: &str) -> Result<Self> {
        let damaged =
            |cause: &dyn std::fmt::Display| Error::input(format!("the saved state is damaged: {cause}"));
        let Snapshot { recording, noise, seed } =
            serde_json::from_str(snapshot).map_err(|cause| damaged(&cause))?;
        let (mut own, actions) =
            Self::rewind(environment, &recording, seed).map_err(|cause| damaged(&cause))?;
        let mut actions = &actions[..];
        while !actions.is_empty() {
            let due = own.movers.len().clamp(1, actions.len());
            own.execute_step(&mut Actions::<E>::from_slice(&actions[..due]))
                .map_err(|cause| damaged(&cause))?;
            actions = &actions[due..];
        }
        own.noise = noise;
        Ok(own)
    }
}
