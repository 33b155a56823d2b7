//! Pearl and Nau's P-game, in which searching deeper is worse. Two players descend a binary tree whose leaves are
//! wins and losses at random, and a node's evaluation is the share of its leaves that the first player wins.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::json;

use plyground_core::episode::{Control, TurnBased};
use plyground_core::scene::palette::{INK, MUTED, PANEL, SEATS, lit};
use plyground_core::scene::{Align2, Canvas, Font, Nameplate, Rect, Stroke, pos2, vec2};
use plyground_core::{Description, Error, Metric, Metrics, Model, Result, Rng, Searchable};

/// At this chance of a winning leaf, the first player's chance of winning stays away from 0 and 1 at any height.
const CHANCE_OF_WIN: f64 = 0.382;

/// The features are the evaluations of so many levels below a node.
const LEVELS_SEEN: u32 = 3;

/// What an experiment can set.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Params {
    height: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self { height: 13 }
    }
}

/// A node of one tree.
#[derive(Debug, Clone, Serialize)]
pub struct PGame {
    /// For each leaf and for the end, how many before it the first player wins.
    #[serde(skip)]
    wins_before: Arc<[u32]>,
    height: u32,
    winning_move: u32,
    depth: u32,
    /// The moves so far as bits, the first highest. It is also the node's place in its level.
    path: u32,
}

impl PGame {
    /// Of the leaves below the node at `place` in the level at `depth`, the share that the first player wins.
    fn share(&self, depth: u32, place: u32) -> f64 {
        let [from, to] =
            [place, place + 1].map(|place| self.wins_before[(place << (self.height - depth)) as usize]);
        f64::from(to - from) / f64::from(1 << (self.height - depth))
    }

    /// The move that was made at `depth`.
    fn move_at(&self, depth: u32) -> Option<u32> {
        Some(self.path >> self.depth.checked_sub(depth + 1)? & 1)
    }
}

impl Model for PGame {
    /// 0 for the left child, and 1 for the right.
    type Action = u32;

    fn step(&mut self, child: u32) {
        if !self.is_over() {
            (self.depth, self.path) = (self.depth + 1, 2 * self.path + child);
        }
    }

    fn is_over(&self) -> bool {
        self.depth == self.height
    }
}

impl Searchable for PGame {
    const SIDES: u32 = 2;

    fn minimises(&self) -> bool {
        self.depth % 2 == 1
    }

    fn actions(&self) -> impl Iterator<Item = u32> {
        0..2
    }

    /// The share, from −1 to 1 so that its sign at a leaf says who has won.
    fn value(&self) -> f64 {
        2.0 * self.share(self.depth, self.path) - 1.0
    }
}

impl TurnBased for PGame {
    type Params = Params;

    fn describe() -> Description {
        Description::new("p-game", "A random tree in which searching deeper is worse")
            .title("P-game")
            .param("height", "the moves in a game: an odd number up to 19", "moves")
            .conditions(["height"])
            .worlds_from(["height"])
            .depths([1, 3, 5, 7, 9, 11, 13])
            .ladder("d", &[1, 3, 5, 7, 9, 11], 20_000)
            .ladder_on("correct")
            .metric(Metric::rate("correct", "share of first moves that win").plotted())
    }

    /// Trees are drawn until exactly one first move wins.
    fn start(&Params { height }: &Params, rng: &mut Rng) -> Result<Self> {
        if height > 19 || height % 2 == 0 {
            return Err(Error::param(
                "height",
                "it must be odd and at most 19, so that `a` moves first and last",
            ));
        }
        loop {
            let leaves = Vec::from_iter((0..1 << height).map(|_| rng.random_bool(CHANCE_OF_WIN)));
            let backed_up = |level: Vec<bool>, depth: u32| {
                Vec::from_iter(
                    level
                        .chunks(2)
                        .map(|pair| if depth % 2 == 1 { pair[0] && pair[1] } else { pair[0] || pair[1] }),
                )
            };
            let first_moves = (1..height).rev().fold(leaves.clone(), backed_up);
            if first_moves[0] != first_moves[1] {
                let counts = leaves.iter().scan(0, |wins, &is_win| {
                    *wins += u32::from(is_win);
                    Some(*wins)
                });
                let wins_before = [0].into_iter().chain(counts).collect();
                return Ok(Self {
                    wins_before,
                    height,
                    winning_move: first_moves[1].into(),
                    depth: 0,
                    path: 0,
                });
            }
        }
    }

    /// The moves so far, and the leaves below the node from left to right, with 1 where the first player wins.
    fn observe(&self, _seat: usize) -> impl Serialize {
        let width = 1 << (self.height - self.depth);
        let counts = &self.wins_before[self.path as usize * width..][..=width];
        let leaves =
            String::from_iter(counts.windows(2).map(|pair| if pair[1] > pair[0] { '1' } else { '0' }));
        json!({"moves": Vec::from_iter((0..self.depth).filter_map(|depth| self.move_at(depth))), "leaves": leaves})
    }

    /// The share of the game that has been played, and the seat's share of the leaves of each node in the next levels.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        out.push(self.depth as f32 / self.height as f32);
        for (below, offset) in
            (1..=LEVELS_SEEN).flat_map(|below| (0..1 << below).map(move |offset| (below, offset)))
        {
            let beyond = (self.depth + below).saturating_sub(self.height);
            let share =
                self.share(self.depth + below - beyond, ((self.path << below) + offset) >> beyond) as f32;
            out.push(if seat == 0 { share } else { 1.0 - share });
        }
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("correct", self.move_at(0) == Some(self.winning_move))
    }

    fn action_in_words(&self, child: Self::Action) -> Option<String> {
        Some(if child == 0 { "left" } else { "right" }.to_owned())
    }

    fn control(&self, child: Self::Action) -> Option<Control> {
        Some(Control::Key(if child == 0 { "Left" } else { "Right" }))
    }

    /// A row for each level, with the two children between which the move was made.
    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let plates = [0, 1].map(|seat| Nameplate {
            name: &players[seat],
            colour: SEATS[seat],
            figure: String::new(),
            status: self.status(seat),
        });
        let pitch = (540.0 / self.height as f32).min(70.0);
        canvas.board(&plates, vec2(560.0, 600.0), |canvas| {
            let key = "Blue is the share of a child's leaves that the first player wins";
            canvas.text((pos2(280.0, 38.0), Align2::CENTER_CENTER), key, Font::plain(15.0), MUTED);
            let heading = match self.move_at(0) {
                Some(first) if self.is_over() && first == self.winning_move => {
                    "With best play, that first move wins"
                }
                Some(_) if self.is_over() => "With best play, that first move loses",
                _ => "Exactly one first move wins with best play",
            };
            canvas.text((pos2(280.0, 13.0), Align2::CENTER_CENTER), heading, Font::bold(18.0), INK);
            for (depth, child) in (0..self.height).flat_map(|depth| [(depth, 0), (depth, 1)]) {
                let corner = pos2(300.0 * child as f32, 56.0 + pitch * depth as f32);
                let bar = Rect::from_min_size(corner, vec2(260.0, 0.78 * pitch));
                canvas.rect(bar, 4.0, PANEL);
                let Some(since) = self.depth.checked_sub(depth) else { continue };
                let (share, is_taken) = (
                    self.share(depth + 1, 2 * (self.path >> since) + child),
                    self.move_at(depth) == Some(child),
                );
                let dimming = if is_taken || since == 0 { -0.25 } else { -0.68 };
                canvas.rect(bar, 4.0, lit(SEATS[1], dimming));
                canvas.rect(bar.with_max_x(bar.left() + 260.0 * share as f32), 4.0, lit(SEATS[0], dimming));
                let at = (bar.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER);
                canvas.text(
                    at,
                    format!("{:.1}%", 100.0 * share),
                    Font::bold(15.0),
                    if dimming > -0.5 { INK } else { MUTED },
                );
                canvas.circle(pos2(280.0, bar.center().y), 7.0, SEATS[depth as usize % 2]);
                if is_taken {
                    canvas.frame(bar, 4.0, Stroke::new(2.0, INK));
                }
            }
        });
    }
}
