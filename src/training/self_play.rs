//! Games of a network against itself, and the errors of its values in them by TD(λ).

use rand::RngExt;

use super::Settings;
use crate::episode::{AnyEpisode, AnySetup};
use crate::{Result, Rng, Trial};
use plyground_core::learning::{Cursor, Network, Sight};
use plyground_core::model::MAX_SEATS;

/// So many games are under way at once, and each makes so many moves between two updates. Results depend on both,
/// and so not on the threads.
pub(super) const LANES: u64 = 64;
const MOVES: usize = 32;

/// By head.
type Values = [f32; MAX_SEATS];

/// What a state tells of the one before it.
#[derive(Clone, Copy)]
enum Link {
    /// The best move has led to it.
    Greedy,
    /// Another move has, or the game is over, and this is all that counts.
    Cut(Values),
    /// Chance has led to it, and the next move says more.
    Through,
}

#[derive(Clone, Copy)]
struct Visit {
    link: Link,
    value: Values,
    /// Unless it is over: what was certain there.
    earned: Option<Values>,
}

struct Game {
    episode: Box<dyn AnyEpisode>,
    rng: Rng,
    random_moves: u32,
}

/// Plays its games one after another.
pub(super) struct Lane {
    numbers: std::iter::StepBy<std::ops::Range<u64>>,
    game: Option<Game>,
    cursor: Cursor,
    sight: Sight,
    afterstates: Vec<Values>,
    visits: Vec<Visit>,
    /// The lookups of each visit that is not over, for its first head.
    pub places: Vec<u32>,
    /// Where a value's lookups start in `places`, what its head adds to them, and how far it was too low.
    pub errors: Vec<(usize, u32, f32)>,
    pub finished: u64,
    pub evaluations: u64,
}

impl Lane {
    pub fn new(numbers: std::ops::Range<u64>) -> Self {
        let (game, cursor, sight, afterstates, visits, places, errors) = Default::default();
        let numbers = numbers.step_by(LANES as usize);
        Self {
            numbers,
            game,
            cursor,
            sight,
            afterstates,
            visits,
            places,
            errors,
            finished: 0,
            evaluations: 0,
        }
    }

    /// Plays its next moves, and finds their errors.
    pub fn play(&mut self, setup: &dyn AnySetup, network: &Network, settings: &Settings) -> Result<()> {
        self.keep_last_visit(network);
        for _ in 0..MOVES {
            let mut game = match (self.game.take(), &mut self.numbers) {
                (Some(game), _) => game,
                (None, numbers) => match numbers.next() {
                    Some(number) => Game::start(setup, number, settings)?,
                    None => break,
                },
            };
            if game.episode.ending().is_none() {
                self.make_move(&mut game, network, settings)?;
            }
            match game.episode.ending() {
                None => self.game = Some(game),
                Some(_) => {
                    game.episode.show(network, &mut self.sight);
                    let value = self.sight.earned;
                    self.visits.push(Visit { link: Link::Cut(value), value, earned: None });
                    self.finished += 1;
                }
            }
        }
        self.find_errors(network, settings.lambda as f32);
        Ok(())
    }

    /// Nothing was known of what follows it, and the update since has changed its value.
    fn keep_last_visit(&mut self, network: &Network) {
        let last = self.visits.pop().and_then(|last| Some((last, last.earned?)));
        self.visits.clear();
        self.places.drain(..self.places.len() - last.map_or(0, |_| network.lookups()));
        if let Some((mut last, earned)) = last {
            for (head, value) in last.value.iter_mut().enumerate().take(network.shape.rules.heads()) {
                *value = earned[head] + network.estimate(&self.places, network.offset(head));
            }
            self.visits.push(last);
        }
    }

    fn make_move(&mut self, game: &mut Game, network: &Network, settings: &Settings) -> Result<()> {
        let (mover, rules) = (game.episode.to_move().start, &network.shape.rules);
        let Self { cursor, sight, afterstates, places, .. } = self;
        let (head, sign) = if rules.is_opposed { (0, [1.0, -1.0][mover]) } else { (mover, 1.0) };
        let is_random = game.random_moves > 0 || game.rng.random_bool(settings.epsilon);
        // A random move is picked as the moves come, since their number is not known before.
        let (start, mut best, mut chosen, mut earned) = (places.len(), 0, 0, None);
        afterstates.clear();
        game.episode.show_afterstates(network, sight, &mut |sight| {
            let (place, offset) =
                (afterstates.len(), (!sight.is_over).then(|| network.seek(cursor, sight, mover)));
            afterstates.push(values(network, cursor, sight, offset));
            if sign * afterstates[place][head] > sign * afterstates[best][head] {
                best = place;
            }
            if if is_random { game.rng.random_range(0..=place) == 0 } else { best == place } {
                (chosen, earned) = (place, offset.map(|_| sight.earned));
                places.truncate(start);
                offset.inspect(|offset| places.extend(cursor.places.iter().map(|place| place + offset)));
            }
        });
        let link = if chosen == best { Link::Greedy } else { Link::Cut(afterstates[best]) };
        self.visits.push(Visit { link, value: afterstates[chosen], earned });
        self.evaluations += afterstates.len() as u64;
        game.random_moves = game.random_moves.saturating_sub(1);

        // With several seats, a state after chance has tables of its own.
        if game.episode.step_to_afterstate(chosen)? && rules.seats > 1 && game.episode.ending().is_none() {
            game.episode.show(network, sight);
            let offset = network.seek(cursor, sight, mover);
            places.extend(cursor.places.iter().map(|place| place + offset));
            let value = values(network, cursor, sight, Some(offset));
            self.visits.push(Visit { link: Link::Through, value, earned: Some(sight.earned) });
        }
        Ok(())
    }

    /// Backward, each against the λ-return of what has followed it.
    fn find_errors(&mut self, network: &Network, lambda: f32) {
        let (mut start, mut ahead) = (self.places.len(), None::<Values>);
        self.errors.clear();
        for Visit { link, value, earned } in self.visits.iter().rev() {
            if earned.is_some() {
                start -= network.lookups();
                let error =
                    |ahead: Values, head: usize| (start, network.offset(head), ahead[head] - value[head]);
                let heads = 0..network.shape.rules.heads();
                self.errors.extend(heads.filter_map(|head| Some(error(ahead?, head))));
            }
            let later = ahead.unwrap_or(*value);
            ahead = Some(match link {
                Link::Greedy => {
                    std::array::from_fn(|head| value[head] + lambda * (later[head] - value[head]))
                }
                Link::Cut(best) => *best,
                Link::Through => later,
            });
        }
    }
}

/// Of `sight`, which is over unless the `cursor` has found its `offset`.
fn values(network: &Network, cursor: &Cursor, sight: &Sight, offset: Option<u32>) -> Values {
    let mut values = sight.earned;
    for (head, value) in values.iter_mut().enumerate().take(offset.map_or(0, |_| network.shape.rules.heads()))
    {
        *value += network.estimate(&cursor.places, offset.unwrap_or(0) + network.offset(head));
    }
    values
}

impl Game {
    fn start(setup: &dyn AnySetup, number: u64, settings: &Settings) -> Result<Self> {
        // No sweep with the same seed meets these worlds.
        let mut rng = crate::Seed::new(settings.seed).named("self-play").nth(number).rng();
        let episode = setup.start(&mut Trial::new(rng.random(), 0))?;
        Ok(Self { episode, random_moves: rng.random_range(0..=settings.opening), rng })
    }
}
