//! The viewer on an Xvfb display of its own, worked with xdotool and watched through `--json`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// The server and its name.
pub fn display() -> (Running, String) {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Running(server.expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

pub struct Desktop {
    pub viewer: Running,
    _server: Running,
    name: String,
    states: Receiver<Value>,
    pub state: Value,
    pub folder: tempfile::TempDir,
}

impl Desktop {
    pub fn open(arguments: &[&str]) -> Self {
        let ((server, name), folder) = (display(), tempfile::tempdir().unwrap());
        let mut viewer = Running(
            crate::viewer(folder.path(), arguments)
                .arg("--json")
                .env("DISPLAY", &name)
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let ((sender, states), lines) =
            (mpsc::channel(), BufReader::new(viewer.0.stdout.take().unwrap()).lines());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        let mut desktop = Self { viewer, _server: server, name, states, state: Value::Null, folder };
        desktop.until(|state| !state.is_null());
        // There is no window manager to do this.
        desktop.xdotool("search --name Plyground windowmove 0 0 windowfocus");
        desktop
    }

    pub fn xdotool(&self, commands: &str) {
        self.run("xdotool", commands);
    }

    /// Runs another program on this display.
    pub fn run(&self, program: &str, arguments: &str) {
        let status = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.name).status();
        assert!(status.unwrap_or_else(|cause| panic!("{program}: {cause}")).success());
    }

    /// Waits for the next state of which `holds`, unless the present one is that.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !holds(&self.state) {
            let Ok(state) = self.states.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            else {
                panic!("it never happened: {}", self.state)
            };
            self.state = state;
        }
        self.state.clone()
    }

    /// Where a control is, once it shows and has stopped moving.
    #[track_caller]
    pub fn find(&mut self, control: &str) -> [i64; 2] {
        self.until(|state| state["controls"][control].is_array());
        std::thread::sleep(Duration::from_millis(400));
        self.state = self.states.try_iter().last().unwrap_or(self.state.take());
        [0, 1].map(|axis| self.state["controls"][control][axis].as_f64().unwrap().round() as i64)
    }

    /// Clicks one control after another.
    #[track_caller]
    pub fn click(&mut self, controls: &[&str]) {
        for control in controls {
            let [x, y] = self.find(control);
            self.xdotool(&format!("mousemove {x} {y} sleep 0.2 click 1"));
        }
    }

    /// Presses at `from` and moves to `to`, leaving the button down.
    pub fn drag(&self, from: [i64; 2], to: [i64; 2]) {
        self.xdotool(&format!(
            "mousemove {} {} sleep 0.1 mousedown 1 sleep 0.1 mousemove {} {} sleep 0.1",
            from[0], from[1], to[0], to[1]
        ));
    }
}
