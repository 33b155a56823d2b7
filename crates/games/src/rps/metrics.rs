//! What a finished tournament reports for each kind of player.

use super::{Standing, Tournament};
use plyground_core::Metrics;
use plyground_core::wording::format::joined;

impl Tournament {
    #[doc(hidden)]
    pub fn metrics(&self) -> Metrics {
        let (standings, winner) = (self.standings(), self.winner().map(|winner| winner.seat));
        let (mut kinds, mut metrics) = (Vec::from_iter(self.kinds().enumerate()), Metrics::new());
        kinds.sort_unstable_by_key(|&(_, name)| name);
        let mut totals = vec![Totals::default(); kinds.len()];
        for standing in &standings {
            totals[self.kind_of(standing.seat)].add(standing);
        }
        for &(kind, name) in &kinds {
            let Totals { players, score, net } = totals[kind];
            let win = f64::from(winner.is_some_and(|seat| self.kind_of(seat) == kind));
            for (family, value) in [
                ("win.", win),
                ("edge.", win * standings.len() as f64 / players),
                ("score.", score / players),
                ("net.", net / players),
                ("share.", players / standings.len() as f64),
            ] {
                metrics.push(joined(&[family, name]), value);
            }
            for &(other, other_name) in &kinds {
                if (other_name > name || self.rules().pay.is_some())
                    && let Some(payoff) = self.payoff(kind, other)
                {
                    metrics.push(joined(&["payoff.", name, ".", other_name]), payoff);
                }
            }
        }
        let forfeits = standings.iter().filter(|standing| standing.has_forfeited).count();
        metrics.with("games", self.throws() as f64).with("forfeits", forfeits as f64)
    }
}

/// Over the players of one kind, in the round robin.
#[derive(Debug, Clone, Copy, Default)]
struct Totals {
    players: f64,
    score: f64,
    net: f64,
}

impl Totals {
    fn add(&mut self, standing: &Standing) {
        self.players += 1.0;
        self.score += standing.round_robin.score();
        self.net += standing.round_robin.net();
    }
}
