//! What takes over, what cycles and what dies out.

use super::study::Study;
use crate::stats::Estimate;
use crate::wording::format::{counted, listed, number, percent, printable};
use crate::wording::suggest::excerpt;

/// A kind with a smaller share counts as gone.
const RARE: f64 = 0.01;

/// A kind with a larger share has taken over.
const DOMINANT: f64 = 0.9;

/// A list names this many, and counts the rest.
const MAX_NAMED: usize = 8;

impl Study {
    fn name(&self, kind: usize) -> String {
        format!("`{}`", printable(&excerpt(&self.kinds[kind])))
    }

    fn names(&self, kinds: &[usize]) -> String {
        short_list(kinds.iter().map(|&kind| self.name(kind)).collect())
    }

    /// Whether it has surely gone in the infinite population, all through the second half of the time.
    fn fades(&self, kind: usize) -> bool {
        self.of_kind(&self.figures.curve, kind)
            .skip(self.points.curve_times.len() / 2)
            .all(|share| share.upper() < RARE)
    }

    /// Whether it surely ends with most of the infinite population, and is expected to have nearly all.
    fn takes_over(&self, kind: usize) -> bool {
        let share = self.last_mix()[kind];
        share.mean > DOMINANT && share.lower() > 0.5
    }

    /// What lasts, and then what does not.
    pub fn verdict(&self) -> Vec<String> {
        let sinks = self.invasions.sinks(&self.ranking);
        let dies = |&kind: &usize| self.fades(kind) && !sinks.contains(&vec![kind]);
        let dying = Vec::from_iter(self.ranking.iter().copied().filter(dies));
        let lasting = sinks.iter().filter(|sink| !sink.iter().all(dies));
        let (alone, groups): (Vec<_>, Vec<_>) = lasting.partition(|sink| sink.len() == 1);
        let (winner, others): (Vec<_>, Vec<_>) =
            alone.iter().map(|sink| sink[0]).partition(|&kind| self.takes_over(kind));
        let (unsure, stable): (Vec<_>, Vec<_>) = others.iter().partition(|&&kind| self.may_be_invaded[kind]);
        let (faded, present): (Vec<_>, Vec<_>) = stable.iter().partition(|&&kind| self.fades(kind));

        let clearly = if self.resamples.is_empty() { "" } else { "clearly " };
        let uninvaded = |kinds: &[usize], fate: &str| {
            let pronoun = if kinds.len() == 1 { "it" } else { "them" };
            format!("{} {fate} no kind {clearly}invades {pronoun}.", self.names(kinds))
        };
        let from = if others.is_empty() && groups.is_empty() { "" } else { " from this start" };
        let mut sentences = Vec::new();
        if !winner.is_empty() {
            sentences.push(uninvaded(&winner, &format!("takes over{from}, and")));
        }
        sentences.extend(groups.iter().take(3).map(|group| self.cycle(group)));
        if !present.is_empty() {
            sentences.push(uninvaded(&present, "can last, since"));
        }
        if !faded.is_empty() {
            sentences.push(uninvaded(&faded, "would last from a head start, since"));
        }
        if !unsure.is_empty() {
            sentences
                .push(format!("More trials are needed to tell whether {} can last.", self.names(&unsure)));
        }
        if !dying.is_empty() {
            let verb = if dying.len() == 1 { "dies" } else { "die" };
            sentences.push(format!("{} {verb} out.", self.names(&dying)));
        }
        sentences
    }

    fn cycle(&self, group: &[usize]) -> String {
        let invades_the_rest = |&mutant: &usize| {
            group.iter().all(|&resident| resident == mutant || self.invasions.is_invaded_by(resident, mutant))
        };
        if group.iter().all(invades_the_rest) {
            let rest = if group.len() == 2 { "other" } else { "others" };
            return format!("{} coexist, since each invades the {rest}.", self.names(group));
        }
        let cycle = self.invasions.cycle(group[0], &self.ranking).unwrap_or_default();
        if cycle.len() == 2 {
            return format!(
                "{} coexist or cycle, since each is invaded by another of them.",
                self.names(group)
            );
        }
        let others = if cycle.len() < group.len() {
            format!(" In all, {} keep replacing each other.", counted(group.len() as u64, "kind"))
        } else {
            String::new()
        };
        let step = |place: usize| {
            format!("{} invades {}", self.name(cycle[(place + 1) % cycle.len()]), self.name(cycle[place]))
        };
        format!("{} cycle: {}.{others}", self.names(&cycle), short_list((0..cycle.len()).map(step).collect()))
    }

    /// The figures behind the verdict.
    pub fn evidence(&self) -> Vec<String> {
        let shares = |shares: &[Estimate]| {
            let mut kinds = self.ranking.clone();
            kinds.sort_by(|&one, &other| (shares[other].mean as f32).total_cmp(&(shares[one].mean as f32)));
            let common = kinds.iter().filter(|&&kind| shares[kind].mean >= RARE).count().max(1);
            short_list(
                kinds[..common]
                    .iter()
                    .map(|&kind| format!("{} {}", self.name(kind), shares[kind].show(format_share)))
                    .collect(),
            )
        };
        let mut sentences = vec![format!("α-rank: {}.", shares(&self.figures.alpha_rank))];
        let [first, second] = [0, 1].map(|place| self.figures.alpha_rank[self.ranking[place]].mean as f32);
        if !self.resamples.is_empty() && first > second {
            let agreeing = self.resamples.iter().filter(|&&(_, first)| first == self.ranking[0]).count();
            sentences[0] += &format!(
                " {} ranks first in {agreeing} of {}.",
                self.name(self.ranking[0]),
                counted(self.resamples.len() as u64, "resample")
            );
        }
        sentences.push(if self.starts_at_rest() {
            "An infinite population stays at the start, which is a rest point; --start gives another."
                .to_owned()
        } else {
            format!("An infinite population at time {}: {}.", number(self.end()), shares(self.last_mix()))
        });
        sentences
    }
}

/// Shares can be as small as 1e-300, and a column of them should add up.
pub(super) fn format_share(share: f64) -> String {
    match share {
        0.0 | 1.0 | 0.0005..0.9995 => percent(share),
        ..0.5 => "<0.1%".to_owned(),
        _ => ">99.9%".to_owned(),
    }
}

fn short_list(mut items: Vec<String>) -> String {
    if items.len() > MAX_NAMED {
        let more = format!("{} more", items.len() - (MAX_NAMED - 1));
        items.splice(MAX_NAMED - 1.., [more]);
    }
    listed(&items)
}
