//! The screens of the four large games, of replays and of results.

use egui::{Event, Key, Modifiers, MouseWheelUnit, vec2};
use plyground::Sweep;
use serde_json::{Value, json};

use super::user::User;

fn swept(folder: &tempfile::TempDir, experiment: &str) -> String {
    let out = folder.path().join("results");
    Sweep::parse("test", experiment).unwrap().out(&out).run(&plyground::games::registry()).unwrap();
    out.display().to_string()
}

#[test]
fn a_seed_may_come_before_the_game() {
    assert_eq!(User::of(&["--seed", "3", "shuffleboard"]).app.state()["screen"], "shuffleboard");
}

#[test]
fn every_control_lies_within_the_smallest_window() {
    let games = [
        &[][..],
        &["shuffleboard"],
        &["rps"],
        &["othello"],
        &["platformer", "-d", "9"],
        &["../../tests/fixtures/v1/rps.json"],
    ];
    for mut user in games.map(User::of) {
        let state = user.app.state();
        for control in state["controls"].as_object().unwrap().keys() {
            user.place(control);
        }
    }
}

#[test]
fn leaving_a_game_asks_first_and_the_settings_are_kept() {
    let mut user = User::of(&["shuffleboard"]);
    user.press(Modifiers::NONE, Key::A);
    user.press(Modifiers::NONE, Key::Num3);
    let before = user.shoot();
    assert_eq!(user.press(Modifiers::COMMAND, Key::W)["screen"], "shuffleboard");
    assert_eq!(user.click(&["Stay"])["shots"], 1);
    user.press(Modifiers::COMMAND, Key::W);
    assert_eq!(user.click(&["Leave"])["screen"], "start");
    let again = user.click(&["Shuffleboard: Two players"]);
    assert_eq!((&again["colours"], &again["table"]), (&json!(["Green", "Blue"]), &before["table"]));
}

#[test]
fn the_advice_tells_of_a_foul_and_of_the_end_of_a_round_and_a_replay_keeps_its_round() {
    let mut user = User::of(&["shuffleboard"]);
    let mut shoot_short = || {
        let weight = user.place("weight");
        user.drag(weight, weight + vec2(0.0, 30.0));
        user.until(|state| state["moving"] == false)["advice"].as_str().unwrap().to_owned()
    };
    let advice = [(); 8].map(|()| shoot_short());
    assert!(
        advice.iter().any(|own| own.starts_with("That was a foul"))
            && advice[7].starts_with("The round is over"),
        "{advice:?}"
    );
    assert_eq!(user.click(&["Next round button"])["round"], 2);
    assert_eq!(user.click(&["Replay button"])["round"], 1);
}

#[test]
fn each_team_has_its_own_place_across_the_table() {
    let mut user = User::of(&["shuffleboard"]);
    let middle = user.place("weight");
    user.press(Modifiers::NONE, Key::ArrowRight);
    let aside = user.place("weight");
    assert!(aside.x > middle.x);
    let places = [(); 2].map(|()| {
        user.shoot();
        user.until(|state| state["ready"] == true);
        user.place("weight")
    });
    assert_eq!(places, [middle, aside]);
    user.press(Modifiers::COMMAND, Key::N);
    assert_eq!(user.place("weight"), middle);
}

#[test]
fn the_shots_that_the_computer_weighed_can_be_shown() {
    for opponent in ["lookahead", "kr-uct", "expert", "master"] {
        let mut user = User::of(&["shuffleboard", "--opponent", opponent]);
        user.press(Modifiers::NONE, Key::W);
        user.until(|state| state["ready"] == true);
        user.shoot();
        let state = user.until(|state| state["weighed"].as_u64().is_some_and(|count| count > 2));
        assert!(state["advice"].as_str().unwrap().contains("It valued them from"), "{state}");
    }
    let state = User::of(&["shuffleboard", "--opponent", "beginner"]).press(Modifiers::NONE, Key::W);
    assert_eq!(state["opponent"], "random");
    assert!(state["advice"].as_str().unwrap().contains("from Club player upward"), "{state}");
}

#[test]
fn a_message_does_not_follow_to_another_screen() {
    let mut user = User::of(&["rps"]);
    user.app.open("no such file.json".as_ref());
    user.until(|state| state["message"].is_string());
    assert!(user.click(&["Back"])["message"].is_null());
}

#[test]
fn a_person_who_always_plays_rock_is_predicted() {
    let mut user = User::of(&["rps"]);
    assert_eq!(user.click(&["Rock"])["prediction"], "It made no prediction for this throw.");
    let prediction = user.click(&["Rock", "Paper"])["prediction"].take();
    assert_eq!(
        prediction,
        "It predicted rock, and you played paper.  Right in 1 of 2; chance would get a third."
    );
    let cycle = user.click(&["Opponent", "cycle", "Rock", "Rock"]);
    assert_eq!(
        (&cycle["throws"], &cycle["prediction"]),
        (&json!(2), &json!("It made no prediction for this throw."))
    );
}

#[test]
fn a_paused_agent_shows_each_actions_value_and_steps_one_frame() {
    let mut user = User::of(&["platformer", "--agent", "lookahead"]);
    user.click(&["Pause"]);
    let paused = user.until(|state| state["values"].is_object());
    let values = paused["values"]["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(values.iter().map(|row| &row[0])), ["run", "run_and_jump", "run_and_shoot"]);
    assert!(values[0][1].as_str().unwrap().starts_with("score "), "{paused}");
    assert_eq!(user.click(&["Step"])["frame"], paused["frame"].as_u64().unwrap() + 1);
    assert_eq!(user.app.state()["played_by"], "lookahead");
    user.click(&["look ahead d"]);
    user.until(|state| state["thinking"] == false);
    assert_eq!(user.click(&["Step"])["played_by"], "several agents");
}

#[test]
fn a_stalled_run_shows_its_tie_and_another_agent_goes_on_from_an_earlier_frame() {
    let folder = tempfile::tempdir().unwrap();
    let experiment = "game = 'platformer'\ntrials = 10\nparams = { d = 60, k = 12 }\nsweep.agent = ['lookahead', 'steady']";
    let out = swept(&folder, experiment);
    let results = plyground::Results::open(&out, &plyground::games::registry()).unwrap();
    let progress = |&trial: &u32| results.replay(0, trial).unwrap().metrics().get("position").unwrap() as u32;
    let trial = (0..10).min_by_key(progress).unwrap();
    let late = results.replay(0, trial).unwrap().metrics().get("frames").unwrap() - 5.0;
    let mut user = User::of(&[&out, "--cell", "0", "--trial", &trial.to_string(), "--at", &late.to_string()]);
    let values = user.until(|state| state["values"][0].is_object())["values"][0].take();
    assert_eq!(values["tie"], "run and jump tie, and the first listed is taken");

    let live = user.click(&["Play on from here", "Step back", "Step back"]);
    assert_eq!(
        (live["frame"].as_f64(), &live["agent"], &live["k"]),
        (Some(late - 2.0), &json!("lookahead"), &json!(12))
    );
    user.click(&["Restart", "Agent", "steady"]);
    assert_eq!(user.until(|state| state["outcome"].is_string())["outcome"], "won");

    let mut user = User::of(&[&out]);
    user.click(&["cell 0", "Beside", "cell 1", &format!("trial {trial}"), "Where they part"]);
    let step =
        user.until(|state| state["values"][0].is_object() && state["values"][1].is_object())["step"].take();
    let actions =
        [0, 1].map(|cell| results.replay(cell, trial).unwrap().recording().actions::<String>().unwrap());
    assert_eq!(json!(actions[0].chars().zip(actions[1].chars()).position(|(one, other)| one != other)), step);
}

#[test]
fn an_agent_that_has_no_depth_is_given_no_values_at_one() {
    let mut user = User::of(&["classic", "--agent", "astar"]);
    user.click(&["Pause"]);
    let state = user.until(|state| state["values"].is_object());
    assert!(state["values"]["rows"] == json!([]) && state["controls"]["look ahead d"].is_null(), "{state}");
}

#[test]
fn a_person_who_touches_no_key_is_waited_for_and_starts_slowly() {
    let mut user = User::of(&["platformer"]);
    let mut wait_a_second =
        |events| (0..20).map(|nth| user.send(if nth == 0 { Vec::clone(events) } else { Vec::new() })).last();
    let space = vec![Event::Key {
        key: Key::Space,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }];
    let none = Vec::new();
    assert_eq!(wait_a_second(&none).unwrap()["frame"], 0);
    assert!((5..15).contains(&wait_a_second(&space).unwrap()["frame"].as_u64().unwrap()));
}

#[test]
fn a_tournament_can_be_jumped_through_by_rounds() {
    let mut user = User::of(&[]);
    let final_round = user.click(&["Rock-paper-scissors: Tournament", "Play", "Jump to", "Final"])["step"]
        .as_u64()
        .unwrap();
    let round_before = user.press(Modifiers::NONE, Key::PageUp)["step"].as_u64().unwrap();
    // Eight players have 140 throws in their round robin.
    assert!((141..final_round).contains(&round_before), "{round_before} and {final_round}");
    user.press(Modifiers::NONE, Key::PageDown);
    let end = user.press(Modifiers::NONE, Key::PageDown);
    assert_eq!(end["step"], end["steps"]);
}

#[test]
fn two_cells_are_watched_together_from_trial_to_trial() {
    let folder = tempfile::tempdir().unwrap();
    let experiment =
        "game = 'platformer'\ntrials = 3\nparams.length = 40\nsweep = { difficulty = [1, 2], d = [6, 12] }";
    let mut user = User::of(&[&swept(&folder, experiment)]);
    user.click(&["cell 0", "Beside", "cell 1", "trial 1"]);
    assert_eq!(user.until(|state| state["runs"] == 2)["title"], "Trial 1 of two cells, in the same world");
    user.click(&["Next trial"]);
    let last = user.until(|state| state["title"] == "Trial 2 of two cells, in the same world");
    assert!(last["controls"]["Next trial"].is_null());
    user.click(&["Back", "cell 2", "trial 0"]);
    user.until(|state| state["title"] == "Trial 0 of two cells, in different worlds");
}

#[test]
fn mixes_of_three_kinds_are_a_triangle() {
    let folder = tempfile::tempdir().unwrap();
    let experiment =
        "game = 'rps'\ntrials = 2\nsweep.mix = { size = 4, kinds = ['simple', 'random', 'smart'] }";
    let mut user = User::of(&[&swept(&folder, experiment)]);
    // All `simple`, all `random` and all `smart`.
    let [right, left, top] = ["cell 0", "cell 10", "cell 14"].map(|cell| user.place(cell));
    assert_eq!(left.y, right.y);
    assert!((top.x - left.x.midpoint(right.x)).abs() < 1.0 && top.y < left.y - 100.0, "{left} {right} {top}");
}

#[test]
fn the_open_button_reaches_a_replay_in_another_folder() {
    let mut user = User::of(&[]);
    user.click(&["Open", "Up", "Up", "tests", "fixtures", "v1", "rps.json"]);
    user.until(|state| state["screen"] == "replay");
}

#[test]
fn a_slow_search_says_so_and_a_slider_replaces_it() {
    let mut user = User::of(&["platformer", "--agent", "mcts", "--set", "budget=1000000000"]);
    let thinking =
        user.until(|state| state["advice"][0].as_str().is_some_and(|line| line.starts_with("Thinking")));
    assert_eq!(thinking["frame"], 0);
    assert_eq!(user.click(&["look ahead d"])["advice"], json!([]));
    assert_eq!(user.click(&["Agent", "random"])["agent"], "random");
    user.until(|state| state["frame"] != 0);
}

#[test]
fn a_search_that_runs_out_of_budget_says_so() {
    for (budget, runs_out) in [("budget=40", true), ("budget=4000000", false)] {
        let mut user = User::of(&["platformer", "--agent", "lookahead", "--set", budget]);
        user.click(&["Pause"]);
        assert_eq!(user.until(|state| state["thinking"] == false)["budget_ran_out"], runs_out);
    }
}

#[test]
fn a_wheel_and_a_touchpad_scroll_equally_far() {
    let folder = tempfile::tempdir().unwrap();
    let results = swept(&folder, "game = 'rps'\ntrials = 1\nparams.mix = { random = 40 }");
    let scrolled = |unit, each: f32, times| {
        let mut user = User::of(&[&results, "--cell", "0", "--trial", "0", "--at", "1"]);
        for _ in 0..times {
            let (phase, modifiers) = (egui::TouchPhase::Move, Modifiers::NONE);
            let source = egui::MouseWheelSource::Unknown;
            user.send(vec![Event::MouseWheel { unit, delta: vec2(0.0, -each), phase, source, modifiers }]);
        }
        for _ in 0..20 {
            user.send(Vec::new());
        }
        user.app.state()["scroll"].as_f64().unwrap().round()
    };
    assert_eq!(scrolled(MouseWheelUnit::Line, 1.0, 1), 40.0);
    assert_eq!(scrolled(MouseWheelUnit::Line, 0.125, 8), 40.0);
    assert_eq!(scrolled(MouseWheelUnit::Point, 5.0, 8), 40.0);
}

#[test]
fn a_key_that_is_tapped_before_the_start_does_nothing_later() {
    let mut user = User::of(&["platformer"]);
    user.press(Modifiers::NONE, Key::X);
    user.press(Modifiers::NONE, Key::Space);
    assert_eq!(user.until(|state| state["frame"].as_u64().is_some_and(|frame| frame > 3))["fireballs"], 0);
}

#[test]
fn a_saved_game_with_several_opponents_goes_on_against_the_computer() {
    let folder = tempfile::tempdir().unwrap();
    let (path, stored) =
        (folder.path().join("run.json"), include_str!("../../../../tests/fixtures/v1/shuffleboard.json"));
    let mut replay: Value = serde_json::from_str(stored).unwrap();
    replay["agents"][1]["kind"] = json!("several players");
    std::fs::write(&path, replay.to_string()).unwrap();
    let mut user = User::of(&[path.to_str().unwrap(), "--at", "3"]);
    assert_eq!(user.click(&["Play on from here"])["opponent"], "knock");
}
