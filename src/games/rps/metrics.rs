//! What a finished tournament reports for each kind of player.

use std::collections::BTreeMap;

use super::{Standing, Tournament};
use crate::interface::Metrics;

impl Tournament {
    pub(crate) fn metrics(&self) -> Metrics {
        let (standings, winner) = (self.standings(), self.winner().map(|winner| winner.entrant.kind()));
        let mut kinds = BTreeMap::<&str, Vec<&Standing>>::new();
        for standing in &standings {
            kinds.entry(standing.entrant.kind()).or_default().push(standing);
        }

        let mut metrics = Metrics::new();
        for (&kind, players) in &kinds {
            let (win, count) = (f64::from(winner == Some(kind)), players.len() as f64);
            let mean =
                |of: fn(&Standing) -> f64| players.iter().map(|&player| of(player)).sum::<f64>() / count;
            metrics = metrics
                .with(format!("win.{kind}"), win)
                .with(format!("edge.{kind}"), win * standings.len() as f64 / count)
                .with(format!("score.{kind}"), mean(|player| player.round_robin.score()))
                .with(format!("net.{kind}"), mean(|player| player.round_robin.net()))
                .with(format!("share.{kind}"), count / standings.len() as f64);
            for &other in kinds.keys().filter(|&&other| other > kind || self.rules().pay.is_some()) {
                if let Some(payoff) = self.payoff(kind, other) {
                    metrics = metrics.with(format!("payoff.{kind}.{other}"), payoff);
                }
            }
        }
        let forfeits = standings.iter().filter(|standing| standing.has_forfeited).count();
        metrics.with("games", self.throws() as f64).with("forfeits", forfeits as f64)
    }
}
