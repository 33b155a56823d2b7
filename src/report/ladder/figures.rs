//! A ladder's strengths against its key, its updates and its time.

use super::{LEAST_SPAN, Ladder};
use crate::plot::{Paper, Picture};
use crate::report::appearance::Appearance;
use crate::report::layouts::Layout;
use crate::report::players::{Player, SECONDS};
use crate::report::{Dataset, query};
use crate::summary::{Column, Summary};
use crate::sweep::Results;
use plyground_core::game::UPDATES_PER_DECISION;
use plyground_core::input::tree::Table;
use plyground_core::wording::format::capitalised;

/// A measure of compute by name, and how much of it a rung takes.
type Measure = (&'static str, fn(&Player) -> Option<f64>);

impl Ladder {
    pub(in crate::report) fn pictures(
        &self,
        results: &Results,
        summary: &Summary,
        paper: Paper,
    ) -> Vec<(String, Picture)> {
        let draw = |measure: Option<Measure>| {
            let mut rows = Vec::new();
            for series in &self.series {
                for rung in &self.rungs[series.rungs.clone()] {
                    let mut params =
                        Table::from_iter([(self.key.clone(), rung.params.get(&self.key)?.clone())]);
                    params.extend(
                        (self.series.len() > 1).then(|| (String::new(), self.series_name(series).into())),
                    );
                    if let Some((name, amount)) = measure {
                        params.insert(name.to_owned(), amount(rung)?.into());
                    }
                    rows.push((params, rung.strength?));
                }
            }
            let column = Column { name: self.metric.name.clone(), metric: self.metric.clone() };
            let mut dataset =
                Dataset::new(&results.description, column, &rows, Dataset::caption(results, summary));
            dataset.notes.extend(self.anchor().into_iter().chain(summary.failures_note()));
            dataset.quantity.fits_values = true;
            let x = dataset.place(measure.map_or(&self.key, |(name, _)| name))?;
            let own = &mut dataset.dimensions[x];
            match measure {
                Some((name, _)) => {
                    (own.is_scattered, own.quantity) = (true, query::column(&results.description, name).1)
                }
                None => own.quantity.label = results.axis_label(&self.key),
            }
            let places = own.places();
            if measure.is_some() && places[places.len() - 1] < LEAST_SPAN[0] * places[0] {
                return None;
            }
            let against = if measure.is_some() { &own.quantity.label } else { &self.key };
            let title = Some(format!("{} against {against}", capitalised(&self.metric.label)));
            let appearance = Appearance {
                title,
                log_x: measure.is_some() || self.key == "budget",
                ..Appearance::default()
            };
            Some(
                Layout { x: Some(x), by: dataset.place(""), appearance, ..Layout::default() }
                    .figure(&dataset, paper),
            )
        };
        let all = [
            ("ladder", draw(None)),
            ("ladder-updates", draw(Some((UPDATES_PER_DECISION, |rung| Some(rung.updates?.mean))))),
            ("ladder-time", draw(Some((SECONDS, |rung| rung.seconds)))),
        ];
        all.into_iter().filter_map(|(name, picture)| Some((name.to_owned(), picture?))).collect()
    }
}
