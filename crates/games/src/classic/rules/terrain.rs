//! The cells as they now stand, and how a body travels through them.

use smallvec::SmallVec;

use crate::classic::level::{Cell, Level, SIDE, Square, cell_of, edge_of};

/// A bit for each cell that can change. Those of an ordinary level need no heap.
pub type Changes = SmallVec<[u64; 8]>;

/// The longest step, in pixels.
const STEP: f32 = 8.0;

/// Where a body is, and how large. Its place is the middle of its feet.
#[derive(Debug, Clone, Copy)]
pub struct Hitbox {
    pub x: f32,
    pub y: f32,
    pub half_width: f32,
    pub height: f32,
}

impl Hitbox {
    #[inline(always)]
    fn square(&self) -> Square {
        Square { column: cell_of(self.x), row: cell_of(self.y) }
    }

    /// The rows in which it probes to either side.
    #[inline(always)]
    pub fn side_rows(&self) -> [i32; 3] {
        [self.y - self.height, self.y - self.height / 2.0, self.y].map(cell_of)
    }
}

/// What has ended a vertical move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Floor,
    Ceiling(Square),
}

/// What has ended a sideways move.
#[derive(Debug, Clone, Copy)]
pub struct Wall {
    pub column: i32,
    /// The body, before it was placed against the wall.
    pub before: Hitbox,
}

/// The cells as one body meets them. Only the runner's probes collect coins, and it is placed differently on a floor.
pub struct Collider<'a, const IS_RUNNER: bool> {
    level: &'a Level,
    changes: &'a mut Changes,
    pub coins: u32,
}

#[inline(always)]
pub fn cell_now(level: &Level, changes: &Changes, column: i32, row: i32) -> Cell {
    let cell = level.cell(column, row);
    if cell.can_change() {
        let number = level.number(column, row);
        if changes[number / 64] >> (number % 64) & 1 == 1 {
            return cell.changed();
        }
    }
    cell
}

/// A change to a column beyond either side is lost, so its coins and prizes never run out.
pub fn change(level: &Level, changes: &mut Changes, Square { column, row }: Square) {
    if (0..level.columns).contains(&column) {
        let number = level.number(column, row);
        changes[number / 64] |= 1 << (number % 64);
    }
}

/// The next step of a move that has `distance` left, which it takes off that.
#[inline(always)]
fn next_step(distance: &mut f32) -> Option<f32> {
    let step = distance.clamp(-STEP, STEP);
    *distance -= step;
    (step != 0.0).then_some(step)
}

impl<'a, const IS_RUNNER: bool> Collider<'a, IS_RUNNER> {
    #[inline(always)]
    pub fn new(level: &'a Level, changes: &'a mut Changes) -> Self {
        Self { level, changes, coins: 0 }
    }

    /// A body is blind to its `own` cell.
    #[inline(always)]
    fn probe(&mut self, own: Square, column: i32, row: i32) -> Cell {
        if column == own.column && row == own.row {
            return Cell::Empty;
        }
        let cell = cell_now(self.level, self.changes, column, row);
        if IS_RUNNER && cell == Cell::Coin {
            change(self.level, self.changes, Square { column, row });
            self.coins += 1;
        }
        cell
    }

    /// The first cell at the height `y` that would stop the head of `hitbox`.
    #[inline(always)]
    pub fn ceiling(&mut self, hitbox: &Hitbox, y: f32) -> Option<Square> {
        let (own, row) = (hitbox.square(), cell_of(y));
        let columns =
            [own.column, cell_of(hitbox.x - hitbox.half_width), cell_of(hitbox.x + hitbox.half_width)];
        let column = columns.into_iter().find(|&column| self.probe(own, column, row).is_ceiling())?;
        Some(Square { column, row })
    }

    #[inline(always)]
    pub fn move_sideways(
        &mut self,
        hitbox: &mut Hitbox,
        mut distance: f32,
        turns_at_ledges: bool,
    ) -> Option<Wall> {
        let reach = hitbox.half_width.copysign(distance);
        while let Some(step) = next_step(&mut distance) {
            let (own, column, mut is_blocked) = (hitbox.square(), cell_of(hitbox.x + step + reach), false);
            for row in hitbox.side_rows() {
                is_blocked |= self.probe(own, column, row).is_solid();
            }
            if turns_at_ledges {
                is_blocked |=
                    !cell_now(self.level, self.changes, column, (hitbox.y / SIDE + 1.0) as i32).is_floor();
            }
            if is_blocked {
                let before = *hitbox;
                hitbox.x = if step > 0.0 {
                    edge_of(((hitbox.x + reach) / SIDE + 1.0) as i32) - reach - 1.0
                } else {
                    edge_of(cell_of(hitbox.x + reach)) - reach
                };
                return Some(Wall { column, before });
            }
            hitbox.x += step;
        }
        None
    }

    #[inline(always)]
    pub fn move_vertically(&mut self, hitbox: &mut Hitbox, mut distance: f32) -> Option<Stop> {
        while let Some(step) = next_step(&mut distance) {
            if step < 0.0 {
                if let Some(square) = self.ceiling(hitbox, hitbox.y + step - hitbox.height) {
                    hitbox.y = edge_of(cell_of(hitbox.y - hitbox.height)) + hitbox.height;
                    return Some(Stop::Ceiling(square));
                }
            } else if self.has_floor(hitbox, hitbox.y + step) {
                let feet = if IS_RUNNER { hitbox.y - 1.0 } else { hitbox.y };
                hitbox.y = edge_of((feet / SIDE + 1.0) as i32) - 1.0;
                return Some(Stop::Floor);
            }
            hitbox.y += step;
        }
        None
    }

    #[inline(always)]
    fn has_floor(&mut self, hitbox: &Hitbox, y: f32) -> bool {
        let (own, [row, below]) = (hitbox.square(), [y, y + 1.0].map(cell_of));
        let [left, right] = [hitbox.x - hitbox.half_width, hitbox.x + hitbox.half_width].map(cell_of);
        self.probe(own, left, row).is_solid()
            || self.probe(own, right, row).is_solid()
            || self.probe(own, left, below).is_floor()
            || self.probe(own, right, below).is_floor()
    }
}

/// A standing body's downward speed shrinks for ever and must never reach zero. Below this it no longer
/// changes any sum, and going on would make it subnormal, which is slow.
const NEGLIGIBLE: f32 = 1e-20;

#[inline(always)]
pub fn dragged(speed: f32, drag: f32) -> f32 {
    if speed.abs() > NEGLIGIBLE { speed * drag } else { speed }
}
