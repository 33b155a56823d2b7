//! Which squares a network looks at together, and where it keeps the weight of what it finds there.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, in_range};
use crate::limits;
use crate::model::{Board, MAX_SEATS, Searchable, Seed, Turn};

/// Training keeps 20 bytes for each weight.
const MAX_WEIGHTS: f64 = 32e6;

/// By default a tuple is as long as this, and as gives a table of at most so many entries.
const USUAL_LENGTH: usize = 8;
const USUAL_ENTRIES: f64 = 1.1e6;

/// By default there are so many lookups for each square, and at most so many in all.
const LOOKUPS: (usize, usize) = (8, 480);

/// How often a walk goes straight on. Lines decide most board games, and a plain random walk seldom covers one.
const MOMENTUM: f64 = 0.65;

/// All that a network knows of its game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub board: Board,
    pub seats: usize,
    /// Whether two seats play only to win. One value from −1 to 1 then speaks for both.
    pub is_opposed: bool,
}

impl Rules {
    /// Refuses a game that no network can evaluate.
    pub fn of(state: &impl Searchable) -> Result<Self> {
        let board = state.board().ok_or_else(Self::no_board)?;
        if state.hides() {
            return Err(Error::input("it hides information, which an evaluation of its board would see"));
        }
        board.check().map_err(|error| error.at("its board"))?;
        Ok(Self {
            board,
            seats: state.seats(),
            is_opposed: state.seats() == 2 && state.value_for(0).is_none(),
        })
    }

    pub(crate) fn no_board() -> Error {
        Error::input("it has no board to learn an evaluation from")
            .with_advice("declare its squares, or train a policy on its Gymnasium environment")
    }

    /// How many values a state has.
    pub fn heads(&self) -> usize {
        if self.is_opposed { 1 } else { self.seats }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    #[serde(flatten)]
    pub rules: Rules,
    pub has_chance: bool,
    /// All have the same number of squares.
    pub tuples: Vec<Vec<usize>>,
}

impl Shape {
    /// With `count` tuples of this `length`, each of which is grown at random from one square.
    pub fn new(
        rules: Rules,
        has_chance: bool,
        [count, length]: [Option<usize>; 2],
        seed: Seed,
    ) -> Result<Self> {
        let mut shape = Self { rules, has_chance, tuples: Vec::new() };
        let (board, planes) = (&shape.rules.board, shape.planes() as f64);
        let (images, entries) =
            (board.images(), |length: usize| libm::pow(board.kinds.into(), length as f64));
        let lookups = (LOOKUPS.0 * board.squares()).min(LOOKUPS.1);
        let count = in_range("tuples", count.unwrap_or(lookups.div_ceil(images.len())), 1..=1000)?;
        let fits =
            |&length: &usize| entries(length) <= USUAL_ENTRIES.min(MAX_WEIGHTS / planes / count as f64);
        let usual = (1..=USUAL_LENGTH.min(board.squares())).rfind(fits).unwrap_or(1);
        let length = in_range("length", length.unwrap_or(usual), 1..=board.squares())?;

        let (mut rng, mut uses) = (seed.rng(), vec![0_usize; board.squares()]);
        let mut tuples = Vec::new();
        for _ in 0..count {
            // Each starts where the others have looked least.
            let first = (0..uses.len()).min_by_key(|&square| (uses[square], rng.random::<u32>()));
            let mut tuple = Vec::from_iter(first);
            let (mut before, mut at) = (tuple[0], tuple[0]);
            while tuple.len() < length {
                let near = Vec::from_iter(board.neighbours(at));
                let ahead =
                    near.iter().find(|&&next| next + before == 2 * at).filter(|_| rng.random_bool(MOMENTUM));
                (before, at) = (at, *ahead.unwrap_or_else(|| &near[rng.random_range(0..near.len())]));
                tuple.extend((!tuple.contains(&at)).then_some(at));
            }
            images.iter().for_each(|image| tuple.iter().for_each(|&square| uses[image[square]] += 1));
            tuples.push(tuple);
        }
        shape.tuples = tuples;
        shape.check().map(|()| shape)
    }

    /// A file may hold any shape.
    pub(super) fn check(&self) -> Result<()> {
        let (board, length) = (&self.rules.board, self.tuples.first().map_or(0, Vec::len));
        board.check()?;
        in_range("seats", self.rules.seats, 1..=MAX_SEATS)?;
        in_range("tuples", self.tuples.len(), 1..=1000)?;
        if self
            .tuples
            .iter()
            .any(|own| own.len() != length || own.iter().any(|&square| square >= board.squares()))
        {
            return Err(Error::input("its tuples do not fit its board"));
        }
        let weights =
            libm::pow(board.kinds.into(), length as f64) * (self.planes() * self.tuples.len()) as f64;
        limits::at_most(MAX_WEIGHTS, "the network has", weights, "weights")
    }

    /// A tuple has a table for each head, and with several seats for each whose turn it is. Before a chance step that
    /// is not known yet, so there it goes by who has just moved.
    fn planes(&self) -> usize {
        let seats = self.rules.seats;
        self.rules.heads() * if seats > 1 && self.has_chance { 2 * seats } else { seats }
    }

    /// Those of one table.
    pub fn entries(&self) -> usize {
        usize::from(self.rules.board.kinds).pow(self.tuples[0].len() as u32)
    }

    pub fn weights_of_a_tuple(&self) -> usize {
        self.planes() * self.entries()
    }

    /// Which of the planes has the first head of a state.
    pub(super) fn plane(&self, turn: Turn, last_mover: usize) -> usize {
        let seats = self.rules.seats;
        self.rules.heads()
            * match turn {
                Turn::Seat(seat) => seat,
                Turn::Chance if seats > 1 && self.has_chance => seats + last_mover,
                Turn::Chance => last_mover,
            }
    }
}
