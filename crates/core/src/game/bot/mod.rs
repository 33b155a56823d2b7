//! The agent that is another program, in any environment.

mod protocol;
pub(super) mod python;

use std::sync::Arc;

use rand::RngExt;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::agents::{AgentEntry, AgentFactory, AgentOf, Opening};
use super::{ActionSpace, Briefing, Decider, Environment, EpisodeSetup, seat_key};
use crate::bots::{self, Process, Program};
use crate::error::{Error, Result};
use crate::input::tree::{self, Table};
use crate::model::{self, Chance, Effort, Metrics, Model, Observer, Seed};
use crate::search::Settings;
use crate::wording::format::grouped;
use crate::wording::suggest::excerpt;
use protocol::{Answer, LineResult, Message, VERSION};

/// The most lines in one `simulate` request. Each is answered with a whole observation, so this bounds the
/// host's memory.
const MAX_LINES: usize = 10_000;

/// What the bots of one seat in one cell share.
struct BotConfig<E: Environment> {
    program: Program,
    game: String,
    /// The game's parameters without the players, since a bot is not to know whom it meets.
    params: Table,
    options: Table,
    space: ActionSpace<E::Action>,
    /// The action space as JSON, for the `start` message.
    actions: Value,
}

pub(super) fn entry<E: Environment>(program: Program) -> AgentEntry<E> {
    AgentEntry::configured(move |options, setup: &EpisodeSetup<E>| {
        let written = setup.written.as_deref().cloned().map(tree::whole_where_possible);
        let mut params = written.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
        let players = if E::SEATS == 1 {
            vec!["agent".into(), "options".into()]
        } else {
            Vec::from_iter((0..setup.game.environment.most_seats()).map(seat_key))
        };
        params.retain(|key, _| !players.contains(key));
        let space = E::action_space(&setup.sample_world()?);
        let actions = match &space {
            ActionSpace::Discrete(all) => json!(all),
            ActionSpace::Continuous(fields) => {
                fields.iter().map(|&(name, [low, high])| (name, json!({"low": low, "high": high}))).collect()
            }
        };
        let config = Arc::new(BotConfig::<E> {
            program: program.clone(),
            game: setup.game.environment.describe("").name().to_owned(),
            params,
            options,
            space,
            actions,
        });
        Ok(Arc::new(move |Briefing { seed, seat, search, .. }, _: Option<Opening<E>>| {
            // Small enough for a language whose numbers are all floats.
            let (seed, guesses) = (seed.rng().random_range(0..1 << 53), seed.named("simulate"));
            let config = Arc::clone(&config);
            Box::new(Bot {
                config,
                seat,
                seed,
                guesses,
                search,
                process: None,
                log: String::new(),
                effort: Effort::default(),
            }) as AgentOf<E>
        }) as AgentFactory<E>)
    })
}

struct Bot<E: Environment> {
    config: Arc<BotConfig<E>>,
    seat: usize,
    seed: u64,
    /// For the chance and the hidden information in its simulated lines.
    guesses: Seed,
    search: Settings,
    process: Option<Process>,
    /// The standard error of its last process, once that is released.
    log: String,
    effort: Effort,
}

fn unexpected_answer(process: &mut Process, answer: &str, expected: &str) -> Error {
    let advice = match serde_json::from_str::<&RawValue>(answer) {
        Err(_) if answer.starts_with('{') => "it is not valid JSON, which has double quotes and no NaN",
        Ok(_) if answer.contains(r#""simulate""#) => {
            "`simulate` takes a list of lines, each a list of actions"
        }
        _ => "anything else belongs on standard error",
    };
    process.fault(format!("the bot answered `{}` instead of {expected}; {advice}", excerpt(answer)))
}

impl<E: Environment> Bot<E> {
    fn handshake(&mut self, process: Process) -> Result<()> {
        let BotConfig { game, params, options, actions, .. } = &*self.config;
        let (mut params, Settings { horizon, budget, .. }) = (params.clone(), self.search);
        let own = [("d", horizon.depth().into()), ("k", horizon.branch_every().into()), ("budget", budget)];
        params.extend(own.map(|(key, value)| (key.to_owned(), value.into())));
        let (seat, seed, params) = (self.seat, self.seed, &params);
        let start = Message::Start { protocol: VERSION, game, seat, seed, params, options, actions };
        let process = self.process.insert(process);
        let answer = process.ask(&start.line())?;
        match Answer::read(&answer).ready {
            Some(true) => Ok(()),
            _ => Err(unexpected_answer(process, &answer, r#"{"ready": true}"#)),
        }
    }

    /// An action as the bot wrote it, if that is in the action space.
    fn read_action(&self, state: &E::State<'_>, written: &RawValue) -> Result<E::Action> {
        let action = bots::read_action(written)?;
        let executed = E::execute(state, action, None);
        let json = json!(executed);
        let is_declared = match (&self.config.space, &self.config.actions) {
            (ActionSpace::Continuous(fields), _) => fields.iter().all(|(name, [low, high])| {
                json[name].as_f64().is_none_or(|number| (*low..=*high).contains(&number))
            }),
            (_, all) => {
                (E::MASKS_ACTIONS && E::allows(state, executed))
                    || all.as_array().is_some_and(|all| all.contains(&json))
            }
        };
        if !is_declared {
            // The game's own message says more.
            E::check(state, executed)?;
            return Err(Error::input(format!("{} is not in the action space", excerpt(&json.to_string()))));
        }
        Ok(action)
    }

    /// Where `line` leads from a fresh guess at `start`.
    fn follow(&mut self, start: &E::State<'_>, line: &[&RawValue], budget: &mut u64) -> Result<LineResult> {
        let seed = self.guesses.nth(self.effort.leaves);
        let guess = E::resample(start, self.seat, &mut seed.rng());
        let (hides, mut state) = (guess.is_some(), guess.unwrap_or_else(|| start.clone()));
        let (root, mut chance, mut stopped_after) = (state.clone(), Chance::new(seed, false), None);
        let mut outlook = E::outlook(&root).map(|outlook| (model::mover(&outlook), outlook));
        for (played, written) in line.iter().enumerate() {
            if state.is_over() {
                break;
            }
            let action = E::execute(&state, self.read_action(&state, written)?, None);
            match E::check(&state, action) {
                Err(_) if played > 0 && (hides || chance.steps() > 0) => {
                    stopped_after = Some(played);
                    break;
                }
                checked => checked?,
            }
            if let Some((_, outlook)) = &mut outlook {
                outlook.step(action);
                chance.clone().resolve(outlook)?;
            }
            state.step(action);
            E::resolve_chance(&mut state, &mut chance)?;
            *budget -= 1;
            self.effort.updates += 1;
        }
        self.effort.leaves += 1;
        self.effort.updates += chance.steps() as u64;
        let value = outlook.map_or_else(
            || E::total_reward(&state, self.seat),
            |(seat, end)| 0.0 + model::value_of(&end, seat),
        );
        Ok(LineResult {
            observation: E::observe(&state, self.seat),
            value,
            over: state.is_over(),
            stopped_after,
        })
    }

    /// The outcomes of as many of `lines` as the budget has room for.
    fn simulate(
        &mut self,
        start: &E::State<'_>,
        lines: &[Vec<&RawValue>],
        budget: &mut u64,
    ) -> Result<Vec<LineResult>> {
        if lines.len() > MAX_LINES {
            return Err(Error::input(format!(
                "one request may have {} lines at most",
                grouped(MAX_LINES as u64)
            )));
        }
        let mut outcomes = Vec::new();
        for line in lines {
            if line.len() as u64 > *budget {
                break;
            }
            outcomes.push(self.follow(start, line, budget)?);
        }
        Ok(outcomes)
    }

    fn converse(&mut self, process: &mut Process, state: &E::State<'_>) -> Result<E::Action> {
        // A game may have found its action space by playing, and so have missed an action.
        let offered = E::outlook(state).filter(|_| E::MASKS_ACTIONS);
        let offered = Vec::from_iter(offered.iter().flat_map(model::choices).map(|action| json!(action)));
        let legal = match (&self.config.space, &self.config.actions) {
            (ActionSpace::Discrete(all), Value::Array(names)) => {
                let mut mask = vec![0; all.len()];
                E::mark_allowed(state, all, &mut mask);
                let allowed = names.iter().zip(mask).filter(|&(_, flag)| flag == 1).map(|(name, _)| name);
                Some(Vec::from_iter(indexmap::IndexSet::<_>::from_iter(allowed.chain(&offered))))
            }
            _ => None,
        };
        let mut answer =
            process.ask(&Message::Act { observation: E::observe(state, self.seat), legal }.line())?;
        let (mut budget_left, mut is_cut_short) = (self.search.budget, false);
        loop {
            let results = match Answer::read(&answer) {
                Answer { action: Some(action), .. } => {
                    self.effort.budget_hits += u64::from(is_cut_short);
                    let checked = |action| E::check(state, E::execute(state, action, None)).map(|()| action);
                    return self
                        .read_action(state, action)
                        .and_then(checked)
                        .map_err(|error| process.fault(error.to_string()));
                }
                Answer { simulate: Some(lines), .. } => {
                    let results = self.simulate(state, &lines, &mut budget_left);
                    let results =
                        results.map_err(|error| process.fault(error.at("in `simulate`").to_string()))?;
                    is_cut_short |= results.len() < lines.len();
                    results
                }
                _ => {
                    return Err(unexpected_answer(
                        process,
                        &answer,
                        r#"{"action": …} or {"simulate": [[…], …]}"#,
                    ));
                }
            };
            answer = process.ask_further(&Message::Simulated { results, budget_left }.line())?;
        }
    }
}

impl<E: Environment> Decider<E> for Bot<E> {
    fn episode_starts(&mut self) -> Result<()> {
        // A bot that was written for one episode has ended since, which is no fault.
        if self.config.program.kept().is_some_and(|kept| self.handshake(kept).is_ok()) {
            return Ok(());
        }
        self.process = None;
        self.handshake(self.config.program.start()?)
    }

    fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        _: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        if self.process.is_none() {
            self.episode_starts()?;
        }
        let mut process = self.process.take().ok_or_else(|| Error::failure("the bot has not started"))?;
        let action = self.converse(&mut process, state);
        self.process = Some(process);
        action
    }

    fn episode_ended(&mut self, _state: &E::State<'_>, metrics: &Metrics) -> Result<()> {
        let Some(process) = &mut self.process else { return Ok(()) };
        process.tell(&Message::End { metrics }.line());
        let is_kept = self.config.program.keeps_processes();
        let unasked = if is_kept { process.unasked() } else { process.finish() }?;
        // An extra action means that its answers have been out of step. Other extra lines do no harm.
        if let Some(extra) = unasked.iter().find(|line| Answer::read(line).action.is_some()) {
            return Err(process.fault(format!(
                "the bot said `{}` unasked; it must answer each message once",
                excerpt(extra)
            )));
        }
        self.log = process.take_log();
        if let Some(process) = self.process.take().filter(|_| is_kept && unasked.is_empty()) {
            process.keep();
        }
        Ok(())
    }

    fn take_log(&mut self) -> String {
        self.process.as_mut().map_or_else(|| std::mem::take(&mut self.log), |process| process.take_log())
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
