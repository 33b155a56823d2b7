use super::fallback::argmax;
use super::*;
use Gesture::{Paper, Rock, Scissors};

type Ensemble = super::Ensemble<OpponentModel>;

/// Plays one game and returns 1 for a win, 0 for a tie and -1 for a loss.
fn game(player: &mut Ensemble, opponent: u64, theirs: Gesture) -> i32 {
    let own = player.play(opponent).unwrap();
    player.saw(opponent, theirs);
    own.against(theirs) as i32
}

/// Wins less losses against a strategy that sees the games so far, with the ensemble's side first.
fn net_wins(seed: u64, games: usize, mut strategy: impl FnMut(&[Throw]) -> Gesture) -> i32 {
    let mut player = Ensemble::new(Seed::new(seed));
    let mut history = Vec::new();
    for _ in 0..games {
        let throw = (player.play(1).unwrap(), strategy(&history));
        player.saw(1, throw.1);
        history.push(throw);
    }
    history.iter().map(|&(own, theirs)| own.against(theirs) as i32).sum()
}

fn models(player: &Ensemble) -> usize {
    player.opponents.values().filter(|known| known.model.is_some()).count()
}

#[test]
fn beats_one_gesture_on_every_throw_after_the_first() {
    for (seed, gesture) in (0..18).zip(Gesture::ALL.into_iter().cycle()) {
        let mut player = Ensemble::new(Seed::new(seed));
        game(&mut player, 1, gesture);
        assert!((0..40).all(|_| game(&mut player, 1, gesture) == 1), "seed {seed}");
    }
}

#[test]
fn learns_a_cycle() {
    let cycle = [Rock, Rock, Paper, Rock, Scissors, Scissors, Paper];
    assert!(net_wins(1, 200, |history| cycle[history.len() % cycle.len()]) > 160);
}

#[test]
fn learns_an_opponent_that_reacts() {
    let beat_last_but_one =
        |history: &[Throw]| history.iter().nth_back(1).map_or(Rock, |&(own, _)| own.beaten_by());
    assert!(net_wins(2, 200, beat_last_but_one) > 160);
}

#[test]
fn limits_its_losses_to_an_opponent_that_runs_the_same_model() {
    let mut copy = OpponentModel::replaying(&[]);
    let outguess = |history: &[Throw]| {
        if let Some(&throw) = history.last() {
            copy.learn(throw);
        }
        Gesture::ALL[argmax(copy.support())].beaten_by().beaten_by()
    };
    assert!(net_wins(3, 500, outguess) > -250);
}

#[test]
fn keeps_interleaved_opponents_apart_without_endless_replays() {
    let mut player = Ensemble::new(Seed::new(4));
    for round in 0..30 {
        for opponent in 0..9 {
            let result = game(&mut player, opponent, Gesture::ALL[opponent as usize % 3]);
            assert!(round == 0 || result == 1);
        }
    }
    assert!(player.opponents.values().all(|known| known.builds <= BUILDS_TO_KEEP));
}

#[test]
fn a_rebuilt_model_chooses_as_a_kept_one() {
    let [mut keeping, mut rebuilding] = [5, 5].map(|seed| Ensemble::new(Seed::new(seed)));
    let mut rng = Seed::new(6).rng();
    for throw in 0..150 {
        // Some gestures are shown unasked, and the model is lost in the middle of a game.
        if throw % 7 != 0 {
            assert_eq!(keeping.play(1).unwrap(), rebuilding.play(1).unwrap());
        }
        if throw == 60 {
            rebuilding.evict_model();
            assert_eq!(models(&rebuilding), 0);
        }
        let theirs = Gesture::random(&mut rng);
        keeping.saw(1, theirs);
        rebuilding.saw(1, theirs);
    }
    let support = |player: &Ensemble| player.opponents[&1].model.as_ref().unwrap().support();
    assert_eq!(support(&keeping), support(&rebuilding));
}

#[test]
fn a_round_robin_leaves_at_most_one_model() {
    for (throws, expected) in [(OPENING, 0), (20, 1)] {
        let mut player = Ensemble::new(Seed::new(7));
        for opponent in 0..10 {
            for _ in 0..throws {
                game(&mut player, opponent, Rock);
            }
        }
        assert_eq!(models(&player), expected);
    }
}

#[test]
fn two_ensembles_do_not_tie_for_long() {
    for seed in 0..60 {
        let [mut first, mut second] = [seed, seed + 100].map(|seed| Ensemble::new(Seed::new(seed)));
        let is_tie = |_: &u32| {
            let (one, other) = (first.play(2).unwrap(), second.play(1).unwrap());
            first.saw(2, other);
            second.saw(1, one);
            one == other
        };
        assert!((0..20).take_while(is_tie).count() < 20, "seed {seed}");
    }
}
