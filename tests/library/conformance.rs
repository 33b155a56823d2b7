//! What every game must do, checked on each.

use plyground::games::platformer::PlatformerGame;
use plyground::games::rps::RpsGame;
use plyground::games::shuffleboard::ShuffleboardGame;
use plyground::{Game, Inputs, Trial};
use serde_json::{Value, json};

fn conforms<G: Game>(game: &G, params: Value) {
    let setup = game.prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default()).unwrap();
    let play = |seed, number| game.play(&setup, &mut Trial::new(seed, number)).unwrap();
    let first: Vec<_> = (0..6).map(|number| play(1, number)).collect();
    assert!(first.iter().any(|metrics| *metrics != first[0]), "the trials are all alike");
    assert!((0..6).any(|number| play(2, number) != first[number as usize]), "the seed changes nothing");
    for (number, metrics) in (0..6).zip(&first).rev() {
        let mut trial = Trial::new(1, number).recorded();
        assert_eq!(
            game.play(&setup, &mut trial).unwrap(),
            *metrics,
            "order or recording changed trial {number}"
        );
        let replayed = game.replay(trial.recording().unwrap()).unwrap();
        let costs = ["updates", "leaves", "budget_hits"];
        for (name, value) in metrics.iter().filter(|(name, _)| !costs.contains(name)) {
            assert_eq!(replayed.get(name), Some(value), "{name} in the replay of trial {number}");
        }
    }
}

#[test]
fn the_platformer_conforms() {
    for agent in ["reference", "lookahead", "steady", "astar", "mcts", "random"] {
        conforms(&PlatformerGame::default(), json!({"agent": agent, "d": 14, "length": 60}));
    }
}

#[test]
fn rps_conforms() {
    let mix = json!({"simple": 2, "random": 1, "smart": 1, "cycle": 1, "copy": 1, "beat-last": 1, "frequency": 1, "markov": 1, "ensemble": 1});
    conforms(&RpsGame::default(), json!({"mix": mix, "throws": 20}));
}

#[test]
fn shuffleboard_conforms() {
    let game = ShuffleboardGame::default();
    game.kinds().for_each(|kind| conforms(&game, json!({"a": {"kind": kind}, "target": 5, "budget": 100})));
}
