//! Works the screens through their controls, with no window.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use serde_json::Value;

use crate::App;

/// The smallest window.
const SIZE: [f32; 2] = [1024.0, 600.0];

pub struct User {
    pub app: App,
    time: f64,
}

impl User {
    pub fn of(arguments: &[&str]) -> Self {
        let mut user = Self { app: App::with_arguments(arguments).unwrap(), time: 0.0 };
        user.send(Vec::new());
        user
    }

    pub fn send(&mut self, events: Vec<Event>) -> Value {
        for events in [events, Vec::new(), Vec::new()] {
            self.time += 1.0 / 60.0;
            self.app.frame(events, self.time, vec2(SIZE[0], SIZE[1]), 1.0);
        }
        self.app.state()
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            let state = self.send(Vec::new());
            if holds(&state) {
                return state;
            }
            assert!(Instant::now() < deadline, "it never happened: {state}");
        }
    }

    #[track_caller]
    pub fn place(&mut self, control: &str) -> egui::Pos2 {
        let state = self.until(|state| state["controls"].get(control).is_some());
        assert!(state["controls"][control].is_array(), "{control} is hidden");
        let [x, y] = [0, 1].map(|axis| state["controls"][control][axis].as_f64().unwrap() as f32);
        assert!(
            (0.0..=SIZE[0]).contains(&x) && (0.0..=SIZE[1]).contains(&y),
            "{control} is outside the window"
        );
        pos2(x, y)
    }

    pub fn drag(&mut self, from: egui::Pos2, to: egui::Pos2) -> Value {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(vec![Event::PointerMoved(from)]);
        self.send(vec![button(from, true)]);
        self.send(vec![Event::PointerMoved(to), button(to, false)])
    }

    #[track_caller]
    pub fn click(&mut self, controls: &[&str]) -> Value {
        for control in controls {
            let place = self.place(control);
            self.drag(place, place);
        }
        self.app.state()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> Value {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send(vec![event(true), event(false)])
    }

    pub fn shoot(&mut self) -> Value {
        let weight = self.place("weight");
        self.drag(weight, weight + vec2(0.0, 120.0))
    }
}
