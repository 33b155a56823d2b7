//! 2048: slide the tiles so that equal ones merge, while chance adds a new one after each move.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use plyground_core::episode::{Control, TurnBased};
use plyground_core::scene::palette::{BACKDROP, GOLD, INK, PANEL, RAISED, lit};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Nameplate, Rect, Stroke, Vec2, pos2, vec2};
use plyground_core::{Board, Description, Metric, Metrics, Model, Result, Rng, Searchable, Symmetry, Turn};

const CHANCE_OF_FOUR: f64 = 0.1;

/// Below the value of any board on which play goes on.
const STUCK: f64 = -1e6;

/// The way that the tiles slide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Slide {
    Up,
    Right,
    Down,
    Left,
}

impl Slide {
    const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The squares of each line, from the edge that the tiles slide to.
    fn lines(self) -> &'static [[usize; 4]; 4] {
        &[
            [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]],
            [[3, 2, 1, 0], [7, 6, 5, 4], [11, 10, 9, 8], [15, 14, 13, 12]],
            [[12, 8, 4, 0], [13, 9, 5, 1], [14, 10, 6, 2], [15, 11, 7, 3]],
            [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]],
        ][self as usize]
    }
}

/// One line of tiles: what it slides to, and its part of the evaluation.
struct Line {
    slid: [u8; 4],
    moves: bool,
    points: u32,
    worth: i32,
}

/// No tile can reach 2¹⁸.
const POWERS: usize = 18;

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let line = |index: usize| Line::of([3, 2, 1, 0].map(|digit| (index / POWERS.pow(digit) % POWERS) as u8));
    (0..POWERS.pow(4)).map(line).collect()
});

impl Line {
    fn of(powers: [u8; 4]) -> Self {
        let (mut slid, mut length, mut points) = ([0; 4], 0, 0);
        let mut tiles = powers.into_iter().filter(|&power| power != 0).peekable();
        while let Some(power) = tiles.next() {
            let merges = tiles.next_if_eq(&power).is_some();
            (slid[length], length) = (power + u8::from(merges), length + 1);
            points += u32::from(merges) << (power + 1);
        }
        Self { slid, moves: slid != powers, points, worth: worth(powers) }
    }
}

/// A position.
#[derive(Debug, Clone, Serialize)]
pub struct TwentyFortyEight {
    /// Row by row, each tile's power of two, or 0 for none.
    powers: [u8; 16],
    score: u32,
    /// The tiles that chance has still to add.
    due: u8,
    newest: u8,
}

impl TwentyFortyEight {
    #[inline]
    fn line(&self, squares: &[usize; 4]) -> &'static Line {
        &LINES
            [squares.iter().fold(0, |index, &square| index * POWERS + usize::from(self.powers[square % 16]))]
    }

    /// Whether some tile has an empty square or its equal next to it that way. All 16 are tested at once, a byte each.
    #[inline]
    fn can_slide(&self, slide: Slide) -> bool {
        const TOPS: u128 = u128::from_le_bytes([0x80; 16]);
        const INNER: u128 = TOPS & !(u128::MAX / 0xffff_ffff * 0xff);
        let is_set = |bytes: u128| (bytes + (TOPS - (TOPS >> 7))) & TOPS;
        let tiles = u128::from_le_bytes(self.powers);
        let (next, has_next) = match slide {
            Slide::Up => (tiles << 32, TOPS << 32),
            Slide::Right => (tiles >> 8, INNER >> 8),
            Slide::Down => (tiles >> 32, TOPS >> 32),
            Slide::Left => (tiles << 8, INNER),
        };
        is_set(tiles) & has_next & !(is_set(next) & is_set(next ^ tiles)) != 0
    }

    fn tile(&self, square: usize) -> u32 {
        (1 << self.powers[square]) & !1
    }
}

/// A line is good if it is empty, has tiles to merge, and rises or falls all the way. Large tiles weigh most.
fn worth(line: [u8; 4]) -> i32 {
    let weight = |power: u8| i32::from(power).pow(3);
    let (mut worth, mut rises, mut falls, mut earlier) = (0, 0, 0, 0);
    for pair in line.windows(2) {
        let change = weight(pair[1]) - weight(pair[0]);
        (rises, falls) = (rises + change.max(0), falls - change.min(0));
    }
    for power in line {
        worth += if power == 0 { 8 } else { 16 * i32::from(power == std::mem::replace(&mut earlier, power)) };
    }
    worth - 4 * rises.min(falls) - line.into_iter().map(weight).sum::<i32>() / 2
}

impl Model for TwentyFortyEight {
    type Action = Slide;

    fn step(&mut self, slide: Slide) {
        let lines = slide.lines().each_ref().map(|squares| self.line(squares));
        for (squares, line) in slide.lines().iter().zip(lines) {
            squares.iter().zip(line.slid).for_each(|(&square, power)| self.powers[square % 16] = power);
            self.score += line.points;
        }
        self.due += u8::from(lines.iter().any(|line| line.moves));
    }

    fn is_over(&self) -> bool {
        self.powers.iter().all(|&power| power != 0)
            && !self.can_slide(Slide::Up)
            && !self.can_slide(Slide::Left)
    }
}

impl Searchable for TwentyFortyEight {
    fn turn(&self) -> Turn {
        if self.due > 0 { Turn::Chance } else { Turn::Seat(0) }
    }

    fn actions(&self) -> impl Iterator<Item = Slide> {
        Slide::ALL.into_iter().filter(|&slide| self.can_slide(slide))
    }

    fn default_action(&self) -> Slide {
        self.actions().next().unwrap_or(Slide::Up)
    }

    fn value(&self) -> f64 {
        if self.is_over() {
            return STUCK;
        }
        let along = |slide: Slide| slide.lines().iter().map(|squares| self.line(squares).worth).sum::<i32>();
        (along(Slide::Up) + along(Slide::Left)).into()
    }

    fn return_for(&self, _seat: usize) -> f64 {
        self.score.into()
    }

    fn board(&self) -> Option<Board> {
        Some(Board::new(4, 4, 16, &[Symmetry::LeftRight, Symmetry::Diagonal]))
    }

    fn squares(&self, out: &mut [u8]) {
        out.copy_from_slice(&self.powers);
    }

    fn merge_key(&self) -> Option<u128> {
        Some(u128::from_le_bytes(self.powers))
    }

    /// Twice the square, and one more for a 4.
    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        let empty = (0..16).filter(|&square| self.powers[square as usize] == 0);
        let each = 1.0 / empty.clone().count() as f64;
        empty.flat_map(move |square| {
            [(2 * square, each * (1.0 - CHANCE_OF_FOUR)), (2 * square + 1, each * CHANCE_OF_FOUR)]
        })
    }

    fn resolve(&mut self, outcome: u64) {
        (self.newest, self.due) = (outcome as u8 / 2, self.due - 1);
        self.powers[usize::from(self.newest)] = 1 + outcome as u8 % 2;
    }
}

impl TurnBased for TwentyFortyEight {
    type Params = ();

    fn describe() -> Description {
        Description::new("2048", "Slide and merge tiles, while chance adds more")
            .depths([1, 2, 3, 4])
            .ladder("d", &[1, 2, 3], 60)
            .metric(Metric::mean("score", "score", "points").at_least(0.0).smooth().objective())
            .metric(Metric::rate("reached", "share of games that reach 2048").plotted())
            .metric(Metric::mean("tile", "largest tile", "").at_least(2.0).smooth())
    }

    fn start((): &(), _rng: &mut Rng) -> Result<Self> {
        Ok(Self { powers: [0; 16], score: 0, due: 2, newest: 0 })
    }

    fn all_actions(&self) -> Vec<Slide> {
        Slide::ALL.into()
    }

    /// The rows of tiles, with 0 for none.
    fn observe(&self, _seat: usize) -> impl Serialize {
        let tiles = Vec::from_iter((0..16).map(|square| self.tile(square)));
        json!({"board": Vec::from_iter(tiles.chunks(4)), "score": self.score})
    }

    /// A plane for the empty squares, and one for each power of two. The last has all the larger ones too.
    fn features(&self, out: &mut Vec<f32>) {
        let start = out.len();
        out.resize(start + 16 * 16, 0.0);
        for (square, &power) in self.powers.iter().enumerate() {
            out[start + 16 * usize::from(power.min(15)) + square] = 1.0;
        }
    }

    fn feature_shape(&self) -> Option<Vec<usize>> {
        Some(vec![16, 4, 4])
    }

    fn metrics(&self) -> Metrics {
        let largest = (0..16).map(|square| self.tile(square)).max().unwrap_or(0);
        Metrics::new().with("score", self.score).with("reached", largest >= 2048).with("tile", largest)
    }

    fn control(&self, slide: Slide) -> Option<Control> {
        Some(Control::Key(["Up", "Right", "Down", "Left"][slide as usize]))
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        // From cool to hot, and round again beyond 2048.
        const HUES: [[u8; 3]; 4] = [[150, 190, 222], [70, 176, 170], [246, 195, 84], [226, 74, 62]];
        let status = if self.is_over() { "no move is left" } else { "" };
        let plate = Nameplate { name: &players[0], colour: GOLD, figure: self.score.to_string(), status };
        canvas.board(&[plate], Vec2::splat(576.0), |canvas| {
            canvas.rect(canvas.area(), 22.0, RAISED);
            for (square, &power) in self.powers.iter().enumerate() {
                let corner = pos2(16.0, 16.0) + 140.0 * vec2((square % 4) as f32, (square / 4) as f32);
                let area = Rect::from_min_size(corner, Vec2::splat(124.0));
                canvas.rect(area, 14.0, PANEL);
                let Some(rank) = usize::from(power).checked_sub(1) else { continue };
                let [from, to] = [0, 1]
                    .map(|next| HUES[(rank / 3 + next).min(3)])
                    .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
                let colour = lit(
                    from.lerp_to_gamma(to, (rank % 3) as f32 / 3.0),
                    -0.16 * rank.saturating_sub(9) as f32,
                );
                canvas.rect(area, 14.0, lit(colour, -0.25));
                canvas.rect(area.with_max_y(area.bottom() - 7.0), 14.0, colour);
                let text = self.tile(square).to_string();
                let font = Font::bold((150.0 / text.len() as f32).min(54.0));
                canvas.text(
                    (area.center() - vec2(0.0, 3.0), Align2::CENTER_CENTER),
                    text,
                    font,
                    if rank < 9 { BACKDROP } else { INK },
                );
                if square == usize::from(self.newest) {
                    canvas.frame(area.expand(3.0), 16.0, Stroke::new(3.0, INK));
                }
            }
        });
    }
}
