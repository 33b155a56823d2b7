//! Boxes that move through the tile grid. `x` grows to the right and `y` upward.

use super::level::{Level, Tile};

const TILE_BITS: u32 = 12;

/// The side of a tile in the model's units.
pub(super) const TILE: i32 = 1 << TILE_BITS;

/// The column or row that a coordinate lies in.
#[inline]
pub(super) fn tile_of(coordinate: i32) -> i32 {
    coordinate >> TILE_BITS
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub width: i32,
    pub height: i32,
}

/// A box by its lower left corner, and its speed in units a frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Body {
    pub x: i32,
    pub y: i32,
    pub vx: i16,
    pub vy: i16,
}

/// The space that a body fills: the left and bottom edges included, the other two not.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    left: i32,
    right: i32,
    bottom: i32,
    top: i32,
}

impl Extent {
    #[inline(always)]
    pub fn touches(&self, body: &Body, size: Size) -> bool {
        self.left < body.x + size.width
            && body.x < self.right
            && self.bottom < body.y + size.height
            && body.y < self.top
    }
}

impl Body {
    /// Moves by `vx`, stopping flush against a wall. Returns whether there was one.
    #[inline(always)]
    pub fn advance(&mut self, size: Size, level: &Level) -> bool {
        if self.vx > 0 { self.advance_to::<true>(size, level) } else { self.advance_to::<false>(size, level) }
    }

    #[inline(always)]
    fn advance_to<const RIGHT: bool>(&mut self, size: Size, level: &Level) -> bool {
        let (lead, direction) = if RIGHT { (size.width - 1, 1) } else { (0, -1) };
        let (mut column, last) = (tile_of(self.x + lead), tile_of(self.x + lead + i32::from(self.vx)));
        while column != last {
            column += direction;
            if any_tile(self.y, size.height, |row| level.tile(column, row).is_solid()) {
                self.x = if RIGHT { column * TILE - size.width } else { (column + 1) * TILE };
                return true;
            }
        }
        self.x += i32::from(self.vx);
        false
    }

    #[inline(always)]
    pub fn pull_down(&mut self, gravity: i16, max_fall: i16) {
        self.vy = (self.vy - gravity).max(-max_fall);
    }

    /// Moves by `vy`, stopping at a ceiling or floor. Returns whether it landed.
    #[inline(always)]
    pub fn rise_or_fall(&mut self, size: Size, level: &Level) -> bool {
        if self.vy > 0 {
            self.move_vertically::<true>(size, level)
        } else {
            self.move_vertically::<false>(size, level)
        }
    }

    #[inline(always)]
    fn move_vertically<const RISING: bool>(&mut self, size: Size, level: &Level) -> bool {
        let (lead, direction) = if RISING { (size.height - 1, 1) } else { (0, -1) };
        let stops = |tile: Tile| if RISING { tile.is_solid() } else { tile.is_floor() };
        let (mut row, last) = (tile_of(self.y + lead), tile_of(self.y + lead + i32::from(self.vy)));
        while row != last {
            row += direction;
            if any_tile(self.x, size.width, |column| stops(level.tile(column, row))) {
                self.y = if RISING { row * TILE - size.height } else { (row + 1) * TILE };
                self.vy = 0;
                return !RISING;
            }
        }
        self.y += i32::from(self.vy);
        false
    }

    /// Whether moving by `vx` leaves both sides in the columns they are in.
    #[inline(always)]
    pub fn keeps_its_columns(&self, size: Size) -> bool {
        let (left, right, step) = (self.x, self.x + size.width - 1, i32::from(self.vx));
        tile_of((left ^ (left + step)) | (right ^ (right + step))) == 0
    }

    #[inline(always)]
    pub fn has_left_the_bottom(&self, size: Size) -> bool {
        self.y + size.height <= 0
    }

    /// The body's box, stretched back over any gap to where it was, so that speed cannot carry it
    /// through another body. Only for bodies that move to the right.
    #[inline(always)]
    pub fn swept_from(&self, before: &Self, size: Size) -> Extent {
        Extent {
            left: self.x.min(before.x + size.width),
            right: self.x + size.width,
            bottom: self.y.min(before.y + size.height),
            top: (self.y + size.height).max(before.y),
        }
    }

    pub fn to_bytes(self) -> [u8; 12] {
        let packed = u128::from(self.x as u32)
            | u128::from(self.y as u32) << 32
            | u128::from(self.vx as u16) << 64
            | u128::from(self.vy as u16) << 80;
        std::array::from_fn(|index| packed.to_le_bytes()[index])
    }
}

/// Whether `test` holds for any row or column that the span from `start` covers.
#[inline]
fn any_tile(start: i32, length: i32, test: impl Fn(i32) -> bool) -> bool {
    let (first, last) = (tile_of(start), tile_of(start + length - 1));
    test(first) || (first..last).any(|before| test(before + 1))
}
