//! The five buttons.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use plyground_core::{Error, Result};

/// The buttons that are held for one frame. It reads and writes as its bit mask, from 0 to 31.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u8")]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Steers to the left.
    pub const LEFT: Self = Self(1);
    /// Steers to the right.
    pub const RIGHT: Self = Self(2);
    /// Makes a big runner duck.
    pub const DOWN: Self = Self(4);
    /// Doubles the push. In fire mode, each press throws a fireball.
    pub const SPEED: Self = Self(8);
    /// Jumps, and the higher the longer it is held.
    pub const JUMP: Self = Self(16);

    /// Every combination, in the order of their masks.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..32).map(Self)
    }

    /// These and the `others`.
    #[must_use]
    pub const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Whether `button` is among these.
    #[inline]
    pub fn has(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        self.with(others)
    }
}

impl From<Buttons> for u8 {
    fn from(buttons: Buttons) -> Self {
        buttons.0
    }
}

impl TryFrom<i64> for Buttons {
    type Error = Error;

    fn try_from(mask: i64) -> Result<Self> {
        match mask {
            0..32 => Ok(Self(mask as u8)),
            _ => {
                Err(Error::input(format!("{mask} is no sum of left 1, right 2, down 4, speed 8 and jump 16")))
            }
        }
    }
}
