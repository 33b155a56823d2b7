//! The recorded cases are in `tests/cli/classic.rs`, since they go through `simulate`.

use plyground::episode::Environment;
use plyground::games::classic::{Buttons, Check, ClassicEnv, Kind, Level, Mode, Status, World};
use plyground::{Model, Seed};

use super::{MODES, scattered, showcase, wander, world};

const EVERYTHING: &str = "X#DbtT<>[]B*%SQ!C?@UL21ogEkryGKRYMF|é";

#[test]
fn random_play_in_odd_levels_never_panics() {
    let mut rng = Seed::new(1).rng();
    let sparse = format!("{EVERYTHING}{}", "-".repeat(120));
    let mut most_bodies = 0;
    for size in [[1, 2], [1, 40], [60, 2], [3, 3], [40, 16], [24, 60]] {
        for alphabet in [EVERYTHING, &sparse, "-", "-X", "gGkKrRyY%", "-*B", "-o", "S?k--"] {
            for (seed, mode) in (0..).zip(MODES) {
                let level = Level::of_rows(&scattered(&mut rng, size, alphabet)).unwrap();
                let world = World::new(level, mode, [200, 0, 1][seed as usize]).unwrap();
                let (states, end) = wander(&world, seed, 250);
                most_bodies = states.iter().map(|state| state.bodies().len()).fold(most_bodies, usize::max);
                let mut features = Vec::new();
                ClassicEnv::features(&end, 0, &mut features);
                assert!(features.iter().all(|feature| feature.abs() <= 1.0));
                assert!((0.0..=1.0).contains(&Check::of(&world, 300).completion));
            }
        }
    }
    assert!(most_bodies > 200, "{most_bodies}");
}

#[test]
fn a_clone_and_step_allocates_nothing() {
    let world = showcase(Mode::Fire);
    let states = Vec::from_iter((0..20).flat_map(|seed| wander(&world, seed, 600).0));
    assert!(states.iter().any(|state| state.bodies().len() >= 5));
    let counted = allocation_counter::measure(|| {
        for state in &states {
            std::hint::black_box(state.clone()).step(Buttons::RIGHT | Buttons::SPEED);
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn one_who_has_stood_for_long_still_stands() {
    let world = world("M---\nXXXX");
    let mut state = world.start();
    for _ in 0..3000 {
        state.step(Buttons::NONE);
    }
    assert!(state.runner().is_grounded);
    assert!(state.runner().vy.is_normal());
}

#[test]
fn metrics_count_a_hurt_once_though_it_freezes_ten_frames() {
    let level: Level = "--------\n--------\nM--g---F\nXXXXXXXX".parse().unwrap();
    let world = World::new(level, Mode::Large, 200).unwrap();
    let mut state = world.start();
    while state.frozen_frames() == 0 {
        state.step(Buttons::NONE);
    }
    while state.frozen_frames() > 0 {
        state.step(Buttons::NONE);
    }
    assert_eq!(ClassicEnv::metrics(&state, None, &[Default::default()]).get("hurts"), Some(1.0));
    assert_eq!((state.runner().mode, state.status()), (Mode::Small, Status::Running));
}

#[test]
fn a_hidden_block_is_not_seen_until_it_is_bumped() {
    let world = world("----\n2---\n----\nM--F\nXXXX");
    let mut state = world.start();
    let overhead =
        |state: &_| ClassicEnv::observe(state, 0)["tiles"]["rows"][7].as_str().unwrap().as_bytes()[10];
    assert_eq!(overhead(&state), b'-');
    for frame in 0..30 {
        state.step(if frame == 5 { Buttons::JUMP } else { Buttons::NONE });
    }
    assert_eq!((overhead(&state), state.counts().coins), (b'X', 1));
}

#[test]
fn the_showcase_has_every_kind_of_enemy_and_prize() {
    let world = showcase(Mode::Small);
    let text = world.level().to_string();
    assert_eq!("gkryGKRYT*BoSQ?L12%".chars().find(|&symbol| !text.contains(symbol)), None);
    let (mut state, mut has_plants) = (world.start(), false);
    for buttons in Check::of(&world, Check::BUDGET).actions {
        state.step(buttons);
        has_plants |= state.bodies().iter().any(|body| body.kind() == Kind::Plant);
    }
    assert!(has_plants);
    assert_eq!(state.status(), Status::Won);
}

#[test]
fn levels_beyond_the_limits_are_refused() {
    let error = |rows: Vec<String>| Level::of_rows(&rows).unwrap_err().to_string();
    assert!(error(vec!["MXF".into()]).contains("two or more rows"));
    assert!(error(vec!["X".repeat(10_001); 2]).contains("the limit is 10,000"));
    assert!(error(vec!["X".into(); 257]).contains("the limit is 256"));
    assert!(error(vec!["o".repeat(10_000); 7]).contains("the limit is 65,536"));
}
