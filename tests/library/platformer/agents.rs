//! How well the agents play, and whether generated levels can be won.

use std::collections::HashSet;

use plyground::episode::{AnySetup, Pilot};
use plyground::games::platformer::{Action, Generator, Outcome, Physics, PlatformerGame, Weights, World};
use plyground::search::{Kind, Settings};
use plyground::{Game, Inputs, Metrics, Model, Observer, Replay, Searchable, Seed, Trial};
use rayon::prelude::*;
use serde_json::{Value, json};

fn trials(params: Value, count: u32) -> Vec<Metrics> {
    let game = PlatformerGame::default();
    let setup = game.prepare(serde_json::from_value(params).unwrap(), &mut Inputs::default()).unwrap();
    (0..count).into_par_iter().map(|number| game.play(&setup, &mut Trial::new(1, number)).unwrap()).collect()
}

fn wins(params: Value, count: u32) -> f64 {
    trials(params, count).iter().map(|metrics| metrics.get("win").unwrap()).sum()
}

#[test]
fn both_searches_win_the_showcase_the_same_way_every_time_and_lose_it_when_short_sighted() {
    for agent in ["lookahead", "steady"] {
        let runs = trials(json!({"level": "showcase", "agent": agent}), 2);
        assert_eq!(runs[0], runs[1]);
        assert_eq!(runs[0].get("win"), Some(1.0), "{agent}");
        assert!(
            runs[0].get("jumps").unwrap() >= 5.0 && runs[0].get("torched").unwrap() >= 5.0,
            "{agent}: {:?}",
            runs[0]
        );
        assert_eq!(wins(json!({"level": "showcase", "agent": agent, "d": 6}), 1), 0.0, "{agent}");
    }
}

#[test]
fn depth_decides_generated_levels() {
    assert!(wins(json!({"d": 35}), 40) >= 36.0);
    assert!(wins(json!({"d": 6}), 40) <= 12.0);
}

/// Depth-first through every state that running and jumping reach.
fn can_be_won(world: &World) -> bool {
    let (mut pending, mut seen) = (vec![world.start()], HashSet::new());
    while let Some(state) = pending.pop() {
        for action in [Action::RunAndJump, Action::Run] {
            let mut next = state.clone();
            next.step(action);
            if next.has_won() {
                return true;
            }
            if !next.is_over() && seen.insert(next.merge_key()) {
                pending.push(next);
            }
        }
    }
    false
}

#[test]
fn every_generated_level_can_be_won() {
    assert!(!can_be_won(&super::world(&format!("M\nXXX{}XX", "-".repeat(12)))));
    (0..330).into_par_iter().for_each(|seed| {
        let level = Generator::new((seed % 11) as f64, 150).unwrap().level(Seed::new(seed));
        assert!(
            can_be_won(&World::new(level, Physics::default(), Weights::default()).unwrap()),
            "seed {seed}"
        );
    });
}

#[test]
fn mcts_wins_most_generated_levels_within_its_budget() {
    let runs = trials(json!({"agent": "mcts"}), 20);
    assert!(runs.iter().filter(|run| run.get("win") == Some(1.0)).count() >= 16);
    assert!(runs.iter().all(|run| run.get("updates").unwrap() <= 1000.0 * run.get("frames").unwrap()));
}

#[test]
fn astar_says_no_path_only_when_there_is_none() {
    let mut findings = Vec::new();
    for (pit, wall) in (6..12).flat_map(|pit| [3, 5, 6].map(|wall| (pit, wall))) {
        let world = super::world(
            &format!("{}M\nXXXXXXXXX{}XXX", "-----t\n".repeat(wall - 1), "-".repeat(pit))
                .replace("\nM\n", "\nM----t\n"),
        );
        let play = |budget| {
            let mut agent = Kind::AStar.build(Settings::new(1, 1, budget).unwrap(), Seed::new(1));
            let has_won = super::finish(&world, |state| agent.act(state)).0 == Outcome::Won;
            (has_won, agent.effort().no_paths, agent.effort().budget_hits)
        };
        let has_path = can_be_won(&world);
        assert_eq!(play(10_000_000), (has_path, u64::from(!has_path), 0), "pit {pit}, wall {wall}");
        assert_eq!(play(30), (false, 0, 1));
        findings.push(has_path);
    }
    assert!(findings.contains(&true) && findings.contains(&false), "{findings:?}");
    assert_eq!(wins(json!({"agent": "astar", "difficulty": 10}), 40), 40.0);
}

#[test]
fn a_replay_says_how_to_make_its_agent_choose_the_same_again() {
    let game = PlatformerGame::default();
    let params = serde_json::from_value(json!({"agent": "mcts", "length": 40})).unwrap();
    let setup = game.prepare(params, &mut Inputs::default()).unwrap();
    let replay = Replay::play(&game, &setup, Trial::new(7, 3)).unwrap();
    let [pilot]: [Pilot; 1] = replay.recording().agents().unwrap();
    let [own, other] = [pilot.trial(), Trial::new(1, 0)].map(|trial| {
        let (mut episode, mut agents) =
            (setup.start(&mut Trial::new(7, 3).recorded()).unwrap(), setup.agents(&trial));
        while let Ok(action) = agents[0].act(episode.as_ref(), None) {
            episode.step(&[action]).unwrap();
        }
        episode.recording(&[]).unwrap().actions::<String>().unwrap()
    });
    assert!(own == replay.recording().actions::<String>().unwrap() && other != own);
}

#[test]
fn an_observer_can_cancel_a_long_search() {
    struct Impatient(u32);

    impl<M: Model> Observer<M> for Impatient {
        fn imagined(&mut self, _depth: u32, _state: &M) {
            self.0 += 1;
        }

        fn is_cancelled(&self) -> bool {
            self.0 > 500
        }
    }

    let level = Generator::new(8.0, 150).unwrap().level(Seed::new(1));
    let world = World::new(level, Physics::default(), Weights::default()).unwrap();
    for kind in [Kind::Lookahead, Kind::Steady, Kind::Parallel, Kind::Mcts] {
        let (mut agent, mut observer) =
            (kind.build(Settings::new(120, 1, 5_000_000).unwrap(), Seed::new(1)), Impatient(0));
        agent.act_observed(&world.start(), &mut observer);
        assert!((500..1000).contains(&observer.0), "{kind} imagined {} steps", observer.0);
        assert!(agent.effort().updates < 1000, "{kind}");
    }
}
