//! Our searches beside those of the crate `minimax`, on one thread, with our rules and evaluations on both sides.

use std::marker::PhantomData;
use std::time::Instant;

use minimax::{IterativeOptions, IterativeSearch, MCTSOptions, MonteCarloTreeSearch, Strategy, Winner};
use plyground::games::connect_four::ConnectFour;
use plyground::games::othello::Othello;
use plyground::search::{Horizon, Lookahead};
use plyground::{Inputs, Model, Searchable, Seed, Trial, Turn};
use rand::RngExt;
use serde_json::{Value, json};

/// Every figure is the best of so many rounds, in which the two take turns.
const ROUNDS: usize = 3;

/// One of our games as the crate sees it.
struct Peer<G>(PhantomData<fn(G)>);

trait Board: Searchable<Action = u8> + Default + Sync + 'static {}

impl<G: Searchable<Action = u8> + Default + Sync + 'static> Board for G {}

fn for_mover(state: &impl Searchable, value: f64) -> f64 {
    if state.turn() == Turn::Seat(0) { value } else { -value }
}

impl<G: Board> minimax::Game for Peer<G> {
    type S = G;
    type M = u8;

    fn generate_moves(state: &G, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            state.actions().for_each(|action| moves.push(action));
        }
        winner
    }

    fn apply(state: &mut G, action: u8) -> Option<G> {
        let mut next = state.clone();
        next.step(action);
        Some(next)
    }

    fn get_winner(state: &G) -> Option<Winner> {
        state.is_over().then(|| match for_mover(state, state.value()) {
            0.0 => Winner::Draw,
            ..0.0 => Winner::PlayerJustMoved,
            _ => Winner::PlayerToMove,
        })
    }

    fn zobrist_hash(state: &G) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&state.merge_key().unwrap().to_le_bytes())
    }

    fn table_index(action: u8) -> u16 {
        action.into()
    }

    fn max_table_index() -> u16 {
        64
    }
}

impl<G: Board> minimax::Evaluator for Peer<G> {
    type G = Self;

    fn evaluate(&self, state: &G) -> i16 {
        for_mover(state, state.value()) as i16
    }
}

/// Each combination of the options that leave the result exact, with its name.
fn all_settings() -> Vec<(String, IterativeOptions)> {
    type Change = (&'static str, fn(IterativeOptions) -> IterativeOptions);
    let choices: [&[Change]; 5] = [
        &[
            ("null windows", |options| options),
            ("aspiration", |options| options.with_aspiration_window(4)),
            ("MTD(f)", IterativeOptions::with_mtdf),
        ],
        &[("", |options| options), ("double steps", IterativeOptions::with_double_step_increment)],
        &[
            ("", |options| options),
            ("countermoves", IterativeOptions::with_countermoves),
            ("their history", IterativeOptions::with_countermove_history),
            ("countermoves with history", |options| options.with_countermoves().with_countermove_history()),
        ],
        &[
            ("", |options| options),
            ("reordering from 2", |options| options.with_min_reorder_moves_depth(2)),
            ("reordering from 4", |options| options.with_min_reorder_moves_depth(4)),
        ],
        &[
            ("1 MiB", |options| options.with_table_byte_size(1 << 20)),
            ("8 MiB", |options| options.with_table_byte_size(8 << 20)),
        ],
    ];
    choices.iter().fold(vec![(String::new(), IterativeOptions::new())], |all, choice| {
        let changed = |(name, options): &(String, IterativeOptions), (own, change): &Change| {
            (if own.is_empty() { name.clone() } else { format!("{name}, {own}") }, change(*options))
        };
        all.iter().flat_map(|earlier| choice.iter().map(move |change| changed(earlier, change))).collect()
    })
}

/// The seconds that the crate takes, without making its tables, and its values.
fn theirs<G: Board>(states: &[G], depth: u8, options: IterativeOptions) -> (f64, Vec<f64>) {
    let mut seconds = 0.0;
    let value = |state| {
        let mut search = IterativeSearch::new(Peer::<G>(PhantomData), options);
        search.set_max_depth(depth);
        let started = Instant::now();
        search.choose_move(state);
        seconds += started.elapsed().as_secs_f64();
        f64::from(search.root_value())
    };
    let values = states.iter().map(value).collect();
    (seconds, values)
}

fn ours<G: Board>(states: &[G], depth: u8) -> (f64, Vec<f64>, u64) {
    let (horizon, started) = (Horizon::new(depth.into(), 1).unwrap(), Instant::now());
    let decisions =
        Vec::from_iter(states.iter().map(|state| Lookahead::new(horizon, u64::MAX).decide(state)));
    let values = states.iter().zip(&decisions).map(|(state, decision)| for_mover(state, decision.value));
    (
        started.elapsed().as_secs_f64(),
        values.collect(),
        decisions.iter().map(|decision| decision.effort.updates).sum(),
    )
}

/// The crate's settings are raced on a part of the states, and the quickest few are timed on them all.
fn time_to_depth<G: Board>(name: &str, states: &[G], depth: u8) {
    let part = Vec::from_iter(states.iter().step_by(7).cloned());
    let mut settings = all_settings();
    settings.sort_by_cached_key(|&(_, options)| (1e9 * theirs(&part, depth - 2, options).0) as u64);
    settings.truncate(8);
    settings.sort_by_cached_key(|&(_, options)| (1e9 * theirs(states, depth, options).0) as u64);
    let (best, options) = &settings[0];
    let (mut quickest, mut updates) = ([f64::INFINITY; 2], 0);
    for _ in 0..ROUNDS {
        let (own, other) = (ours(states, depth), theirs(states, depth, *options));
        // The two score a decided game differently.
        let agree = |(own, other): (&f64, &f64)| own == other || (own.abs() > 900.0 && own * other > 0.0);
        assert!(own.1.iter().zip(&other.1).all(agree), "the values differ: {:?} and {:?}", own.1, other.1);
        (quickest, updates) = ([quickest[0].min(own.0), quickest[1].min(other.0)], own.2);
    }
    let [own, other] = quickest.map(|seconds| 1e3 * seconds / states.len() as f64);
    println!(
        "{name}, depth {depth}, {} positions: {own:.2} ms and {} updates each; minimax {other:.2} ms{best}; ratio {:.2}",
        states.len(),
        updates / states.len() as u64,
        other / own
    );
}

/// From the first position, with a fresh tree for each move.
fn playouts<G: Board>(name: &str, each: u32, all: u32) {
    let given = json!({"opening": 0, "a": {"kind": "mcts", "budget": 1_000_000_000, "options": {"simulations": each}}});
    let game = plyground::games::registry().environment(name).unwrap();
    let setup = game.setup(given.as_object().unwrap(), &mut Inputs::default()).unwrap();
    let start = setup.start(&mut Trial::new(1, 0)).unwrap();
    let own = |number| {
        let mut agent = setup.agents(&Trial::new(1, number)).swap_remove(0);
        agent.act(start.as_ref(), None).unwrap();
        assert_eq!(agent.effort().leaves, u64::from(each));
    };
    let other = |_| {
        let mut search = MonteCarloTreeSearch::<Peer<G>>::new(MCTSOptions::default().with_num_threads(1));
        search.set_max_rollouts(each);
        search.choose_move(&G::default());
    };
    let rate = |decide: &dyn Fn(u32)| {
        let started = Instant::now();
        (0..all / each).for_each(decide);
        f64::from(all) / started.elapsed().as_secs_f64()
    };
    let (own, other) =
        (0..ROUNDS).fold((0.0, 0.0), |best, _| (rate(&own).max(best.0), rate(&other).max(best.1)));
    println!(
        "{name}, {each} playouts a move: {own:.0} a second; minimax {other:.0}; ratio {:.2}",
        own / other
    );
}

/// Every 15th of the test positions, whose groups are of one size.
fn connect_four_positions() -> Vec<ConnectFour> {
    let position = |line| {
        let (mut state, line) = (ConnectFour::default(), serde_json::from_str::<Value>(line).unwrap());
        line["actions"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|column| state.step(column.as_u64().unwrap() as u8));
        state
    };
    include_str!("../../tests/fixtures/connect-four.jsonl").lines().step_by(15).map(position).collect()
}

/// After 4 to 43 random moves.
fn othello_positions() -> Vec<Othello> {
    let position = |moves| {
        let (mut state, mut rng) = (Othello::default(), Seed::new(moves).rng());
        for _ in 0..moves {
            let legal = Vec::from_iter(state.actions());
            state.step(legal[rng.random_range(0..legal.len())]);
        }
        state
    };
    (4..44).map(position).collect()
}

fn main() {
    let only = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let wants = |part: &str| only.as_ref().is_none_or(|only| only == part);
    if wants("depth") {
        time_to_depth("connect-four", &connect_four_positions(), 14);
        time_to_depth("othello", &othello_positions(), 8);
    }
    for each in [1000, 20_000].into_iter().filter(|_| wants("playouts")) {
        playouts::<ConnectFour>("connect-four", each, 400_000);
        playouts::<Othello>("othello", each, 40_000);
    }
}
