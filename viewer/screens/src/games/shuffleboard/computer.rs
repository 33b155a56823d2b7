//! A computer player that thinks on another thread.

use plyground::episode::AgentParams;
use plyground::games::shuffleboard::{
    Noise, Params, Setup, Shot, Shuffleboard, ShuffleboardGame, Team, Turn,
};
use plyground::{Error, Game, Inputs, Observer, Result, Seed};

use crate::worker::Job;

/// Whose shot a hint shows.
pub const ADVISER: &str = "expert";

/// The scales of the error in its shots. Matches between computers are played at 1.
pub const SHAKINESS: [(&str, f64); 5] =
    [("Perfect", 0.0), ("Steady", 1.0), ("Shaky", 4.0), ("Very shaky", 12.0), ("Wild", 20.0)];

/// The one that suits the level of a `kind` of player.
pub fn usual_shakiness(kind: &str, players: &ShuffleboardGame) -> f64 {
    match players.introduction(kind)[0] {
        "Beginner" | "Novice" | "Casual" => 20.0,
        "Club player" => 12.0,
        "Strong" => 4.0,
        _ => 1.0,
    }
}

/// The kind of player that `name` stands for, which may be its level in any case.
pub fn kind_of(name: &str, players: &ShuffleboardGame) -> Result<String> {
    let level = |kind| players.introduction(kind)[0];
    let by_level = || players.agents().find(|kind| level(kind).eq_ignore_ascii_case(name));
    players.agents().find(|&kind| kind == name).or_else(by_level).map(str::to_owned).ok_or_else(|| {
        let names = Vec::from_iter(players.agents().map(|kind| format!("`{kind}` ({})", level(kind))));
        Error::input(format!("there is no opponent `{name}`; choose one of {}", names.join(", ")))
    })
}

#[derive(Clone)]
pub struct Computer {
    pub player: AgentParams,
    setup: Setup,
    noise: Noise,
}

pub struct ComputerShot {
    pub intended: Shot,
    /// As it comes out, with its error.
    pub executed: Shot,
    /// With the value that it expects of each.
    pub weighed: Vec<(Shot, f64)>,
}

struct WeighedShots(Vec<(Shot, f64)>);

impl Observer<Shuffleboard> for WeighedShots {
    fn weighed(&mut self, shot: Shot, value: f64) {
        self.0.push((shot, value));
    }
}

impl Computer {
    pub fn new(players: &ShuffleboardGame, player: AgentParams, shakiness: f64) -> Result<Self> {
        let mut params = Params::default();
        (params.b, params.noise) = (player.clone(), shakiness);
        Ok(Self {
            player,
            setup: players.prepare(params, &mut Inputs::default())?,
            noise: Noise::new(shakiness)?,
        })
    }

    /// A fresh agent follows the game so far and then decides, since Undo may have changed any of it.
    pub fn think(&self, game: &Shuffleboard, turns: &[Turn], seed: Seed) -> Job<Result<ComputerShot>> {
        let (Self { setup, noise, .. }, game) = (self.clone(), game.clone());
        let played = Vec::from_iter(turns.iter().map(|turn| turn.shot));
        Job::start(move || {
            let (player, mut weighed) =
                (setup.lone_player(Team::B as usize, seed.named("player")), WeighedShots(Vec::new()));
            let intended = player.act_after(&played, &game, Some(&mut weighed))?;
            let executed = noise.apply(intended, &mut seed.named("noise").rng());
            Ok(ComputerShot { intended, executed, weighed: weighed.0 })
        })
    }

    /// Tells its agent how the `game` has ended.
    pub fn conclude(&self, game: &Shuffleboard, turns: &[Turn], seed: Seed) -> Result<()> {
        let played = Vec::from_iter(turns.iter().map(|turn| turn.shot));
        self.setup.lone_player(Team::B as usize, seed).end_after(&played, game, &game.metrics())
    }
}

#[cfg(test)]
mod tests {
    use plyground::Model;
    use plyground::games::shuffleboard::Rules;

    use super::super::Preferences;
    use super::*;

    #[test]
    fn a_newcomer_who_only_aims_for_the_far_end_wins_some_games_against_the_usual_opponent() {
        let (players, usual) = (ShuffleboardGame::default(), Preferences::default());
        let sides = [("draw", 10.0), (&usual.opponent, usual_shakiness(&usual.opponent, &players))]
            .map(|(kind, shakiness)| Computer::new(&players, AgentParams::named(kind), shakiness).unwrap());
        let wins = |&number: &u64| {
            let seed = Seed::new(number);
            let (mut game, mut rng) =
                (Shuffleboard::new(usual.table, Rules::default(), Team::by_toss(seed)).unwrap(), seed.rng());
            while !game.is_over() {
                let Computer { setup, noise, .. } = &sides[game.round().turn() as usize];
                let shot = setup.lone_player(Team::B as usize, seed).act_after(&[], &game, None).unwrap();
                game.step(noise.apply(shot, &mut rng));
            }
            game.winner() == Some(Team::A)
        };
        let won = (0..100).filter(wins).count();
        assert!((25..75).contains(&won), "{won} of 100");
    }
}
