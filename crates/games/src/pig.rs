//! Pig: roll a die as often as you dare. Holding banks the turn's total, and a 1 loses it.

use serde::{Deserialize, Serialize};
use serde_json::json;

use plyground_core::episode::{Control, TurnBased};
use plyground_core::scene::palette::{BACKDROP, INK, MUTED, PANEL, SEATS, lit};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Nameplate, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use plyground_core::{Description, Error, Metric, Metrics, Model, Result, Rng, Searchable, Turn};

const MAX_PLAYERS: usize = 6;

/// What a turn earns on average, and the total at which it then ends if no 1 comes.
const TURN_WORTH: f64 = 8.0;
const USUAL_TOTAL: f64 = 21.5;

/// What an experiment can set.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Params {
    players: usize,
    target: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self { players: 2, target: 100 }
    }
}

/// A decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    /// Risks the turn's total on another roll.
    Roll,
    /// Banks it, and passes the die on.
    Hold,
}

/// A position.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Pig {
    players: usize,
    target: u32,
    scores: [u32; MAX_PLAYERS],
    mover: usize,
    turn_total: u32,
    is_rolling: bool,
    turns: u32,
    /// For the drawing: the latest turn's last rolls, three bits each with the latest lowest, and whose they were.
    rolls: (u32, usize),
}

impl Pig {
    fn end_turn(&mut self) {
        (self.mover, self.turn_total, self.turns) = ((self.mover + 1) % self.players, 0, self.turns + 1);
    }

    /// The chance that `seat` wins, if the mover ends this turn with these `points`. It grows with the seat's score and
    /// its place in the order, and more steeply the nearer the leader is to the target.
    fn chance_after(&self, points: f64, seat: usize) -> f64 {
        let (target, players) = (f64::from(self.target), self.players);
        let score = |own: usize| f64::from(self.scores[own]) + if own == self.mover { points } else { 0.0 };
        if score(self.mover) >= target {
            return f64::from(seat == self.mover);
        }
        let wait = |own: usize| ((own + players - self.mover - 1) % players) as f64 / players as f64;
        let prospects = |own| score(own) - TURN_WORTH * wait(own);
        let spread = 8.0 + 2.0 * (target - (0..players).map(score).fold(0.0, f64::max)).sqrt();
        1.0 / (0..players).map(|own| libm::exp((prospects(own) - prospects(seat)) / spread)).sum::<f64>()
    }

    /// The winner gets 1, and the others lose equal shares of that. Before the end, the mover is taken to roll on to
    /// the usual total or to the target, whichever suits it better.
    fn worth_to(&self, seat: usize) -> f64 {
        let chance = if self.is_over() {
            f64::from(self.scores[seat] >= self.target)
        } else {
            let (total, to_go) =
                (f64::from(self.turn_total), f64::from(self.target - self.scores[self.mover]));
            let rolling_to = |goal: f64, seat| {
                let goal = goal.max(total + if self.is_rolling { 4.0 } else { 0.0 });
                // A roll that is no 1 adds 4 on average.
                let survives = libm::pow(5.0 / 6.0, (goal - total) / 4.0);
                survives * self.chance_after(goal, seat) + (1.0 - survives) * self.chance_after(0.0, seat)
            };
            let goals = [USUAL_TOTAL, to_go + 1.5].map(|goal| (rolling_to(goal, self.mover), goal));
            let (_, goal) = if goals[0].0 > goals[1].0 { goals[0] } else { goals[1] };
            if self.can_win() && !self.is_rolling {
                f64::from(seat == self.mover)
            } else {
                rolling_to(goal, seat)
            }
        };
        (self.players as f64 * chance - 1.0) / (self.players - 1) as f64
    }

    fn can_win(&self) -> bool {
        self.scores[self.mover] + self.turn_total >= self.target
    }
}

impl Model for Pig {
    type Action = Choice;

    fn step(&mut self, choice: Choice) {
        match choice {
            _ if self.is_over() => {}
            Choice::Roll => self.is_rolling = true,
            Choice::Hold => {
                if self.turn_total == 0 {
                    self.rolls = (0, self.mover);
                }
                self.scores[self.mover] += self.turn_total;
                self.end_turn();
            }
        }
    }

    fn is_over(&self) -> bool {
        self.scores.iter().any(|&score| score >= self.target)
    }
}

impl Searchable for Pig {
    const SIDES: u32 = MAX_PLAYERS as u32;

    fn seats(&self) -> usize {
        self.players
    }

    fn turn(&self) -> Turn {
        if self.is_rolling { Turn::Chance } else { Turn::Seat(self.mover) }
    }

    /// A seat that can win by holding must.
    fn actions(&self) -> impl Iterator<Item = Choice> {
        [Choice::Roll, Choice::Hold].into_iter().skip(self.can_win().into())
    }

    fn value(&self) -> f64 {
        self.worth_to(0)
    }

    /// Two have opposite values, which a search can prune.
    fn value_for(&self, seat: usize) -> Option<f64> {
        (self.players > 2).then(|| self.worth_to(seat))
    }

    fn upper_bound(&self, _steps: u32) -> f64 {
        1.0
    }

    fn lower_bound(&self, _steps: u32) -> f64 {
        -1.0
    }

    fn merge_key(&self) -> Option<u128> {
        let parts = self.scores.into_iter().chain([self.turn_total, self.mover as u32]);
        Some(parts.fold(0, |key, part| key << 16 | u128::from(part)))
    }

    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        (1..=6).map(|face| (face, 1.0 / 6.0))
    }

    fn resolve(&mut self, face: u64) {
        let earlier = if self.turn_total == 0 { 0 } else { self.rolls.0 };
        (self.rolls, self.is_rolling) = ((earlier << 3 | face as u32, self.mover), false);
        if face == 1 { self.end_turn() } else { self.turn_total += face as u32 }
    }
}

impl TurnBased for Pig {
    type Params = Params;

    fn describe() -> Description {
        Description::new("pig", "Roll a die as often as you dare; a 1 loses the turn's total")
            .param("players", "how many play, from 2 to 6", "")
            .param("target", "the score that wins, up to 10,000", "points")
            .conditions(["players", "target"])
            .ladder("d", &[1, 2, 3, 4], 2000)
            .metric(Metric::rate("win", "win rate of a").objective())
            .metric(Metric::mean("payoff", "return of a", "").at_least(-1.0).at_most(1.0))
            .metric(Metric::mean("turns", "turns", "").smooth())
    }

    fn start(&Params { players, target }: &Params, _rng: &mut Rng) -> Result<Self> {
        match (players, target) {
            (2..=MAX_PLAYERS, 1..=10_000) => Ok(Self { players, target, ..Self::default() }),
            (2..=MAX_PLAYERS, _) => Err(Error::param("target", "it must be from 1 to 10,000")),
            _ => Err(Error::param("players", "it must be from 2 to 6")),
        }
    }

    fn observe(&self, _seat: usize) -> impl Serialize {
        json!({"scores": self.scores[..self.players], "turn_total": self.turn_total, "to_move": self.mover})
    }

    /// The scores from the seat's own on, the turn's total, and how long the seat must wait, each as a share.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        let points = (0..self.players)
            .map(|after| self.scores[(seat + after) % self.players])
            .chain([self.turn_total]);
        out.extend(points.map(|points| (points as f32 / self.target as f32).min(1.0)));
        out.push(((seat + self.players - self.mover) % self.players) as f32 / self.players as f32);
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("turns", self.turns)
    }

    fn control(&self, action: Self::Action) -> Option<Control> {
        Some(Control::Key(["R", "H"][action as usize]))
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let plates = Vec::from_iter(players.iter().enumerate().map(|(seat, name)| Nameplate {
            name,
            colour: SEATS[seat],
            figure: self.scores[seat].to_string(),
            status: self.status(seat),
        }));
        let (rolls, roller) = self.rolls;
        let mut faces =
            Vec::from_iter((0..6).map(|back| rolls >> (3 * back) & 7).take_while(|&face| face > 0));
        faces.reverse();
        let verdict = match faces.last() {
            None if self.turns > 0 => "Held without a roll".to_owned(),
            None => format!("The first to {} wins", self.target),
            Some(1) => "A 1 loses the turn's total".to_owned(),
            _ if self.turn_total == 0 => "Held".to_owned(),
            _ => format!("{} at stake", self.turn_total),
        };
        canvas.board(&plates, vec2(560.0, 500.0), |canvas| {
            let table = canvas.area().with_max_y(230.0);
            canvas.rect(table, 22.0, Color32::from_rgb(30, 92, 70));
            canvas.frame(table.shrink(2.0), 22.0, Stroke::new(4.0, SEATS[roller]));
            for (place, &face) in faces.iter().enumerate() {
                die(canvas, pos2(280.0 + 86.0 * (place as f32 - (faces.len() - 1) as f32 / 2.0), 90.0), face);
            }
            let height = if faces.is_empty() { 115.0 } else { 180.0 };
            canvas.text((pos2(280.0, height), Align2::CENTER_CENTER), verdict, Font::bold(28.0), INK);
            let pitch = (220.0 / self.players as f32).min(64.0);
            for (seat, &colour) in SEATS.iter().enumerate().take(self.players) {
                let track =
                    Rect::from_min_size(pos2(0.0, 280.0 + pitch * seat as f32), vec2(560.0, 0.7 * pitch));
                let up_to =
                    |points: u32| track.with_max_x(560.0 * (points as f32 / self.target as f32).min(1.0));
                let at_stake = if seat == self.mover { self.turn_total } else { 0 };
                canvas.rect(track, 8.0, PANEL);
                canvas.rect(up_to(self.scores[seat] + at_stake), 8.0, lit(colour, -0.55));
                canvas.rect(up_to(self.scores[seat]), 8.0, colour);
            }
            canvas.text((pos2(0.0, 274.0), Align2::LEFT_BOTTOM), "0", Font::plain(18.0), MUTED);
            canvas.text(
                (pos2(560.0, 274.0), Align2::RIGHT_BOTTOM),
                self.target.to_string(),
                Font::plain(18.0),
                MUTED,
            );
        });
    }
}

fn die(canvas: &mut Canvas, centre: Pos2, face: u32) {
    let area = Rect::from_center_size(centre, Vec2::splat(72.0));
    canvas.rect(area.translate(vec2(0.0, 5.0)), 14.0, MUTED);
    canvas.rect(area, 14.0, if face == 1 { Color32::from_rgb(240, 130, 120) } else { INK });
    let pairs = [vec2(19.0, -19.0), vec2(19.0, 19.0), vec2(19.0, 0.0)].into_iter().take(face as usize / 2);
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        canvas.circle(centre + pip, 7.0, BACKDROP);
    }
}
