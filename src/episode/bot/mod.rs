//! The agent that is another program, in any environment.

mod protocol;

use std::sync::Arc;

use rand::RngExt;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::agents::{AgentEntry, AgentFactory, AgentOf};
use super::{ActionSpace, Briefing, Environment, EpisodeSetup, seat_key};
use crate::bots::{self, Process, Program};
use crate::error::{Error, Result};
use crate::input::tree::{self, Table};
use crate::model::{Agent, Effort, Metrics, Model, Observer, Searchable};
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
            Vec::from_iter((0..E::SEATS).map(seat_key))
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
            game: E::describe("").name().to_owned(),
            params,
            options,
            space,
            actions,
        });
        Ok(Arc::new(move |Briefing { seed, seat, search, .. }, _: Option<&E::World>| {
            // Small enough for a language whose numbers are all floats.
            let seed = seed.rng().random_range(0..1 << 53);
            let config = Arc::clone(&config);
            Box::new(Bot {
                config,
                seat,
                seed,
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
        let (mut params, Settings { horizon, budget }) = (params.clone(), self.search);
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

    /// An action as the bot wrote it, if that is allowed in `state`.
    fn read_action(state: &E::State<'_>, written: &RawValue) -> Result<E::Action> {
        let action = bots::read_action(written)?;
        E::check(state, E::execute(state, action, None)).map(|()| action)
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
        let (outlook, mut outcomes) = (E::outlook(start), Vec::new());
        let sign = if outlook.as_ref().is_some_and(Searchable::minimises) { -1.0 } else { 1.0 };
        for line in lines {
            if line.len() as u64 > *budget {
                break;
            }
            let (mut state, mut outlook) = (start.clone(), outlook.clone());
            for written in line {
                if state.is_over() {
                    break;
                }
                let action = E::execute(&state, Self::read_action(&state, written)?, None);
                state.step(action);
                if let Some(outlook) = &mut outlook {
                    outlook.step(action);
                }
                *budget -= 1;
                self.effort.updates += 1;
            }
            self.effort.leaves += 1;
            let value =
                outlook.map_or_else(|| E::total_reward(&state, self.seat), |end| 0.0 + sign * end.value());
            outcomes.push(LineResult {
                observation: E::observe(&state, self.seat),
                value,
                over: state.is_over(),
            });
        }
        Ok(outcomes)
    }

    fn decide(&mut self, process: &mut Process, state: &E::State<'_>) -> Result<E::Action> {
        let legal = match (&self.config.space, &self.config.actions) {
            (ActionSpace::Discrete(all), Value::Array(names)) => {
                let allowed = all.iter().zip(names).filter(|&(&action, _)| E::check(state, action).is_ok());
                Some(allowed.map(|(_, name)| name).collect())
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
                    return Self::read_action(state, action).map_err(|error| process.fault(error));
                }
                Answer { simulate: Some(lines), .. } => {
                    let results = self.simulate(state, &lines, &mut budget_left);
                    let results = results.map_err(|error| process.fault(error.at("in `simulate`")))?;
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

impl<'w, E: Environment> Agent<E::State<'w>> for Bot<E> {
    fn act(&mut self, state: &E::State<'w>) -> E::Action {
        self.try_act(state, None).expect("a bot can fail, so it must be asked with `try_act`")
    }

    fn episode_starts(&mut self) -> Result<()> {
        // A bot that was written for one episode has ended since, which is no fault.
        if Process::kept(&self.config.program).is_some_and(|kept| self.handshake(kept).is_ok()) {
            return Ok(());
        }
        self.process = None;
        self.handshake(self.config.program.start()?)
    }

    fn try_act(
        &mut self,
        state: &E::State<'w>,
        _: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        if self.process.is_none() {
            self.episode_starts()?;
        }
        let mut process = self.process.take().ok_or_else(|| Error::failure("the bot has not started"))?;
        let action = self.decide(&mut process, state);
        self.process = Some(process);
        action
    }

    fn episode_ended(&mut self, _state: &E::State<'w>, metrics: &Metrics) -> Result<()> {
        let Some(process) = &mut self.process else { return Ok(()) };
        process.tell(&Message::End { metrics }.line());
        let is_kept = self.config.program.terms.keeps_processes;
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
        self.process.as_mut().map_or_else(|| std::mem::take(&mut self.log), Process::take_log)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
