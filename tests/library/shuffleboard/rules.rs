//! Scoring and the hammer. On the home table the lines are at 0.91, 2.14 and 2.29, and the end at 2.44.

use plyground::games::shuffleboard::Team::{self, A, B};
use plyground::games::shuffleboard::{Rules, Shot, Shuffleboard, Size, State, Table, Vector, Weight};
use plyground::{Model, Seed};
use rand::RngExt;

use super::{table, weight};

fn points(table: Table, weights: &[(Team, f64)]) -> Vec<u32> {
    table.points(&weights.iter().map(|&(team, y)| weight(team, 0.0, y)).collect::<Vec<_>>()).collect()
}

fn game(hammer: Team) -> Shuffleboard {
    Shuffleboard::new(table(Size::Home), Rules::default(), hammer).unwrap()
}

/// A round in which `scorer` lays `threes` weights in the 3 zone, and every other shot goes off the end.
fn play_round(game: &mut Shuffleboard, scorer: Team, mut threes: u32) {
    for _ in 0..8 {
        let lane = 0.1 * f64::from(threes) - 0.2;
        let is_laid = game.round().turn() == scorer && threes > 0;
        threes -= u32::from(is_laid);
        let target = if is_laid { Vector::new(lane, 2.38) } else { Vector::new(-0.22, 3.0) };
        game.step(Shot::to_rest_at(game.round().table(), target.x, target, 0.0));
    }
}

#[test]
fn a_weight_must_be_wholly_past_a_line_and_touching_is_not_past() {
    let worth = |size, y| points(table(size), &[(A, y)])[0];
    assert_eq!(
        [0.9394, 0.93941, 2.1694, 2.16941, 2.3194, 2.31941, 2.44].map(|y| worth(Size::Home, y)),
        [0, 1, 1, 2, 2, 3, 3]
    );
    assert_eq!(
        [1.8594, 1.86, 6.0294, 6.03, 6.1794, 6.18].map(|y| worth(Size::Tournament, y)),
        [0, 1, 1, 2, 2, 3]
    );
}

#[test]
fn only_weights_beyond_the_other_teams_deepest_count() {
    assert_eq!(
        points(table(Size::Home), &[(A, 2.4), (A, 2.2), (B, 2.0), (A, 1.5), (B, 1.0)]),
        [3, 2, 0, 0, 0]
    );
    assert_eq!(points(table(Size::Home), &[(B, 2.4), (B, 1.0), (A, 0.5)]), [3, 1, 0]);
}

#[test]
fn any_position_scores_as_its_weights_would_alone_unless_they_are_passed() {
    let (mut table, mut rng) = (table(Size::Home), Seed::new(1).rng());
    for _ in 0..2000 {
        table.hangers = rng.random();
        let weights = Vec::from_iter((0..rng.random_range(0..=8)).map(|_| {
            // So few places make dead heats common.
            let y = [0.5, 0.93, 1.0, 2.2, 2.3, 2.35, 2.43][rng.random_range(0..7)];
            let mut weight = weight([A, B][rng.random_range(0..2)], 0.0, y);
            weight.state = if rng.random_bool(0.2) { State::Off } else { State::InPlay };
            weight
        }));
        let alone = |weight: &Weight| table.score(&[*weight]).points;
        let counts = |own: &Weight| {
            let mut others = weights.iter().filter(|other| other.team != own.team && alone(other) > 0);
            others.all(|other| own.position.y > other.position.y)
        };
        let expected = Vec::from_iter(weights.iter().map(|own| if counts(own) { alone(own) } else { 0 }));
        assert_eq!(Vec::from_iter(table.points(&weights)), expected);
        let scorer = weights.iter().zip(&expected).find(|(_, points)| **points > 0);
        let score = table.score(&weights);
        assert_eq!((score.team, score.points), (scorer.map(|(own, _)| own.team), expected.iter().sum()));
    }
}

#[test]
fn a_dead_heat_scores_nothing() {
    let score = table(Size::Home).score(&[weight(A, -0.1, 2.4), weight(B, 0.1, 2.4), weight(A, 0.0, 2.0)]);
    assert_eq!((score.team, score.points), (None, 0));
}

#[test]
fn a_hanger_is_worth_four_only_where_hangers_count() {
    let mut table = table(Size::Home);
    assert_eq!(points(table, &[(A, 2.42)]), [3]);
    table.hangers = true;
    assert_eq!(points(table, &[(A, 2.42), (A, 2.4106)]), [4, 3]);
}

#[test]
fn a_foul_weight_is_out_of_play_and_stops_no_other() {
    let mut game = game(A);
    for y in [0.93, 2.0] {
        game.step(Shot::to_rest_at(game.round().table(), 0.0, Vector::new(0.0, y), 0.0));
    }
    let [foul, fair] = game.round().weights() else { unreachable!() };
    assert!(foul.state == State::Foul && (fair.position.y - 2.0).abs() < 1e-9);
}

#[test]
fn the_side_without_the_hammer_opens_and_turns_alternate() {
    let mut game = game(A);
    (0..8).for_each(|_| game.shoot(Shot::default()));
    assert_eq!(
        game.round().weights().iter().map(|weight| weight.team).collect::<Vec<_>>(),
        [B, A, B, A, B, A, B, A]
    );
}

#[test]
fn scoring_gives_the_hammer_to_the_other_side_and_a_blank_round_swaps_it() {
    for (scorer, threes, hammer) in [(A, 1, B), (B, 1, A), (A, 0, B)] {
        let mut game = game(A);
        play_round(&mut game, scorer, threes);
        assert_eq!(
            (game.round().hammer(), game.total(scorer), game.round().weights().len()),
            (hammer, 3 * threes, 0)
        );
    }
}

#[test]
fn fifteen_wins_but_only_at_the_end_of_a_round() {
    let mut game = game(B);
    play_round(&mut game, A, 4);
    let mut unfinished = game.clone();
    unfinished.step(Shot::to_rest_at(game.round().table(), 0.0, Vector::new(0.0, 2.38), 0.0));
    assert!(unfinished.round().score().points == 3 && !unfinished.is_over());
    play_round(&mut game, A, 1);
    assert_eq!((game.total(A), game.winner(), game.is_over()), (15, Some(A), true));
}

#[test]
fn two_hundred_rounds_are_a_draw() {
    let mut game = game(A);
    (0..199).for_each(|_| play_round(&mut game, A, 0));
    assert!(!game.is_over());
    play_round(&mut game, A, 0);
    assert_eq!((game.is_over(), game.winner(), game.metrics().get("draw")), (true, None, Some(1.0)));
}
