//! The six small games against their known answers, and the searches on them against a plain recursion.

use plyground::episode::{TurnBased, conformance};
use plyground::games::connect_four::ConnectFour;
use plyground::games::kuhn::{Kuhn, Wager};
use plyground::games::othello::Othello;
use plyground::games::p_game::PGame;
use plyground::games::pig::{Choice, Pig};
use plyground::games::twenty_forty_eight::TwentyFortyEight;
use plyground::{Agent, Estimate, Model, Registry, Rng, Searchable, Seed, Summary, Sweep, Turn, games};
use rand::RngExt;
use serde_json::{Value, json};

pub fn start<G: TurnBased<Params: serde::de::DeserializeOwned>>(params: Value) -> G {
    G::start(&serde_json::from_value(params).unwrap(), &mut Seed::new(1).rng()).unwrap()
}

pub fn after<G: TurnBased>(state: &G, step: impl FnOnce(&mut G)) -> G {
    let mut next = state.clone();
    step(&mut next);
    next
}

fn seen(state: &impl TurnBased, seat: usize) -> Value {
    serde_json::to_value(state.observe(seat)).unwrap()
}

/// The states of one random game in which a seat is to move.
pub fn decisions<G: TurnBased>(mut state: G, seed: u64) -> Vec<G> {
    let (mut rng, mut states) = (Seed::new(seed).rng(), Vec::new());
    while !state.is_over() {
        if state.turn() == Turn::Chance {
            state.resolve(state.sample(&mut rng));
        } else {
            states.push(state.clone());
            let actions = Vec::from_iter(state.actions());
            state.step(actions[rng.random_range(0..actions.len())]);
        }
    }
    states
}

/// The estimate of `metric` in each cell.
pub fn means(registry: &Registry, experiment: &str, metric: &str) -> Vec<Estimate> {
    let summary = Summary::of(&Sweep::parse("test", experiment).unwrap().run(registry).unwrap()).unwrap();
    summary.cells().iter().map(|cell| cell.metric(metric).unwrap()).collect()
}

fn sequences<G: TurnBased>(state: &G, moves: u32) -> u64 {
    match moves {
        _ if state.is_over() => 0,
        1 => state.actions().count() as u64,
        _ => {
            state.actions().map(|action| sequences(&after(state, |next| next.step(action)), moves - 1)).sum()
        }
    }
}

#[test]
fn the_board_games_have_the_known_numbers_of_move_sequences() {
    let counts = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234];
    assert_eq!(Vec::from_iter((1..=8).map(|moves| sequences(&ConnectFour::default(), moves))), counts);
    let counts = [4, 12, 56, 244, 1396, 8200, 55_092, 390_216];
    assert_eq!(Vec::from_iter((1..=8).map(|moves| sequences(&Othello::default(), moves))), counts);
    assert_eq!(Vec::from_iter(Othello::default().actions()), [19, 26, 37, 44]);
}

#[test]
fn each_conforms() {
    conformance::check(&ConnectFour::game(), &["a.d=3", "b=mcts", "b.budget=200"]).unwrap();
    conformance::check(&Othello::game(), &[]).unwrap();
    conformance::check(&TwentyFortyEight::game(), &["agent=random"]).unwrap();
    conformance::check(&Pig::game(), &["players=3", "target=30", "c=mcts", "c.budget=50"]).unwrap();
    conformance::check(&Kuhn::game(), &["players=4", "b=mcts", "b.budget=100", "c=reference", "d=parallel"])
        .unwrap();
    conformance::check(&PGame::game(), &["height=7"]).unwrap();
}

#[test]
fn with_best_play_the_first_of_two_wins_53_06_percent_of_pig() {
    // By the mover's score, the other's and the turn's total. A pair of scores hangs only on itself and on larger ones.
    let mut wins = vec![[[0.5_f64; 100]; 100]; 100];
    let chance = |wins: &[[[f64; 100]; 100]], own: usize, other: usize, total: usize| {
        if own + total >= 100 { 1.0 } else { wins[own][other][total] }
    };
    for (low, high) in (0..100).rev().flat_map(|low| (low..100).rev().map(move |high| (low, high))) {
        for (own, other) in [(low, high), (high, low)].into_iter().cycle().take(24) {
            for total in (0..100 - own).rev() {
                let rolls: f64 = (2..=6).map(|face| chance(&wins, own, other, total + face)).sum();
                let hold = if total > 0 { 1.0 - wins[other][own + total][0] } else { 0.0 };
                wins[own][other][total] = hold.max((rolls + 1.0 - wins[other][own][0]) / 6.0);
            }
        }
    }
    assert!((wins[0][0][0] - 0.5306).abs() < 5e-5, "{}", wins[0][0][0]);

    // Those chances are the fixed point of our rules too.
    let of = |state: &Pig, seat: usize| {
        if state.is_over() {
            return (state.return_for(seat) + 1.0) / 2.0;
        }
        let (seen, number) = (seen(state, 0), |value: &Value| value.as_u64().unwrap() as usize);
        let mover = number(&seen["to_move"]);
        let scores = [mover, 1 - mover].map(|seat| number(&seen["scores"][seat]));
        let own = chance(&wins, scores[0], scores[1], number(&seen["turn_total"]));
        if mover == seat { own } else { 1.0 - own }
    };
    for state in (0..10).flat_map(|seed| decisions(start::<Pig>(json!({"players": 2, "target": 100})), seed))
    {
        let Turn::Seat(seat) = state.turn() else { unreachable!() };
        let worth = |choice| {
            let next = after(&state, |next| next.step(choice));
            let rolled = |(face, chance)| chance * of(&after(&next, |next| next.resolve(face)), seat);
            if choice == Choice::Hold { of(&next, seat) } else { next.outcomes().map(rolled).sum() }
        };
        assert!(
            (state.actions().map(worth).fold(0.0, f64::max) - of(&state, seat)).abs() < 1e-3,
            "{state:?}"
        );
    }
}

/// The chance of a bet at one of Kuhn's equilibria.
fn chance_of_bet(state: &Kuhn) -> f64 {
    let Turn::Seat(seat) = state.turn() else { unreachable!() };
    let seen = seen(state, seat);
    let history = String::from_iter(
        seen["history"].as_array().unwrap().iter().map(|wager| &wager.as_str().unwrap()[..1]),
    );
    let by_card = match history.as_str() {
        "" => [0.0; 3],
        "p" => [1.0 / 3.0, 0.0, 1.0],
        _ => [0.0, 1.0 / 3.0, 1.0],
    };
    by_card[seen["card"].as_u64().unwrap() as usize]
}

pub struct Equilibrium(pub Rng);

impl Agent<Kuhn> for Equilibrium {
    fn act(&mut self, state: &Kuhn) -> Wager {
        if self.0.random_bool(chance_of_bet(state)) { Wager::Bet } else { Wager::Pass }
    }
}

#[test]
fn the_first_of_two_earns_minus_an_eighteenth_at_kuhns_equilibrium() {
    fn expected(state: &Kuhn) -> f64 {
        let wagered = |wager| expected(&after(state, |next| next.step(wager)));
        match state.turn() {
            _ if state.is_over() => state.return_for(0),
            Turn::Chance => state
                .outcomes()
                .map(|(card, chance)| chance * expected(&after(state, |next| next.resolve(card))))
                .sum(),
            Turn::Seat(_) => {
                chance_of_bet(state) * wagered(Wager::Bet)
                    + (1.0 - chance_of_bet(state)) * wagered(Wager::Pass)
            }
        }
    }
    assert!((expected(&start(json!({"players": 2}))) + 1.0 / 18.0).abs() < 1e-12);
}

/// It plays as if the state that it is handed were the true one.
struct Peeker;

impl Agent<Kuhn> for Peeker {
    fn act(&mut self, state: &Kuhn) -> Wager {
        if seen(state, 0)["card"].as_u64() > seen(state, 1)["card"].as_u64() {
            Wager::Bet
        } else {
            Wager::Pass
        }
    }
}

#[test]
fn no_agent_takes_more_from_an_equilibrium_than_the_games_value_unless_it_is_clairvoyant() {
    let game = Kuhn::game()
        .with_seeded_agent("nash", |_, seed| Equilibrium(seed.rng()))
        .with_agent("peeker", |_| Peeker);
    let payoffs = |players: &str| {
        let experiment = format!(
            "game = 'kuhn'\ntrials = 6000\nparams = {{ b = 'nash', a.d = 3, a.budget = 300 }}\n{players}"
        );
        means(&Registry::default().with(game.clone()), &experiment, "payoff")
    };
    for fair in payoffs("sweep.a.kind = ['reference', 'lookahead', 'mcts', 'peeker']") {
        assert!(fair.low.unwrap() < -1.0 / 18.0 + 0.01, "{fair:?}");
    }
    assert!(payoffs("sweep.a.options.clairvoyant = [true]")[0].low.unwrap() > 0.0);
}

#[test]
fn foresight_of_the_tiles_is_worth_much_and_has_to_be_asked_for() {
    let experiment = "game = '2048'\ntrials = 4\nparams = { agent = 'mcts', d = 8, budget = 150 }\nsweep.options.clairvoyant = [false, true]";
    let [fair, clairvoyant] = means(&games::registry(), experiment, "score")[..] else { panic!() };
    assert!(clairvoyant.mean > 1.5 * fair.mean, "{fair:?} {clairvoyant:?}");
}

#[test]
fn searching_deeper_is_worse_in_the_p_game() {
    let experiment = "game = 'p-game'\ntrials = 1500\nsweep.a.d = [1, 11, 13]";
    for (found, known) in means(&games::registry(), experiment, "correct").iter().zip([0.617, 0.522, 1.0]) {
        assert!((found.mean - known).abs() < if known < 1.0 { 0.04 } else { 1e-9 }, "{found:?}");
    }
}
