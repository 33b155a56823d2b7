//! What takes over, what cycles and what dies out.

use super::study::{Basis, Study};
use plyground_core::wording::format::{counted, listed, number, percent, printable};
use plyground_core::wording::suggest::excerpt;
use plyground_stats::dynamics::VISIBLE;
use plyground_stats::{Estimate, MIN_UNITS};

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

    /// Whether it goes in the long run, and in nearly every resample too.
    fn fades(&self, kind: usize) -> bool {
        !self.survives[kind] && self.figures.outcome[kind].high.is_none_or(|most| most < VISIBLE)
    }

    /// The only kind that is left in the long run, if nearly every resample agrees.
    pub fn winner(&self) -> Option<usize> {
        let [kind] = self.survivors()[..] else { return None };
        let is_sure = self.figures.outcome[kind].low.is_none_or(|least| least > DOMINANT);
        (is_sure && !matches!(self.basis, Basis::TooFew(_))).then_some(kind)
    }

    fn survivors(&self) -> Vec<usize> {
        self.ranking.iter().copied().filter(|&kind| self.survives[kind]).collect()
    }

    /// What lasts, and then what does not.
    pub fn verdict(&self) -> Vec<String> {
        if let Basis::TooFew(trials) = self.basis {
            return vec![format!(
                "More trials are needed to tell what lasts: these figures come from {} and may be mere chance. Intervals and verdicts need {MIN_UNITS}.",
                counted(trials, "trial")
            )];
        }
        let (winner, kinds) = (self.winner(), || self.ranking.iter().copied());
        let dying =
            Vec::from_iter(kinds().filter(|&kind| self.fades(kind) && self.invasions.is_invaded(kind)));
        let groups =
            Vec::from_iter(self.invasions.sinks(&self.survivors()).into_iter().filter(|sink| sink.len() > 1));
        let others =
            Vec::from_iter(kinds().filter(|&kind| !self.invasions.is_invaded(kind) && Some(kind) != winner));
        let (unsure, stable): (Vec<_>, Vec<_>) = others.iter().partition(|&&kind| self.may_be_invaded[kind]);
        let (present, faded): (Vec<_>, Vec<_>) = stable.iter().partition(|&&kind| self.survives[kind]);

        let clearly = self.clearly();
        let uninvaded = |kinds: &[usize], fate: &str| {
            let pronoun = if kinds.len() == 1 { "it" } else { "them" };
            format!("{} {fate} no kind {clearly}invades {pronoun}.", self.names(kinds))
        };
        let mut sentences = Vec::from_iter(winner.map(|kind| {
            if self.invasions.is_invaded(kind) {
                return format!("{} takes over from this start.", self.name(kind));
            }
            let is_only_end = self.invasions.sinks(&self.ranking).len() == 1;
            uninvaded(
                &[kind],
                if is_only_end { "takes over, and" } else { "takes over from this start, and" },
            )
        }));
        sentences.extend(groups.iter().take(3).map(|group| self.cycle(group)));
        if !present.is_empty() {
            sentences.push(uninvaded(&present, "can last, since"));
        }
        let invades_all =
            |&&kind: &&usize| self.survivors().iter().all(|&left| self.invasions.is_invaded_by(left, kind));
        let (absent, faded): (Vec<_>, Vec<_>) = faded.iter().partition(invades_all);
        if !absent.is_empty() {
            sentences.push(uninvaded(&absent, "would spread from any share above 0, and"));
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
        if sentences.is_empty() {
            sentences.push("No kind clearly takes over or dies out.".to_owned());
        }
        sentences
    }

    /// What qualifies an invasion.
    pub fn clearly(&self) -> &'static str {
        if self.basis == Basis::Exact { "" } else { "clearly " }
    }

    /// Why there is no Nash mixture, if there is none.
    pub fn why_no_nash(&self) -> Option<String> {
        let reason = match self.payoffs.pair_not_summing_to(self.payoffs.sum_of([0, 1])) {
            _ if !self.figures.nash_mixture.is_empty() => return None,
            Some(pair @ [own, other]) => {
                let [usual, sum] = [[0, 1], pair].map(|pair| number(self.payoffs.sum_of(pair)));
                let odd = if own == other {
                    format!("those of {} against itself to {sum}", self.name(own))
                } else {
                    format!("those of {} to {sum}", self.names(&pair))
                };
                format!(
                    "every pair's payoffs to have one sum. Those of {} add up to {usual}, and {odd}",
                    self.names(&[0, 1])
                )
            }
            None if self.basis == Basis::Trials => {
                "payoffs whose clear differences have a constant sum".to_owned()
            }
            None => format!("{MIN_UNITS} trials"),
        };
        Some(format!("This report gives no Nash mixture, since the method needs {reason}."))
    }

    fn cycle(&self, group: &[usize]) -> String {
        let invades_the_rest = |&mutant: &usize| {
            group.iter().all(|&resident| resident == mutant || self.invasions.is_invaded_by(resident, mutant))
        };
        if group.iter().all(invades_the_rest) {
            let rest = if group.len() == 2 { "other" } else { "others" };
            return format!("{} coexist, since each invades the {rest}.", self.names(group));
        }
        let cycle = self.invasions.cycle(group[0], group).unwrap_or_default();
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
        if matches!(self.basis, Basis::TooFew(_)) {
            return Vec::from_iter(self.why_no_nash());
        }
        let shares = |shares: &[Estimate]| {
            let mut kinds = self.ranking.clone();
            kinds.sort_by(|&one, &other| (shares[other].mean as f32).total_cmp(&(shares[one].mean as f32)));
            let common = kinds.iter().filter(|&&kind| shares[kind].mean >= VISIBLE).count().max(1);
            short_list(
                kinds[..common]
                    .iter()
                    .map(|&kind| format!("{} {}", self.name(kind), shares[kind].show(format_share)))
                    .collect(),
            )
        };
        let mut sentences = vec![format!("α-rank: {}.", shares(&self.figures.alpha_rank))];
        sentences.push(if self.starts_at_rest() {
            "An infinite population stays at the start, which is a rest point; --start gives another."
                .to_owned()
        } else {
            format!("An infinite population at time {}: {}.", number(self.end()), shares(self.last_mix()))
        });
        sentences.extend(self.why_no_nash());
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
