//! A game for two, whole: drop discs into a grid until four of yours are in a line.
//!
//!     cargo run --release --example four_in_a_row -- play four --set a.d=4 --record run.html
//!     cargo run --release --example four_in_a_row -- sweep examples/four.toml

use std::sync::LazyLock;

use plyground::episode::TurnBased;
use plyground::scene::palette::{BACKDROP, BLUE, GOLD, INK};
use plyground::scene::{Align2, Canvas, Color32, Font, Rect, Stroke, pos2, vec2};
use plyground::{Description, Metric, Metrics, Model, Result, Rng, Searchable};
use rand::RngExt;

const COLUMNS: usize = 7;
const ROWS: usize = 6;

/// The model. Its serde form is what a player observes.
#[derive(Clone, Default, serde::Serialize)]
pub struct Board {
    /// From the bottom of each column: 1 for a disc of the first side, −1 for the second, else 0.
    columns: [[i8; ROWS]; COLUMNS],
    discs: u32,
    /// As in `columns`.
    winner: i8,
}

/// Every four squares in a line.
static LINES: LazyLock<Vec<[(usize, usize); 4]>> = LazyLock::new(|| {
    let starts = (0..COLUMNS as isize).flat_map(|x| (0..ROWS as isize).map(move |y| (x, y)));
    let ways = starts.flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| (start, way)));
    ways.map(|((x, y), (dx, dy))| [0, 1, 2, 3].map(|n| ((x + n * dx) as usize, (y + n * dy) as usize)))
        .filter(|line| line[3].0 < COLUMNS && line[3].1 < ROWS)
        .collect()
});

impl Board {
    /// Each line with the sum of its discs.
    fn lines(&self) -> impl Iterator<Item = ([(usize, usize); 4], i8)> {
        let disc = |(x, y): (usize, usize)| self.columns[x][y];
        LINES.iter().map(move |&line| (line, disc(line[0]) + disc(line[1]) + disc(line[2]) + disc(line[3])))
    }
}

impl Model for Board {
    /// A column, from 0.
    type Action = usize;

    fn step(&mut self, column: usize) {
        let disc = if self.minimises() { -1 } else { 1 };
        if let Some(row) = self.columns[column].iter().position(|&own| own == 0).filter(|_| !self.is_over()) {
            self.columns[column][row] = disc;
            self.discs += 1;
            self.winner = if self.lines().any(|(_, sum)| sum == 4 * disc) { disc } else { 0 };
        }
    }

    fn is_over(&self) -> bool {
        self.winner != 0 || self.discs as usize == COLUMNS * ROWS
    }
}

impl Searchable for Board {
    const SIDES: u32 = 2;

    /// The middle first, since it is usually best and the search then prunes more.
    fn actions(&self) -> impl Iterator<Item = usize> {
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(|&column| self.columns[column][ROWS - 1] == 0)
    }

    fn default_action(&self) -> usize {
        self.actions().next().unwrap_or(0)
    }

    /// An early win is worth most. Until the end, lines count for more the fuller they are.
    fn value(&self) -> f64 {
        if self.is_over() {
            return f64::from(self.winner) * f64::from(10_000 - self.discs);
        }
        self.lines().map(|(_, sum)| f64::from(sum).powi(3)).sum()
    }

    fn minimises(&self) -> bool {
        self.discs % 2 == 1
    }

    /// With these two, `train` can learn a better evaluation. Each row of this grid is one of the game's columns.
    fn board(&self) -> Option<plyground::Board> {
        Some(plyground::Board::new(COLUMNS, ROWS, 3, &[plyground::Symmetry::UpDown]))
    }

    fn squares(&self, out: &mut [u8]) {
        for (square, disc) in out.iter_mut().zip(self.columns.as_flattened()) {
            *square = disc.rem_euclid(3) as u8;
        }
    }
}

impl TurnBased for Board {
    /// A struct here would be parameters to set and sweep, beside the players `a` and `b`.
    type Params = ();

    fn describe() -> Description {
        Description::new("four", "Drop discs until four are in a line")
            .title("Four in a row")
            .metric(Metric::mean("discs", "discs at the end", ""))
    }

    /// Two discs each are dropped by chance, so that the same players have many games.
    fn start(_params: &(), rng: &mut Rng) -> Result<Self> {
        let mut board = Self::default();
        for _ in 0..4 {
            board.step(rng.random_range(0..COLUMNS));
        }
        Ok(board)
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("discs", self.discs)
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let colour = |disc: i8| [Color32::from_rgb(226, 74, 62), BACKDROP, GOLD][(disc + 1) as usize];
        let centre = |(x, y): (usize, usize)| pos2(70.0 + 70.0 * x as f32, 510.0 - 70.0 * y as f32);
        canvas.fit(vec2(560.0, 580.0), |canvas| {
            for ((player, disc), y) in players.iter().zip([1, -1]).zip([36.0, 80.0]) {
                let text = if self.winner == disc { format!("{player} wins") } else { player.clone() };
                canvas.circle(pos2(46.0, y), 16.0, colour(disc));
                canvas.text((pos2(74.0, y), Align2::LEFT_CENTER), text, Font::bold(22.0), INK);
            }
            canvas.rect(Rect::from_two_pos(centre((0, 0)), centre((6, 5))).expand(45.0), 18.0, BLUE);
            for (x, y) in (0..COLUMNS).flat_map(|x| (0..ROWS).map(move |y| (x, y))) {
                canvas.circle(centre((x, y)), 29.0, colour(self.columns[x][y]));
            }
            for square in self.lines().filter(|(_, sum)| sum.abs() == 4).flat_map(|(line, _)| line) {
                canvas.ring(centre(square), 29.0, Stroke::new(5.0, INK));
            }
        });
    }
}

fn main() -> std::process::ExitCode {
    plyground::cli::run(plyground::games::registry().with(Board::game()))
}
