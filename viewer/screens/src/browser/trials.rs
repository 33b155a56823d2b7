//! The chosen cell's trials, as a list in any of three orders.

use std::cmp::Ordering;

use egui::{Align2, RichText, ScrollArea, Sense, Ui, vec2};
use plyground::{Entry, Result, Results, Summary};

use super::grid::describe;
use super::shading::Shading;
use crate::landmarks::Landmark;
use crate::{paint, theme};

const ROW: f32 = 28.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Number,
    Worst,
    Best,
}

pub struct Trials {
    /// The cell's place among the summary's.
    pub position: usize,
    pub order: Order,
    entries: Vec<Entry>,
}

impl Trials {
    pub fn of(results: &Results, summary: &Summary, position: usize, order: Order) -> Result<Self> {
        let entries = results.entries(summary.cells()[position].number())?;
        let mut trials = Self { position, order, entries };
        trials.sort(summary);
        Ok(trials)
    }

    /// By the first two objectives, as `plyground replay --pick` ranks them. Failed trials come last.
    fn sort(&mut self, summary: &Summary) {
        let by_merit = |one: &Entry, other: &Entry| {
            let both = one.metrics().zip(other.metrics());
            both.map_or(Ordering::Equal, |(one, other)| summary.compare_trials(one, other))
        };
        self.entries.sort_by(|one, other| {
            let by_failure = one.error().is_some().cmp(&other.error().is_some());
            match self.order {
                Order::Number => Ordering::Equal,
                Order::Worst => by_failure.then_with(|| by_merit(one, other)),
                Order::Best => by_failure.then_with(|| by_merit(other, one)),
            }
            .then(one.trial().cmp(&other.trial()))
        });
    }

    /// In the order of the list.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(Entry::trial)
    }

    /// Returns the trial that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        summary: &Summary,
        shading: &Shading,
        standing: Option<&str>,
        advice: &str,
    ) -> Option<u32> {
        self.heading(ui, summary, &shading.metric);
        if let Some((objective, standing)) = summary.objectives().next().zip(standing) {
            ui.label(format!("On {objective}: {standing}"));
        }
        ui.horizontal(|ui| {
            for (order, name) in
                [(Order::Number, "In order"), (Order::Worst, "Worst first"), (Order::Best, "Best first")]
            {
                if ui.selectable_value(&mut self.order, order, name).landmark(name).changed() {
                    self.sort(summary);
                }
            }
        });
        ui.label(RichText::new(advice).small().color(theme::MUTED));
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.entries.len(), |ui, visible| {
            for entry in &self.entries[visible] {
                if row(ui, summary, shading, entry) {
                    clicked = Some(entry.trial());
                }
            }
        });
        clicked
    }

    fn heading(&self, ui: &mut Ui, summary: &Summary, metric: &str) {
        let cell = &summary.cells()[self.position];
        ui.label(RichText::new(format!("Cell {}", cell.number())).font(theme::bold(17.0)));
        ui.label(describe(cell.settings()));
        if cell.failed() > 0 {
            let failures = format!("{} of its trials failed, and no figure counts them.", cell.failed());
            ui.label(RichText::new(failures).color(theme::GOLD));
        }
        let Some(found) = cell.metric(metric) else { return };
        let show = |value| summary.show(metric, value);
        let interval =
            found.low.zip(found.high).map(|(low, high)| format!("  (95%: {} to {})", show(low), show(high)));
        let text = format!("{metric} {}{}", show(found.mean), interval.unwrap_or_default());
        ui.label(RichText::new(text).color(theme::GOLD));
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, summary: &Summary, shading: &Shading, entry: &Entry) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let painter = ui.painter();
    painter.rect_filled(area, 5.0, if response.hovered() { theme::BLUE } else { theme::RAISED });

    let value = |name| entry.metrics()?.get(name);
    let [colour, _] = shading.colours(value(&shading.metric));
    painter.rect_filled(area.with_max_x(area.left() + 6.0), 3.0, colour);

    // The metric that colours, and the first objective that is another.
    let names = [shading.metric.as_str()]
        .into_iter()
        .chain(summary.objectives().find(|&name| name != shading.metric));
    let figures: Vec<_> =
        names.filter_map(|name| Some(format!("{name} {}", (value(name)? * 100.0).round() / 100.0))).collect();
    let result = entry.error().map_or_else(|| figures.join("   "), str::to_owned);
    let right = (area.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER);
    let taken = paint::fitted(painter, right, &result, theme::plain(12.0), theme::INK, area.width() - 84.0);

    let name = format!("trial {}   {}", entry.trial(), entry.world().unwrap_or_default());
    let left = (area.left_center() + vec2(13.0, 0.0), Align2::LEFT_CENTER);
    paint::fitted(
        painter,
        left,
        name.trim_end(),
        theme::bold(12.0),
        theme::INK,
        taken.left() - area.left() - 18.0,
    );
    response.landmark(&format!("trial {}", entry.trial())).clicked()
}
