//! `--trace`: why the agent did what it did, a real frame at a time.

use serde::Serialize;

use crate::cli::output;
use crate::games::platformer::{Action, Episode, Platformer, Prospect};
use crate::model::{Agent, Observer};
use crate::search::{Lookahead, Settings, action_values};

#[derive(Debug, Serialize)]
pub(super) struct Frame {
    frame: u32,
    position: i64,
    /// Of running, jumping and shooting; null where the budget was too small to find it.
    values: Vec<Option<Prospect>>,
    action: char,
    plan: String,
}

#[derive(Default)]
struct ChosenPlan(Option<String>);

impl Observer<Platformer<'_>> for ChosenPlan {
    fn chose(&mut self, plan: &[Action], _value: f64) {
        self.0 = Some(Action::spell(plan));
    }
}

/// Plays to the end. The frames are printed as they come if `print`, and otherwise returned.
pub(super) fn play<'w>(
    episode: &mut Episode<'w>,
    agent: &mut dyn Agent<Platformer<'w>>,
    settings: Settings,
    print: bool,
) -> Vec<Frame> {
    let Settings { horizon, budget } = settings;
    let mut frames = Vec::new();
    if print {
        output::line(row(["frame", "position", "run", "jump", "shoot", "takes", "plan"].map(str::to_owned)));
    }
    while episode.outcome().is_none() {
        let (state, mut plan) = (episode.state(), ChosenPlan::default());
        let action = agent.act_observed(state, &mut plan);
        if plan.0.is_none() {
            // The agent shows no plan of its own, so the best one stands in.
            Lookahead::new(horizon, budget).act_observed(state, &mut plan);
        }
        let values = action_values(state, horizon, budget)
            .into_iter()
            .map(|(_, value)| value.map(Prospect::of))
            .collect();
        let frame = Frame {
            frame: state.frame(),
            position: state.position(),
            values,
            action: action.letter(),
            plan: plan.0.unwrap_or_default(),
        };
        if print {
            let [run, jump, shoot] = [0, 1, 2].map(|index| in_words(frame.values[index]));
            output::line(row([
                frame.frame.to_string(),
                frame.position.to_string(),
                run,
                jump,
                shoot,
                frame.action.into(),
                frame.plan,
            ]));
        } else {
            frames.push(frame);
        }
        episode.step(action);
    }
    if print {
        output::line("");
    }
    frames
}

fn row([frame, position, run, jump, shoot, action, plan]: [String; 7]) -> String {
    format!("{frame:>5}  {position:>8}  {run:>12}  {jump:>12}  {shoot:>12}  {action:<5}  {plan}")
}

fn in_words(value: Option<Prospect>) -> String {
    match value {
        Some(Prospect::WinsAt(frame)) => format!("wins at {frame}"),
        Some(Prospect::DiesAt(frame)) => format!("dies at {frame}"),
        Some(Prospect::Score(score)) => score.to_string(),
        None => "over budget".to_owned(),
    }
}
