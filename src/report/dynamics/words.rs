//! What takes over, what cycles and what dies out.

use super::study::Study;
use crate::stats::Estimate;
use crate::wording::format::{counted, listed, number, percent, printable};
use crate::wording::suggest::excerpt;

/// A kind with a smaller share counts as gone.
const RARE: f64 = 0.01;

/// A list names this many, and counts the rest.
const MAX_NAMED: usize = 8;

impl Study {
    fn name(&self, kind: usize) -> String {
        format!("`{}`", printable(&excerpt(&self.kinds[kind])))
    }

    fn names(&self, kinds: &[usize]) -> String {
        briefly(kinds.iter().map(|&kind| self.name(kind)).collect())
    }

    /// Whether it has gone in the infinite population, all through the second half of the time.
    fn fades(&self, kind: usize) -> bool {
        self.of_kind(&self.figures.curve, kind)
            .skip(self.grids.curve_times.len() / 2)
            .all(|share| share.mean < RARE)
    }

    /// What lasts, and then what does not.
    pub fn verdict(&self) -> Vec<String> {
        let is_rare = |kind: usize| self.figures.alpha_rank[kind].mean < RARE;
        let mut sinks = self.invasions.sinks(&self.ranking);
        let clearly = if self.resamples.is_empty() { "" } else { "clearly " };
        if sinks.len() == self.kinds.len() && self.ranking.iter().all(|&kind| !self.fades(kind)) {
            return vec![format!(
                "No kind {clearly}invades another, so none takes over but by drift or from a head start."
            )];
        }
        let dies = |&kind: &usize| {
            self.fades(kind) && (is_rare(kind) || !sinks.iter().flatten().any(|&own| own == kind))
        };
        let dying = Vec::from_iter(self.ranking.iter().copied().filter(dies));
        sinks.retain(|sink| !sink.iter().all(|kind| dying.contains(kind)));
        let (alone, groups): (Vec<_>, Vec<_>) = sinks.into_iter().partition(|sink| sink.len() == 1);
        let (mut alone, mut sentences) = (alone.concat(), Vec::new());
        if let Some(&first) = alone.first().filter(|&&first| groups.is_empty() && self.takes_over(first)) {
            sentences.push(format!("{} takes over, and no kind {clearly}invades it.", self.name(first)));
            alone.remove(0);
        }
        sentences.extend(groups.iter().take(3).map(|group| self.cycle(group)));
        if !alone.is_empty() {
            let (either, them) = if sentences.is_empty() { ("", "") } else { (" also", " either") };
            let (verb, pronoun) = if alone.len() == 1 { ("lasts", "it") } else { ("last", "them") };
            sentences.push(format!(
                "{}{either} {verb} once in the majority: no kind {clearly}invades {pronoun}{them}.",
                self.names(&alone)
            ));
        }
        if !dying.is_empty() {
            sentences.push(format!(
                "{} {} out.",
                self.names(&dying),
                if dying.len() == 1 { "dies" } else { "die" }
            ));
        }
        sentences
    }

    /// Whether it surely has most of the finite population's time, and ends with most of the infinite one.
    fn takes_over(&self, kind: usize) -> bool {
        let Estimate { mean, low, .. } = self.figures.alpha_rank[kind];
        low.unwrap_or(mean) > 0.5 + 1e-9 && self.last_mix()[kind].mean > 0.5 + 1e-9
    }

    fn cycle(&self, group: &[usize]) -> String {
        let cycle = self.invasions.cycle(group[0], &self.ranking).unwrap_or_default();
        let others = if cycle.len() < group.len() {
            format!(" In all, {} keep replacing each other.", counted(group.len() as u64, "kind"))
        } else {
            String::new()
        };
        if cycle.len() == 2 {
            return format!("{} coexist, since each invades the other.{others}", self.names(&cycle));
        }
        let step = |place: usize| {
            format!("{} invades {}", self.name(cycle[(place + 1) % cycle.len()]), self.name(cycle[place]))
        };
        format!("{} cycle: {}.{others}", self.names(&cycle), briefly((0..cycle.len()).map(step).collect()))
    }

    /// The figures behind the verdict.
    pub fn evidence(&self) -> Vec<String> {
        let shares = |shares: &[Estimate]| {
            let mut kinds = self.ranking.clone();
            kinds.sort_by(|&one, &other| (shares[other].mean as f32).total_cmp(&(shares[one].mean as f32)));
            let common = kinds.iter().filter(|&&kind| shares[kind].mean >= RARE).count().max(1);
            briefly(
                kinds[..common]
                    .iter()
                    .map(|&kind| format!("{} {}", self.name(kind), shares[kind].show(percent)))
                    .collect(),
            )
        };
        let mut sentences = vec![format!("α-rank: {}.", shares(&self.figures.alpha_rank))];
        if !self.resamples.is_empty() {
            let agreeing = self.resamples.iter().filter(|&&(_, first)| first == self.ranking[0]).count();
            sentences[0] += &format!(
                " {} ranks first in {agreeing} of {}.",
                self.name(self.ranking[0]),
                counted(self.resamples.len() as u64, "resample")
            );
        }
        sentences.push(format!(
            "An infinite population at time {}: {}.",
            number(self.end()),
            shares(self.last_mix())
        ));
        sentences
    }
}

fn briefly(mut items: Vec<String>) -> String {
    if items.len() > MAX_NAMED {
        let more = format!("{} more", items.len() - (MAX_NAMED - 1));
        items.splice(MAX_NAMED - 1.., [more]);
    }
    listed(&items)
}
