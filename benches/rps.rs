//! Throws a second in a long pairing, and how a tournament's time grows with its field.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use plyground::Seed;
use plyground::games::rps::{Contestant, Entrant, RpsGame, Rules, play_tournament};

fn play(kinds: &[&str], players: u64, throws: u32) -> u64 {
    let game = RpsGame::default();
    let contestant = |id: u64| {
        let kind = kinds[id as usize % kinds.len()];
        Contestant::new(Entrant::new(kind, id, kind), game.player(kind, Seed::new(id)).unwrap())
    };
    let mut rules = Rules::default();
    rules.throws = throws;
    play_tournament(&mut (0..players).map(contestant).collect::<Vec<_>>(), rules).unwrap().throws()
}

fn main() {
    let mut criterion =
        Criterion::default().warm_up_time(Duration::from_secs(1)).sample_size(10).configure_from_args();
    let mut pairing = criterion.benchmark_group("pairing");
    for (kind, throws) in
        [("simple", 1_000_000), ("smart", 1_000_000), ("ensemble", 10_000), ("outguess", 10_000)]
    {
        pairing.throughput(Throughput::Elements(throws.into()));
        pairing.bench_function(format!("{kind} against random"), |bencher| {
            bencher.iter(|| play(&[kind, "random"], 2, throws))
        });
    }
    pairing.finish();
    let mut field = criterion.benchmark_group("pairs of a tournament");
    for players in [128, 256, 512, 1024, 2048] {
        field.throughput(Throughput::Elements(players * (players - 1) / 2));
        field.bench_function(format!("{players} players"), |bencher| {
            bencher.iter(|| play(&["simple", "random", "smart"], players, 5))
        });
    }
    field.finish();
    criterion.final_summary();
}
