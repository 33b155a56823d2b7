//! A turn-based game in play: who sits where, undo, and the searches that run beside the window.

use std::path::Path;
use std::sync::Arc;

use plyground::episode::{AnyEnvironment, AnyEpisode, AnySetup, Choice, Pilot};
use plyground::{Description, Error, Inputs, Replay, Result, Trial};
use serde_json::{Map, Value, json};

use crate::worker::Job;

pub const PERSON: &str = "person";

/// An agent's move waits so long after the one before, so that it can be followed.
const PAUSE_SECONDS: f64 = 0.45;

/// Each legal action with its value, and the best of them.
pub type Advice = (Vec<Choice>, Value);

/// What a game is played with.
#[derive(Clone)]
pub struct Terms {
    /// [`PERSON`], a training folder or a checkpoint, an agent's name, or its settings as in `kind=mcts,budget=100`.
    pub opponent: String,
    pub seat: usize,
    pub params: Map<String, Value>,
    pub seed: u64,
}

/// A value as it is typed.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// The depths that the game's own ladder climbs.
fn depths(description: &Description) -> Vec<u32> {
    let own = description.rungs.as_ref().filter(|rungs| rungs.key == "d");
    own.map_or_else(|| vec![1, 2, 4], |rungs| rungs.values.clone())
}

/// Those to offer, each with what a menu calls it. The second is the usual one.
pub fn opponents(description: &Description) -> Vec<(String, String)> {
    let depths = depths(description);
    let look_ahead = |(level, place): (&str, usize)| {
        (format!("lookahead,d={}", depths[place]), format!("{level}: looks {} ahead", depths[place]))
    };
    let levels = [("Easy", 1.min(depths.len() - 1)), ("Hard", depths.len() - 1)].map(look_ahead);
    let named = |(name, words): (&str, &str)| (name.to_owned(), words.to_owned());
    let others = [("mcts", "Tree search"), (PERSON, "Another person")].map(named);
    [named(("random", "Random"))].into_iter().chain(levels).chain(others).collect()
}

pub struct Session {
    pub game: Arc<dyn AnyEnvironment>,
    pub description: Description,
    pub terms: Terms,
    /// A person's seat has an adviser in it.
    setup: Arc<dyn AnySetup>,
    pub episode: Box<dyn AnyEpisode>,
    /// As it was before each move of a person.
    earlier: Vec<Box<dyn AnyEpisode>>,
    thinking: Option<Job<Result<Value>>>,
    advising: Option<Job<Result<Advice>>>,
    pub advice: Option<Advice>,
    since_move: f64,
}

impl Session {
    pub fn new(game: Arc<dyn AnyEnvironment>, terms: Terms) -> Result<Self> {
        let (description, keys, mut given) = (game.described(), game.seat_keys(), terms.params.clone());
        description.start_truly(&mut given);
        let depths = depths(&description);
        let mut adviser = json!({"kind": "lookahead", "d": depths[(depths.len() - 1) / 2]});
        let mut opponent = adviser.clone();
        if Path::new(&terms.opponent).exists() && !game.agent_names().contains(&terms.opponent.as_str()) {
            adviser["options.evaluation"] = terms.opponent.clone().into();
            opponent = json!({"kind": "mcts", "options.evaluation": terms.opponent});
        } else if terms.opponent != PERSON {
            let settings = terms.opponent.split(',').map(|own| own.split_once('=').unwrap_or(("kind", own)));
            opponent = settings
                .map(|(key, value)| (if key == "agent" { "kind" } else { key }, typed(value)))
                .collect();
        }
        for (seat, key) in keys.iter().enumerate() {
            let player = if seat == terms.seat || keys.len() == 1 { &adviser } else { &opponent };
            for (part, value) in player.as_object().into_iter().flatten() {
                let alone = if part == "kind" { key.clone() } else { part.clone() };
                given
                    .entry(if keys.len() == 1 { alone } else { format!("{key}.{part}") })
                    .or_insert_with(|| value.clone());
            }
        }
        let setup: Arc<dyn AnySetup> = game.setup(&given, &mut Inputs::default())?.into();
        let episode = setup.start(&mut Trial::new(terms.seed, 0).recorded())?;
        if terms.seat >= episode.seats() {
            return Err(Error::input(format!("the seats go from 1 to {}", episode.seats())).at("--seat"));
        }
        let (earlier, thinking, advising, advice, since_move) = Default::default();
        Ok(Self { game, description, terms, setup, episode, earlier, thinking, advising, advice, since_move })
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
        Replay::of_episode(&self.description, self.episode.as_ref(), &self.pilots(), &[])
    }

    /// A person's move.
    pub fn play(&mut self, action: Value) -> Result<()> {
        let before = self.episode.duplicate();
        self.episode.step(&[action])?;
        self.earlier.push(before);
        self.forget();
        Ok(())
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
        move || setup.agent(&trial, episode.to_move().start).act(episode.as_ref(), None)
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
                let all = setup.explain(episode.to_move().start, episode.as_ref())?;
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
