//! What every game must do, checked on each.

use std::fmt::Debug;

use plyground::episode::{Environment, conformance};
use plyground::games::classic;
use plyground::games::platformer::{self, Action, Platformer, PlatformerGame};
use plyground::games::rps::{self, RpsGame};
use plyground::games::shuffleboard::{self, Shot, Shuffleboard, ShuffleboardGame};
use plyground::{Agent, Game, Inputs, Model, Recording, Replay, Rng, Trial, Variety};
use rand::RngExt;
use serde_json::{Value, json};

/// An agent from outside the library that uses chance.
struct Dice(Rng);

impl Agent<Platformer<'_>> for Dice {
    fn act(&mut self, _state: &Platformer) -> Action {
        Action::ALL[self.0.random_range(0..3)]
    }
}

impl Agent<Shuffleboard> for Dice {
    fn act(&mut self, _game: &Shuffleboard) -> Shot {
        Shot { speed: self.0.random_range(2.0..2.7), ..Shot::default() }
    }
}

/// The public suite, and what only a game with chance can pass. `check_model` is given the recording of each trial.
fn conforms<G: Game>(game: &G, params: Value, check_model: fn(&Recording)) {
    let settings: Vec<_> =
        params.as_object().unwrap().iter().flat_map(|(key, value)| assignments(key, value)).collect();
    conformance::check(game, &settings.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    let setup = game.prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default()).unwrap();
    let play = |seed, number| game.play(&setup, &mut Trial::new(seed, number)).unwrap();
    let first: Vec<_> = (0..6).map(|number| play(1, number)).collect();
    assert!(first.iter().any(|metrics| *metrics != first[0]), "the trials are all alike");
    assert!((0..6).any(|number| play(2, number) != first[number as usize]), "the seed changes nothing");
    for number in 0..6 {
        check_model(Replay::play(game, &setup, Trial::new(1, number)).unwrap().recording());
    }
}

fn assignments(key: &str, value: &Value) -> Vec<String> {
    match value.as_object() {
        Some(table) => {
            table.iter().flat_map(|(name, inner)| assignments(&format!("{key}.{name}"), inner)).collect()
        }
        None => vec![format!("{key}={value}")],
    }
}

/// Halfway through, a clone plays on without touching its original, and both end alike.
fn clones_play_apart<M: Model + Debug>(mut state: M, actions: &[M::Action]) {
    let (before, after) = actions.split_at(actions.len() / 2);
    before.iter().for_each(|&action| state.step(action));
    let (halfway, mut clone) = (format!("{state:?}"), state.clone());
    after.iter().for_each(|&action| clone.step(action));
    assert!(format!("{state:?}") == halfway && format!("{clone:?}") != halfway);
    after.iter().for_each(|&action| state.step(action));
    assert_eq!(format!("{state:?}"), format!("{clone:?}"));
    if state.is_over() {
        state.step(actions[0]);
        assert_eq!(format!("{state:?}"), format!("{clone:?}"), "a step after the end did something");
    }
}

#[test]
fn the_classic_platformer_conforms() {
    let game = classic::ClassicGame::default();
    for agent in game.agents() {
        let params = json!({"agent": agent, "d": 6, "length": 50, "seconds": 3, "mode": 2, "budget": 300});
        conforms(&game, params, |recording| {
            let (world, actions) = classic::ClassicEnv.load(recording).unwrap();
            clones_play_apart(world.start(), &actions);
        });
    }
}

#[test]
fn the_platformer_conforms() {
    let game = PlatformerGame::default().with_seeded_agent("dice", |_, seed| Dice(seed.rng()));
    for agent in game.agents() {
        conforms(&game, json!({"agent": agent, "d": 14, "length": 60}), |recording| {
            let (world, actions) = platformer::PlatformerEnv.load(recording).unwrap();
            clones_play_apart(world.start(), &actions);
        });
    }
}

#[test]
fn rps_conforms() {
    let mix = json!({"simple": 2, "random": 1, "smart": 1, "cycle": 1, "copy": 1, "beat-last": 1, "frequency": 1, "markov": 1, "ensemble": 1, "outguess": 1});
    conforms(&RpsGame::default(), json!({"mix": mix, "throws": 20}), |recording| {
        let run = rps::Run::read(recording).unwrap();
        clones_play_apart(run.start(), run.throws());
    });
}

#[test]
fn shuffleboard_conforms() {
    let game = ShuffleboardGame::default().with_seeded_agent("dice", |_, seed| Dice(seed.rng()));
    for kind in game.agents() {
        conforms(&game, json!({"a": {"kind": kind}, "target": 5, "budget": 100}), |recording| {
            let run = shuffleboard::Run::read(recording).unwrap();
            clones_play_apart(
                run.start().clone(),
                &run.turns().iter().map(|turn| turn.shot).collect::<Vec<_>>(),
            );
        });
    }
}

#[test]
fn an_added_agent_that_uses_chance_makes_the_trials_of_one_world_differ() {
    fn differ<G: Game>(game: &G, params: Value) -> bool {
        let setup = game.prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default()).unwrap();
        let play = |number| game.play(&setup, &mut Trial::new(1, number)).unwrap();
        !matches!(game.variety(&setup), Variety::Fixed(_)) && (1..6).any(|number| play(number) != play(0))
    }
    let platformer = PlatformerGame::default().with_seeded_agent("dice", |_, seed| Dice(seed.rng()));
    assert!(differ(&platformer, json!({"agent": "dice", "level": "showcase"})));
    let shuffleboard = ShuffleboardGame::default().with_seeded_agent("dice", |_, seed| Dice(seed.rng()));
    assert!(differ(
        &shuffleboard,
        json!({"a": {"kind": "dice"}, "b": {"kind": "dice"}, "noise": 0, "hammer": "a"})
    ));
}
