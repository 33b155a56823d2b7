//! The classic platformer's model and checker, in generated levels or in those that `LEVELS` names.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use plyground::games::classic::{Check, ClassicGame, Params, World};
use plyground::{Game, Inputs, Model, Trial};

const WORLDS: u32 = 120;

fn worlds() -> Vec<World> {
    let mut params = Params::default();
    params.level = std::env::var("LEVELS").unwrap_or(params.level);
    let setup = ClassicGame::default().prepare(params, &mut Inputs::default()).unwrap();
    (0..WORLDS).map(|trial| setup.trial_world(&mut Trial::new(1, trial)).unwrap()).collect()
}

fn main() {
    let (mut criterion, worlds) = (Criterion::default().configure_from_args(), worlds());
    let mut steps = Vec::new();
    for world in &worlds {
        let mut state = world.start();
        for buttons in Check::of(world, Check::BUDGET).actions {
            steps.push((state.clone(), buttons));
            state.step(buttons);
        }
    }
    let steps = Vec::from_iter(steps.into_iter().step_by(97));
    let mut group = criterion.benchmark_group("classic");
    group.throughput(Throughput::Elements(steps.len() as u64)).bench_function("clone and step", |bencher| {
        bencher.iter(|| {
            for (state, buttons) in &steps {
                let mut next = black_box(state).clone();
                next.step(*buttons);
                black_box(&next);
            }
        });
    });
    group.sample_size(10).throughput(Throughput::Elements(WORLDS.into())).bench_function(
        "check",
        |bencher| {
            // Fresh worlds, since each keeps its distances.
            let check = |worlds: Vec<World>| {
                worlds.iter().map(|world| Check::of(world, Check::BUDGET).updates).sum::<u64>()
            };
            bencher.iter_batched(self::worlds, check, criterion::BatchSize::LargeInput);
        },
    );
    group.finish();
    criterion.final_summary();
}
