//! Bad input gets exit code 2 and a message with the place and the cause, and nothing is written.

use crate::sandbox::Sandbox;

#[test]
fn a_bad_experiment_names_its_line_and_cause() {
    let sandbox = Sandbox::without_plots();
    let cases: &[(&str, &[&str])] = &[
        ("trails = 3", &["line 2", "did you mean `trials`"]),
        ("trials = 0", &["line 2", "`trials`", "from 1"]),
        ("d = 3", &["line 2", "belongs under [params]"]),
        ("[params]\ntrials = 3", &["line 3", "above [params]"]),
        ("[params]\nagent = 'stedy'", &["line 3", "did you mean `steady`"]),
        ("[params]\nd = 'deep'", &["line 3", "whole number"]),
        ("[params]\nphysics = [8]", &["line 3", "expected a table"]),
        ("[params]\nd = [1, 2]", &["line 3", "move it to [sweep]"]),
        ("[params]\nphysics.gravty = 1", &["line 3", "did you mean `physics.gravity`"]),
        ("[params]\nphysics.run = -1", &["line 3", "`physics.run`", "out of range"]),
        ("[params]\nlevel = 'nowhere.txt'", &["line 3", "nowhere.txt"]),
        ("[params]\nd = 3\n[sweep]\nd = [4]", &["line 5", "set twice"]),
        ("[sweep]\nd = [6, 12, 0]", &["line 3", "`d`", "from 1 to 10000"]),
        ("[sweep]\nd = []", &["line 3", "no values"]),
        ("[sweep]\nd = [6, 6.0]", &["line 3", "`6` twice"]),
        ("[sweep]\nd = { from = 1, too = 3 }", &["line 3", "did you mean `to`"]),
        ("[sweep]\nd = { min = 6, max = 12 }", &["line 3", "{ from = 6, to = 12 }"]),
        ("[params]\nd = { min = 6, max = 12 }", &["line 3", "{ from = 6, to = 12 }, under [sweep]"]),
        ("[sweep]\nd = { start = 6, stop = 12, step = 2 }", &["line 3", "{ from = 6, to = 12 }"]),
        ("[sweep]\nd = [6", &["line 3"]),
        ("[sweep]\nagent = ['reference']\nd = [100]\nk = [1]", &["line 4", "e47 updates"]),
        (
            "[sweep]\nd = { from = 1, to = 2000 }\nk = { from = 1, to = 2000 }",
            &["4,000,000 cells", "1,000,000"],
        ),
    ];
    for (text, words) in cases {
        sandbox.write("bad.toml", format!("game = 'platformer'\n{text}\n"));
        sandbox.refuses("sweep bad.toml", &[words, &["bad.toml"][..]].concat());
    }
    sandbox.write("bad.json", "{\"game\": \"platformer\",\n\"sweep\": {\n\"d\": [6, 0]}}");
    sandbox.refuses("sweep bad.json", &["bad.json: line 3", "`d`"]);
    for (value, words) in
        [("NaN", "`NaN}}`; JSON has only finite"), ("-Infinity", "`-Infinity}}`"), ("True", "true, false")]
    {
        sandbox.write("bad.json", format!("{{\"game\": \"rps\",\n\"params\": {{\"noise\": {value}}}}}"));
        sandbox.refuses("sweep bad.json", &["line 2", words]);
    }
    for text in ["game: platformer\nsweep:\n  d: [6, 12]", "---\ngame: platformer"] {
        sandbox.write("bad.yaml", text);
        sandbox.refuses("sweep bad.yaml", &["line 1", "TOML (`key = value`) or JSON", "YAML"]);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_bad_flag_names_itself() {
    let sandbox = Sandbox::without_plots();
    let cases: &[(&str, &[&str])] = &[
        ("sweep dept", &["did you mean `depth`"]),
        ("sweep nowhere.toml", &["cannot read nowhere.toml"]),
        ("sweep small.toml --set k=0", &["--set k=0", "at least 1"]),
        ("sweep small.toml --set k", &["--set k", "KEY=VALUE"]),
        ("sweep small.toml --set trails=3", &["--set trails=3", "did you mean `trials`"]),
        ("sweep small.toml --shard 5/4", &["--shard", "from 1 to N"]),
        ("sweep small.toml --threads 0", &["--threads"]),
        ("sweep small.toml --out small.toml", &["is a file"]),
        ("report nowhere", &["nowhere", "no such folder"]),
        ("list platfomer", &["did you mean `platformer`"]),
        ("shuffleboard match knock kr-uct --set b.full_budget=true", &["write `b.options.full_budget`"]),
        ("platformer play showcse", &["did you mean `showcase`"]),
        ("platformer play showcase -d 10001", &["`d`", "10000"]),
        ("platformer generate --length 100001", &["`length`", "100000"]),
        ("depth --agent reference -d 100 -k 1", &["e47 updates"]),
    ];
    cases.iter().for_each(|(arguments, words)| sandbox.refuses(arguments, words));
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_bad_level_names_its_file_line_and_column() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("levels/1.txt", "M--F\nXXXX");
    sandbox.write("levels/2.txt", "M--F\nXX~X");
    sandbox.refuses("platformer play levels/2.txt", &["levels/2.txt: line 2, column 3", "`~`"]);
    sandbox.refuses("sweep small.toml --set level=levels", &["2.txt: line 2, column 3"]);
}
