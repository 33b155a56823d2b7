//! The three things a runner can do in a frame.

/// One frame's action. The runner always runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Nothing more.
    Run,
    /// On the ground, jump. While rising, cut the rise. Otherwise as [`Run`](Self::Run).
    RunAndJump,
    /// Throw a fireball, unless two are in flight.
    RunAndShoot,
}

impl Action {
    /// In the order that breaks ties.
    pub const ALL: [Self; 3] = [Self::Run, Self::RunAndJump, Self::RunAndShoot];

    /// `r`, `j` or `s`, as in replays and traces.
    #[doc(hidden)]
    pub fn letter(self) -> char {
        match self {
            Self::Run => 'r',
            Self::RunAndJump => 'j',
            Self::RunAndShoot => 's',
        }
    }

    /// The action that replays and traces spell `r`, `j` or `s`.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.letter() == letter)
    }

    #[doc(hidden)]
    pub fn spell(actions: &[Self]) -> String {
        actions.iter().map(|action| action.letter()).collect()
    }
}
