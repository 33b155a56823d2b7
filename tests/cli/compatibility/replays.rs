//! Replay files, and the scenes that they may carry.

use std::fs::{self, File};
use std::io::BufReader;

use super::{FIRST_GAMES, LATER_RELEASES, assert_kept, with_fixtures};
use crate::sandbox::Sandbox;

fn assert_ends_as_recorded(sandbox: &Sandbox, file: &str) {
    let (stored, played) = (sandbox.read_json(file), sandbox.json(&format!("replay {file}")));
    for field in ["game", "metrics"] {
        assert_kept(&stored[field], &played[field], &format!("{file}: {field}"));
    }
}

#[test]
fn the_replays_of_v1_end_as_recorded() {
    let sandbox = with_fixtures("v1");
    for name in FIRST_GAMES.into_iter().chain(["platformer-mcts"]) {
        assert_ends_as_recorded(&sandbox, &format!("{name}.json"));
    }
}

#[test]
fn the_replays_of_later_releases_end_as_recorded() {
    for sandbox in LATER_RELEASES.map(with_fixtures) {
        for file in fs::read_dir(sandbox.path("replays")).unwrap() {
            assert_ends_as_recorded(&sandbox, &format!("replays/{}", file.unwrap().file_name().display()));
        }
    }
}

/// `scenes.json` is of a game that the program does not have, and that draws every kind of shape.
#[test]
fn stored_scenes_show_each_kind_of_shape_where_it_was_drawn() {
    /// Textures are stored as JPEG.
    const TOLERANCE: u64 = 8;
    let sandbox = with_fixtures("v0.2");
    sandbox.run("replay scenes.json --out last.png");
    let file = BufReader::new(File::open(sandbox.path("last.png")).unwrap());
    let mut picture = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; picture.output_buffer_size().unwrap()];
    let layout = picture.next_frame(&mut bytes).unwrap();
    for pixel in sandbox.read_lines("scenes-pixels.jsonl") {
        let [x, y] = ["x", "y"].map(|axis| pixel[axis].as_u64().unwrap() as usize);
        let found = &bytes[y * layout.line_size + x * layout.color_type.samples()..][..3];
        let is_near = |channel: usize| {
            pixel["colour"][channel].as_u64().unwrap().abs_diff(found[channel].into()) <= TOLERANCE
        };
        assert!((0..3).all(is_near), "{pixel} is now {found:?}");
    }
}
