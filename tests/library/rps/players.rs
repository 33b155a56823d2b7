//! How each kind plays.

use std::cmp::Ordering;

use plyground::games::rps::Gesture::{self, Paper, Rock, Scissors};
use plyground::games::rps::{Player, RpsGame};
use plyground::{Game, Inputs, Seed, Trial};
use serde_json::{Value, json};

const LEARNERS: [&str; 8] =
    ["outguess", "ensemble", "smart", "cycle", "copy", "beat-last", "frequency", "markov"];

fn player(kind: &str, seed: u64) -> Box<dyn Player> {
    RpsGame::default().player(kind, Seed::new(seed)).unwrap()
}

/// What the player throws against each of `theirs` from `opponent`.
fn answers(player: &mut dyn Player, opponent: u64, theirs: &[Gesture]) -> Vec<Gesture> {
    theirs.iter().map(|&gesture| (player.play(opponent).unwrap(), player.saw(opponent, gesture)).0).collect()
}

/// Wins minus losses for each game.
fn payoff(kind: &str, other: &str, games: u32) -> f64 {
    payoff_against(kind, player(other, 2).as_mut(), games)
}

fn payoff_against(kind: &str, other: &mut dyn Player, games: u32) -> f64 {
    let mut own = player(kind, 1);
    let mut game = || {
        let gestures = (own.play(2).unwrap(), other.play(1).unwrap());
        own.saw(2, gestures.1);
        other.saw(1, gestures.0);
        f64::from(gestures.0.against(gestures.1) as i8)
    };
    (0..games).map(|_| game()).sum::<f64>() / f64::from(games)
}

fn mean(params: Value, metric: &str, trials: u32) -> f64 {
    let game = RpsGame::default();
    let setup = game.prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default()).unwrap();
    (0..trials)
        .map(|number| game.play(&setup, &mut Trial::new(1, number)).unwrap().get(metric).unwrap())
        .sum::<f64>()
        / f64::from(trials)
}

#[test]
fn the_baselines_follow_their_definitions() {
    let theirs = [Rock, Rock, Paper, Rock, Paper, Scissors, Rock, Rock];
    let of = |kind| answers(player(kind, 1).as_mut(), 5, &theirs);
    assert_eq!(of("copy")[1..], theirs[..7]);
    assert_eq!(of("beat-last")[1..], [Paper, Paper, Scissors, Paper, Scissors, Rock, Paper]);
    assert_eq!(of("frequency")[1..], [Paper; 7]);
    // Rock has been followed by paper twice and by rock once.
    assert_eq!(of("markov")[7], Scissors);
    assert!(of("cycle").windows(2).all(|pair| pair[1] == pair[0].beaten_by()));
    assert!(of("simple").windows(2).all(|pair| pair[1] == pair[0]));
}

#[test]
fn simple_draws_its_gesture_evenly() {
    let rocks = (0..3000).filter(|&seed| player("simple", seed).play(1).unwrap() == Rock).count();
    assert!((900..1100).contains(&rocks), "{rocks}");
}

#[test]
fn smart_beats_simple_on_every_throw_after_the_first() {
    for (seed, gesture) in (0..30).zip(Gesture::ALL.into_iter().cycle()) {
        let thrown = answers(player("smart", seed).as_mut(), 5, &[gesture; 1000]);
        assert!(thrown[1..].iter().all(|own| own.against(gesture) == Ordering::Greater));
    }
}

#[test]
fn smart_learns_habits_and_reactions() {
    for other in ["cycle", "copy", "beat-last"] {
        assert!(payoff("smart", other, 200) > 0.8, "{other}");
    }
}

/// Guesses from the latest longest match of both sides' gestures, and plays the rotation with the best decayed score.
#[derive(Default)]
struct HistoryMatcher {
    history: Vec<[usize; 2]>,
    /// Three rotations of a guess at each side.
    candidates: [usize; 6],
    scores: [f64; 6],
    own: usize,
}

impl Player for HistoryMatcher {
    fn play(&mut self, _opponent: u64) -> plyground::Result<Gesture> {
        let best = (0..6).max_by(|&one, &other| self.scores[one].total_cmp(&self.scores[other]));
        self.own = self.candidates[best.unwrap()];
        Ok(Gesture::ALL[self.own])
    }

    fn saw(&mut self, _opponent: u64, gesture: Gesture) {
        for (score, candidate) in self.scores.iter_mut().zip(self.candidates) {
            *score = 0.85 * *score + f64::from(Gesture::ALL[candidate].against(gesture) as i8);
        }
        self.history.push([self.own, gesture as usize]);
        let length = |&next: &usize| {
            let pairs = self.history[..next].iter().rev().zip(self.history.iter().rev());
            pairs.take_while(|(earlier, latest)| earlier == latest).count()
        };
        let sequel = self.history[(0..self.history.len()).max_by_key(length).unwrap()];
        self.candidates = std::array::from_fn(|index| (sequel[index / 3] + index) % 3);
    }
}

#[test]
fn outguess_beats_a_history_matcher_by_more_than_ensemble_does() {
    let [outguess, ensemble] =
        ["outguess", "ensemble"].map(|kind| payoff_against(kind, &mut HistoryMatcher::default(), 1000));
    assert!(outguess > 0.5, "{outguess}");
    assert!(outguess > ensemble + 0.3, "{outguess} and {ensemble}");
}

#[test]
fn outguess_beats_the_baselines() {
    for other in ["simple", "cycle", "copy", "beat-last"] {
        assert!(payoff("outguess", other, 200) > 0.85, "{other}");
    }
}

/// Stored trials depend on these. Different play needs a new name.
#[test]
fn the_gestures_of_the_general_learners_are_pinned() {
    for (kind, pinned) in [("ensemble", 0x1c8b_a862), ("outguess", 0x6b2d_2a96)] {
        let (mut learner, mut random) = (player(kind, 1), player("random", 2));
        let theirs: Vec<_> = (0..1500).map(|_| random.play(1).unwrap()).collect();
        let thrown = answers(learner.as_mut(), 2, &theirs);
        let hash = thrown.into_iter().fold(0_u32, |hash, own| hash.wrapping_mul(31).wrapping_add(own as u32));
        assert_eq!(hash, pinned, "{kind}");
    }
}

#[test]
fn a_users_own_outguess_takes_the_place_of_the_built_in_one() {
    let game = RpsGame::default().with_player("Outguess", |_| HistoryMatcher::default());
    for seed in 0..10 {
        assert_eq!(game.player("outguess", Seed::new(seed)).unwrap().play(1).unwrap(), Rock);
    }
}

#[test]
fn one_smart_among_seven_simple_takes_nearly_every_title() {
    assert!(mean(json!({"mix": {"smart": 1, "simple": 7}}), "win.smart", 500) >= 0.95);
}

#[test]
fn nobody_beats_random_beyond_chance() {
    for kind in LEARNERS.into_iter().chain(["simple", "random"]) {
        // Four standard errors, each √(⅔ ÷ games).
        assert!(payoff(kind, "random", 20_000).abs() < 4.0 * (2.0 / 3.0 / 20_000.0_f64).sqrt(), "{kind}");
    }
}

#[test]
fn each_opponent_is_remembered_apart_and_across_pairings() {
    for kind in ["outguess", "ensemble", "smart", "copy", "beat-last", "frequency", "markov"] {
        let mut learner = player(kind, 1);
        let [to_rock, to_paper] =
            [(1, Rock), (2, Paper)].map(|(id, gesture)| answers(learner.as_mut(), id, &[gesture; 40])[39]);
        assert_ne!(to_rock, to_paper, "{kind}");
        assert_eq!([1, 2].map(|id| learner.play(id).unwrap()), [to_rock, to_paper], "{kind}");
    }
}

#[test]
fn what_one_opponent_played_says_nothing_about_the_next() {
    for kind in LEARNERS {
        let openings = (0..600).map(|seed| {
            let mut learner = player(kind, seed);
            answers(learner.as_mut(), 1, &[Rock; 5]);
            learner.play(2).unwrap()
        });
        let papers = openings.filter(|&opening| opening == Paper).count();
        assert!((155..245).contains(&papers), "{kind}: {papers}");
    }
}

#[test]
fn shuffled_seats_favour_no_kind_when_every_game_is_tied() {
    struct Stone;

    impl Player for Stone {
        fn play(&mut self, _opponent: u64) -> plyground::Result<Gesture> {
            Ok(Rock)
        }
    }

    let game = RpsGame::default().with_player("a", |_| Stone).with_player("b", |_| Stone);
    let setup = game
        .prepare(serde_json::from_value(json!({"mix": {"a": 1, "b": 3}})).unwrap(), &mut Inputs::default())
        .unwrap();
    let edge = (0..1000)
        .map(|number| game.play(&setup, &mut Trial::new(1, number)).unwrap().get("edge.a").unwrap())
        .sum::<f64>()
        / 1000.0;
    assert!((0.8..1.2).contains(&edge), "{edge}");
}

#[test]
fn a_kinds_metrics_add_up() {
    // `smart` wins all but its first game against each `simple`, and that one is even.
    let params = json!({"mix": {"smart": 1, "simple": 3}, "throws": 1000});
    assert!((mean(params.clone(), "payoff.simple.smart", 5) + 0.999).abs() <= 0.001);
    assert!((mean(params.clone(), "net.smart", 5) - 2997.0).abs() <= 3.0);
    assert_eq!(
        ["share.smart", "edge.smart", "win.simple"].map(|metric| mean(params.clone(), metric, 5)),
        [0.25, 4.0, 0.0]
    );
}
