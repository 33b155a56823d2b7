//! Othello: a disc turns over each line of the other colour that it encloses, and the most discs win.

use serde::Serialize;
use serde_json::json;

use crate::discs::{BITS, Opening, spread};
use plyground_core::episode::{Control, TurnBased};
use plyground_core::scene::palette::{GOLD, lit};
use plyground_core::scene::{Canvas, Color32, Nameplate, Paint, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use plyground_core::{Board, Description, Metric, Metrics, Model, Result, Rng, Searchable, Symmetry};

/// The action of a seat that can place no disc.
pub const PASS: u8 = 64;

/// Bit `8 × row + column` stands for that square. These have none in the first or last column.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// Each way as a rotation, and the squares that a line along it can pass through.
const WAYS: [(u32, u64); 8] = {
    let (middle_rows, middle) = (0x00ff_ffff_ffff_ff00, 0x00ff_ffff_ffff_ff00 & INNER);
    [
        (1, INNER),
        (63, INNER),
        (8, middle_rows),
        (56, middle_rows),
        (7, middle),
        (57, middle),
        (9, middle),
        (55, middle),
    ]
};

/// Each corner, the square diagonally next to it, and the two beside it.
const CORNERS: [[u64; 3]; 4] = [
    [1, 1 << 9, 1 << 1 | 1 << 8],
    [1 << 7, 1 << 14, 1 << 6 | 1 << 15],
    [1 << 56, 1 << 49, 1 << 48 | 1 << 57],
    [1 << 63, 1 << 54, 1 << 55 | 1 << 62],
];

/// A position. The default is the usual start.
#[derive(Debug, Clone, Serialize)]
pub struct Othello {
    /// Black's and white's.
    discs: [u64; 2],
    mover: usize,
    /// Where each could place a disc.
    open: [u64; 2],
    latest: u8,
}

impl Default for Othello {
    fn default() -> Self {
        Self::of([1 << 28 | 1 << 35, 1 << 27 | 1 << 36], 0, PASS)
    }
}

/// The unbroken lines of `other` that run from the squares `from` along a way.
fn lines(from: u64, other: u64, (turn, through): (u32, u64)) -> u64 {
    (0..6).fold(0, |line, _| line | (line | from).rotate_left(turn) & other & through)
}

/// In the picture.
fn centre(square: u8) -> Pos2 {
    pos2(55.0 + 70.0 * f32::from(square % 8), 55.0 + 70.0 * f32::from(square / 8))
}

fn squares(bits: u64) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
        .take_while(|&bits| bits != 0)
        .map(|bits| bits.trailing_zeros() as u8)
}

impl Othello {
    fn of(discs: [u64; 2], mover: usize, latest: u8) -> Self {
        let ends =
            |own, other| WAYS.iter().fold(0, |ends, &way| ends | lines(own, other, way).rotate_left(way.0));
        let open =
            [ends(discs[0], discs[1]), ends(discs[1], discs[0])].map(|ends| ends & !(discs[0] | discs[1]));
        Self { discs, mover, open, latest }
    }

    fn margin(&self) -> f64 {
        f64::from(self.discs[0].count_ones()) - f64::from(self.discs[1].count_ones())
    }

    fn owner(&self, square: u8) -> Option<usize> {
        self.discs.iter().position(|discs| discs >> square & 1 == 1)
    }

    /// Mobility and corners count for a seat, and discs that give an empty corner away count against it.
    fn strength(&self, seat: usize) -> f64 {
        let count = |squares: u64| f64::from((self.discs[seat] & squares).count_ones());
        let near = |&[corner, diagonal, beside]: &[u64; 3]| match (self.discs[0] | self.discs[1]) & corner {
            0 => -12.0 * count(diagonal) - 4.0 * count(beside),
            _ => 30.0 * count(corner),
        };
        3.0 * f64::from(self.open[seat].count_ones()) + CORNERS.iter().map(near).sum::<f64>()
    }
}

impl Model for Othello {
    /// `8 × row + column`, or [`PASS`].
    type Action = u8;

    fn step(&mut self, square: u8) {
        if self.is_over() {
            return;
        }
        let (mut discs, mover) = (self.discs, self.mover);
        let placed = 1_u64.checked_shl(square.into()).unwrap_or(0);
        let enclosed = |&way: &(u32, u64)| {
            let line = lines(placed, discs[1 - mover], way);
            if line.rotate_left(way.0) & discs[mover] == 0 { 0 } else { line }
        };
        let turned = WAYS.iter().map(enclosed).fold(0, |all, line| all | line);
        discs[mover] |= placed | turned;
        discs[1 - mover] ^= turned;
        *self = Self::of(discs, 1 - mover, square);
    }

    fn is_over(&self) -> bool {
        self.open == [0, 0]
    }
}

impl Searchable for Othello {
    const SIDES: u32 = 2;

    fn minimises(&self) -> bool {
        self.mover == 1
    }

    #[inline]
    fn actions(&self) -> impl Iterator<Item = u8> {
        let open = self.open[self.mover];
        squares(open).chain((open == 0).then_some(PASS))
    }

    fn value(&self) -> f64 {
        if self.is_over() { 1000.0 * self.margin() } else { self.strength(0) - self.strength(1) }
    }

    fn board(&self) -> Option<Board> {
        Some(Board::new(8, 8, 3, &[Symmetry::LeftRight, Symmetry::Diagonal]))
    }

    fn squares(&self, out: &mut [u8]) {
        for (row, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let [own, other] = self.discs.map(|discs| spread((discs >> (8 * row)) as u8));
            *out = (own + 2 * other).to_le_bytes();
        }
    }

    fn action_key(&self, square: u8) -> Option<usize> {
        Some(square.into())
    }

    fn merge_key(&self) -> Option<u128> {
        // The middle is never empty, so one of its bits is free to say who moves.
        Some(
            u128::from(self.discs[0]) << 64
                | u128::from(self.discs[1] & !(1 << 27) | (self.mover as u64) << 27),
        )
    }
}

impl TurnBased for Othello {
    type Params = Opening<40>;

    fn describe() -> Description {
        Self::Params::declared_in(Description::new("othello", "Enclose the other's discs to turn them over"))
            .ladder("d", &[1, 2, 3, 4, 5, 6, 7], 300)
            .metric(Metric::mean("margin", "margin of a", "discs").smooth().at_least(-64.0).at_most(64.0))
    }

    fn start(opening: &Self::Params, rng: &mut Rng) -> Result<Self> {
        opening.play(rng)
    }

    fn all_actions(&self) -> Vec<u8> {
        (0..=PASS).collect()
    }

    /// The rows, with 1 for the first seat's discs, 2 for the second's and 0 for none.
    fn observe(&self, _seat: usize) -> impl Serialize {
        let squares = Vec::from_iter((0..64).map(|square| self.owner(square).map_or(0, |seat| seat + 1)));
        json!({"board": Vec::from_iter(squares.chunks(8)), "to_move": self.mover})
    }

    /// A plane for the seat's own discs, and one for the other's.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        let rows =
            [seat, 1 - seat].map(|own| self.discs[own].to_le_bytes().map(|row| BITS[usize::from(row)]));
        out.extend_from_slice(rows.as_flattened().as_flattened());
    }

    fn feature_shape(&self) -> Option<Vec<usize>> {
        Some(vec![2, 8, 8])
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("margin", self.margin())
    }

    fn control(&self, square: u8) -> Option<Control> {
        (square != PASS).then(|| Control::Click(Rect::from_center_size(centre(square), Vec2::splat(70.0))))
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let (colours, baize) =
            ([Color32::from_gray(28), Color32::from_gray(238)], Color32::from_rgb(38, 128, 84));
        let plates = [0, 1].map(|seat| {
            let figure = self.discs[seat].count_ones().to_string();
            Nameplate { name: &players[seat], colour: colours[seat], figure, status: self.status(seat) }
        });
        canvas.board(&plates, Vec2::splat(600.0), |canvas| {
            canvas.rect(canvas.area(), 18.0, Color32::from_rgb(92, 62, 40));
            canvas.rect(canvas.area().shrink(18.0), 4.0, lit(baize, -0.45));
            for square in 0..64 {
                canvas.rect(Rect::from_center_size(centre(square), Vec2::splat(67.0)), 3.0, baize);
                let Some(colour) = self.owner(square).map(|seat| colours[seat]) else { continue };
                let disc = Rect::from_center_size(centre(square), Vec2::splat(56.0));
                canvas.circle(centre(square) + vec2(0.0, 3.0), 28.0, lit(baize, -0.5));
                canvas.circle(
                    centre(square),
                    28.0,
                    Paint::downward(disc, lit(colour, 0.16), lit(colour, -0.14)),
                );
            }
            for square in squares(self.open[self.mover]) {
                canvas.ring(centre(square), 9.0, Stroke::new(2.5, lit(baize, 0.4)));
            }
            if self.latest != PASS {
                canvas.circle(centre(self.latest), 6.0, lit(GOLD, -0.1));
            }
        });
    }
}
