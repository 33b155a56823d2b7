//! The searches on the small games: against the plain recursion, against known answers, and as their options say.

use plyground::episode::{AnySetup, TurnBased};
use plyground::games::connect_four::ConnectFour;
use plyground::games::kuhn::Kuhn;
use plyground::games::othello::Othello;
use plyground::games::p_game::PGame;
use plyground::games::pig::Pig;
use plyground::games::twenty_forty_eight::TwentyFortyEight;
use plyground::search::{Horizon, Kind, Lookahead, Reference};
use plyground::{Agent, Effort, Inputs, Model, Registry, Trial, Turn, games};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::small_games::{after, decisions, means, start};

/// Each seat's value, as the manual defines it.
fn plain<G: TurnBased>(state: &G, depth: u32) -> Vec<f64> {
    if depth == 0 || state.is_over() {
        let opposed = |seat| if seat == 0 { state.value() } else { -state.value() };
        return (0..state.seats())
            .map(|seat| state.value_for(seat).unwrap_or_else(|| opposed(seat)))
            .collect();
    }
    let Turn::Seat(seat) = state.turn() else {
        return state.outcomes().fold(vec![0.0; state.seats()], |sums, (outcome, chance)| {
            let values = plain(&after(state, |next| next.resolve(outcome)), depth);
            sums.iter().zip(values).map(|(sum, value)| sum + chance * value).collect()
        });
    };
    let values = state.actions().map(|action| plain(&after(state, |next| next.step(action)), depth - 1));
    values.reduce(|best, next| if next[seat] > best[seat] { next } else { best }).unwrap()
}

fn searches_agree<G: TurnBased<Action: std::fmt::Debug>>(start: G, seed: u64, most: u32) {
    let (states, depth) = (decisions(start, seed), 1 + seed as u32 % most);
    let state = &states[(seed >> 32) as usize % states.len()];
    let Turn::Seat(mover) = state.turn() else { unreachable!() };
    let is_known = state.resample(0, &mut plyground::Seed::new(1).rng()).is_none();
    let expected = plain(state, depth)[if state.value_for(0).is_some() { mover } else { 0 }];
    for (branch_every, is_known) in [(1, is_known), (2, false)] {
        let horizon = Horizon::new(depth, branch_every).unwrap();
        let (slow, fast) =
            (Reference::new(horizon).decide(state), Lookahead::new(horizon, u64::MAX).decide(state));
        assert_eq!((slow.action, slow.value), (fast.action, fast.value));
        assert!(!is_known || (slow.value - expected).abs() < 1e-6, "{} for {expected}", slow.value);
    }
}

proptest! {
    #![proptest_config(super::seeded(40))]

    #[test]
    fn reference_is_expectimax_and_maxn_and_lookahead_agrees(seed: u64) {
        searches_agree(ConnectFour::default(), seed, 5);
        searches_agree(Othello::default(), seed, 4);
        searches_agree(start::<TwentyFortyEight>(Value::Null), seed, 3);
        searches_agree(start::<Pig>(json!({"players": 2 + seed % 7 % 2, "target": 25})), seed, 4);
        searches_agree(start::<Kuhn>(json!({"players": 2 + seed % 7 % 3})), seed, 4);
        searches_agree(start::<PGame>(json!({"height": 9})), seed, 8);
    }
}

fn connect_four(columns: &[u8]) -> ConnectFour {
    columns.iter().fold(ConnectFour::default(), |state, &column| after(&state, |next| next.step(column)))
}

/// Costs may fall, and then so should these. A rise means that some pruning has been lost.
#[test]
fn lookahead_makes_the_pinned_updates() {
    fn updates(state: &impl TurnBased, depth: u32) -> u64 {
        Lookahead::new(Horizon::new(depth, 1).unwrap(), u64::MAX).decide(state).effort.updates
    }
    let pig =
        |players| decisions(start::<Pig>(json!({"players": players, "target": 100})), 1).swap_remove(30);
    let found = [
        updates(&ConnectFour::default(), 10),
        updates(&Othello::default(), 8),
        updates(&pig(2), 6),
        updates(&pig(3), 6),
    ];
    assert_eq!(found, [36_712, 4773, 11_386, 8324]);
}

#[test]
fn lookahead_stops_once_it_has_proved_a_win() {
    let decision =
        Lookahead::new(Horizon::new(42, 1).unwrap(), 10_000_000).decide(&connect_four(&[3, 3, 4, 4]));
    assert_eq!((decision.action, decision.value, decision.effort.budget_hits), (2, 993.0, 0));
    assert!(decision.effort.updates < 1000, "{decision:?}");
}

fn setup(game: &str, params: Value) -> Box<dyn AnySetup> {
    let game = games::registry().environment(game).unwrap();
    game.setup(params.as_object().unwrap(), &mut Inputs::default()).unwrap()
}

/// What the agent `a` of Connect Four takes after these columns, and its effort.
fn choice(a: &Value, columns: &[u8]) -> (Value, Effort) {
    let setup = setup("connect-four", json!({"opening": 0, "a": a}));
    let (mut episode, mut agent) =
        (setup.start(&mut Trial::new(1, 0)).unwrap(), setup.agents(&Trial::new(1, 0)).swap_remove(0));
    columns.iter().for_each(|&column| episode.step(&[column.into()]).unwrap());
    (agent.act(episode.as_ref(), None).unwrap(), agent.effort())
}

#[test]
fn a_small_budget_sees_a_win_and_a_loss_in_one() {
    let players = [
        json!({"d": 42, "budget": 100}),
        json!({"kind": "mcts", "budget": 3000}),
        json!({"kind": "mcts", "budget": 100, "options": {"playout": 0}}),
    ];
    for player in &players {
        assert_eq!(choice(player, &[6, 0, 6, 0, 6, 0]).0, 6, "{player}");
        assert_eq!(choice(player, &[2, 0, 6, 0, 6, 0]).0, 0, "{player}");
    }
}

#[test]
fn the_solver_ends_a_search_that_it_has_proved() {
    let updates =
        |solver| choice(&json!({"kind": "mcts", "options": {"solver": solver}}), &[3, 3, 4, 4]).1.updates;
    assert!(updates(true) < 5000, "{}", updates(true));
    assert_eq!(updates(false), 10_000);
}

#[test]
fn mcts_keeps_its_subtree_and_so_proves_a_win_only_once() {
    let setup = setup("connect-four", json!({"opening": 0, "a": "mcts"}));
    let (mut episode, mut agent) = (
        setup.start(&mut Trial::new(1, 0).recorded()).unwrap(),
        setup.agents(&Trial::new(1, 0)).swap_remove(0),
    );
    [3, 3, 4, 4].into_iter().for_each(|column| episode.step(&[column.into()]).unwrap());
    let first = agent.act(episode.as_ref(), None).unwrap();
    let spent = agent.effort().updates;
    [first, 0.into()].into_iter().for_each(|column| episode.step(&[column]).unwrap());
    let second = agent.act(episode.as_ref(), None).unwrap();
    episode.step(&[second]).unwrap();
    assert_eq!((episode.total_reward(0), agent.effort().updates), (1.0, spent));
}

#[test]
fn trees_share_the_budget_and_play_the_same_on_any_number_of_threads() {
    let player = json!({"kind": "mcts", "budget": 3001, "options": {"trees": 3}});
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| choice(&player, &[]))
    };
    assert_eq!((on(1), on(1).1.updates), (on(3), 3001));
}

struct Wrapper(Box<dyn Agent<ConnectFour> + Send>);

impl Agent<ConnectFour> for Wrapper {
    fn act(&mut self, state: &ConnectFour) -> u8 {
        let (before, action) = (self.0.effort(), self.0.act(state));
        let Effort { updates, leaves, .. } = self.0.effort();
        // Early in a game, a playout to the end is long.
        assert!(before.updates > 0 || (updates > 5 * leaves && leaves > 5), "{updates}, {leaves}");
        action
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}

#[test]
fn an_agent_that_wraps_mcts_gets_its_defaults_unless_the_experiment_has_its_own() {
    let game = ConnectFour::game()
        .with_seeded_agent("wrapper", |settings, seed| Wrapper(Kind::Mcts.build(settings, seed)));
    let experiment =
        "game = 'connect-four'\ntrials = 2\nsweep.a = ['wrapper', { kind = 'wrapper', budget = 300 }]";
    let [usual, own] = means(&Registry::default().with(game), experiment, "updates")[..] else { panic!() };
    assert!((10_000.0..200_000.0).contains(&usual.mean) && own.mean < 6000.0, "{usual:?} {own:?}");
}

#[test]
fn mcts_beats_random_play_with_dice_cards_and_three_seats() {
    for (game, least) in [
        ("game = 'pig'\ntrials = 40\nparams = { players = 3, target = 30,", 0.3),
        ("game = 'kuhn'\ntrials = 1500\nparams = { players = 3,", 0.2),
    ] {
        let experiment = format!("{game} a.kind = 'mcts', a.budget = 1000 }}");
        let payoff = means(&games::registry(), &experiment, "payoff")[0];
        assert!(payoff.mean > least, "{game}: {payoff:?}");
    }
}
