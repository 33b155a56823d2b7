//! Connect Four: two players drop discs into seven columns, until one has four in a line.

use serde::Serialize;
use serde_json::json;

use crate::discs::{BITS, Opening, spread};
use plyground_core::episode::{Control, TurnBased};
use plyground_core::scene::palette::{BACKDROP, BLUE, GOLD, INK, lit};
use plyground_core::scene::{Canvas, Color32, Nameplate, Paint, Rect, Stroke, pos2, vec2};
use plyground_core::{Board, Description, Metric, Metrics, Model, Result, Rng, Searchable, Symmetry};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;

/// A column takes seven bits, from its bottom. The spare one keeps lines from wrapping round.
const BOTTOM: u64 = 0x0000_0408_1020_4081;
const SQUARES: u64 = BOTTOM * 0b11_1111;

/// The shifts to the next square up, across and along each diagonal.
const WAYS: [u32; 4] = [1, 7, 6, 8];

const WIN: f64 = 1000.0;

/// A position. The default is the empty board.
#[derive(Debug, Clone, Default, Serialize)]
pub struct ConnectFour {
    /// Each seat's, as bits.
    discs: [u64; 2],
    moves: u8,
    is_won: bool,
    /// The bit of the latest disc.
    latest: u64,
}

fn bit(column: u8, row: u8) -> u64 {
    1 << (column * (ROWS + 1) + row)
}

/// A bit for each column, and above them one that means nothing. The product gathers every seventh bit into one byte.
fn row_of(discs: u64, row: u8) -> u8 {
    (((discs >> row) & BOTTOM).wrapping_mul(0x0104_1041_0410_0000) >> 56) as u8
}

/// The first square of each line of four along `way`.
fn fours(discs: u64, way: u32) -> u64 {
    let pairs = discs & (discs >> way);
    pairs & (pairs >> (2 * way))
}

/// The squares that would give `discs` a line of four.
fn threats(discs: u64) -> u64 {
    let along = |way: u32| {
        let (before, after) = ((discs << way) & (discs << (2 * way)), (discs >> way) & (discs >> (2 * way)));
        before & ((discs << (3 * way)) | (discs >> way)) | after & ((discs >> (3 * way)) | (discs << way))
    };
    WAYS.into_iter().fold(0, |all, way| all | along(way)) & SQUARES
}

impl ConnectFour {
    fn mover(&self) -> usize {
        usize::from(self.moves % 2)
    }

    fn filled(&self) -> u64 {
        self.discs[0] | self.discs[1]
    }

    /// The bit that a disc in `column` falls to.
    fn landing(&self, column: u8) -> u64 {
        (self.filled() + bit(column, 0)) & (0b11_1111 * bit(column, 0))
    }

    fn owner(&self, column: u8, row: u8) -> Option<usize> {
        self.discs.iter().position(|discs| discs & bit(column, row) != 0)
    }

    /// Threats count most, and double on the rows that the seat gets if the board fills up. Then come the middle columns.
    fn strength(&self, seat: usize) -> u32 {
        let (own, middle) = (self.discs[seat], 0b11_1111 * bit(3, 0));
        let open = threats(own) & !self.filled();
        let on_own_rows = open & ((BOTTOM * 0b01_0101) << seat);
        let central = (own & (middle << 7 | middle >> 7)).count_ones() + 3 * (own & middle).count_ones();
        8 * (open.count_ones() + on_own_rows.count_ones()) + central
    }
}

impl Model for ConnectFour {
    /// A column, from 0.
    type Action = u8;

    #[inline]
    fn step(&mut self, column: u8) {
        if self.is_over() {
            return;
        }
        let mover = self.mover();
        self.latest = self.landing(column);
        self.discs[mover] |= self.latest;
        self.is_won = WAYS.iter().fold(0, |all, &way| all | fours(self.discs[mover], way)) != 0;
        self.moves += 1;
    }

    fn is_over(&self) -> bool {
        self.is_won || self.moves == COLUMNS * ROWS
    }
}

impl Searchable for ConnectFour {
    const SIDES: u32 = 2;

    fn minimises(&self) -> bool {
        self.mover() == 1
    }

    /// The middle first, since it is usually best and a search then prunes more.
    #[inline]
    fn actions(&self) -> impl Iterator<Item = u8> {
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(|&column| self.filled() & bit(column, ROWS - 1) == 0)
    }

    fn default_action(&self) -> u8 {
        self.actions().next().unwrap_or(0)
    }

    /// An early win is worth most.
    fn value(&self) -> f64 {
        match (self.is_won, self.is_over()) {
            (true, _) => (WIN - f64::from(self.moves)) * [-1.0, 1.0][self.mover()],
            (_, true) => 0.0,
            _ => f64::from(self.strength(0)) - f64::from(self.strength(1)),
        }
    }

    /// Nobody can win before their next move.
    fn upper_bound(&self, _steps: u32) -> f64 {
        WIN - f64::from(self.moves + 1 + self.moves % 2)
    }

    fn lower_bound(&self, _steps: u32) -> f64 {
        f64::from(self.moves + 2 - self.moves % 2) - WIN
    }

    fn board(&self) -> Option<Board> {
        Some(Board::new(ROWS.into(), COLUMNS.into(), 3, &[Symmetry::LeftRight]))
    }

    fn squares(&self, out: &mut [u8]) {
        let mut all = [0; 6 * 7 + 1];
        for row in 0..ROWS {
            let [own, other] = self.discs.map(|discs| spread(row_of(discs, row)));
            all[usize::from(row * COLUMNS)..][..8].copy_from_slice(&(own + 2 * other).to_le_bytes());
        }
        out.copy_from_slice(&all[..6 * 7]);
    }

    fn action_key(&self, column: u8) -> Option<usize> {
        Some(self.landing(column).trailing_zeros() as usize)
    }

    fn merge_key(&self) -> Option<u128> {
        Some(u128::from(self.discs[0]) << 64 | u128::from(self.discs[1]))
    }
}

impl TurnBased for ConnectFour {
    type Params = Opening<20>;

    fn describe() -> Description {
        Self::Params::declared_in(Description::new("connect-four", "Drop discs until four are in a line"))
            .title("Connect Four")
            .ladder("d", &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 500)
            .metric(Metric::mean("discs", "discs at the end", ""))
    }

    fn start(opening: &Self::Params, rng: &mut Rng) -> Result<Self> {
        opening.play(rng)
    }

    fn all_actions(&self) -> Vec<u8> {
        (0..COLUMNS).collect()
    }

    /// The rows from the top, with 1 for the first seat's discs, 2 for the second's and 0 for none.
    fn observe(&self, _seat: usize) -> impl Serialize {
        let row = |row| {
            Vec::from_iter((0..COLUMNS).map(|column| self.owner(column, row).map_or(0, |seat| seat + 1)))
        };
        json!({"board": Vec::from_iter((0..ROWS).rev().map(row)), "to_move": self.mover()})
    }

    /// A plane for the seat's own discs, and one for the other's.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        let mut planes = [0.0; 2 * 6 * 7 + 1];
        for place in 0..2 * ROWS {
            let bits = row_of(self.discs[seat ^ usize::from(place / ROWS)], ROWS - 1 - place % ROWS);
            planes[usize::from(place * COLUMNS)..][..8].copy_from_slice(&BITS[usize::from(bits)]);
        }
        out.extend_from_slice(&planes[..2 * 6 * 7]);
    }

    fn feature_shape(&self) -> Option<Vec<usize>> {
        Some(vec![2, ROWS.into(), COLUMNS.into()])
    }

    fn metrics(&self) -> Metrics {
        Metrics::new().with("discs", self.moves)
    }

    fn control(&self, column: u8) -> Option<Control> {
        Some(Control::Click(Rect::from_min_size(
            pos2(15.0 + 80.0 * f32::from(column), 15.0),
            vec2(80.0, 480.0),
        )))
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let colours = [GOLD, Color32::from_rgb(226, 74, 62)];
        let plates = [0, 1].map(|seat| Nameplate {
            name: &players[seat],
            colour: colours[seat],
            figure: String::new(),
            status: self.status(seat),
        });
        let starts = WAYS.map(|way| (fours(self.discs[1 - self.mover()], way), way));
        let winning = starts
            .iter()
            .fold(0, |all, &(first, way)| (0..4).fold(all, |all, along| all | first << (along * way)));
        canvas.board(&plates, vec2(590.0, 520.0), |canvas| {
            let frame = Rect::from_min_size(pos2(0.0, 0.0), vec2(590.0, 510.0));
            canvas.rect(frame.translate(vec2(0.0, 10.0)), 24.0, lit(BLUE, -0.5));
            canvas.rect(frame, 24.0, Paint::downward(frame, BLUE, lit(BLUE, -0.22)));
            for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
                let centre = pos2(55.0 + 80.0 * f32::from(column), 455.0 - 80.0 * f32::from(row));
                canvas.circle(centre, 35.0, lit(BLUE, -0.45));
                let colour = self.owner(column, row).map(|seat| colours[seat]);
                canvas.circle(centre + vec2(0.0, 1.0), 32.0, colour.unwrap_or(BACKDROP));
                colour.inspect(|&colour| {
                    canvas.ring(centre + vec2(0.0, 1.0), 22.0, Stroke::new(3.0, lit(colour, -0.16)))
                });
                if winning & bit(column, row) != 0 {
                    canvas.ring(centre, 33.0, Stroke::new(6.0, INK));
                } else if self.latest == bit(column, row) {
                    canvas.circle(centre + vec2(0.0, 1.0), 6.0, INK);
                }
            }
        });
    }
}
