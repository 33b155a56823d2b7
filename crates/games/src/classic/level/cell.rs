//! What fills one square of a level.

/// The side of a cell, in pixels.
pub const SIDE: f32 = 16.0;

/// The column or the row of a place. It rounds towards zero, so −15 is still in the first.
#[inline(always)]
pub fn cell_of(pixels: f32) -> i32 {
    (pixels / SIDE) as i32
}

/// Where a column or a row begins.
#[inline(always)]
pub fn edge_of(cell: i32) -> f32 {
    cell as f32 * SIDE
}

/// The solid kinds stand together and those that can change come last, so each is one comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Empty,
    /// Stops only what falls.
    Platform,
    Ground,
    Block,
    Pipe,
    Cannon,
    /// What a cannon stands on.
    Mount,
    /// A prize block that has been bumped.
    Spent,
    Brick,
    CoinBlock,
    PowerUpBlock,
    LifeBlock,
    /// These two stop only what rises.
    HiddenCoin,
    HiddenLife,
    Coin,
}

impl Cell {
    #[inline(always)]
    pub fn is_solid(self) -> bool {
        (Self::Ground..=Self::LifeBlock).contains(&self)
    }

    #[inline(always)]
    pub fn is_floor(self) -> bool {
        (Self::Platform..=Self::LifeBlock).contains(&self)
    }

    #[inline(always)]
    pub fn is_ceiling(self) -> bool {
        (Self::Ground..=Self::HiddenLife).contains(&self)
    }

    #[inline(always)]
    pub fn can_change(self) -> bool {
        self >= Self::Brick
    }

    /// What it becomes when it is bumped, broken or collected.
    pub fn changed(self) -> Self {
        if matches!(self, Self::Brick | Self::Coin) { Self::Empty } else { Self::Spent }
    }
}
