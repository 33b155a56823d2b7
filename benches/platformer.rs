//! The platformer's model and searches, in states from real play.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use plyground::episode::Episode;
use plyground::games::platformer::{
    Action, Generator, Level, Physics, Platformer, PlatformerEnv, Weights, World,
};
use plyground::search::{Horizon, Kind, Lookahead, Reference, Settings};
use plyground::{Model, Seed, Trial};

fn world(level: Level) -> World {
    World::new(level, Physics::default(), Weights::default()).unwrap()
}

/// Every 61st frame of the default agent's runs.
fn states_from_play(worlds: &[World]) -> Vec<Platformer<'_>> {
    let mut states = Vec::new();
    for world in worlds {
        let settings = Settings::new(35, 6, Kind::Steady.default_budget()).unwrap();
        let (mut episode, mut agent) =
            (Episode::<PlatformerEnv>::new(world, false), Kind::Steady.build(settings, Seed::new(1)));
        while episode.ending().is_none() {
            states.push(episode.state().clone());
            episode.step(&[agent.act(episode.state())]).unwrap();
        }
    }
    states.into_iter().step_by(61).collect()
}

fn clone_and_step(criterion: &mut Criterion) {
    let world = world(format!("M--gggggggg\n{}", "X".repeat(60)).parse().unwrap());
    let mut state = world.start();
    let frames = [Action::RunAndJump].into_iter().chain([Action::Run; 11]);
    let states: Vec<_> = frames.map(|action| (state.step(action), state.clone()).1).collect();
    assert!(states.iter().all(|state| state.goombas().len() == 8 && !state.is_over()));
    criterion.benchmark_group("model").throughput(Throughput::Elements(states.len() as u64)).bench_function(
        "clone and step, 8 goombas",
        |bencher| {
            bencher.iter(|| {
                for state in &states {
                    let mut next = black_box(state).clone();
                    next.step(black_box(Action::Run));
                    black_box(&next);
                }
            });
        },
    );
}

fn decisions(criterion: &mut Criterion, states: &[Platformer]) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for depth in [35, 60] {
        let horizon = Horizon::new(depth, 6).unwrap();
        let mut group = criterion.benchmark_group(format!("decision at {depth},6"));
        group.sample_size(10).throughput(Throughput::Elements(states.len() as u64));
        let plain = || states.iter().map(|state| Reference::new(horizon).decide(state).value).sum::<f64>();
        group.bench_function("reference, one thread", |bencher| bencher.iter(|| one_thread.install(plain)));
        group.bench_function("reference, all threads", |bencher| bencher.iter(plain));
        let mut fast = Lookahead::new(horizon, Kind::Lookahead.default_budget());
        group.bench_function("lookahead", |bencher| {
            bencher.iter(|| states.iter().map(|state| fast.decide(state).value).sum::<f64>())
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    let worlds: Vec<_> =
        (0..6).map(|trial| world(Generator::default().level(Trial::new(1, trial).seed()))).collect();
    clone_and_step(&mut criterion);
    decisions(&mut criterion, &states_from_play(&worlds));
    criterion.final_summary();
}
