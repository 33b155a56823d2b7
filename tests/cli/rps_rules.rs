//! The parameters `points`, `noise` and `elimination`, and the kinds that have one gesture.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_near};

/// The mean metrics of the folder `out`, whose first trial also replays.
fn means(sandbox: &Sandbox, trials: u32, params: &str) -> impl Fn(&str) -> Value + use<> {
    std::fs::remove_dir_all(sandbox.path("out")).ok();
    sandbox.write("e.toml", format!("game = 'rps'\ntrials = {trials}\n[params]\n{params}"));
    let metrics = sandbox.json("sweep e.toml --no-plots --out out")["cells"][0]["metrics"].take();
    sandbox.run("replay out --cell 0 --trial 0 --out run.json");
    sandbox.run("replay run.json --out run.png");
    move |name| metrics[name]["mean"].clone()
}

const PURE: &str = "mix = { rock = 2, paper = 2, scissors = 2 }\n";

#[test]
fn points_decide_the_standings_and_the_payoffs() {
    let sandbox = Sandbox::without_plots();
    let points = "points = { win = 2, tie = 0.25, loss = -1, rock = { win = 10, loss = -4 }, paper = 1.5 }";
    let mean = means(&sandbox, 3, &format!("{PURE}elimination = false\n{points}"));
    assert_eq!([mean("win.rock"), mean("games")], [1.0, 75.0]);
    assert_near(&mean("score.rock"), (2.0 * 10.0 - 2.0 + 0.25) / 5.0);
    let found = sandbox.json("dynamics out --no-plots --generations 1");
    assert_eq!(found["kinds"], json!(["paper", "rock", "scissors"]));
    assert_eq!(found["payoff"], json!([[0.25, 1.5, -1.0], [-1.0, 0.25, 10.0], [2.0, -4.0, 0.25]]));
    assert_eq!(sandbox.run("report out").err, "");
}

#[test]
fn the_usual_points_spelled_out_change_no_score_or_title() {
    let (sandbox, mix) = (Sandbox::without_plots(), "mix = { smart = 2, random = 2, copy = 1 }\n");
    let [usual, spelled] = ["", "points = { win = 3, tie = 1, loss = 0 }"]
        .map(|points| means(&sandbox, 30, &format!("{mix}{points}")));
    for metric in ["win.smart", "score.smart", "score.copy", "games"] {
        assert_eq!(usual(metric), spelled(metric));
    }
}

#[test]
fn noise_replaces_gestures_and_a_learner_knows_what_it_threw() {
    let sandbox = Sandbox::without_plots();
    // Both must keep their gesture, or else the game is even.
    let mean = means(&sandbox, 20, "mix = { rock = 1, paper = 1 }\nthrows = 5000\nnoise = 0.3");
    assert!((mean("payoff.paper.rock").as_f64().unwrap() - 0.49).abs() < 0.01);
    // `cycle` goes on from the gesture that came out, so only a slip of its own breaks its pattern.
    let mean = means(&sandbox, 20, "mix = { cycle = 1, copy = 1 }\nthrows = 5000\nnoise = 0.3");
    assert!((mean("payoff.copy.cycle").as_f64().unwrap() + 0.49).abs() < 0.01);
}

#[test]
fn bad_values_are_refused_by_name() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("roster.txt", "ada 1 rock\nbo 2 paper");
    for (setting, word) in [
        ("noise=1.5", "noise"),
        ("points.win=1e9", "points.win"),
        ("points.draw=1", "draw"),
        ("points.rock.tie=1", "points.rock"),
    ] {
        sandbox.refuses(&format!("rps tournament roster.txt --set {setting}"), &[word]);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_may_still_be_called_after_a_gesture() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("roster.txt", "Round 1 Scissors\nname,id,kind\nada,1,rock\nbo,2,paper");
    sandbox.write("bot.sh", "while read verb rest; do [ $verb != play ] || echo scissors; done");
    for name in ["rock", "Rock"] {
        assert_eq!(
            sandbox.json(&format!("rps tournament roster.txt --bot '{name}=sh bot.sh'"))["winner"]["name"],
            "ada"
        );
    }
    assert_eq!(sandbox.json("rps tournament roster.txt")["winner"]["name"], "bo");
}
