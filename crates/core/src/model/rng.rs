//! The random number generator.

use std::cell::Cell;
use std::convert::Infallible;

use rand::rand_core::utils::fill_bytes_via_next_word;
use rand::{SeedableRng, TryRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize, Serializer};

thread_local! {
    static COPIES: Cell<u64> = const { Cell::new(0) };
    static IS_VEILED: Cell<bool> = const { Cell::new(false) };
}

/// The generator behind every stream: PCG-64, which gives the same numbers on every platform.
// It is a type of our own so that the check of fairness can count its copies, hide it, and change one of its draws.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Rng {
    stream: Pcg64,
    /// This word comes out inverted.
    #[serde(skip)]
    altered: u64,
}

impl Rng {
    /// For asking whether a game draws anything. Making it costs nothing if the game does not.
    #[inline]
    pub(crate) fn idle() -> Self {
        Self { stream: Pcg64::new(0, 0), altered: 0 }
    }

    /// The same stream, but for the draw that comes after so many.
    pub(crate) fn altering(self, draws: usize) -> Self {
        let mut ahead = self.stream.clone();
        let Ok(altered) = (0..=draws).try_fold(0, |_, _| ahead.try_next_u64());
        Self { altered, ..self }
    }

    /// While `run` runs, every stream serialises as nothing.
    pub(crate) fn veiled<T>(run: impl FnOnce() -> T) -> T {
        IS_VEILED.set(true);
        let result = run();
        IS_VEILED.set(false);
        result
    }

    /// How many streams `run` copies.
    pub(crate) fn copies_in(run: impl FnOnce()) -> u64 {
        let before = COPIES.get();
        run();
        COPIES.get() - before
    }
}

impl Clone for Rng {
    fn clone(&self) -> Self {
        COPIES.set(COPIES.get() + 1);
        Self { stream: self.stream.clone(), altered: self.altered }
    }
}

impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if IS_VEILED.get() { serializer.serialize_unit() } else { self.stream.serialize(serializer) }
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|word| word as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.stream.try_next_u64().map(|word| if word == self.altered { !word } else { word })
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

impl SeedableRng for Rng {
    type Seed = <Pcg64 as SeedableRng>::Seed;

    #[inline]
    fn from_seed(seed: Self::Seed) -> Self {
        Self { stream: Pcg64::from_seed(seed), altered: 0 }
    }
}
