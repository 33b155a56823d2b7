//! A game from outside the library, in a viewer that has it and in one that does not.

use egui::vec2;
use plyground::episode::TurnBased;
use plyground::games::shuffleboard::{Shot, Shuffleboard, ShuffleboardGame};
use plyground::{Agent, Registry, Sweep};
use serde_json::Value;

use crate::App;

#[expect(dead_code, reason = "its `main` is not called here")]
#[path = "../../../../examples/four_in_a_row.rs"]
mod four_in_a_row;

/// The state after a frame, and how many vertices that had.
fn open(registry: &Registry, arguments: &[&str]) -> (Value, usize) {
    let mut app = App::with_registry(registry.clone(), arguments).unwrap();
    let frame = app.frame(Vec::new(), 0.0, vec2(1024.0, 700.0), 1.0);
    let vertices = frame.meshes([1024, 700]).map(|(mesh, _)| mesh.vertices.len()).sum();
    (app.state(), vertices)
}

#[test]
fn its_results_are_browsed_and_its_replays_shown_with_it_or_without() {
    let (stock, folder) = (plyground::games::registry(), tempfile::tempdir().unwrap());
    let own = stock.clone().with(four_in_a_row::Board::game());
    let [results, file] = ["results", "run.json"].map(|name| folder.path().join(name).display().to_string());
    let mut sweep =
        Sweep::parse("four", "game = 'four'\ntrials = 8\nsweep.a = ['random', 'lookahead']").unwrap();
    let replay = sweep.out(&results).run(&own).unwrap().replay(1, 0).unwrap();
    replay.with_scenes(&own).unwrap().save(&file).unwrap();

    let [(with, _), (without, _)] = [&own, &stock].map(|registry| open(registry, &[&results, "--cell", "1"]));
    assert_eq!(with["standing"], "best");
    assert_eq!(with, without);

    let (with, vertices) = open(&own, &[&results, "--cell", "1", "--trial", "0", "--at", "2"]);
    let (without, carried) = open(&stock, &[&file, "--at", "2"]);
    assert_eq!(without["title"], "Four in a row: lookahead at d=2, k=1 against random");
    assert_eq!(with["steps"], without["steps"]);
    assert!(vertices.min(carried) > 42 * 32, "{vertices} and {carried} vertices are too few for the discs");

    let refusal = App::with_registry(stock, &[&results, "--cell", "1", "--trial", "0"]).err().unwrap();
    assert!(refusal.to_string().contains("--cell 1 --trial 0 --out run.json"), "{refusal}");
}

#[test]
fn an_added_shuffleboard_player_can_be_the_opponent() {
    struct Idle;

    impl Agent<Shuffleboard> for Idle {
        fn act(&mut self, _game: &Shuffleboard) -> Shot {
            Shot::default()
        }
    }

    let registry =
        plyground::games::registry().with(ShuffleboardGame::default().with_agent("idle", |_| Idle));
    assert_eq!(open(&registry, &["shuffleboard", "--opponent", "idle"]).0["opponent"], "idle");
}
