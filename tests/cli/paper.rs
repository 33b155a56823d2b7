//! What goes into a paper, read back by LaTeX and Poppler.

use std::process::Command;

use crate::sandbox::{Sandbox, assert_has};

#[track_caller]
fn shell(sandbox: &Sandbox, script: &str) -> String {
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .current_dir(sandbox.path(""))
        .env("PLYGROUND", env!("CARGO_BIN_EXE_plyground"));
    let output = shell.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{script}\n{printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

#[test]
#[ignore = "needs pdflatex and Poppler"]
fn the_example_paper_compiles_with_real_text_and_nothing_in_the_margins() {
    let sandbox = Sandbox::new();
    sandbox.copy("examples/paper", "paper");
    shell(&sandbox, "sh paper/make.sh --set trials=4");
    assert_has(&shell(&sandbox, "pdftotext paper/paper.pdf -"), &["Search depth", "paired"]);
    let fonts = shell(&sandbox, "pdffonts paper/paper.pdf | grep DejaVu");
    assert!(fonts.lines().all(|font| font.contains(" TrueType ") && !font.contains("CID")), "{fonts}");
    assert!(!sandbox.read("paper/paper.log").contains("Overfull"));
    assert_eq!(shell(&sandbox, "pdfimages -list paper/paper.pdf").lines().count(), 2, "it has a bitmap");
}

#[test]
#[ignore = "needs pdflatex, Poppler and a font for Chinese"]
fn any_name_compiles_in_a_table_and_is_text_in_a_figure() {
    let sandbox = Sandbox::new();
    let names =
        ["50% of $x_1^2 & #3", "\\input{x} ~ <|>", "[a] -- \"b\"", "*Zoë", "关卡一", "שלב", "уровень 😀"];
    for (length, name) in names.iter().enumerate() {
        sandbox.write(&format!("levels/{name}.txt"), format!("M--F\n{}", "X".repeat(4 + length)));
    }
    sandbox.write("e.toml", "game = 'platformer'\nparams.level = 'levels'\nsweep.d = [6, 12]");
    sandbox.run("sweep e.toml --no-plots --out 'a_b%'");
    let table = |axes: &str| sandbox.run(&format!("table 'a_b%' --metric score {axes} --format latex")).out;
    let tables = [table("--rows level --columns d"), table("--rows d --columns level")].join("\n");
    sandbox.write(
        "t.tex",
        format!(
            "\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{tables}\\end{{document}}"
        ),
    );
    assert_has(
        &shell(&sandbox, "pdflatex -halt-on-error t.tex >&2; pdftotext t.pdf -"),
        &["50% of $x", "input{x}", "<|>"],
    );

    sandbox.run("plot 'a_b%' --x level --y score --by d --out p.pdf");
    assert_has(&shell(&sandbox, "pdftotext p.pdf -"), &names[..6]);
}
