//! What Connect Four and Othello share: a random opening, and boards that are a bit for each square.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use plyground_core::{Description, Error, Result, Rng, Searchable};

/// Without one, two deterministic players would always play the same game.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Opening<const MOST: u8> {
    opening: u8,
}

impl<const MOST: u8> Default for Opening<MOST> {
    fn default() -> Self {
        Self { opening: 4 }
    }
}

impl<const MOST: u8> Opening<MOST> {
    pub(crate) fn declared_in(description: Description) -> Description {
        description
            .param("opening", &format!("the random moves that come first, up to {MOST}"), "moves")
            .true_start("opening", 0)
            .conditions(["opening"])
            .worlds_from(["opening"])
    }

    /// It is drawn again if it ends the game.
    pub(crate) fn play<G: Searchable + Default>(&self, rng: &mut Rng) -> Result<G> {
        if self.opening > MOST {
            return Err(Error::param("opening", format!("it must be from 0 to {MOST}")));
        }
        let mut game = G::default();
        for _ in 0..self.opening {
            let open = Vec::from_iter(game.actions());
            game.step(open[rng.random_range(0..open.len())]);
            if game.is_over() {
                return self.play(rng);
            }
        }
        Ok(game)
    }
}

/// The bits of each byte as features, from the lowest.
pub(crate) static BITS: [[f32; 8]; 256] = {
    let (mut all, mut place) = ([[0.0; 8]; 256], 0);
    while place < 256 * 8 {
        all[place / 8][place % 8] = ((place / 8) >> (place % 8) & 1) as f32;
        place += 1;
    }
    all
};

/// A byte for each of these bits, from the lowest.
pub(crate) fn spread(bits: u8) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    ((((u64::from(bits) * EACH) & 0x8040_2010_0804_0201) + 0x7f * EACH) >> 7) & EACH
}
