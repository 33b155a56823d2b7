//! `dynamics`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

const QUICK: &str = "--no-plots --generations 50";

const CLEAN: &str = ",hawk,dove,bourgeois\nhawk,-1,2,0.5\ndove,0,1,0.5\nbourgeois,-0.5,1.5,1000.25\n";

fn flat(numbers: &Value) -> Vec<f64> {
    numbers
        .as_array()
        .map_or_else(|| vec![numbers.as_f64().unwrap()], |list| list.iter().flat_map(flat).collect())
}

#[track_caller]
fn assert_within(tolerance: f64, found: &Value, expected: &Value) {
    let is_near =
        flat(found).iter().zip(flat(expected)).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near && flat(found).len() == flat(expected).len(), "{found} is not {expected}");
}

fn commas(numbers: &Value) -> String {
    Vec::from_iter(flat(numbers).iter().map(f64::to_string)).join(",")
}

/// Saves `t.csv`, with kinds called `a`, `b` and so on.
fn write_table(sandbox: &Sandbox, payoff: &Value) {
    let rows = Vec::from_iter(payoff.as_array().unwrap().iter().zip('a'..));
    let header = String::from_iter(rows.iter().map(|(_, name)| format!(",{name}")));
    sandbox.write(
        "t.csv",
        header + &String::from_iter(rows.iter().map(|(row, name)| format!("\n{name},{}", commas(row)))),
    );
}

/// The cases come from OpenSpiel 2.0.2 and SciPy's DOP853.
#[test]
fn every_recorded_case_agrees() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("cases.jsonl", include_str!("../fixtures/dynamics.jsonl"));
    let cases = sandbox.read_lines("cases.jsonl");
    assert_eq!(cases.len(), 14);
    for case in cases {
        write_table(&sandbox, &case["payoff"]);
        let (start, times) = (commas(&case["replicator"]["start"]), commas(&case["replicator"]["times"]));
        for rank in case["alpha_rank"].as_array().unwrap() {
            let (alpha, size, local) =
                (&rank["alpha"], &rank["m"], if rank["local"] == true { "--local" } else { "" });
            let found = sandbox.json(&format!("dynamics t.csv {QUICK} --alpha {alpha} --population {size} {local} --start {start} --times {times}"));
            assert_within(1e-9, &found["alpha_rank"], &rank["stationary"]);
            for (found, expected) in flat(&found["fixation"]).into_iter().zip(flat(&rank["fixation"])) {
                assert!(
                    (found - expected).abs() <= 1e-11 * expected,
                    "{}: {found} is not {expected}",
                    case["name"]
                );
            }
            assert_within(1e-9, &found["replicator"]["states"], &case["replicator"]["states"]);
            if case["antisymmetric"] == true {
                assert_within(1e-9, &found["nash"]["mixture"], &case["maxent_nash"]["refined"]);
                assert_within(1e-4, &found["nash"]["averages"], &case["maxent_nash"]["nash_average"]);
            } else {
                assert_eq!(found["nash"].is_null(), found["why_no_nash"].is_string());
            }
        }
    }
}

#[test]
fn the_headline_says_what_takes_over_what_cycles_and_what_dies_out() {
    let cases: [(Value, &str); 11] = [
        (json!([[3, 0], [5, 1]]), "`b` takes over, and no kind invades it. `a` dies out."),
        (json!([[-1, 2], [0, 1]]), "`a` and `b` coexist, since each invades the other."),
        (json!([[-25, 50], [0, 25]]), "`a` and `b` coexist, since each invades the other."),
        (
            json!([[0, 1, 1], [1, 0, 1], [1, 1, 0]]),
            "`a`, `b` and `c` coexist, since each invades the others.",
        ),
        (json!([[1, 0], [0, 1]]), "`a` and `b` can last, since no kind invades them."),
        (
            json!([[4, 0], [3, 3]]),
            "`b` takes over from this start, and no kind invades it. `a` would last from a head start, since no kind invades it.",
        ),
        (
            json!([[0, 0, 1], [0, 0, 0], [-1, 0, 0]]),
            "`a` and `b` can last, since no kind invades them. `c` dies out.",
        ),
        (
            json!([[0, -1, 1, 1], [1, 0, -1, 1], [-1, 1, 0, 1], [-1, -1, -1, 0]]),
            "`a`, `b` and `c` cycle: `b` invades `a`, `c` invades `b` and `a` invades `c`. `d` dies out.",
        ),
        // The defector's lead takes long to tell.
        (
            json!([[3, 0, 3, 3], [5, 1, 1.4, 3], [2.9, 0.8, 2.9, 2.9], [2.95, 0.45, 2.95, 2.95]]),
            "`b` takes over, and no kind invades it. `c`, `d` and `a` die out.",
        ),
        // `d` invades `c`, and still has no part in the cycle.
        (
            json!([[0, -1, 1, 2], [1, 0, -1, 2], [-1, 1, 0, -0.1], [-2, -2, 0.1, 0]]),
            "`b`, `c` and `a` cycle: `c` invades `b`, `a` invades `c` and `b` invades `a`. `d` dies out.",
        ),
        // Each turn of this cycle takes far longer than the last.
        (
            json!([[0, -9, 1, 1], [1, 0, -9, 2], [-9, 1, 0, 1], [-9, -9, -9, 3]]),
            "`a`, `b` and `c` cycle: `b` invades `a`, `c` invades `b` and `a` invades `c`. `d` would last from a head start, since no kind invades it.",
        ),
    ];
    let sandbox = Sandbox::without_plots();
    for (payoff, expected) in cases {
        write_table(&sandbox, &payoff);
        let printed = sandbox.run(&format!("dynamics t.csv {QUICK}")).out.replace('\n', " ");
        assert_has(&printed, &[&format!("  {expected} α-rank")]);
    }
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_reads_as_the_clean_one() {
    let sandbox = Sandbox::without_plots();
    let read = |bytes: &[u8]| {
        sandbox.write("t.csv", bytes);
        sandbox.json(&format!("dynamics t.csv {QUICK}"))
    };
    let (clean, continental) = (read(CLEAN.as_bytes()), CLEAN.replace(',', ";").replace('.', ","));
    assert_eq!(clean["payoff"][2], json!([-0.5, 1.5, 1000.25]));
    let saved = [
        format!("\u{feff}Payoffs, round 2;;;\r\n;;;\r\n{}", continental.replace('\n', "\r\n")),
        format!("sep=;\n{}", continental.replace("1000", "1.000").replace('-', "−")),
        format!("hawk, dove, bourgeois: a contest\n\nplayer{CLEAN}\nSource: a textbook\n"),
        format!("{CLEAN}\nSource:,a textbook\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , ").replace('\n', ",,\n"),
        CLEAN.replace("1000.25", "\"1,000.25\""),
        CLEAN.replace("-0.5", "-50%"),
        CLEAN[1..].to_owned(),
        CLEAN.lines().map(|line| format!(",{line}\n")).collect(),
        continental.lines().map(|line| format!("\"{}\"\n", line.replace(';', "\",\""))).collect(),
        ",bourgeois,hawk,dove\nhawk,0.5,-1,2\ndove,0.5,0,1\nbourgeois,1000.25,-0.5,1.5".to_owned(),
    ];
    for text in saved {
        assert_eq!(read(text.as_bytes()), clean, "{text}");
    }
    assert_eq!(
        read(&Vec::from_iter(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes))),
        clean
    );
    assert_eq!(read(b"d,1,2\n1,1,2\n2,2,1")["kinds"], json!(["1", "2"]));
}

#[test]
fn a_bad_table_is_refused_with_the_place() {
    let wide = String::from_iter((0..1001).map(|kind| format!(",k{kind}"))) + "\nk0" + &",1".repeat(1001);
    let cases: [(String, &[&str]); 18] = [
        ("0,-1,1\n1,0,-1".to_owned(), &["not square", "2 rows and 3 columns"]),
        (",A,B\na,0,1\nb,-1,0".to_owned(), &["line 1", "spelled alike"]),
        (",a,b,c\na,,1,2\nb,3,,4\nc,5,6,".to_owned(), &["`a` has no payoff against itself", "add up to 7"]),
        ("a,b,payoff\nann,bob,1".to_owned(), &["no row for `bob` against `ann`"]),
        ("a,b,payoff\nann,bob,1\nann,bob,2".to_owned(), &["line 3", "second time"]),
        (",c,d\nc,\"3,3\",\"0,5\"\nd,\"5,0\",\"1,1\"".to_owned(), &["both players' payoffs"]),
        (
            CLEAN.replace("dove,0,1,0.5", "dove,0,1"),
            &["line 3", "row `dove`, column `bourgeois` has no value"],
        ),
        (CLEAN.replace("dove,0,1,0.5", "\ndove,,1,0.5"), &["line 4", "column `hawk` has no value"]),
        (CLEAN.replace("dove,0,1,0.5", "dove,0,1,0,5"), &["line 3", "4 values", "3 columns"]),
        (CLEAN.replace("-1", "inf"), &["line 2", "`inf`", "no number"]),
        (CLEAN.replace("-1", "1e300"), &["row 1, column 1"]),
        (CLEAN.replace("\ndove", "\ndvoe"), &["line 3", "did you mean `dove`"]),
        (CLEAN.replace("dove,0,1,0.5\n", ""), &["line 1", "column `dove` has no row"]),
        (format!("{CLEAN}hawk,1,1,1"), &["line 5", "two rows"]),
        (",a,b\na,\"1,500\",2\nb,3,4".to_owned(), &["line 2", "decimals or thousands"]),
        ("a,b,payoff,games\nann,bob,1,9\nbob,ann,-1,9".to_owned(), &["not square"]),
        (",a\na,1".to_owned(), &["at least two"]),
        (wide, &["1,001 kinds", "1,000"]),
    ];
    let sandbox = Sandbox::without_plots();
    for (text, words) in cases {
        sandbox.write("t.csv", text);
        sandbox.refuses("dynamics t.csv", &[&["t.csv"], words].concat());
    }
    sandbox.write("t.csv", CLEAN);
    for (flags, word) in [
        ("--alpha -1", "alpha"),
        ("--alpha nan", "alpha"),
        ("--population 1", "population"),
        ("--start 1,1", "3 kinds"),
        ("--start 0,0,0", "start"),
        ("--times 2,1", "rising"),
        ("--times 1e9", "limit"),
        ("--mutation 2", "mutation"),
        ("--generations 99999999999999", "limit"),
    ] {
        sandbox.refuses(&format!("dynamics t.csv {flags}"), &[word]);
    }
    assert!(!sandbox.path("results").exists());
}

/// A mix sweep of two kinds in three cells, in which `copy` earns 0.3 ± 0.5 against `cycle`, the same in all cells of a trial.
#[test]
fn the_bootstrap_draws_whole_trial_numbers() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("e.toml", "game = 'rps'\ntrials = 100\nsweep.mix = [{ copy = 1, cycle = 3 }, { copy = 2, cycle = 2 }, { copy = 3, cycle = 1 }]");
    sandbox.forge("e.toml", "out", |_, trial| json!({"payoff.copy.cycle": ([-0.2, 0.8][trial % 2])}));
    let found = sandbox.json(&format!("dynamics out {QUICK}"));
    assert_within(1e-12, &found["payoff"], &json!([[0, 0.3], [-0.3, 0]]));
    // The standard error is 0.05. Taking the cells as independent would make it 0.029.
    assert_within(
        0.025,
        &json!([found["low"]["payoff"][0][1], found["high"]["payoff"][0][1]]),
        &json!([0.202, 0.398]),
    );
    for figure in
        ["/fixation", "/alpha_rank", "/replicator/states", "/nash/mixture", "/nash/averages", "/moran/shares"]
    {
        let [low, mean, high] =
            [&found["low"], &found, &found["high"]].map(|part| flat(part.pointer(figure).unwrap()));
        assert!(
            low.len() == mean.len()
                && (0..mean.len()).all(|place| (low[place]..=high[place]).contains(&mean[place])),
            "{figure}"
        );
    }
    assert_has(&found["headline"].to_string(), &["`copy` takes over", "`cycle` dies out"]);
    assert_eq!(sandbox.json(&format!("dynamics out {QUICK} --threads 1")), found);

    sandbox.forge("e.toml", "unsure", |_, trial| json!({"payoff.copy.cycle": ([-0.45, 0.55][trial % 2])}));
    assert_has(&sandbox.run(&format!("dynamics unsure {QUICK}")).out, &["More trials are needed"]);
}

#[test]
fn a_league_gives_wins_minus_losses_in_both_seats_for_each_setting() {
    let sandbox = Sandbox::new();
    let kinds = "['rock', 'paper', 'scissors']";
    sandbox.write(
        "e.toml",
        format!("game = 'rps-pairing'\ntrials = 2\nsweep = {{ a = {kinds}, b = {kinds}, throws = [1, 5] }}"),
    );
    assert_has(&sandbox.run("sweep e.toml --no-plots --out out").out, &["dynamics out"]);
    let found = sandbox.json("dynamics out --generations 50");
    assert_eq!(found["kinds"], json!(["rock", "paper", "scissors"]));
    assert_within(0.0, &found["by_setting"][1]["payoff"], &json!([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]));
    assert_eq!(found["by_setting"][1]["setting"], json!({"throws": 5}));
    assert_eq!(sandbox.read_json("out/dynamics/dynamics.json"), found);
    assert_eq!(sandbox.read_rows("out/dynamics/kinds.csv").len(), 6);
    assert!(
        ["settings", "2-flow", "2-invasions"]
            .iter()
            .all(|name| sandbox.path(&format!("out/dynamics/plots/{name}.png")).exists())
    );
    assert_eq!(
        sandbox.json(&format!("dynamics out {QUICK} --where throws=5,a!=rock,b!=rock"))["kinds"],
        json!(["paper", "scissors"])
    );
    sandbox.refuses(&format!("dynamics out {QUICK} --out out"), &["folder of its own"]);
}

#[cfg(unix)]
#[test]
fn a_contest_is_a_league_of_its_entries() {
    let sandbox = Sandbox::without_plots();
    for gesture in ["rock", "paper"] {
        let bot = format!(
            "import sys\nfor line in sys.stdin:\n    if line.startswith('play'):\n        print('{gesture}', flush=True)\n"
        );
        sandbox.write(&format!("class/only-{gesture}.py"), bot);
    }
    sandbox.run("contest rps --bots class --no-sandbox --seed 1 --trials 20 --out out");
    assert_has(
        &sandbox.run(&format!("dynamics out {QUICK}")).out,
        &["`only-paper` takes over", "`only-rock` dies out"],
    );
}

#[test]
fn a_missing_pair_is_refused_by_name() {
    let sandbox = Sandbox::without_plots();
    sandbox.write(
        "e.toml",
        "game = 'rps'\ntrials = 2\nsweep.mix = [{ rock = 1, paper = 1 }, { rock = 1, scissors = 1 }]",
    );
    sandbox.run("sweep e.toml --no-plots --out out");
    sandbox.refuses("dynamics out", &["no result for `paper` against `scissors`"]);
    sandbox.run("sweep e.toml --no-plots --out paid --set points.tie=2");
    sandbox.refuses("dynamics paid", &["`rock` against `rock`", "two of it"]);
    sandbox.run("sweep small.toml --no-plots --out alone");
    sandbox.refuses("dynamics alone", &["no payoffs"]);
}

#[test]
fn a_table_is_read_without_its_diagonal_or_its_names_or_as_a_list_of_pairs() {
    let sandbox = Sandbox::without_plots();
    let (named, numbered) = (json!(["ann", "bob"]), json!(["0", "1"]));
    for (text, kinds, notice) in [
        ("agent,ann,bob\nann,,12.5\nbob,-12.5,", &named, "diagonal is empty, so it is taken as 0"),
        (";ann;bob\nann;-;12,5\nbob;-12,5;-", &named, "diagonal"),
        ("ann,0,12.5\nbob,-12.5,0", &named, "order of its rows"),
        ("Round 2\n\nann,bob\n0,12.5\n-12.5,0\nSource: ours", &named, "order of its rows"),
        ("a,b,payoff\nann,bob,12.5\nbob,ann,-12.5", &named, "two names"),
        ("ann\tann\t0\nann\tbob\t12.5\nbob\tann\t-12.5\nbob\tbob\t0", &named, "two names"),
        (",ann,bob\n0,0,12.5\n1,-12.5,0", &named, "order of its rows"),
        ("\"\",\"ann\",\"bob\"\n\"1\",0,12.5\n\"2\",-12.5,0", &named, "order of its rows"),
        (",a,b,payoff\n0,ann,bob,12.5\n1,bob,ann,-12.5", &named, "two names"),
        ("\"ann\" \"bob\"\n\"ann\" NA 12.5\n\"bob\" -12.5 NA", &named, "diagonal"),
        ("# ann,bob\n0,12.5\n-12.5,0", &named, "order of its rows"),
        ("a,b,payoff\n0,0,0\n0,1,12.5\n1,0,-12.5\n1,1,0", &numbered, "two names"),
        ("0,12.5\n-12.5,0", &numbered, "order of its rows"),
        (",12.5\n-12.5,", &numbered, "diagonal"),
        ("0,1\n0,12.5\n-12.5,0", &numbered, "order of its rows"),
        ("0.0e+00 1.25e+01\n-1.25e+01 0.0e+00", &numbered, "order of its rows"),
    ] {
        sandbox.write("t.csv", text);
        let found = sandbox.json(&format!("dynamics t.csv {QUICK}"));
        assert_eq!(
            (&found["kinds"], &found["payoff"]),
            (kinds, &json!([[0.0, 12.5], [-12.5, 0.0]])),
            "{text}"
        );
        assert_has(&found["notices"].to_string(), &[notice]);
    }
}

#[test]
fn any_constant_sum_has_a_nash_mixture_and_any_other_table_says_why_not() {
    let sandbox = Sandbox::without_plots();
    let of = |text: &str| {
        sandbox.write("t.csv", text);
        sandbox.json(&format!("dynamics t.csv {QUICK}"))
    };
    for text in
        [",a,b,c\na,0.5,0.4,0.7\nb,0.6,0.5,0.4\nc,0.3,0.6,0.5", ",a,b,c\na,,40%,70%\nb,60%,,40%\nc,30%,60%,"]
    {
        assert_within(1e-9, &of(text)["nash"]["mixture"], &json!([0.25, 0.5, 0.25]));
        assert_within(1e-9, &of(text)["nash"]["averages"], &json!([0.5, 0.5, 0.5]));
    }
    assert_eq!(of(",a,b,c\na,,63%,50%\nb,38%,,50%\nc,50%,50%,")["payoff"][0][0], 0.5);
    let zeros = of(",a,b,c\na,0,0.55,0.55\nb,0.45,0,0.6\nc,0.45,0.4,0");
    assert_has(&zeros["notices"].to_string(), &["leave it empty, and it is taken as 0.5"]);
    assert_eq!(of(CLEAN)["nash"], Value::Null);
    assert_has(
        &of(CLEAN)["headline"].to_string(),
        &["no Nash mixture", "add up to 2", "against itself to -2"],
    );
}

#[test]
fn a_kind_that_is_missing_from_the_start_needs_no_head_start() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("t.csv", ",c,d\nc,3,0\nd,5,1");
    let headline = sandbox.json(&format!("dynamics t.csv --start 1,0 {QUICK}"))["headline"].to_string();
    assert_has(&headline, &["`d` would spread from any share above 0"]);
}
