//! The sum of one weight for each tuple of squares, in each of its images.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Shape;
use crate::model::{MAX_SEATS, Searchable, Turn};

/// What a network is shown of a state.
#[derive(Debug, Clone)]
pub struct Sight {
    squares: Vec<u8>,
    turn: Turn,
    pub is_over: bool,
    /// What each head has for certain. The network estimates what is to come.
    pub earned: [f32; MAX_SEATS],
}

impl Default for Sight {
    fn default() -> Self {
        Self { squares: Vec::new(), turn: Turn::Chance, is_over: false, earned: [0.0; MAX_SEATS] }
    }
}

impl Sight {
    #[inline]
    pub fn look(&mut self, state: &impl Searchable, network: &Network) {
        let rules = &network.shape.rules;
        (self.is_over, self.earned[0]) = (state.is_over(), 0.0);
        if !rules.is_opposed {
            (0..rules.seats).for_each(|seat| self.earned[seat] = state.return_for(seat) as f32);
        } else if self.is_over {
            let lead = state.return_for(0) - state.return_for(1);
            self.earned[0] = f32::from(lead > 0.0) - f32::from(lead < 0.0);
        }
        if !self.is_over {
            self.turn = state.turn();
            self.squares.resize(rules.board.squares(), 0);
            state.squares(&mut self.squares);
        }
    }
}

/// The place of each lookup for the last board that was seen. The next is seldom far from it, so only its changes cost.
#[derive(Debug, Default)]
pub struct Cursor {
    network: u64,
    squares: Vec<u8>,
    pub places: Vec<u32>,
}

#[derive(Debug)]
pub struct Network {
    pub shape: Shape,
    /// Tuple by tuple.
    pub weights: Vec<f32>,
    /// By square and kind: what that adds to the place of each lookup.
    shifts: Vec<u32>,
    /// Those of an empty board.
    first_places: Vec<u32>,
    entries: u32,
    /// It tells a cursor that was another network's.
    number: u64,
}

impl Network {
    /// All its weights are 0.
    pub fn new(shape: Shape) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(1);
        let (images, kinds) = (shape.rules.board.images(), usize::from(shape.rules.board.kinds));
        let (lookups, span) = (shape.tuples.len() * images.len(), shape.weights_of_a_tuple());
        let mut shifts = vec![0; shape.rules.board.squares() * kinds * lookups];
        for lookup in 0..lookups {
            let (tuple, image) = (&shape.tuples[lookup / images.len()], &images[lookup % images.len()]);
            for (digit, kind) in (0..tuple.len()).flat_map(|digit| (0..kinds).map(move |kind| (digit, kind)))
            {
                shifts[(image[tuple[digit]] * kinds + kind) * lookups + lookup] +=
                    (kind * kinds.pow(digit as u32)) as u32;
            }
        }
        Self {
            weights: vec![0.0; shape.tuples.len() * span],
            first_places: (0..lookups).map(|lookup| (lookup / images.len() * span) as u32).collect(),
            entries: shape.entries() as u32,
            number: MADE.fetch_add(1, Relaxed),
            shifts,
            shape,
        }
    }

    /// How many weights make one value.
    pub fn lookups(&self) -> usize {
        self.first_places.len()
    }

    /// Moves `cursor` to a `sight` that is not over. Returns what its first head adds to the cursor's places.
    pub fn seek(&self, cursor: &mut Cursor, sight: &Sight, last_mover: usize) -> u32 {
        if cursor.network != self.number {
            let (squares, places) = (vec![0; sight.squares.len()], self.first_places.clone());
            *cursor = Cursor { network: self.number, squares, places };
        }
        let (kinds, lookups) = (usize::from(self.shape.rules.board.kinds), self.lookups());
        for (part, (before, now)) in cursor.squares.chunks_mut(64).zip(sight.squares.chunks(64)).enumerate() {
            let mut changed = changes(before, now);
            while changed != 0 {
                let place = changed.trailing_zeros() as usize;
                let shifts = |kind: u8| {
                    &self.shifts[((64 * part + place) * kinds + usize::from(kind).min(kinds - 1)) * lookups..]
                        [..lookups]
                };
                for ((own, less), more) in
                    cursor.places.iter_mut().zip(shifts(before[place])).zip(shifts(now[place]))
                {
                    *own = own.wrapping_sub(*less).wrapping_add(*more);
                }
                changed &= changed - 1;
            }
            before.copy_from_slice(now);
        }
        self.offset(self.shape.plane(sight.turn, last_mover))
    }

    /// What so many planes add to a place.
    pub fn offset(&self, planes: usize) -> u32 {
        planes as u32 * self.entries
    }

    /// What is still to come for one head, whose weights lie `offset` beyond these `places`.
    pub fn estimate(&self, places: &[u32], offset: u32) -> f32 {
        let (weights, (fours, rest)) = (&self.weights[offset as usize..], places.as_chunks::<4>());
        let sums = fours.iter().fold([0.0_f32; 4], |sums, four| {
            std::array::from_fn(|lane| sums[lane] + weights[four[lane] as usize])
        });
        let sum = rest.iter().fold(sums.iter().sum(), |sum: f32, &place| sum + weights[place as usize]);
        if self.shape.rules.is_opposed { libm::tanhf(sum) } else { sum }
    }

    pub fn value(&self, cursor: &mut Cursor, sight: &Sight, last_mover: usize, head: usize) -> f32 {
        if sight.is_over {
            return sight.earned[head];
        }
        let offset = self.seek(cursor, sight, last_mover) + self.offset(head);
        sight.earned[head] + self.estimate(&cursor.places, offset)
    }
}

/// A bit for each of up to 64 places in which they differ. A branch for each would be mispredicted.
fn changes(before: &[u8], now: &[u8]) -> u64 {
    let ((eights, rest), (others, other_rest)) = (before.as_chunks::<8>(), now.as_chunks::<8>());
    let of_eight = |(before, now): (&[u8; 8], &[u8; 8])| {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let differing = u64::from_le_bytes(*before) ^ u64::from_le_bytes(*now);
        ((((differing & LOW) + LOW) | differing) & !LOW).wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    let last =
        rest.iter().zip(other_rest).rev().fold(0, |bits, (before, now)| bits << 1 | u64::from(before != now));
    eights.iter().zip(others).rev().map(of_eight).fold(last, |bits, eight| bits << 8 | eight)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::Rules;
    use super::*;
    use crate::model::{Board, Seed, Symmetry};

    #[test]
    fn a_cursor_finds_the_plain_sum_and_it_is_the_same_in_every_image() {
        let mut cursor = Cursor::default();
        for seed in 0..40 {
            let mut rng = Seed::new(seed).rng();
            let (side, kinds) = (rng.random_range(2..12), rng.random_range(2..6));
            let board =
                Board::new(side, side, kinds, &[Symmetry::Diagonal, Symmetry::UpDown][..seed as usize % 3]);
            let images = board.images();
            assert_eq!(images.len(), [1, 2, 8][seed as usize % 3]);
            let rules = Rules { board, seats: 1, is_opposed: false };
            let mut network =
                Network::new(Shape::new(rules, false, [Some(5), Some(3)], Seed::new(seed)).unwrap());
            network.weights.fill_with(|| rng.random_range(-99..99) as f32);
            for _ in 0..10 {
                let squares = Vec::from_iter((0..side * side).map(|_| rng.random_range(0..=kinds)));
                let mut plain = 0.0;
                for (table, tuple) in
                    network.weights.chunks(network.shape.entries()).zip(&network.shape.tuples)
                {
                    for image in &images {
                        let digits = tuple.iter().rev().map(|&square| squares[image[square]].min(kinds - 1));
                        plain += table
                            [digits.fold(0, |place, digit| place * usize::from(kinds) + usize::from(digit))];
                    }
                }
                for image in &images {
                    let sight = Sight {
                        squares: image.iter().map(|&own| squares[own]).collect(),
                        ..Sight::default()
                    };
                    assert_eq!(network.value(&mut cursor, &sight, 0, 0), plain, "{seed}");
                }
            }
        }
    }
}
