//! A temporary folder to run the program in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};

/// A quick sweep of 4 cells and 12 trials, some of them won.
pub const SMALL: &str = r#"game = "platformer"
trials = 3

[params]
length = 60

[sweep]
agent = ["steady", "random"]
d = [6, 24]
"#;

pub struct Sandbox {
    folder: tempfile::TempDir,
    program: PathBuf,
    draws_plots: bool,
}

pub type Row = std::collections::HashMap<String, String>;

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// With [`SMALL`] in `small.toml`.
    pub fn new() -> Self {
        let sandbox = Self {
            folder: tempfile::tempdir().unwrap(),
            program: env!("CARGO_BIN_EXE_plyground").into(),
            draws_plots: true,
        };
        sandbox.write("small.toml", SMALL);
        sandbox
    }

    /// For tests of other things, since plots are most of what a small sweep costs.
    pub fn without_plots() -> Self {
        Self { draws_plots: false, ..Self::new() }
    }

    /// Runs an example instead of `plyground`.
    pub fn for_example(name: &str) -> Self {
        let mut sandbox = Self::new();
        sandbox.use_program(Some(name));
        sandbox
    }

    /// An example, or else `plyground`.
    pub fn use_program(&mut self, example: Option<&str>) {
        let plyground = PathBuf::from(env!("CARGO_BIN_EXE_plyground"));
        let beside = |name| {
            plyground.with_file_name("examples").join(name).with_extension(std::env::consts::EXE_EXTENSION)
        };
        self.program = example.map_or(plyground.clone(), beside);
        assert!(self.program.exists(), "build the examples first: cargo build --examples");
    }

    /// Copies a folder of the project.
    pub fn copy(&self, from: &str, to: &str) {
        let from = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(from);
        for file in walkdir::WalkDir::new(&from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            let below = std::path::Path::new(to).join(file.path().strip_prefix(&from).unwrap());
            self.write(below.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }

    /// Runs the program after the shell commands `limits`.
    #[cfg(unix)]
    pub fn limited(&self, limits: &str, arguments: &str) -> Output {
        let script = format!("{limits}; exec \"$0\" {arguments}");
        Command::new("sh")
            .args(["-c", &script])
            .arg(&self.program)
            .current_dir(self.folder.path())
            .output()
            .unwrap()
    }

    #[track_caller]
    pub fn assert_same(&self, folders: [&str; 2], files: &[&str]) {
        for file in files {
            let [one, other] = folders.map(|folder| self.read(&format!("{folder}/{file}")));
            assert!(one == other, "{file} differs between {folders:?}");
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn read_lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each row of a CSV file, by heading.
    pub fn read_rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Makes the results folder `out` of `experiment` without playing it. `outcome` is given a cell and
    /// a trial, and returns its metrics, or text for an error.
    pub fn forge(&self, experiment: &str, out: &str, outcome: impl Fn(usize, usize) -> Value) {
        self.run(&format!("slurm {experiment} --shards 1 --out {out}"));
        let mut journal = String::new();
        for (cell, planned) in
            self.read_json(&format!("{out}/manifest.json"))["cells"].as_array().unwrap().iter().enumerate()
        {
            for trial in 0..planned["trials"].as_u64().unwrap() as usize {
                let outcome = outcome(cell, trial);
                let key = if outcome.is_string() { "error" } else { "metrics" };
                journal += &format!("{}\n", json!({"cell": cell, "trial": trial, key: outcome}));
            }
        }
        self.write(&format!("{out}/trials.jsonl"), journal);
    }

    /// A folder of `count` levels, which differ from those of any other name.
    pub fn write_levels(&self, folder: &str, count: usize) {
        for level in 0..count {
            let floor = 4 + level + 100 * folder.len();
            self.write(&format!("{folder}/{level}.txt"), format!("M--F\n{}", "X".repeat(floor)));
        }
    }

    /// Replaces `old`, which must be there, wherever it is.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no {old}");
        self.write(name, self.read(name).replace(old, new));
    }

    /// `arguments` are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        // A shell has its background jobs ignore Ctrl-C, and children inherit that. A handler is not inherited.
        ctrlc::set_handler(|| std::process::exit(130)).ok();
        let mut command = Command::new(&self.program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.folder.path()).env_remove("COLUMNS");
        let has_plots = ["sweep ", "ladder ", "duel "].iter().any(|name| arguments.starts_with(name))
            && !arguments.contains("--no-plots");
        command.args((has_plots && !self.draws_plots).then_some("--no-plots"));
        // For a contest's entries, which run in copies elsewhere.
        command.env("TEST_FOLDER", self.folder.path());
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> Printed {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let printed =
            Printed { out: String::from_utf8(stdout).unwrap(), err: String::from_utf8(stderr).unwrap() };
        assert_eq!(status.code(), Some(code), "plyground {arguments}\n{}{}", printed.out, printed.err);
        printed
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Printed {
        self.exits(0, arguments)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).out).unwrap()
    }

    /// Expects exit code 2, and each of `words` in the message.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        assert_has(&self.exits(2, arguments).err, words);
    }
}

/// `command`, so that a contest needs no bubblewrap and plays known worlds.
pub fn without_sandbox(command: &str) -> String {
    format!("{command}{}", if command.starts_with("contest ") { " --no-sandbox --seed 1" } else { "" })
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no `{word}` in:\n{text}");
    }
}

/// Within a hundred-thousandth of `expected`, which is how far the reference figures are spelled out.
#[track_caller]
pub fn assert_near(found: &Value, expected: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= 1e-5 * expected.abs().max(1.0),
        "{found} is not {expected}"
    );
}

/// Polls for up to a minute.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..6000).any(|_| has_happened() || (pause(), false).1), "it never happened");
}

/// Presses Ctrl-C, and returns the exit code.
#[cfg(unix)]
pub fn interrupt(child: &mut std::process::Child) -> Option<i32> {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::INT)
        .unwrap();
    child.wait().unwrap().code()
}
