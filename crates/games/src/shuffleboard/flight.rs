//! A shot from start to rest, to be looked at for any moment.

use super::physics::Slide;
use super::{Shot, Table, Team, Weight, physics};
use plyground_core::Result;

/// The whole course of one shot. The weight that was shot comes last in every list.
#[derive(Debug, Clone)]
pub struct Flight {
    table: Table,
    /// The time and the weights at the start and just after each event.
    moments: Vec<(f64, Vec<Weight>)>,
    end: Vec<Weight>,
}

impl Table {
    /// Plays `shot` among `weights`, whatever they are. Fails if a value is out of range, or if
    /// weights overlap or lie off the table.
    pub fn shoot(&self, weights: &[Weight], team: Team, shot: Shot) -> Result<Flight> {
        self.check()?;
        shot.check(self).map_err(|error| error.in_param("shot"))?;
        let resting = weights
            .iter()
            .map(|weight| Weight { state: weight.state, ..Weight::resting(weight.team, weight.position) });
        let weights: Vec<Weight> = resting.chain([shot.launch(team)]).collect();
        self.check_weights(&weights)?;
        Ok(Flight::of(*self, weights))
    }
}

impl Flight {
    pub(super) fn of(table: Table, mut weights: Vec<Weight>) -> Self {
        let (mut moments, mut now) = (vec![(0.0, weights.clone())], 0.0);
        physics::settle(&table, &mut weights, |time, weights| {
            now += time;
            moments.push((now, weights.to_vec()));
        });
        Self { table, moments, end: weights }
    }

    /// The seconds until everything rests.
    pub fn duration(&self) -> f64 {
        self.moments.last().map_or(0.0, |&(time, _)| time)
    }

    /// The weights `time` seconds after the release.
    pub fn at(&self, time: f64) -> Vec<Weight> {
        if time >= self.duration() {
            return self.end.clone();
        }
        let (since, mut weights) =
            self.moments[self.moments.partition_point(|&(start, _)| start <= time).saturating_sub(1)].clone();
        for weight in &mut weights {
            Slide::of(weight, &self.table).advance(weight, (time - since).max(0.0));
        }
        weights
    }

    /// The time and the weights at the release, and just after each collision, stop or fall.
    pub fn events(&self) -> impl ExactSizeIterator<Item = (f64, &[Weight])> {
        self.moments.iter().map(|(time, weights)| (*time, &weights[..]))
    }

    /// The weights at rest, with the fouls called.
    pub fn end(&self) -> &[Weight] {
        &self.end
    }
}
