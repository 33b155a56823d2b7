//! α-rank and the Moran process, on the tables that `benches/peers/evolution.py` gives other tools.

use criterion::{Criterion, Throughput};
use plyground::Seed;
use plyground::dynamics::{Payoffs, Selection};

const GENERATIONS: u64 = 10_000;

/// Payoffs from 0 to 1 with no pattern, which any language can make again.
fn scrambled(kinds: u64) -> Payoffs {
    let payoff = |place: u64| (place.pow(3) % 1_000_003) as f64 / 1_000_003.0;
    Payoffs::new(&Vec::from_iter(
        (0..kinds).map(|own| (0..kinds).map(|other| payoff(1000 + own * kinds + other)).collect()),
    ))
    .unwrap()
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("dynamics");
    let (large, selection) = (scrambled(500), Selection::new(1.0, 50).unwrap());
    for (name, selection) in [("alpha-rank, local", selection.local()), ("alpha-rank, everyone", selection)] {
        group
            .sample_size(10)
            .bench_function(name, |bencher| bencher.iter(|| large.alpha_rank(selection).unwrap()));
    }
    // All three kinds coexist here, so that no step can be skipped.
    let cycle = Payoffs::new(&[vec![0.0, -1.0, 2.0], vec![2.0, 0.0, -1.0], vec![-1.0, 2.0, 0.0]]).unwrap();
    group.throughput(Throughput::Elements(99 * GENERATIONS)).bench_function("moran", |bencher| {
        bencher.iter(|| {
            cycle.moran(&[1.0; 3], Selection::new(1.0, 99).unwrap(), 0.01, GENERATIONS, Seed::new(1)).unwrap()
        });
    });
    group.finish();
}
