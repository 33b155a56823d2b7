//! From keys held and let go to one action a frame.

use egui::Key;
use plyground::Metrics;
use plyground::games::platformer::{Action, Outcome};
use serde_json::{Value, json};

use crate::games::live::Controls;

/// A press counts for this many frames, so that one just before landing still jumps.
const PRESS_LASTS: u8 = 4;

#[derive(Debug, Clone, Copy, Default)]
pub struct Keys {
    is_jump_held: bool,
    jump_wanted: u8,
    shot_wanted: bool,
    /// The rise is the player's own jump, and not a bounce off a goomba.
    has_jumped: bool,
}

impl Keys {
    fn jump(&mut self, is_down: bool) {
        if is_down && !self.is_jump_held {
            self.jump_wanted = PRESS_LASTS;
        }
        self.is_jump_held = is_down;
    }

    fn shoot(&mut self) {
        self.shot_wanted = true;
    }

    /// Pressing jump starts the rise, and letting go cuts it. The game has one action for both.
    fn choose(&mut self, is_grounded: bool, is_rising: bool) -> Action {
        let starts = self.jump_wanted > 0 && is_grounded;
        let cuts = self.has_jumped && is_rising && !self.is_jump_held;
        self.jump_wanted = if starts { 0 } else { self.jump_wanted.saturating_sub(1) };
        self.has_jumped = starts || (self.has_jumped && is_rising && !cuts);
        if starts || cuts {
            Action::RunAndJump
        } else if std::mem::take(&mut self.shot_wanted) {
            Action::RunAndShoot
        } else {
            Action::Run
        }
    }
}

impl Controls for Keys {
    const GAME: &'static str = "platformer";
    const GOAL: &'static str =
        "Running is automatic. Jump over pits, tubes and goombas, or shoot the goombas, and reach the flag.";
    const HINTS: &'static [(&'static str, &'static str)] =
        &[("Space or ↑", "jump; let go early for a low one"), ("X or →", "throw a fireball")];
    const DEEPEST: u32 = 120;

    fn take(&mut self, key: Key, is_down: bool) {
        match key {
            Key::Space | Key::ArrowUp | Key::W => self.jump(is_down),
            Key::X | Key::F | Key::ArrowRight if is_down => self.shoot(),
            _ => {}
        }
    }

    fn forget_presses(&mut self) {
        (self.jump_wanted, self.shot_wanted) = (0, false);
    }

    fn action(&mut self, seen: &Value) -> Value {
        json!(self.choose(seen["grounded"] == true, seen["runner"]["vy"].as_f64() > Some(0.0)))
    }

    fn state(seen: &Value, metrics: Option<&Metrics>) -> Value {
        let counters = &seen["counters"];
        json!({"outcome": metrics.map(Outcome::of), "jumps": counters["jumps"], "fireballs": counters["fireballs"]})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holding_rises_on_and_letting_go_cuts_once() {
        let mut keys = Keys::default();
        keys.jump(true);
        assert_eq!([keys.choose(true, false), keys.choose(false, true)], [Action::RunAndJump, Action::Run]);
        keys.jump(false);
        keys.shoot();
        assert_eq!(
            [(); 3].map(|()| keys.choose(false, true)),
            [Action::RunAndJump, Action::RunAndShoot, Action::Run]
        );
    }

    #[test]
    fn a_press_just_before_landing_jumps_and_a_held_key_does_not_jump_again() {
        let mut keys = Keys::default();
        keys.jump(true);
        let actions = [false, false, true, true].map(|is_grounded| keys.choose(is_grounded, false));
        assert_eq!(actions, [Action::Run, Action::Run, Action::RunAndJump, Action::Run]);
    }
}
