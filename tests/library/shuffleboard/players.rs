//! The computer players, and the noise in their shots.

use plyground::episode::AnySetup;
use plyground::games::shuffleboard::{Noise, Run, Setup, Shot, ShuffleboardGame, Team};
use plyground::{Game, Inputs, Model, Replay, Seed, Sweep, Trial, games};
use rayon::prelude::*;
use serde_json::{Value, json};

fn setup(params: Value) -> Setup {
    ShuffleboardGame::default()
        .prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default())
        .unwrap()
}

fn full_budget_kr_uct() -> Value {
    json!({"kind": "kr-uct", "options": {"full_budget": true}})
}

fn win_rate(a: &str, b: &str, budget: u64, games: u32) -> f64 {
    win_rate_of(json!({"a": {"kind": a}, "b": {"kind": b}, "budget": budget}), games)
}

fn win_rate_of(params: Value, games: u32) -> f64 {
    let (game, setup) = (ShuffleboardGame::default(), setup(params));
    let win = |number| game.play(&setup, &mut Trial::new(1, number)).unwrap().get("win").unwrap();
    (0..games).into_par_iter().map(win).sum::<f64>() / f64::from(games)
}

#[test]
fn each_player_beats_the_one_before_it() {
    for pair in ["random", "draw", "knock", "lookahead"].windows(2) {
        let rate = win_rate(pair[1], pair[0], 4000, 400);
        assert!(rate >= 0.65, "{pair:?}: {rate}");
    }
}

#[test]
fn kr_uct_beats_knock_and_expert_beats_both_planners() {
    for (stronger, weaker) in [("kr-uct", "knock"), ("expert", "kr-uct"), ("expert", "lookahead")] {
        let rate = win_rate(stronger, weaker, 400, 40);
        assert!(rate >= 0.65, "{stronger} against {weaker}: {rate}");
    }
}

#[test]
fn full_budget_strengthens_kr_uct_and_master_still_beats_it() {
    let over_plain =
        win_rate_of(json!({"a": full_budget_kr_uct(), "b": {"kind": "kr-uct"}, "budget": 400}), 40);
    assert!(over_plain >= 0.55, "{over_plain}");
    let master = win_rate_of(json!({"a": {"kind": "master"}, "b": full_budget_kr_uct(), "budget": 400}), 40);
    assert!(master >= 0.7, "{master}");
}

/// That those shots all differ is tested beside the search, where they can be seen.
#[test]
fn kr_uct_with_full_budget_simulates_all_of_it_with_or_without_noise() {
    for (budget, noise) in [(2, 1.0), (58, 1000.0), (400, 0.0), (4000, 1.0)] {
        let setup = setup(json!({"a": full_budget_kr_uct(), "target": 3, "budget": budget, "noise": noise}));
        let metrics = ShuffleboardGame::default().play(&setup, &mut Trial::new(1, 0)).unwrap();
        let moves = metrics.get("shots").unwrap() / 2.0;
        assert_eq!(metrics.get("updates").unwrap(), moves * f64::from(budget), "at {budget}");
    }
}

#[test]
fn a_bad_option_of_kr_uct_is_refused_by_name() {
    for (options, key) in [
        (json!({"full_budget": "yes"}), "b.options.full_budget"),
        (json!({"ful_budget": true}), "ful_budget"),
    ] {
        let params = serde_json::from_value(json!({"b": {"kind": "kr-uct", "options": options}})).unwrap();
        let error = ShuffleboardGame::default().prepare(params, &mut Inputs::default()).err().unwrap();
        assert!(error.to_string().contains(key), "{error}");
    }
}

/// Stored results depend on every shot of these two, and the last shot of a game on all before it.
#[test]
fn kr_uct_by_default_and_expert_play_their_pinned_game() {
    for options in [json!({}), json!({"full_budget": false})] {
        let setup = setup(
            json!({"a": {"kind": "kr-uct", "options": options}, "b": {"kind": "expert"}, "budget": 1000}),
        );
        let replay = Replay::play(&ShuffleboardGame::default(), &setup, Trial::new(1, 0)).unwrap();
        let run = Run::read(replay.recording()).unwrap();
        let last = run.turns().last().unwrap().shot;
        assert_eq!((last.x, last.speed), (-0.17269875281616262, 2.7404958433129063));
    }
}

#[test]
fn no_player_simulates_more_than_its_budget() {
    let game = ShuffleboardGame::default();
    for (kind, budget) in game.agents().flat_map(|kind| [1, 9, 57, 400].map(|budget| (kind, budget))) {
        let metrics = game
            .play(&setup(json!({"a": {"kind": kind}, "target": 3, "budget": budget})), &mut Trial::new(1, 0))
            .unwrap();
        assert!(
            metrics.get("updates").unwrap() <= metrics.get("shots").unwrap() / 2.0 * f64::from(budget),
            "{kind} at {budget}"
        );
    }
}

#[test]
fn noise_has_the_stated_spread_and_touches_only_speed_and_aim() {
    let (shot, mut rng) = (Shot { x: 0.1, speed: 2.0, aim: 0.01, spin: 0.5 }, Seed::new(1).rng());
    let executed: Vec<Shot> = (0..20_000).map(|_| Noise::new(2.0).unwrap().apply(shot, &mut rng)).collect();
    let spread = |error: fn(&Shot) -> f64| {
        (executed.iter().map(|shot| error(shot).powi(2)).sum::<f64>() / 20_000.0).sqrt()
    };
    assert!(
        (spread(|shot| shot.speed - 2.0) / 0.0152 - 1.0).abs() < 0.02
            && (spread(|shot| shot.aim - 0.01) / 0.0036 - 1.0).abs() < 0.02
    );
    assert!(executed.iter().all(|shot| (shot.x, shot.spin) == (0.1, 0.5)));
}

/// A fresh player that is shown the same positions, and given no access to the trial's noise,
/// intends shots that differ from the executed ones by exactly that noise.
#[test]
fn no_choice_depends_on_the_noise_that_the_shot_will_get() {
    let game = ShuffleboardGame::default();
    for (kind, number) in game.agents().flat_map(|kind| (0..3).map(move |number| (kind, number))) {
        let setup = setup(json!({"a": {"kind": kind}, "target": 4, "budget": 100}));
        let run = Run::read(Replay::play(&game, &setup, Trial::new(1, number)).unwrap().recording()).unwrap();
        let trial = Trial::new(1, number);
        let (mut state, mut errors) = (run.start().clone(), trial.seed().named("noise").nth(0).rng());
        let (mut episode, mut agents) =
            (setup.start(&mut Trial::new(1, number)).unwrap(), setup.agents(&trial));
        for turn in run.turns() {
            // An imagined episode takes the executed shots as they are.
            episode = episode.imagine();
            if state.round().turn() == Team::A {
                let intended: Shot =
                    serde_json::from_value(agents[0].act(episode.as_ref(), None).unwrap()).unwrap();
                let executed = Noise::new(1.0).unwrap().apply(intended, &mut errors);
                assert!(intended != turn.shot && executed == turn.shot, "{kind}");
            }
            episode.step(&[json!(turn.shot)]).unwrap();
            state.step(turn.shot);
        }
    }
}

#[test]
fn a_planner_that_its_budget_starves_says_so() {
    let game = ShuffleboardGame::default();
    for kind in ["lookahead", "kr-uct", "expert", "master"] {
        let [starved, fed] = [3, 4000].map(|budget| {
            let setup = setup(json!({"a": {"kind": kind}, "target": 1, "budget": budget}));
            game.play(&setup, &mut Trial::new(1, 0)).unwrap().get("budget_hits").unwrap()
        });
        assert!(starved > 0.0, "{kind}");
        assert_eq!(fed, 0.0, "{kind}");
    }
}

#[test]
fn a_trial_has_the_same_toss_with_and_without_noise() {
    let hammers = |noise: f64| {
        let setup = setup(json!({"a": {"kind": "knock"}, "target": 1, "noise": noise}));
        let hammer = |number| {
            let replay = Replay::play(&ShuffleboardGame::default(), &setup, Trial::new(1, number)).unwrap();
            Run::read(replay.recording()).unwrap().start().round().hammer()
        };
        (0..12).map(hammer).collect::<Vec<_>>()
    };
    assert_eq!(hammers(0.0), hammers(1.0));
}

#[test]
fn a_sweep_keeps_every_shot_to_the_last_bit_in_few_bytes() {
    let experiment = "game = 'shuffleboard'\nseed = 1\ntrials = 3\nparams = { a = 'knock', b = 'random' }";
    let results = Sweep::parse("shots", experiment).unwrap().run(&games::registry()).unwrap();
    let (setup, mut shots) = (setup(json!({"a": {"kind": "knock"}, "b": {"kind": "random"}})), 0);
    for number in 0..3 {
        let played = Replay::play(&ShuffleboardGame::default(), &setup, Trial::new(1, number)).unwrap();
        let [played, kept] =
            [played, results.replay(0, number).unwrap()].map(|replay| Run::read(replay.recording()).unwrap());
        assert_eq!(kept.turns(), played.turns());
        shots += kept.turns().len() as u64;
    }
    // A shot is four numbers, in base64. The rest of a line has less than 600 bytes.
    let bytes = std::fs::metadata(results.path().join("trials.jsonl")).unwrap().len();
    assert!(bytes < 44 * shots + 3 * 600, "{bytes} bytes for {shots} shots");
}
