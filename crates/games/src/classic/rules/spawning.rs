//! The camera of the rules, which decides when bodies come and go.

use super::body::Wings;
use super::{Body, Classic, Runner, Status};
use crate::classic::Kind;
use crate::classic::level::{Level, Spawner, Square, cell_of, edge_of};

/// The side of the view, in pixels.
const VIEW: f32 = 256.0;

/// A body is removed this far beside the view, or this far below the level.
const MARGIN: f32 = 64.0;
const DEPTH: f32 = 32.0;

/// An enemy that is removed below this has fallen, however high the level is.
const FALLEN: f32 = 288.0;

const TICKS_BETWEEN_SHOTS: u32 = 100;

#[derive(Debug, Clone, Copy)]
pub struct View {
    left: f32,
    top: f32,
}

impl View {
    #[inline(always)]
    pub fn around(runner: &Runner, level: &Level) -> Self {
        let start = |centre: f32, cells: i32| {
            let (start, end) = (centre - VIEW / 2.0, edge_of(cells));
            let start = if start + VIEW > end { end - VIEW } else { start };
            if start < 0.0 { 0.0 } else { start }
        };
        Self { left: start(runner.x, level.columns), top: start(runner.y, level.rows) }
    }
}

/// The cells in and around the view, from the first to the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    columns: [i16; 2],
    rows: [i16; 2],
}

impl Area {
    pub const NOWHERE: Self = Self { columns: [0, -1], rows: [0, -1] };

    #[inline(always)]
    fn of(view: View) -> Self {
        let span = |start: f32| [cell_of(start) as i16 - 1, cell_of(start + VIEW) as i16 + 1];
        Self { columns: span(view.left), rows: span(view.top) }
    }

    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        let holds = |[first, last]: [i16; 2], cell: i32| (first.into()..=last.into()).contains(&cell);
        holds(self.columns, square.column) && holds(self.rows, square.row)
    }

    pub fn key(self) -> [u32; 2] {
        [self.columns, self.rows].map(|[first, last]| u32::from(first as u16) << 16 | u32::from(last as u16))
    }
}

impl Classic<'_> {
    /// Returns how many fireballs are left.
    #[inline(always)]
    pub(super) fn cull(&mut self, view: View) -> u32 {
        let (left, right, bottom) =
            (view.left - MARGIN, view.left + VIEW + MARGIN, edge_of(self.level.rows) + DEPTH);
        let (is_out, mut fireballs) = (|x: f32, y: f32| (x < left) | (x > right) | (y > bottom), 0);
        for body in &mut self.bodies {
            if is_out(body.x, body.y) {
                body.is_removed = true;
                self.core.counts.fall_kills += u32::from(body.kind.is_enemy() && body.y > FALLEN);
            } else {
                fireballs += u32::from(body.kind == Kind::Fireball);
            }
        }
        if is_out(self.core.runner.x, self.core.runner.y) {
            self.core.status = Status::Lost;
        }
        fireballs
    }

    #[inline(always)]
    pub(super) fn spawn_enemies(&mut self, view: View) {
        let (area, before) = (Area::of(view), self.core.area);
        let [first, last] = area.columns.map(i32::from);
        if self.core.tick.is_multiple_of(TICKS_BETWEEN_SHOTS) {
            self.wake_and_fire(area);
        } else if area != before {
            // Mostly the view has only moved to the right.
            let has_kept_its_place = area.rows == before.rows && area.columns[0] >= before.columns[0];
            let first = if has_kept_its_place { first.max(i32::from(before.columns[1]) + 1) } else { first };
            for number in self.level.spawners_in(first, last) {
                self.wake(number, area);
            }
        }
        self.core.area = area;
    }

    /// The columns beyond either side have copies of the outermost one's cannons.
    #[cold]
    fn wake_and_fire(&mut self, area: Area) {
        for column in area.columns[0].into()..=i32::from(area.columns[1]) {
            let (real, aim) = (column.clamp(0, self.level.columns - 1), self.aim(column));
            for number in self.level.spawners_in(real, real) {
                let Spawner { square: Square { row, .. }, kind, .. } = self.level.spawners[number];
                if kind == Kind::Bullet && aim != 0 && area.contains(Square { column, row }) {
                    self.create(Body::new(
                        kind,
                        edge_of(column) + 8.0 + 8.0 * f32::from(aim),
                        edge_of(row) + 15.0,
                        aim,
                    ));
                } else if column == real {
                    self.wake(number, area);
                }
            }
        }
    }

    /// Whether the spawner with this number would send out an enemy on coming into the active area.
    pub(in crate::classic) fn is_waiting(&self, number: usize) -> bool {
        let Spawner { square, kind, .. } = self.level.spawners[number];
        kind != Kind::Bullet
            && !self.core.area.contains(square)
            && self.bodies.iter().all(|body| body.spawner != number as u32)
    }

    fn wake(&mut self, number: usize, area: Area) {
        let Spawner { square, kind, is_winged } = self.level.spawners[number];
        if !area.contains(square) || !self.is_waiting(number) {
            return;
        }
        let (x, y) = (edge_of(square.column), edge_of(square.row));
        let body = match kind {
            Kind::Plant => Body::new(kind, x + 17.0, y + 18.0, -1),
            _ => Body::new(kind, x + 8.0, y + 15.0, if self.aim(square.column) < 0 { -1 } else { 1 }),
        };
        self.create(Body {
            spawner: number as u32,
            wings: if is_winged { Wings::On } else { Wings::Never },
            ..body
        });
    }

    /// The way from `column` to the runner, or 0 if that is near.
    fn aim(&self, column: i32) -> i8 {
        let (middle, x) = (edge_of(column) + 8.0, self.core.runner.x);
        i8::from(middle < x - 16.0) - i8::from(middle > x + 16.0)
    }
}
