//! Gestures, and which beats which.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use rand::RngExt;

use plyground_core::wording::suggest;
use plyground_core::{Error, Result, Rng};

/// What a hand shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// Beats scissors.
    Rock,
    /// Beats rock.
    Paper,
    /// Beats paper.
    Scissors,
}

/// One game: the gestures of a pairing's first and second player.
pub type Throw = (Gesture, Gesture);

impl Gesture {
    /// Each beats the one before it.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// The gesture that beats this one.
    #[must_use]
    pub fn beaten_by(self) -> Self {
        [Self::Paper, Self::Scissors, Self::Rock][self as usize]
    }

    /// The gesture that this one beats.
    pub(super) fn beats(self) -> Self {
        self.beaten_by().beaten_by()
    }

    /// `Greater` if this gesture beats `other`, and `Equal` for a tie.
    #[inline]
    pub fn against(self, other: Self) -> Ordering {
        use Ordering::{Equal, Greater, Less};
        static RESULTS: [[Ordering; 3]; 3] =
            [[Equal, Less, Greater], [Greater, Equal, Less], [Less, Greater, Equal]];
        RESULTS[self as usize][other as usize]
    }

    #[inline]
    pub(super) fn random(rng: &mut Rng) -> Self {
        Self::ALL[rng.random_range(0..3_u32) as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["rock", "paper", "scissors"][self as usize]
    }

    pub(super) fn letter(self) -> char {
        ['r', 'p', 's'][self as usize]
    }

    /// Reads the letters of a replay's gestures.
    pub(super) fn read_all(letters: &str) -> Option<Vec<Self>> {
        letters
            .chars()
            .map(|letter| Self::ALL.into_iter().find(|gesture| gesture.letter() == letter))
            .collect()
    }
}

impl fmt::Display for Gesture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Reads a gesture's name in any letter case.
impl FromStr for Gesture {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|gesture| gesture.name().eq_ignore_ascii_case(word));
        known.ok_or_else(|| suggest::unknown("gesture", word, Self::ALL.map(Self::name)))
    }
}
