//! The situations in which gestures are counted.

/// Whose gesture. It is also the index into a [`Pair`].
#[derive(Clone, Copy)]
pub(super) enum Side {
    Own,
    Theirs,
}

/// Both gestures of one game, as indices into `Gesture::ALL`.
pub(super) type Pair = [usize; 2];

/// The latest games, newest first.
pub(super) type Recent = [Pair; 6];

/// A way to sort moments into situations.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// How many games back lie the opponent's gestures that matter.
    theirs: &'static [usize],
    own: &'static [usize],
    /// Gestures are counted as steps from this side's last one, so that a habit such as "shift up
    /// after a loss" is learnt once and not three times.
    origin: Option<Side>,
    /// The number of the game matters, modulo this.
    period: usize,
}

pub(super) const CONTEXTS: [Context; 30] = [
    after(&[], &[]),
    after(&[1], &[]),
    after(&[2], &[]),
    after(&[1, 2], &[]),
    after(&[1, 2, 3], &[]),
    after(&[1, 2, 3, 4], &[]),
    after(&[1, 2, 3, 4, 5, 6], &[]),
    after(&[], &[1]),
    after(&[], &[2]),
    after(&[], &[1, 2]),
    after(&[], &[1, 2, 3]),
    after(&[], &[1, 2, 3, 4]),
    after(&[1], &[1]),
    after(&[1, 2], &[1]),
    after(&[1], &[1, 2]),
    after(&[1, 2], &[1, 2]),
    after(&[1, 2, 3], &[1, 2, 3]),
    after(&[], &[]).relative_to(Side::Theirs),
    after(&[2], &[]).relative_to(Side::Theirs),
    after(&[2, 3], &[]).relative_to(Side::Theirs),
    after(&[], &[]).relative_to(Side::Own),
    after(&[], &[2]).relative_to(Side::Own),
    after(&[], &[2, 3]).relative_to(Side::Own),
    after(&[], &[1]).relative_to(Side::Theirs),
    after(&[2], &[1, 2]).relative_to(Side::Theirs),
    after(&[2, 3], &[1, 2, 3]).relative_to(Side::Theirs),
    after(&[], &[]).every(2),
    after(&[], &[]).every(3),
    after(&[], &[]).relative_to(Side::Theirs).every(2),
    after(&[], &[]).relative_to(Side::Theirs).every(3),
];

/// The places in [`CONTEXTS`] of the plain Markov chains up to order three, on either side's gestures and on both.
pub(super) const CHAINS: [usize; 10] = [0, 1, 3, 4, 7, 9, 10, 12, 15, 16];

const fn after(theirs: &'static [usize], own: &'static [usize]) -> Context {
    Context { theirs, own, origin: None, period: 1 }
}

impl Context {
    const fn relative_to(self, side: Side) -> Self {
        Self { origin: Some(side), ..self }
    }

    const fn every(self, period: usize) -> Self {
        Self { period, ..self }
    }

    pub fn situations(&self) -> usize {
        self.period * 3_usize.pow((self.theirs.len() + self.own.len()) as u32)
    }

    /// The gesture from which steps are counted now.
    pub fn origin(&self, recent: &Recent) -> usize {
        self.origin.map_or(0, |side| recent[0][side as usize])
    }

    /// The number of the present situation, below [`Self::situations`].
    pub fn situation(&self, recent: &Recent, games: usize) -> usize {
        let origin = self.origin(recent);
        let append = |number: usize, lags: &[usize], side: Side| {
            lags.iter().fold(number, |number, lag| 3 * number + steps(origin, recent[lag - 1][side as usize]))
        };
        append(append(games % self.period, self.theirs, Side::Theirs), self.own, Side::Own)
    }
}

/// How far `gesture` lies from `origin`, going round from each gesture to the one that beats it.
pub(super) fn steps(origin: usize, gesture: usize) -> usize {
    (gesture + 3 - origin) % 3
}
