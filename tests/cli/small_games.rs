//! Games with chance, hidden cards and several seats, through the command line.

use crate::sandbox::{Row, Sandbox, assert_has};

fn rating(rows: &[Row], player: &str) -> f64 {
    rows.iter().find(|row| row["player"] == player).unwrap_or_else(|| panic!("{rows:?}"))["rating"]
        .parse()
        .unwrap()
}

#[test]
fn a_folder_that_wrote_out_the_default_depth_extends_unless_it_has_the_first_mcts() {
    for (player, refusal) in [("lookahead", None), ("mcts", Some("version 1 of the agent `mcts`"))] {
        let sandbox = Sandbox::without_plots();
        sandbox.write(
            "old.toml",
            format!("game = 'connect-four'\ntrials = 1\nparams.a = {{ kind = '{player}', budget = 500 }}"),
        );
        sandbox.run("sweep old.toml --out old");
        let mut manifest = sandbox.read_json("old/manifest.json");
        manifest.as_object_mut().unwrap().remove("agents");
        ["a", "b"].into_iter().for_each(|seat| manifest["defaults"][seat]["d"] = 2.into());
        sandbox.write("old/manifest.json", manifest.to_string());
        let extension = "sweep old.toml --set trials=2 --out old";
        match refusal {
            Some(words) => sandbox.refuses(extension, &[words]),
            None => assert_eq!(sandbox.json(extension)["cells"][0]["trials"], 2),
        }
    }
}

#[test]
fn a_trace_has_values_for_a_search_that_its_budget_limits() {
    for player in ["a=mcts", "a.d=42"] {
        let played =
            Sandbox::new().json(&format!("play connect-four --set {player} --set a.budget=2000 --trace"));
        let values = played["trace"][0]["values"].as_array().unwrap();
        assert!(values.len() == 7 && values.iter().all(|pair| pair[1].is_number()), "{values:?}");
    }
}

#[test]
fn each_game_sweeps_alike_on_any_threads_and_its_replays_are_checked() {
    let sandbox = Sandbox::new();
    for (game, agent) in [
        ("connect-four", "a"),
        ("othello", "a"),
        ("2048", "agent"),
        ("pig", "a"),
        ("kuhn", "a"),
        ("p-game", "a"),
    ] {
        let (agent, depth) = if agent == "a" { ("a.kind", "a.d") } else { (agent, "d") };
        sandbox.write(
            "own.toml",
            format!(
                "game = '{game}'\ntrials = 3\nparams.{depth} = 1\nsweep.{agent} = ['lookahead', 'random']"
            ),
        );
        let folders = [1, 3].map(|threads| format!("{game}-{threads}"));
        for (threads, out) in [1, 3].iter().zip(&folders) {
            sandbox.run(&format!("sweep own.toml --no-plots --threads {threads} --out {out}"));
        }
        sandbox.assert_same([&folders[0], &folders[1]], &["summary.json", "trials.jsonl"]);
        sandbox.run(&format!("replay {} --cell 1 --trial 2 --out {game}.json", folders[0]));
        sandbox.run(&format!("replay {game}.json --out {game}.png --scale 0.25"));
    }
    let mut replay = sandbox.read_json("pig.json");
    for (chance, cause) in [(vec![7], "cannot come out"), (vec![], "too few outcomes")] {
        replay["chance"] = chance.into();
        sandbox.write("edited.json", replay.to_string());
        sandbox.refuses("replay edited.json", &["chance", cause]);
    }
}

#[test]
fn a_trial_replays_without_its_agent() {
    let mut sandbox = Sandbox::for_example("own_agents");
    sandbox.run("sweep small.toml --set agent=hopper --no-plots --out out");
    sandbox.use_program(None);
    assert_has(&sandbox.run("replay out --cell 1 --trial 2 --out run.json").out, &["ends as it did"]);
    assert_eq!(sandbox.read_json("run.json")["agents"][0]["name"], "hopper");
}

#[test]
fn a_league_of_three_seats_rotates_its_players_and_rates_them_by_finishing_order() {
    let sandbox = Sandbox::without_plots();
    sandbox.write(
        "league.toml",
        "game = 'pig'\ntrials = 12\nleague = ['random', 'lookahead', { kind = 'mcts', budget = 4 }]\nparams = { players = 3, target = 40 }",
    );
    assert_has(&sandbox.run("sweep league.toml --out out").out, &["Elo ratings: "]);
    assert_eq!(sandbox.read_rows("out/summary.csv").len(), 6);
    let ratings = sandbox.read_rows("out/ratings.csv");
    assert!(rating(&ratings, "lookahead") > rating(&ratings, "random") + 100.0, "{ratings:?}");
    sandbox.run("sweep out --no-plots --out again");
    sandbox.assert_same(["out", "again"], &["summary.json", "ratings.csv"]);
    sandbox.refuses("dynamics out", &["a game for two"]);
    sandbox.refuses("sweep league.toml --set players=2,3 --dry-run", &["one number of seats"]);
    sandbox.refuses("sweep league.toml --set b.d=1,2 --dry-run", &["`league`", "`b.d`"]);

    let many = Vec::from_iter((1..=30).map(|budget| format!("{{ kind = 'mcts', budget = {budget} }}")));
    sandbox.write("many.toml", format!("game = 'pig'\nleague = [{}]\nparams.players = 6", many.join(", ")));
    assert_eq!(sandbox.json("sweep many.toml --dry-run")["cells"].as_array().unwrap().len(), 600);
}

#[cfg(unix)]
mod with_bots {
    use super::*;

    /// A bot for Kuhn poker, whose `choose` is given the observation and a function that simulates lines.
    fn kuhn_bot(sandbox: &Sandbox, name: &str, choose: &str) {
        let script = format!(
            r#"import json, random, sys
def ask(message):
    print(json.dumps(message), flush=True)
    return json.loads(input())
def choose(seen, simulate):
    card, history = seen["card"], "".join(wager[0] for wager in seen["history"])
    return "bet" if {choose} else "pass"
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["seed"])
        print('{{"ready": true}}', flush=True)
    elif message["type"] == "act":
        action = choose(message["observation"], lambda line: ask({{"simulate": [line]}})["results"][0]["value"])
        print(json.dumps({{"action": action}}), flush=True)
"#
        );
        sandbox.write(&format!("bots/{name}.py"), script);
    }

    const EQUILIBRIUM: &str =
        "random.random() < {'': [0, 0, 0], 'p': [1/3, 0, 1]}.get(history, [0, 1/3, 1])[card]";

    #[test]
    fn simulate_does_not_show_the_other_card() {
        let sandbox = Sandbox::without_plots();
        kuhn_bot(&sandbox, "nash", EQUILIBRIUM);
        kuhn_bot(&sandbox, "peeker", "simulate(['bet', 'bet']) > 0");
        sandbox.write("own.toml", "game = 'kuhn'\ntrials = 4000\nparams = { a = 'peeker', b = 'nash' }");
        let payoff =
            sandbox.json("sweep own.toml --bots bots --no-plots")["cells"][0]["metrics"]["payoff"].take();
        assert!(payoff["high"].as_f64().unwrap() < 0.0, "{payoff}");
    }

    #[test]
    fn poker_is_rated_ranked_and_evolved_by_chips_and_not_by_pots() {
        let sandbox = Sandbox::without_plots();
        kuhn_bot(&sandbox, "nash", EQUILIBRIUM);
        kuhn_bot(&sandbox, "maniac", "True");
        sandbox.write("own.toml", "game = 'kuhn'\ntrials = 1500\nleague = ['nash', 'maniac']");
        let sweep = "sweep own.toml --bots bots --no-plots --out out";
        assert_has(&sandbox.run(sweep).out, &["Mean `payoff` over all seats: nash"]);
        let cells = sandbox.read_rows("out/summary.csv");
        let [nash_first, maniac_first] = [0, 1].map(|cell| cells[cell]["payoff"].parse::<f64>().unwrap());
        let mean = rating(&sandbox.read_rows("out/ratings.csv"), "nash");
        assert!((mean - (nash_first - maniac_first) / 2.0).abs() < 1e-9, "{mean}");
        assert_has(&sandbox.run("dynamics out --no-plots --generations 100").out, &["`nash` takes over"]);
        assert_has(&sandbox.run(&format!("{sweep} --set objective=win")).out, &["Elo ratings: maniac"]);

        let contest = sandbox.json("contest kuhn --bots bots --no-sandbox --seed 1 --trials 8 --out contest");
        assert_eq!(contest["metric"], "payoff");
        let means = Vec::from_iter(
            contest["leaderboard"].as_array().unwrap().iter().map(|row| row["mean"].as_f64().unwrap()),
        );
        assert!(means[0] >= 0.0 && (means[0] + means[1]).abs() < 1e-9, "{means:?}");
    }

    #[test]
    fn a_contest_of_three_seats_gives_every_entry_every_seat_and_a_forfeit_no_points() {
        let sandbox = Sandbox::new();
        sandbox.write("bots/broken.py", "raise SystemExit(1)");
        let contest = "contest pig --bots bots --with lookahead,random --no-sandbox --seed 1 --trials 2 --set target=20";
        let board = sandbox.json(&format!("{contest} --set players=3 --out out"))["leaderboard"].take();
        let field =
            |name: &str| Vec::from_iter(board.as_array().unwrap().iter().map(|row| row[name].clone()));
        assert_eq!(field("matches"), [12; 3]);
        assert_eq!(field("name"), ["lookahead", "random", "broken"]);
        let means = Vec::from_iter(field("mean").iter().map(|mean| mean.as_f64().unwrap()));
        assert_eq!((means[0] + means[1], means[2]), (1.5, 0.0));
        assert!(means[0] > means[1], "the forfeit took the others' places from them");
        assert_has(&sandbox.read("out/site/index.html"), &["every seat equally often"]);
        sandbox.refuses(&format!("{contest} --set players=4 --out four"), &["4 or more entries"]);
    }

    #[test]
    fn an_action_outside_the_space_is_a_fault() {
        let sandbox = Sandbox::without_plots();
        let answers = "case $line in *start*) echo '{\"ready\": true}';; *) echo '{\"action\": 9}';; esac";
        sandbox.write("wild.sh", format!("while read -r line; do {answers}; done"));
        let said = sandbox.exits(1, "play connect-four --bot 'wild=sh wild.sh' --set a=wild").err;
        assert_has(&said, &["`wild`", "9"]);
    }
}
