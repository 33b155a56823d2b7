//! Coins, and what follows when the runner or a shell bumps a block.

use super::terrain::Collider;
use super::{Body, Classic, Status, terrain};
use crate::classic::level::{Cell, SIDE, Square, cell_of, edge_of};
use crate::classic::{Kind, Mode};

const COINS_A_LIFE: u32 = 100;

impl Classic<'_> {
    #[inline(always)]
    pub(super) fn credit_coins(&mut self, coins: u32) {
        if coins > 0 && self.core.status != Status::Lost {
            let counts = &mut self.core.counts;
            counts.lives += (counts.coins % COINS_A_LIFE + coins) / COINS_A_LIFE;
            counts.coins += coins;
        }
    }

    /// One frame's motion of the shell at `index`.
    pub(super) fn move_shell(&mut self, index: usize) {
        let shell = &mut self.bodies[index];
        if shell.momentum != 0 {
            shell.facing = shell.momentum;
        }
        (shell.is_armed, shell.momentum) = (shell.facing != 0, shell.facing);
        if let Some(wall) = shell.slide(&mut Collider::new(self.level, &mut self.changes), 11.0) {
            // It can knock itself, from where it was before it was placed against the wall.
            let placed = std::mem::replace(&mut shell.x, wall.before.x);
            let own = Square { column: cell_of(shell.x), row: cell_of(shell.y) };
            for square in wall.before.side_rows().map(|row| Square { column: wall.column, row }) {
                if square != own && self.cell(square.column, square.row).is_solid() {
                    self.bump(square, true);
                }
            }
            let shell = &mut self.bodies[index];
            (shell.x, shell.facing, shell.momentum) = (placed, -shell.facing, 0);
        }
        self.bodies[index].fall(&mut Collider::new(self.level, &mut self.changes));
    }

    pub(super) fn bump(&mut self, square: Square, is_by_shell: bool) {
        let (cell, is_big) = (self.cell(square.column, square.row), self.core.runner.mode > Mode::Small);
        if !cell.can_change() {
            return;
        }
        self.knock(Square { row: square.row - 1, ..square });
        if cell == Cell::Brick {
            if is_by_shell || is_big {
                terrain::change(self.level, &mut self.changes, square);
                self.core.counts.bricks += u32::from(is_big);
            }
            return;
        }
        terrain::change(self.level, &mut self.changes, square);
        self.core.counts.prizes += 1;
        let item = match cell {
            Cell::PowerUpBlock if is_big => Kind::Flower,
            Cell::PowerUpBlock => Kind::Mushroom,
            Cell::LifeBlock | Cell::HiddenLife => Kind::LifeMushroom,
            _ => return self.credit_coins(1),
        };
        self.create(Body::new(item, edge_of(square.column) + 9.0, edge_of(square.row) + 8.0, 1));
    }

    /// What a bump does to the cell above.
    fn knock(&mut self, square: Square) {
        if self.cell(square.column, square.row) == Cell::Coin {
            terrain::change(self.level, &mut self.changes, square);
            self.credit_coins(1);
        }
        let left = edge_of(square.column);
        for body in &mut self.bodies[..self.core.listed] {
            let half_width = body.kind.half_width();
            if body.x + half_width > left
                && body.x - half_width < left + SIDE
                && cell_of(body.y - 1.0) == square.row
            {
                match body.kind {
                    Kind::Shell | Kind::Mushroom | Kind::LifeMushroom => {
                        (body.vy, body.facing) = (-10.0, -self.core.runner.facing);
                    }
                    kind => body.is_removed |= kind.is_walker() || kind == Kind::Plant,
                }
            }
        }
    }
}
