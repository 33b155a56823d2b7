//! What has happened in an episode.

/// How often each thing has truly happened.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Enemies stomped, bullets aside.
    pub stomp_kills: u32,
    /// Enemies that a fireball has killed.
    pub fire_kills: u32,
    /// Enemies and shells that a shell has killed.
    pub shell_kills: u32,
    /// Enemies that have fallen out of the level.
    pub fall_kills: u32,
    /// Harmful touches, even those while protected.
    pub hurts: u32,
    /// Take-offs with no ceiling right above.
    pub jumps: u32,
    /// Mushrooms collected, even those that became coins.
    pub mushrooms: u32,
    /// Flowers collected, likewise.
    pub flowers: u32,
    /// Prize blocks bumped.
    pub prizes: u32,
    /// Bricks broken while the runner was big.
    pub bricks: u32,
    /// Coins of every origin.
    pub coins: u32,
    /// Extra lives earned. They have no effect.
    pub lives: u32,
    /// The most pixels from a take-off to its landing.
    pub longest_jump: f32,
    /// The most ticks from a take-off to its landing.
    pub air_time: u32,
}

impl Counts {
    /// The kills of all four kinds.
    pub fn kills(&self) -> u32 {
        self.stomp_kills + self.fire_kills + self.shell_kills + self.fall_kills
    }
}
