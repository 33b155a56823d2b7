//! What a sweep's trials allow one to say.

use super::differences::Differences;
use super::effects::Effects;
use super::headline::Headline;
use super::ladder::Ladder;
use super::leaders::Leaders;
use super::league::Ratings;
use super::study::Study;
use super::winners::Winners;
use crate::Result;
use crate::summary::Summary;
use crate::sweep::Results;
use plyground_core::wording::format::{grouped, printable};
use plyground_stats::Verdict;

/// The best cell in each condition, and how the others stand to it. The terminal, the tables, the
/// page and the viewer all show these.
#[derive(Debug)]
pub struct Conclusions {
    /// For each combination of conditions.
    pub(crate) winners: Vec<Winners>,
    pub(super) differences: Option<Differences>,
    pub(crate) ratings: Option<Ratings>,
    pub(super) leaders: Option<Leaders>,
    pub(crate) effects: Option<Effects>,
    pub(crate) study: Option<Study>,
    headline: Vec<String>,
    pub(super) method: Vec<String>,
}

impl Conclusions {
    /// `summary` must be that of `results`. This reads the journal again.
    pub fn of(results: &Results, summary: &Summary) -> Result<Self> {
        let conditions = summary.groups(&results.condition_axes());
        if let Some(study) = Study::of(results, summary)? {
            let [headline, method] =
                study.words().map(|all| all.iter().map(|sentence| printable(sentence)).collect());
            let winners = conditions.into_iter().map(|group| Winners::of(summary, group)).collect();
            let study = Some(study);
            return Ok(Self {
                winners,
                differences: None,
                ratings: None,
                leaders: None,
                effects: None,
                study,
                headline,
                method,
            });
        }
        let mut conclusions = Self {
            differences: Differences::of(results, summary, &conditions)?,
            winners: conditions.into_iter().map(|group| Winners::of(summary, group)).collect(),
            ratings: Ratings::of(results, summary)?,
            leaders: Leaders::of(results, summary)?,
            effects: Effects::of(results, summary)?,
            study: None,
            headline: Vec::new(),
            method: Vec::new(),
        };
        let words = Headline { results, summary, conclusions: &conclusions };
        (conclusions.headline, conclusions.method) = (words.findings()?, words.method());
        Ok(conclusions)
    }

    pub(super) fn ladder(&self) -> Option<&Ladder> {
        self.study.as_ref()?.ladder()
    }

    /// A few sentences that answer the sweep's question.
    pub fn headline(&self) -> impl Iterator<Item = &str> {
        self.headline.iter().map(String::as_str)
    }

    /// Sentences that name the unit and the tests.
    pub fn method(&self) -> impl Iterator<Item = &str> {
        self.method.iter().map(String::as_str)
    }

    /// How the cell at this place among the summary's stands on the first objective: `best`,
    /// `baseline`, `worse`, `better` or `no clear difference`, with any caveat in brackets.
    pub fn standing(&self, summary: &Summary, position: usize) -> Option<String> {
        self.standing_on(summary, position, 0)
    }

    /// Whether the cell at this place is the best in its condition, or the baseline.
    pub fn is_reference(&self, position: usize) -> bool {
        self.differences.as_ref().is_some_and(|differences| differences.is_baseline(position))
    }

    /// Whether the cell at this place is clearly worse than its reference, on the first objective.
    pub fn is_worse(&self, position: usize) -> bool {
        self.differences.as_ref().and_then(|differences| differences.verdict(position))
            == Some(Verdict::Worse)
    }

    pub(crate) fn standing_on(&self, summary: &Summary, position: usize, objective: usize) -> Option<String> {
        let differences = self.differences.as_ref()?;
        let (row, mut caveats) = (differences.rows.get(position)?.as_ref()?, Vec::new());
        let word = match row.comparisons[objective] {
            _ if row.baseline == position => {
                if differences.is_named { "baseline" } else { "best" }.to_owned()
            }
            Some(comparison) => {
                if comparison.method.is_unpaired() {
                    caveats.push("unpaired".to_owned());
                }
                comparison.verdict.to_string()
            }
            None => return None,
        };
        if let failed @ 1.. = summary.cells[position].failed {
            caveats.push(format!("{} failed", grouped(failed.into())));
        }
        Some(if caveats.is_empty() { word } else { format!("{word} ({})", caveats.join(", ")) })
    }
}
