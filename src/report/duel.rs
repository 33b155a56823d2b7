//! A duel's evidence in words, as JSON and as a plot.

use serde_json::{Value, json};

use crate::plot::{Chart, Heading, Legend, Mark, Panel, Paper, Picture, Quantity, Style};
use crate::sweep::{DuelTerms, Evidence, Halt, Results};
use crate::{Estimate, Metric, Result};
use plyground_core::input::tree::{self, Table, label, settings};
use plyground_core::wording::format::{
    counted, grouped, listed, number, with_decimals, without_trailing_zeros,
};
use plyground_stats::Goal;

const MAX_PLOTTED: usize = 600;

#[derive(Debug)]
pub(crate) struct Duel {
    terms: DuelTerms,
    evidence: Evidence,
    /// What sets each side apart.
    names: [String; 2],
    /// What a `margin` is of.
    objective: Option<(Metric, Goal)>,
}

impl Duel {
    pub(super) fn of(results: &Results) -> Result<Option<Self>> {
        let (manifest, description) = (&results.manifest, &results.description);
        let Some((terms, evidence)) = manifest.experiment.duel.zip(results.evidence.clone()) else {
            return Ok(None);
        };
        let roles = results.roles();
        let sides = manifest.duel_sides()?.map(|number| {
            let all = manifest.params_of(&manifest.cells[number as usize].params.to_table());
            let mut own = all.as_object().cloned().unwrap_or_default();
            own.retain(|key, _| roles.seat_of(key) <= Some(0));
            roles.shortened(&own)
        });
        let name = |side: usize| {
            let differs = |(key, value): &(&String, &Value)| {
                *key != "agent" && sides[1 - side].get(*key) != Some(value)
            };
            let own = Table::from_iter(
                sides[side].iter().filter(differs).map(|(key, value)| (key.clone(), value.clone())),
            );
            match sides[side].get("agent").map(label) {
                Some(agent) if own.is_empty() => format!("`{agent}`"),
                Some(agent) => format!("`{agent}` with {}", settings(&own)),
                None if own.is_empty() => "the default".to_owned(),
                None => settings(&own),
            }
        };
        let objective = terms.margin.map(|_| manifest.experiment.duel_objective(description)).transpose()?;
        let objective = objective.map(|(name, goal)| (description.metric_of(name), goal));
        Ok(Some(Self { terms, evidence, names: [name(0), name(1)], objective }))
    }

    fn verdict(&self) -> &'static str {
        match self.evidence.halt {
            Halt::Decided(true) => "better",
            Halt::Decided(false) => "not better",
            _ => "undecided",
        }
    }

    fn hypotheses(&self) -> [f64; 2] {
        self.terms.elo.unwrap_or([0.0, self.terms.margin.unwrap_or_default()])
    }

    /// `34 [10, 58] Elo points`.
    fn in_units(&self, lead: Estimate) -> String {
        match &self.objective {
            Some((metric, _)) => super::ladder::gap(metric, lead),
            None => {
                let [low, high] = self.hypotheses();
                let decimals = if high - low < 10.0 { 1 } else { 0 };
                format!(
                    "{} Elo points",
                    lead.show(|lead| without_trailing_zeros(&with_decimals(lead, decimals)))
                )
            }
        }
    }

    /// `lead in win rate`.
    fn lead(&self) -> String {
        self.objective.as_ref().map_or("lead".to_owned(), |(metric, _)| {
            format!("lead in {}", metric.label.trim_end_matches(" of a"))
        })
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let (Evidence { test, halt, .. }, [a, b]) = (&self.evidence, &self.names);
        let [low, high] = self.hypotheses().map(|lead| self.in_units(Estimate::bare(lead)));
        let after = format!("after {}", counted(test.pairs(), "pair"));
        let mut findings = vec![match halt {
            Halt::Decided(true) if self.hypotheses()[0] == 0.0 => format!("Better: {a} leads {b}, {after}."),
            Halt::Decided(true) => format!("Better: the lead of {a} over {b} is above {low}, {after}."),
            Halt::Decided(false) => {
                format!("Not better: the lead of {a} over {b} is below {high}, {after}.")
            }
            Halt::OutOfTrials => format!(
                "Undecided between {a} and {b}: the trials ran out {after}. A higher cap continues the test."
            ),
            Halt::OutOfGames => {
                format!("Undecided between {a} and {b}: {after}, further games would only repeat these.")
            }
            Halt::Failed(trial) => format!(
                "Undecided between {a} and {b}: trial {trial} failed, and to leave it out would favour the side that fails."
            ),
            Halt::Unfinished => format!("Undecided so far between {a} and {b}, {after}."),
        }];
        findings.extend(test.estimate().map(|lead| {
            let scores = test.pentanomial().map(|counts| {
                format!(" The pairs that scored 0, ¼, ½, ¾ and 1 number {}.", listed(&counts.map(grouped)))
            });
            let is_lenient = *halt == Halt::Decided(true) && lead.lower() <= self.hypotheses()[0];
            let aside =
                if is_lenient { ", by an interval that is stricter than the one-sided test" } else { "" };
            format!("Its {} is {}{aside}.{}", self.lead(), self.in_units(lead), scores.unwrap_or_default())
        }));
        if let repeats @ 1.. = self.evidence.repeats() {
            let is_stuck = self.verdict() == "undecided" && repeats > test.pairs();
            findings.push(format!(
                "{} only repeated earlier games, and did not count.{}",
                counted(repeats, "more pair"),
                if is_stuck {
                    " Longer random openings, noise or more levels would give new ones."
                } else {
                    ""
                }
            ));
        }
        findings
    }

    pub(super) fn method(&self) -> Vec<String> {
        let ([low, high], DuelTerms { alpha, beta, .. }) = (self.evidence.test.bounds, self.terms);
        let pair = match self.objective {
            Some((_, Goal::Minimise)) => "A pair is one seed for both sides, and less is better.",
            Some(_) => "A pair is one seed for both sides.",
            None => "A pair is one seed from both seats.",
        };
        vec![
            format!(
                "This is a sequential probability ratio test of a {} of {} against {}, with error rates of {}% and {}%.",
                self.lead(),
                number(self.hypotheses()[0]),
                self.in_units(Estimate::bare(self.hypotheses()[1])),
                label(&tree::number((1e11 * alpha).round() / 1e9)),
                label(&tree::number((1e11 * beta).round() / 1e9)),
            ),
            format!(
                "The log-likelihood ratio is {:.2}, and its bounds are {low:.2} and {high:.2}.",
                self.evidence.ratio()
            ),
            format!("{pair} The 95% interval allows for the stopping."),
        ]
    }

    pub(super) fn as_json(&self) -> Value {
        let Evidence { test, .. } = &self.evidence;
        let mut json = json!({
            "verdict": self.verdict(),
            "llr": self.evidence.ratio(),
            "bounds": test.bounds,
            "hypotheses": self.hypotheses(),
            "pairs": test.pairs(),
            "repeats": self.evidence.repeats(),
        });
        match test.pentanomial() {
            Some(counts) => (json["pentanomial"], json["elo"]) = (json!(counts), json!(test.estimate())),
            None => json["lead"] = json!(test.estimate()),
        }
        json
    }

    pub(super) fn picture(&self, results: &Results, paper: Paper) -> Option<Picture> {
        let (Evidence { test, path, .. }, [a, b]) = (&self.evidence, &self.names);
        let shown = path.iter().step_by(path.len() / MAX_PLOTTED + 1).chain([path.last()?]);
        let mark = |&(pairs, ratio): &(u64, f64)| Mark {
            is_banded: true,
            ..Mark::at(pairs as f64, Estimate::bare(ratio))
        };
        let marks = Vec::from_iter([&(0, 0.0)].into_iter().chain(shown).map(mark));
        let bound = |name: &str, level: f64| (name.to_owned(), [(0.0, level), (test.pairs() as f64, level)]);
        let chart = |paper| Chart {
            heading: Heading {
                title: format!("Evidence that {a} is better than {b}").replace('`', ""),
                caption: format!(
                    "{} · {} after {}",
                    results.description.name(),
                    self.verdict(),
                    counted(test.pairs(), "pair")
                ),
                notes: self.method()[..1].to_vec(),
                paper,
                ..Heading::default()
            },
            x: vec![Quantity::new("pairs", Style::Plain)],
            y: vec![Quantity::new("log-likelihood ratio", Style::Plain)],
            legend: Legend::default(),
            panels: vec![Panel { title: String::new(), content: vec![marks.clone()] }],
            is_joined: true,
            guides: vec![bound("not better", test.bounds[0]), bound("better", test.bounds[1])],
        };
        Some(paper.figure(|paper| chart(paper).draw()))
    }
}
