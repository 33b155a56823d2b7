//! Pictures, animations and messages, with no display.

use std::collections::HashSet;
use std::fs::{self, File};

use clap::Parser;
use plyground::{ErrorKind, Result};

use super::fixture;
use crate::Args;

/// All but the window itself.
fn run(arguments: &[&str]) -> Result<()> {
    let args = Args::try_parse_from([&["plyground-viewer"], arguments].concat()).unwrap();
    args.run(plyground::games::registry(), |_, _| Ok(()))
}

fn refusal(arguments: &[&str]) -> String {
    let error = run(arguments).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    error.to_string()
}

fn export(source: &[&str], name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    run(&[source, &["--export", path.to_str().unwrap()]].concat()).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn each_game_gives_a_picture_of_the_step_asked_for() {
    for game in ["platformer", "rps", "shuffleboard"] {
        let replay = fixture(&format!("{game}.json"));
        let [early, late] = ["1", "5"].map(|step| export(&[&replay, "--at", step], "out.png"));
        assert!(
            early != late
                && late == export(&[&fixture(game), "--cell", "0", "--trial", "0", "--at", "5"], "out.png"),
            "{game}"
        );
        let mut reader = png::Decoder::new(std::io::Cursor::new(late)).read_info().unwrap();
        let mut pixels = vec![0; 1024 * 640 * 3];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels.chunks(3).collect::<HashSet<_>>().len() > 300, "{game} is nearly blank");
    }
}

#[test]
fn futures_are_drawn_on_request() {
    let replay = fixture("platformer.json");
    assert_ne!(
        export(&[&replay, "--at", "9", "--futures"], "out.png"),
        export(&[&replay, "--at", "9"], "out.png")
    );
}

#[test]
fn an_animation_has_25_frames_for_each_second() {
    let bytes =
        export(&[&fixture("platformer.json"), "--at", "3", "--until", "17", "--scale", "0.5"], "out.gif");
    let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    // 14 frames of the game are 11.7 of the animation, which also shows both ends.
    assert_eq!((decoder.width(), decoder.into_iter().count()), (512, 13));
}

#[test]
fn a_damaged_or_newer_replay_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let sound = std::io::read_to_string(File::open(fixture("rps.json")).unwrap()).unwrap();
    for (text, advice) in [
        (&sound[..200], "make it again"),
        (&sound.replace(r#""format": 1"#, r#""format": 9"#), "install a newer"),
    ] {
        let path = folder.path().join("run.json");
        fs::write(&path, text).unwrap();
        let message = refusal(&[path.to_str().unwrap()]);
        assert!(message.contains("run.json") && message.contains(advice), "{message}");
    }
    let message = refusal(&[&fixture("rps.json"), "--at", "9999", "--export", "out.png"]);
    assert!(message.contains("no step 9999"), "{message}");
}

#[test]
fn a_bad_argument_names_itself() {
    let replay = fixture("rps.json");
    for (arguments, words) in [
        (&[&replay, "--at", "4", "--until", "3", "--export", "out.gif"][..], "--until"),
        (&["shuffleboard", "--opponent", "nock"], "`knock` (Casual)"),
        (&["shufleboard"], "`shuffleboard`"),
        (&[&fixture("rps"), "--cell", "99"], "from 0 to"),
    ] {
        let message = refusal(arguments);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_manuals_commands_parse_and_its_exports_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("platformer.json"), folder.path().join("run.json")).unwrap();
    let pages = [include_str!("../../../../README.md"), include_str!("../../../../docs/viewer.md")].concat();
    let calls = pages.lines().filter_map(|line| {
        line.strip_prefix("plyground-viewer")
            .or_else(|| line.strip_prefix("cargo run --release -p plyground-viewer"))
    });
    let calls: Vec<_> = calls
        .map(|call| call.split(" # ").next().unwrap().replace("results/depth", &fixture("platformer")))
        .collect();
    assert!(calls.len() > 5);
    for call in calls {
        let is_file = |word: &str| [".json", ".png", ".gif", ".html"].iter().any(|end| word.ends_with(end));
        let placed =
            |word| if is_file(word) { folder.path().join(word).display().to_string() } else { word.into() };
        let words = Vec::from_iter(call.split_whitespace().map(placed));
        run(&Vec::from_iter(words.iter().map(String::as_str)))
            .unwrap_or_else(|error| panic!("{call}: {error}"));
    }
}

#[test]
fn a_platformers_animation_takes_under_400_kb_a_second() {
    let bytes = export(&[&fixture("platformer.json"), "--at", "20", "--until", "50"], "out.gif");
    assert!(bytes.len() < 400_000, "{}", bytes.len());
}

#[test]
#[ignore = "needs a font with Chinese"]
fn names_in_chinese_are_drawn_with_a_font_of_the_system() {
    let folder = tempfile::tempdir().unwrap();
    let (path, replay) = (folder.path().join("run.json"), fs::read_to_string(fixture("rps.json")).unwrap());
    // Without a font, both names would be two boxes.
    let [one, other] = ["张伟", "李娜"].map(|name| {
        fs::write(&path, replay.replace("\"ada\"", &format!("\"{name}\""))).unwrap();
        export(&[path.to_str().unwrap(), "--at", "1"], "out.png")
    });
    assert!(one != other);
}
