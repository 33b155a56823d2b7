use plyground::games::classic::{ClassicGame, Params};
use plyground::search::{Horizon, Lookahead, Reference};
use plyground::{Game, Inputs, Trial};

use super::{MODES, showcase, wander};

#[test]
fn the_pruned_search_agrees_with_the_plain_one_for_less_work() {
    let (mut pruned_updates, mut plain_updates) = (0, 0);
    for (seed, mode) in (0..6).zip(MODES.into_iter().cycle()) {
        let world = showcase(mode);
        for (state, turn) in wander(&world, seed, 400).0.iter().rev().step_by(23).zip(0..) {
            let (depth, branch_every) = [(5, 1), (12, 4), (9, 2), (24, 8)][turn % 4];
            let horizon = Horizon::new(depth, branch_every).unwrap();
            let (plain, pruned) =
                (Reference::new(horizon).decide(state), Lookahead::new(horizon, u64::MAX).decide(state));
            assert_eq!((pruned.action, pruned.value), (plain.action, plain.value));
            pruned_updates += pruned.effort.updates;
            plain_updates += plain.effort.updates;
        }
    }
    assert!(2 * pruned_updates < plain_updates, "{pruned_updates} and {plain_updates}");
}

fn wins(agent: &str, difficulty: f64, trials: u32) -> f64 {
    let (game, mut params) = (ClassicGame::default(), Params::default());
    (params.agent, params.difficulty, params.length, params.seconds) = (agent.to_owned(), difficulty, 80, 20);
    let setup = game.prepare(params, &mut Inputs::default()).unwrap();
    (0..trials).map(|trial| game.play(&setup, &mut Trial::new(1, trial)).unwrap().get("win").unwrap()).sum()
}

#[test]
fn astar_wins_generated_levels_of_every_difficulty() {
    for difficulty in [0.0, 5.0, 10.0] {
        assert_eq!(wins("astar", difficulty, 30), 30.0);
    }
}

#[test]
fn the_searches_that_look_ahead_win_where_chance_does_not() {
    assert_eq!(["steady", "mcts", "random"].map(|agent| wins(agent, 5.0, 3)), [3.0, 3.0, 0.0]);
}
