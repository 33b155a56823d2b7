//! A turn-based game in play: who sits where, undo, and the searches that run beside the window.

use std::sync::Arc;

use plyground::episode::{AnyEnvironment, AnyEpisode, AnySetup, Choice, Pilot, caught};
use plyground::{Description, Error, Replay, Result, Seed, Trial};
use serde_json::Value;

use super::terms::{PERSON, Terms};
use crate::recorded::Recorded;
use crate::worker::Job;

/// An agent's move waits so long after the one before, so that it can be followed.
const PAUSE_SECONDS: f64 = 0.45;

/// Of a replay's moves, so many of the last can be undone.
const MOST_UNDONE: usize = 200;

/// Each legal action with its value, and the best of them.
pub type Advice = (Vec<Choice>, Value);

pub struct Session {
    pub game: Arc<dyn AnyEnvironment>,
    pub description: Description,
    pub terms: Terms,
    setup: Arc<dyn AnySetup>,
    pub episode: Box<dyn AnyEpisode>,
    /// As it was before each move of a person.
    earlier: Vec<Box<dyn AnyEpisode>>,
    thinking: Option<Job<Result<Value>>>,
    advising: Option<Job<Result<Advice>>>,
    pub advice: Option<Advice>,
    since_move: f64,
    /// Those who had the seats before each change of hands.
    former: Vec<Vec<Pilot>>,
}

impl Session {
    pub fn new(game: Arc<dyn AnyEnvironment>, terms: Terms) -> Result<Self> {
        let (description, setup) = (game.described(), terms.setup(game.as_ref())?);
        let episode = setup.start(&mut Trial::new(terms.seed, 0).recorded())?;
        if terms.seat >= episode.seats() {
            return Err(Error::input(format!("the seats go from 1 to {}", episode.seats())).at("--seat"));
        }
        let (earlier, thinking, advising, advice, since_move, former) = Default::default();
        Ok(Self {
            game,
            description,
            terms,
            setup,
            episode,
            earlier,
            thinking,
            advising,
            advice,
            since_move,
            former,
        })
    }

    /// Goes on after so many `steps` of a `recorded` game, with chance of its own. These `pilots` had played it.
    pub fn take_over(&mut self, recorded: &Recorded, steps: usize, pilots: Vec<Pilot>) -> Result<()> {
        let mut earlier = Vec::new();
        let keep = |before: &dyn AnyEpisode| {
            let is_recent = before.steps() as usize + MOST_UNDONE >= steps;
            if is_recent && self.is_persons(before.to_move().start) {
                earlier.push(before.duplicate());
            }
        };
        self.episode = recorded.after_visiting(steps, keep)?.0;
        let seed = Seed::new(self.terms.seed);
        earlier.iter_mut().chain([&mut self.episode]).for_each(|episode| episode.reseed(seed));
        self.earlier = earlier;
        self.former.extend((steps > 0).then_some(pilots));
        Ok(())
    }

    /// The game goes on from where it is.
    pub fn change_to(&mut self, terms: Terms) -> Result<()> {
        let (setup, pilots) = (terms.setup(self.game.as_ref())?, self.pilots());
        self.former.extend((self.episode.steps() > 0).then_some(pilots));
        (self.setup, self.terms) = (setup, terms);
        let mut earlier = std::mem::take(&mut self.earlier);
        earlier.retain(|before| self.is_persons(before.to_move().start));
        self.earlier = earlier;
        self.forget();
        Ok(())
    }

    fn is_persons(&self, seat: usize) -> bool {
        seat == self.terms.seat || self.terms.opponent == PERSON
    }

    /// The seat of the person who is to move, if one is.
    pub fn person_to_move(&self) -> Option<usize> {
        self.episode.to_move().find(|&seat| self.is_persons(seat))
    }

    pub fn pilots(&self) -> Vec<Pilot> {
        let agents = self.setup.pilots(&Trial::new(self.terms.seed, 0)).into_iter().enumerate();
        let pilot = |(seat, agent)| match self.terms.opponent.as_str() {
            PERSON => Pilot::named(&format!("Player {}", seat + 1)),
            _ if self.is_persons(seat) => Pilot::named("You"),
            _ => agent,
        };
        agents.map(pilot).collect()
    }

    /// How a game that is over has ended.
    pub fn result(&self) -> String {
        let returns = Vec::from_iter((0..self.episode.seats()).map(|seat| self.episode.total_reward(seat)));
        let leaders = Vec::from_iter(
            (0..returns.len()).filter(|&seat| returns.iter().all(|&other| other <= returns[seat])),
        );
        match leaders[..] {
            _ if returns.len() == 1 => "The game is over.".to_owned(),
            [seat] if self.terms.opponent == PERSON => format!("Player {} wins!", seat + 1),
            [seat] if seat == self.terms.seat => "You win!".to_owned(),
            _ if self.terms.opponent == PERSON || leaders.contains(&self.terms.seat) => {
                "It is a draw.".to_owned()
            }
            _ => "You lose.".to_owned(),
        }
    }

    pub fn replay(&self) -> Result<Replay> {
        let mut pilots = self.pilots();
        for former in &self.former {
            let changed = pilots.iter_mut().zip(former).filter(|(now, then)| now.label() != then.label());
            changed.for_each(|(now, _)| *now = Pilot::named("several players"));
        }
        Replay::of_episode(&self.description, self.episode.as_ref(), &pilots, &[])
    }

    /// A person's move.
    pub fn play(&mut self, action: Value) -> Result<()> {
        let before = self.episode.duplicate();
        self.episode.step(&[action])?;
        self.earlier.push(before);
        self.forget();
        Ok(())
    }

    pub fn can_advise(&self) -> bool {
        self.setup.looks_ahead(self.terms.seat)
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// To before a person's last move. The same chance then comes again.
    pub fn undo(&mut self) {
        if let Some(before) = self.earlier.pop() {
            self.episode = before;
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.thinking, self.advising, self.advice, self.since_move) = Default::default();
    }

    /// The decision of whoever has the seat to move. An agent is made for each, so that undo need not reach into one.
    fn decide(&self) -> impl FnOnce() -> Result<Value> + Send + use<> {
        let (setup, episode) = (Arc::clone(&self.setup), self.episode.duplicate());
        let trial = Trial::new(self.terms.seed, episode.steps() as u32 + 1);
        move || caught(|| setup.agent(&trial, episode.to_move().start).act(episode.as_ref(), None))
    }

    /// Lets so many `seconds` pass. Returns whether it waits for a search.
    pub fn advance(&mut self, seconds: f64, wants_advice: bool) -> Result<bool> {
        self.since_move += seconds;
        if self.episode.ending().is_some() {
            return Ok(false);
        }
        if self.person_to_move().is_none() {
            let decide = self.thinking.is_none().then(|| self.decide());
            self.thinking = self.thinking.take().or(decide.map(Job::start));
            if let Some(action) =
                self.thinking.as_ref().filter(|_| self.since_move > PAUSE_SECONDS).and_then(Job::poll)
            {
                self.episode.step(&[action?])?;
                self.forget();
            }
            return Ok(true);
        }
        if wants_advice && self.advising.is_none() {
            let (setup, episode) = (Arc::clone(&self.setup), self.episode.duplicate());
            self.advising = Some(Job::start(move || {
                let all = caught(|| setup.explain(episode.to_move().start, episode.as_ref()))?;
                let value = |own: &Choice| own.value.as_ref().map(|(value, _)| *value);
                let best =
                    all.iter().reduce(|best, next| if value(next) > value(best) { next } else { best });
                let best = best.map(|own| own.action.clone()).unwrap_or_default();
                Ok((all, best))
            }));
        }
        self.advice = self.advising.as_ref().and_then(Job::poll).transpose()?.or(self.advice.take());
        Ok(wants_advice && self.advice.is_none())
    }
}
