//! A results folder: click a cell of the heat map, then a trial, and watch it.

mod grid;
mod heat_map;
mod shading;
mod trials;

use std::path::Path;
use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};
use plyground::{Conclusions, Error, Registry, Replay, Result, Results, Summary};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Screen, Shell};
use crate::worker::Job;
use crate::{theme, watch};
use grid::Grid;
use shading::Shading;
use trials::{Order, Trials};

/// A cell and a trial, and the job that plays them again.
type Replaying = ((u32, u32), Job<Result<Replay>>);

pub struct Browser {
    results: Arc<Results>,
    summary: Summary,
    conclusions: Conclusions,
    /// Which of the marks any square has.
    marks_used: [bool; heat_map::MARKS.len()],
    grid: Grid,
    shading: Shading,
    chosen: Option<Trials>,
    replaying: Option<Replaying>,
}

impl Browser {
    pub fn open(path: &Path, cell: Option<u32>, registry: &Registry) -> Result<Self> {
        let results = Results::browse(path, registry)?;
        let summary = Summary::of(&results)?;
        let shading =
            Shading::by(&summary, summary.objectives().chain(summary.metrics()).next().unwrap_or_default());
        let position = |number| {
            summary.cells().iter().position(|cell| cell.number() == number).ok_or_else(|| {
                let last = summary.cells().len().saturating_sub(1);
                Error::input(format!("there is no cell {number}: they run from 0 to {last}"))
                    .at(path.display())
            })
        };
        let chosen = cell
            .map(|number| Trials::of(&results, &summary, position(number)?, Order::default()))
            .transpose()?;
        let mut browser = Self {
            marks_used: Default::default(),
            conclusions: Conclusions::of(&results, &summary)?,
            results: Arc::new(results),
            grid: Grid::of(summary.cells()),
            summary,
            shading,
            chosen,
            replaying: None,
        };
        browser.find_marks_used();
        Ok(browser)
    }

    /// Returns the cell and trial that were clicked.
    fn trials(&mut self, ui: &mut Ui) -> Option<(u32, u32)> {
        let Some(trials) = &mut self.chosen else {
            ui.label(RichText::new("Click a cell to see its trials.").color(theme::MUTED));
            for sentence in self.conclusions.method() {
                ui.label(RichText::new(sentence).small().color(theme::MUTED));
            }
            return None;
        };
        let advice = if self.replaying.is_some() {
            "Playing the trial again…"
        } else {
            "Click a trial to watch it."
        };
        let standing = self.conclusions.standing(&self.summary, trials.position);
        trials.show(ui, &self.summary, &self.shading, standing.as_deref(), advice)
    }

    fn headline(&self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt("headline").max_height(0.25 * ui.available_height()).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for sentence in self.conclusions.headline() {
                ui.label(RichText::new(sentence).font(theme::plain(13.0)));
            }
        });
    }
}

impl Screen for Browser {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut metric = self.shading.metric.clone();
        let area = shell.bar(ui, &self.results.path().display().to_string(), |ui, _| {
            ui.label(RichText::new("colour by").color(theme::MUTED));
            let choices = egui::ComboBox::from_id_salt("metric").selected_text(&metric).height(420.0);
            choices
                .show_ui(ui, |ui| {
                    for name in self.summary.metrics() {
                        ui.selectable_value(&mut metric, name.to_owned(), name).landmark(name);
                    }
                })
                .response
                .landmark("Metric");
        });
        if metric != self.shading.metric {
            self.shading = Shading::by(&self.summary, &metric);
        }
        let (map, side) = area.shrink(16.0).split_left_right_at_x(area.right() - 350.0);
        if let Some(position) =
            shell::column(ui, "map", map.with_max_x(map.right() - 12.0), |ui| self.heat_map(ui))
        {
            let order = self.chosen.as_ref().map(|trials| trials.order).unwrap_or_default();
            self.chosen = shell.report(Trials::of(&self.results, &self.summary, position, order));
        }
        ui.painter().rect_filled(side, 12.0, theme::PANEL);
        if let Some((cell, trial)) = shell::column(ui, "trials", side.shrink(14.0), |ui| self.trials(ui)) {
            let results = Arc::clone(&self.results);
            self.replaying = Some(((cell, trial), Job::start(move || results.replay(cell, trial))));
        }
        if let Some((run, replay)) = self.replaying.as_ref().and_then(|(run, job)| Some((*run, job.poll()?)))
        {
            self.replaying = None;
            let player = replay.and_then(|replay| watch::player(&replay, &shell.registry));
            shell.open(player.map(|player| Box::new(player.of_trial(Some(run))) as _));
        } else if self.replaying.is_some() {
            ui.ctx().request_repaint_after_secs(0.03);
        }
    }

    fn state(&self) -> Value {
        json!({
            "screen": "results",
            "cell": self.chosen.as_ref().map(|trials| self.summary.cells()[trials.position].number()),
            "headline": Vec::from_iter(self.conclusions.headline()),
            "standing": self.chosen.as_ref().and_then(|trials| self.conclusions.standing(&self.summary, trials.position)),
        })
    }
}
