//! `rps tournament`, `rps bot` and sweeps over mixes.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

const ROSTER: &str = "3\nZoë 17 Random\nbo 4 Smart\ndi 58 beat-last\n";

#[test]
fn a_tournament_gives_standings_rounds_and_a_winner_and_replays() {
    let sandbox = Sandbox::new();
    sandbox.write("roster.txt", ROSTER);
    let result = sandbox.json("rps tournament roster.txt --throws 7 --record run.json");
    let games = |player: &serde_json::Value| {
        ["wins", "losses", "ties"].iter().map(|name| player[name].as_u64().unwrap()).sum::<u64>()
    };
    assert!(result["standings"].as_array().unwrap().iter().all(|player| games(player) == 14));
    let best = &result["standings"][0]["id"];
    assert_eq!(result["rounds"][0][0], json!({"players": [best], "winner": best, "throws": 0}));
    assert!(result["winner"]["id"] == result["rounds"][1][0]["winner"] && games(&result["winner"]) > 14);
    assert_eq!(
        sandbox.json("replay run.json")["metrics"]
            [format!("win.{}", result["winner"]["kind"].as_str().unwrap())],
        1
    );
}

#[test]
fn a_roster_reads_the_same_in_any_encoding_and_spelling_of_its_kinds() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.txt", ROSTER);
    let other = "Zoë 17 RANDOM\r\nbo 4 SmartPlayer\r\ndi 58 Beat Last\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{other}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, other.chars().map(|symbol| symbol as u8).collect()] {
        sandbox.write("other.txt", bytes);
        assert_eq!(sandbox.json("rps tournament other.txt"), sandbox.json("rps tournament clean.txt"));
    }
    sandbox.write("typo.txt", ROSTER.replace("Smart", "Smrat"));
    sandbox.refuses("rps tournament typo.txt", &["typo.txt: line 3", "did you mean `smart`"]);
}

#[test]
fn a_batch_gives_each_players_title_rate_whatever_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("roster.txt", ROSTER);
    let batch = sandbox.json("rps tournament roster.txt --repeat 300 --threads 3");
    assert_eq!(batch, sandbox.json("rps tournament roster.txt --repeat 300 --threads 1"));
    let titles: Vec<u64> = batch["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player["titles"].as_u64().unwrap())
        .collect();
    assert!(titles.iter().sum::<u64>() == 300 && titles.iter().all(|&count| count > 0), "{titles:?}");
}

#[test]
fn a_served_bot_answers_only_play_and_forgets_on_new() {
    let sandbox = Sandbox::new();
    let tournament = "new 5\nplay 1\nsaw 1 rock\nplay 1\nsaw 1 Rock\nplay 2\nplay 3\n";
    sandbox.write(
        "input",
        format!("{tournament}\r\n{}saw 1 scissors\nshake 1\n", tournament.replace('\n', "\r\n")),
    );
    let output = sandbox
        .command("rps bot smart")
        .stdin(std::fs::File::open(sandbox.path("input")).unwrap())
        .output()
        .unwrap();
    let answers: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().collect();
    assert_eq!((answers[1], &answers[..4]), ("paper", &answers[4..]));
    assert_eq!(output.status.code(), Some(2));
    assert_has(str::from_utf8(&output.stderr).unwrap(), &["line 17", "shake 1"]);
}

#[test]
fn a_sweep_over_every_composition_draws_the_mix_plots() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("sweep mixes --set trials=20 --out out");
    let cells = summary["cells"].as_array().unwrap();
    assert_eq!(
        (cells.len(), &cells[0]["params"]["mix"]),
        (45, &json!({"simple": 8, "random": 0, "smart": 0}))
    );
    assert!(cells[0]["metrics"]["win.smart"].is_null() && cells[0]["metrics"]["win.simple"]["mean"] == 1.0);
    // One seat in eight.
    assert_eq!(
        cells[2]["metrics"]["edge.smart"]["low"].as_f64(),
        cells[2]["metrics"]["win.smart"]["low"].as_f64().map(|low| low * 8.0)
    );
    for plot in ["win-leader", "win-ternary", "win-share", "score-share", "payoff-matrix"] {
        assert_has(&sandbox.read(&format!("out/plots/{plot}.svg")), &["smart", "95% interval"]);
    }
    sandbox.run("replay out --where mix.simple=4,mix.smart=2 --pick worst");
}

#[test]
fn bad_mixes_are_refused() {
    let sandbox = Sandbox::new();
    for (mix, words) in [
        ("{smrt=2}", "did you mean `smart`"),
        ("{smart=0}", "no players"),
        ("{smart=10001}", "limit of 10,000"),
        ("{size=5000,kinds=[\"smart\",\"copy\",\"cycle\"]}", "limit is 1,000,000"),
    ] {
        sandbox.refuses(&format!("sweep mixes --set 'mix={mix}'"), &["--set mix", words]);
    }
}

#[test]
fn the_payoff_matrix_shows_what_each_kind_gains_and_the_other_loses() {
    let sandbox = Sandbox::new();
    // `beat-last` loses or wins its first throw by chance, and then beats `simple` in the other nine.
    let summary = sandbox.json("sweep mixes --set 'mix={beat-last=1,simple=1}' --set objective=win --set throws=10 --set trials=600 --out out");
    let payoff = summary["cells"][0]["metrics"]["payoff.beat-last.simple"]["mean"].as_f64().unwrap();
    assert!((payoff - 0.9).abs() < 0.01, "{payoff}");
    let svg = sandbox.read("out/plots/payoff-matrix.svg");
    // Each value is drawn in bold, the rows from the top.
    let lines: Vec<&str> = svg.lines().collect();
    let bold = lines
        .windows(2)
        .filter(|pair| pair[0].contains("bold"))
        .filter_map(|pair| pair[1].parse::<f64>().ok());
    let rounded = (payoff * 1000.0).round() / 1000.0;
    assert_eq!(bold.collect::<Vec<_>>(), [0.0, rounded, -rounded, 0.0]);
}
