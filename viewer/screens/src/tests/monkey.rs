//! Random clicks, drags, keys and resizes against every screen.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use plyground::Seed;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::App;

const KEYS: [Key; 18] = [
    Key::Space,
    Key::Escape,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::Tab,
    Key::Enter,
    Key::R,
    Key::P,
    Key::H,
    Key::S,
    Key::A,
    Key::B,
    Key::O,
    Key::N,
    Key::X,
    Key::Z,
    Key::T,
];

#[test]
fn no_input_at_any_moment_makes_a_screen_panic() {
    let mut screens = std::collections::BTreeSet::new();
    for (arguments, seed) in [
        &[][..],
        &["shuffleboard"],
        &["shuffleboard", "--opponent", "knock"],
        &["platformer", "--agent", "steady"],
        &["classic"],
        &["rps"],
        &["../../tests/fixtures/v1/rps.json"],
        &["kuhn"],
    ]
    .into_iter()
    .zip(0..)
    {
        let (mut app, mut rng) = (App::with_arguments(arguments).unwrap(), Seed::new(seed).rng());
        let (mut time, mut size, mut pointer) = (0.0, vec2(1024.0, 700.0), Pos2::ZERO);
        for _ in 0..200 {
            let state = app.state();
            screens.insert(state["screen"].as_str().unwrap().to_owned());
            // These would end the test or write files.
            let is_harmless = |name: &str| {
                !["Exit", "Save replay", "Save and leave", "Leave", "Export", "Open"].contains(&name)
            };
            let controls =
                state["controls"].as_object().unwrap().iter().filter(|(_, place)| place.is_array()).map(
                    |(name, place)| {
                        (name, pos2(place[0].as_f64().unwrap() as f32, place[1].as_f64().unwrap() as f32))
                    },
                );
            let is_safe = |pointer: Pos2| {
                controls.clone().all(|(name, place)| is_harmless(name) || (place.y - pointer.y).abs() > 20.0)
            };
            let button = |pos, pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            let events = match rng.random_range(0..20) {
                0 => {
                    size = vec2(rng.random_range(1.0..2000.0), rng.random_range(1.0..1200.0));
                    vec![]
                }
                1..6 => {
                    pointer = controls.clone().choose(&mut rng).map_or(pointer, |(_, place)| place);
                    vec![Event::PointerMoved(pointer), button(pointer, is_safe(pointer))]
                }
                6..10 => {
                    pointer += vec2(rng.random_range(-40.0..40.0), rng.random_range(-60.0..200.0));
                    vec![Event::PointerMoved(pointer)]
                }
                10..16 if is_safe(pointer) => vec![button(pointer, false)],
                _ => {
                    let key = *KEYS.choose(&mut rng).unwrap();
                    let modifiers = if [Key::Z, Key::T, Key::N].contains(&key) {
                        Modifiers::COMMAND
                    } else {
                        Modifiers::NONE
                    };
                    let is_allowed = key != Key::Enter && key != Key::Space
                        || controls.clone().all(|(name, _)| is_harmless(name));
                    Vec::from_iter(is_allowed.then(|| Event::Key {
                        key,
                        physical_key: None,
                        pressed: rng.random_bool(0.7),
                        repeat: false,
                        modifiers,
                    }))
                }
            };
            time += rng.random_range(0.0..0.4);
            let frame = app.frame(events, time, size, 1.0);
            assert!(frame.triangles.iter().all(
                |clipped| matches!(&clipped.primitive, egui::epaint::Primitive::Mesh(mesh) if mesh.is_valid())
            ));
        }
    }
    assert!(
        ["classic", "platformer", "replay", "rps", "shuffleboard", "start"]
            .iter()
            .all(|screen| screens.contains(*screen)),
        "{screens:?}"
    );
}
