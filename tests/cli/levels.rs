//! Results by level: which are hardest, and where their runs were lost.

use crate::sandbox::{Sandbox, assert_has};

/// The folder `out`, of two agents on a level that both win, one with a pit and one with a wall.
fn swept() -> Sandbox {
    let sandbox = Sandbox::new();
    let level = |top: &str, floor: &str| {
        format!("{top}\n").repeat(9) + &format!("M{}F\n{floor}", &top[1..top.len() - 1])
    };
    let (air, ground) = ("-".repeat(40), "X".repeat(40));
    sandbox.write("levels/flat.txt", level(&air, &ground));
    sandbox.write("levels/gap.txt", level(&air, &format!("{}{}XXXXX", &ground[..10], &air[..25])));
    sandbox.write("levels/wall.txt", level(&format!("{}X{}", &air[..20], &air[..19]), &ground));
    sandbox.write(
        "e.toml",
        "game = 'platformer'\nparams.level = 'levels'\nsweep.agent = ['steady', 'lookahead']",
    );
    sandbox.run("sweep e.toml --out out");
    sandbox
}

#[test]
fn the_hardest_levels_come_first_with_their_causes() {
    let sandbox = swept();
    let rows = sandbox.read_rows("out/worlds.csv");
    let steady = rows.iter().filter(|row| row["agent"] == "steady");
    let found = Vec::from_iter(
        steady.map(|row| ["level", "win", "pit", "stall"].map(|name| row[name].as_str()).join(" ")),
    );
    assert_eq!(found, ["gap.txt 0 1 0", "wall.txt 0 0 1", "flat.txt 1 0 0"]);
    assert_has(&sandbox.read("out/report.html"), &["Levels, the hardest first", "#loss-1"]);
}

#[test]
fn levels_of_one_name_in_two_folders_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox.write_levels("a", 2);
    sandbox.write("bb/1.txt", "M--------F\nXXXXXXXXXX");
    sandbox.run("sweep small.toml --set level=a,bb --set agent=steady --set d=24 --no-plots --out out");
    let rows = sandbox.json("table out --metric frames --rows level --where level=1.txt")["rows"].take();
    assert_eq!([0, 1].map(|row| &rows[row]["params"]["level"]), ["a/1.txt", "bb/1.txt"]);
    sandbox.run("replay out --where level=bb/1.txt --out run.json");
    assert_eq!(
        sandbox.read_json("run.json")["metrics"]["frames"].as_f64(),
        rows[1]["values"][0]["mean"].as_f64()
    );
}

#[test]
fn a_level_is_found_by_its_name() {
    let sandbox = swept();
    for name in ["wall", "wall.txt"] {
        sandbox.run(&format!("replay out --where level={name},agent=lookahead --out run.json"));
        assert_eq!(sandbox.read_json("run.json")["metrics"]["stalled"], 1);
    }
    sandbox.refuses("replay out --where level=wal.txt --out run.json", &["wall.txt"]);

    sandbox.run("plot out --x level --y win --by agent --out p.svg --data p.csv");
    let won = Vec::from_iter(sandbox.read_rows("p.csv").into_iter().filter(|row| row["win"] == "1"));
    assert_eq!(Vec::from_iter(won.iter().map(|row| &row["level"])), ["flat.txt"; 2]);
}

#[test]
fn where_every_run_is_won_no_level_is_called_hardest() {
    let sandbox = Sandbox::new();
    sandbox.write_levels("lv", 5);
    let printed = sandbox
        .run("sweep small.toml --set level=lv --set agent=steady --set d=24 --set trials=5 --out out")
        .out;
    let page = sandbox.read("out/report.html");
    assert!(!page.contains("hardest") && !page.contains("<article"));
    [printed, page].iter().for_each(|text| assert_has(text, &["Every run was won", "A weaker agent"]));
}
