//! The real window. These need Xvfb, xdotool and a software renderer: `.ci/run` installs them, and
//! runs them.

use serde_json::{Value, json};

use crate::desktop::{Desktop, display};
use crate::{fixture, outcome, viewer};

/// Drags the weight back by this share of full power, from this many pixels right of its centre.
/// Returns the state once the shot is counted.
fn shoot(desktop: &mut Desktop, off_centre: i64, power: f64) -> Value {
    let shots = desktop.until(|state| state["ready"] == true)["shots"].as_u64().unwrap();
    let [x, y] = desktop.find("weight");
    let full = desktop.state["controls"]["weight at full power"][1].as_f64().unwrap() - y as f64;
    desktop.drag([x + off_centre, y], [x, y + (power * full) as i64]);
    desktop.xdotool("mouseup 1 sleep 0.1");
    desktop.until(|state| state["shots"].as_u64().is_some_and(|now| now > shots))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_straight_shot_a_spun_shot_and_every_menu_item() {
    let mut desktop = Desktop::open(&["shuffleboard"]);
    let straight = shoot(&mut desktop, 0, 0.61);
    assert!(
        straight["weights"][0]["x"].as_f64().unwrap().abs() < 0.01 && straight["score"]["points"] == 3,
        "{straight}"
    );
    let spun = shoot(&mut desktop, 12, 0.4);
    assert!(
        spun["last_shot"]["spin"].as_f64().unwrap() < -0.2
            && spun["weights"][1]["x"].as_f64().unwrap() < -0.04,
        "{spun}"
    );

    desktop.click(&["Game", "Undo"]);
    let undone = desktop.until(|state| state["shots"] == 1);
    assert_eq!((&undone["weights"], &undone["turn"]), (&straight["weights"], &straight["turn"]));
    desktop.click(&["Game", "Speed", "Slow"]);
    desktop.until(|state| state["table"]["friction"] == 0.08);
    desktop.click(&["Game", "Replay"]);
    desktop.until(|state| state["moving"] == true);
    assert_eq!(desktop.until(|state| state["moving"] == false)["weights"], straight["weights"]);

    desktop.click(&["Game", "Team A's colour"]);
    desktop.find("Green");
    assert!(desktop.state["controls"]["Blue"].is_null(), "the other team's colour can be chosen");
    desktop.click(&["Green"]);
    desktop.until(|state| state["colours"] == json!(["Green", "Blue"]));

    let [x, y] = desktop.find("small weight");
    desktop.drag([x, y], [x, y + 80]);
    desktop.until(|state| state["aiming"] == true);
    desktop.xdotool("key Escape sleep 0.3 mouseup 1 sleep 0.3 key h");
    assert_eq!(desktop.until(|state| state["hint"].is_object())["shots"], 1);
    desktop.xdotool("key ctrl+s");
    desktop.until(|state| state["message"].is_string());
    assert!(desktop.folder.path().join("replays/shuffleboard-1.json").exists());

    desktop.click(&["Game", "Reset"]);
    assert_eq!(desktop.until(|state| state["weights"] == json!([]))["totals"], json!([0, 0]));
    desktop.click(&["Game", "Exit"]);
    desktop.until(|state| state["screen"] == "none");
    assert!(desktop.viewer.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_against_the_computer_with_the_mouse() {
    let mut desktop = Desktop::open(&["shuffleboard", "--opponent", "draw"]);
    loop {
        let is_waiting = |state: &Value| {
            state["ready"] == true
                || ["Next round button", "Play again button"]
                    .iter()
                    .any(|name| state["controls"][name].is_array())
        };
        let state = desktop.until(is_waiting);
        if state["ready"] == true {
            shoot(&mut desktop, 0, 0.1);
        } else if state["controls"]["Next round button"].is_array() {
            desktop.click(&["Next round button"]);
            desktop.until(|now| now["controls"]["Next round button"].is_null());
        } else {
            break;
        }
    }
    desktop.xdotool("key r");
    assert!(desktop.until(|state| state["winner"] == "b")["totals"][1].as_u64().unwrap() >= 15);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sideways_slide_another_table_and_another_opponent() {
    let mut desktop = Desktop::open(&["shuffleboard"]);
    desktop.click(&["Game", "Table (a new game)", "Tournament, 6.30 m"]);
    desktop.until(|state| state["table"]["table"] == "tournament");
    desktop.click(&["Game"]);
    desktop.find("Hint");
    let [x, y] = desktop.find("weight");
    desktop.drag([x, y], [x, y + 70]);
    desktop.xdotool("mouseup 1 sleep 0.1");
    assert_eq!(
        desktop.until(|state| state["controls"]["Hint"].is_null())["shots"],
        0,
        "a drag only closes the menu"
    );
    desktop.drag([x, y], [x + 70, y]);
    desktop.xdotool("mouseup 1 sleep 0.1");
    desktop.until(|state| state["controls"]["weight"][0].as_f64().is_some_and(|now| now > x as f64 + 50.0));
    assert!(shoot(&mut desktop, 0, 0.1)["last_shot"]["x"].as_f64().unwrap() > 0.05);
    desktop.click(&["Game", "Opponent", "Casual"]);
    desktop.until(|state| state["opponent"] == "knock");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recorded_game_is_played_on_from_the_shot_shown() {
    let mut desktop = Desktop::open(&[&fixture("shuffleboard.json"), "--at", "3"]);
    desktop.click(&["Play on from here"]);
    let ready = desktop.until(|state| state["ready"] == true);
    assert!(
        ready["turn"] == "a"
            && ready["opponent"].is_string()
            && (3..=4).contains(&ready["shots"].as_u64().unwrap()),
        "{ready}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cells_trials_can_be_listed_from_the_worst_or_the_best() {
    let mut desktop = Desktop::open(&[&fixture("platformer"), "--cell", "2"]);
    // Trial 0 scored 975, and trial 1 936.
    let [worst, best] = ["Worst first", "Best first"].map(|order| {
        desktop.click(&[order]);
        desktop.find("trial 0")[1] < desktop.find("trial 1")[1]
    });
    assert_eq!((worst, best), (false, true));
}

#[test]
#[ignore = "needs Xvfb"]
fn results_show_the_reports_headline_and_each_cells_standing() {
    let mut desktop = Desktop::open(&[&fixture("platformer"), "--cell", "2"]);
    let state = desktop.until(|state| state["standing"] == "best");
    let mut sentences = state["headline"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    assert!(sentences.any(|line| line.starts_with("Best at level=generated: cell 2")), "{state}");
    desktop.click(&["cell 1"]);
    // One loss is enough, beside a deterministic run that wins.
    desktop.until(|state| state["standing"] == "worse");
    desktop.click(&["cell 3"]);
    desktop.until(|state| state["standing"] == "no clear difference");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_platformer_takes_keys_and_shows_an_agents_futures() {
    let mut desktop = Desktop::open(&["platformer"]);
    desktop.xdotool("key space sleep 0.1 keydown space key x sleep 0.2 keyup space");
    desktop.until(|state| state["jumps"] == 1 && state["fireballs"] == 1);
    desktop.until(|state| state["outcome"].is_string());
    desktop.click(&["Watch", "Agent"]);
    desktop.find("astar");
    // This closes the list, and not the screen.
    desktop.xdotool("key Escape");
    desktop.click(&["look ahead d"]);
    desktop.until(|state| state["d"] != 35 && state["futures"].as_u64().is_some_and(|count| count > 3));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_classic_platformer_takes_held_buttons_and_shows_an_agents_futures() {
    let mut desktop = Desktop::open(&[]);
    desktop.click(&["Classic: Play"]);
    desktop.until(|state| state["screen"] == "classic");
    desktop.xdotool("key space sleep 0.1 keydown Left");
    desktop.until(|state| state["x"] == 0.0);
    desktop.xdotool("keyup Left key Up");
    desktop.until(|state| state["jumps"] == 1);
    desktop.xdotool("keydown Right keydown x");
    desktop.until(|state| state["outcome"] == "died");
    desktop.xdotool("keyup Right keyup x");
    desktop.click(&["Watch"]);
    desktop.until(|state| state["futures"].as_u64().is_some_and(|count| count > 3));
}

#[test]
#[ignore = "needs Xvfb"]
fn two_clicks_reach_a_trial_that_plays_pauses_steps_and_scrubs() {
    for game in ["platformer", "rps", "shuffleboard"] {
        let mut desktop = Desktop::open(&[&fixture(game)]);
        desktop.click(&["cell 1", "trial 1"]);
        desktop
            .until(|state| state["playing"] == true && state["step"].as_u64().is_some_and(|count| count > 0));
        desktop.xdotool("key Down key Down key Down key space key r");
        desktop.until(|state| state["playing"] == false && state["step"] == 0 && state["speed"] == 0.125);
        desktop.click(&["Step on", "Step on", "Step on", "Step back"]);
        desktop.until(|state| state["step"] == 3);
        desktop.until(|state| state["step"] == 2);
        desktop.click(&["Timeline"]);
        desktop.until(|state| {
            state["step"].as_u64().unwrap().abs_diff(state["steps"].as_u64().unwrap() / 2) <= 1
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn no_graphics_driver_says_what_to_do() {
    let ((_server, name), folder) = (display(), tempfile::tempdir().unwrap());
    // Metal is not to be had on Linux.
    let (code, message) =
        outcome(viewer(folder.path(), &[]).env("DISPLAY", name).env("WGPU_BACKEND", "metal"));
    assert!(
        code == Some(1) && message.contains("graphics driver") && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_export_button_saves_the_moment_on_screen() {
    let mut desktop = Desktop::open(&[&fixture("shuffleboard.json"), "--at", "3"]);
    desktop.click(&["Export", "This moment as a picture"]);
    desktop.until(|state| state["message"] == "Saved as exports/shuffleboard-1.png");
    let arguments = [&fixture("shuffleboard.json"), "--at", "3", "--export", "same.png"];
    assert_eq!(outcome(&mut viewer(desktop.folder.path(), &arguments)).0, Some(0));
    let read = |name| std::fs::read(desktop.folder.path().join(name)).unwrap();
    assert!(read("exports/shuffleboard-1.png") == read("same.png"));
}

#[test]
#[ignore = "needs Xvfb"]
fn letter_shortcuts_work_on_a_russian_keyboard() {
    let mut desktop = Desktop::open(&["rps"]);
    desktop.run("setxkbmap", "ru");
    // The key that has R on a Latin keyboard.
    desktop.xdotool("sleep 0.5 key Cyrillic_ka");
    desktop.until(|state| state["throws"] == 1);
}
