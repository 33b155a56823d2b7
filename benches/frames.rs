//! The time to prepare a frame: from input to triangles.

use std::time::Duration;

use criterion::Criterion;
use plyground_screens::App;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let [platformer, rps, shuffleboard] = ["platformer", "rps", "shuffleboard"]
        .map(|game| format!("{}/../tests/fixtures/v1/{game}.json", env!("CARGO_MANIFEST_DIR")));
    for (name, arguments) in [
        ("start screen", &[][..]),
        ("shuffleboard", &["shuffleboard"]),
        ("shuffleboard replay", &[&shuffleboard, "--at", "7.5"]),
        ("platformer with futures", &[&platformer, "--at", "60", "--futures"]),
        ("tournament", &[&rps, "--at", "20"]),
    ] {
        let (mut app, mut time) = (App::with_arguments(arguments).unwrap(), 0.0);
        criterion.bench_function(&format!("frame/{name}"), |bencher| {
            bencher.iter(|| {
                time += 1.0 / 60.0;
                app.frame(Vec::new(), time, egui::vec2(1120.0, 740.0), 1.0)
            });
        });
    }
    criterion.final_summary();
}
