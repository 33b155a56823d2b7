//! From keys held and let go to one action a frame.

use plyground::games::platformer::Action;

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
    pub fn jump(&mut self, is_down: bool) {
        if is_down && !self.is_jump_held {
            self.jump_wanted = PRESS_LASTS;
        }
        self.is_jump_held = is_down;
    }

    pub fn shoot(&mut self) {
        self.shot_wanted = true;
    }

    /// Pressing jump starts the rise, and letting go cuts it. The game has one action for both.
    pub fn action(&mut self, is_grounded: bool, is_rising: bool) -> Action {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holding_rises_on_and_letting_go_cuts_once() {
        let mut keys = Keys::default();
        keys.jump(true);
        assert_eq!([keys.action(true, false), keys.action(false, true)], [Action::RunAndJump, Action::Run]);
        keys.jump(false);
        keys.shoot();
        assert_eq!(
            [(); 3].map(|()| keys.action(false, true)),
            [Action::RunAndJump, Action::RunAndShoot, Action::Run]
        );
    }

    #[test]
    fn a_press_just_before_landing_jumps_and_a_held_key_does_not_jump_again() {
        let mut keys = Keys::default();
        keys.jump(true);
        let actions = [false, false, true, true].map(|is_grounded| keys.action(is_grounded, false));
        assert_eq!(actions, [Action::Run, Action::Run, Action::RunAndJump, Action::Run]);
    }
}
