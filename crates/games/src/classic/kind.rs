//! The kinds of body, which levels place and the rules move.

/// What a body is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// The plainest walker.
    Goomba,
    /// A tall walker that leaves a shell.
    GreenKoopa,
    /// One that also turns at ledges.
    RedKoopa,
    /// A walker that cannot be stomped or burnt.
    Spiky,
    /// Rises from a pipe, and sinks again.
    Plant,
    /// Flies from a cannon, through anything.
    Bullet,
    /// Still, or sliding.
    Shell,
    /// Makes a small runner large.
    Mushroom,
    /// Adds a life.
    LifeMushroom,
    /// Gives fire mode.
    Flower,
    /// The runner's.
    Fireball,
}

impl Kind {
    pub(super) fn is_walker(self) -> bool {
        self <= Self::Spiky
    }

    /// Walkers, plants and bullets are. Shells are not.
    pub fn is_enemy(self) -> bool {
        self <= Self::Bullet
    }

    /// Its height in pixels.
    #[inline]
    pub fn height(self) -> f32 {
        match self {
            Self::GreenKoopa | Self::RedKoopa => 24.0,
            Self::Fireball => 8.0,
            _ => 12.0,
        }
    }

    pub(super) fn half_width(self) -> f32 {
        if self == Self::Plant { 2.0 } else { 4.0 }
    }

    /// It touches a runner who is less than this far to either side.
    #[inline]
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Goomba | Self::GreenKoopa | Self::RedKoopa | Self::Spiky => 12.0,
            Self::Plant => 8.0,
            Self::Fireball => 0.0,
            _ => 16.0,
        }
    }
}
