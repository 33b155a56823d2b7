//! A results folder: click a cell of the heat map, then a trial, and watch it.

mod grid;
mod heat_map;
mod shading;
mod trials;
mod triangle;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};
use plyground::{Conclusions, Error, Registry, Result, Results, Summary};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::player::{Player, Replaying, Selection};
use crate::shell::{self, Screen, Shell};
use crate::theme;
use crate::worker::Job;
use grid::{Grid, describe};
use shading::Shading;
use trials::{Order, Trials};
use triangle::Triangle;

pub struct Browser {
    results: Arc<Results>,
    summary: Summary,
    conclusions: Conclusions,
    /// Which of the marks any square has.
    marks_used: [bool; heat_map::MARKS.len()],
    grid: Grid,
    /// If the cells are mixtures of three parts.
    triangle: Option<Triangle>,
    shading: Shading,
    chosen: Option<Trials>,
    /// The cell to watch beside the chosen one. The next click on the map picks it while `is_picking_rival`.
    rival: Option<Trials>,
    is_picking_rival: bool,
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
            triangle: Triangle::of(&results, &summary),
            results: Arc::new(results),
            grid: Grid::of(summary.cells()),
            summary,
            shading,
            chosen,
            rival: None,
            is_picking_rival: false,
            replaying: None,
        };
        browser.find_marks_used();
        Ok(browser)
    }

    /// This trial of the chosen cell, and of its rival.
    pub fn selection(&self, trial: u32) -> Option<Selection> {
        let chosen = self.chosen.as_ref()?;
        let named = |trials: &Trials| {
            let cell = &self.summary.cells()[trials.position];
            (cell.number(), describe(cell.settings()))
        };
        let of_rival: Option<HashSet<u32>> = self.rival.as_ref().map(|rival| rival.numbers().collect());
        Some(Selection {
            results: Arc::clone(&self.results),
            cells: [chosen].into_iter().chain(&self.rival).map(named).collect(),
            trials: chosen
                .numbers()
                .filter(|trial| of_rival.as_ref().is_none_or(|own| own.contains(trial)))
                .collect(),
            trial,
        })
    }

    fn choose(&mut self, position: usize, shell: &mut Shell) {
        let order = self.chosen.as_ref().map(|trials| trials.order).unwrap_or_default();
        let trials = shell.report(Trials::of(&self.results, &self.summary, position, order));
        *(if std::mem::take(&mut self.is_picking_rival) { &mut self.rival } else { &mut self.chosen }) =
            trials;
    }

    fn rival_button(&mut self, ui: &mut Ui) {
        let text = match &self.rival {
            _ if self.is_picking_rival => "Now click the other cell".to_owned(),
            Some(rival) => format!("Beside cell {}   ✖", self.summary.cells()[rival.position].number()),
            None => "Watch beside another cell".to_owned(),
        };
        let is_on = self.is_picking_rival || self.rival.is_some();
        if ui.add(egui::Button::new(text).selected(is_on)).landmark("Beside").clicked() {
            (self.is_picking_rival, self.rival) = (!is_on, None);
        }
    }

    /// Returns the trial that was clicked.
    fn trials(&mut self, ui: &mut Ui) -> Option<u32> {
        if self.chosen.is_some() && self.summary.cells().len() > 1 {
            self.rival_button(ui);
        }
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
                ui.label(RichText::new(sentence.replace('`', "")).font(theme::plain(13.0)));
            }
        });
    }
}

impl Screen for Browser {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut metric = self.shading.metric.clone();
        let area =
            shell.bar_with_controls_at_right(ui, &self.results.path().display().to_string(), |ui, shell| {
                shell.open_button(ui);
                let choices = egui::ComboBox::from_id_salt("metric").selected_text(&metric).height(420.0);
                choices
                    .show_ui(ui, |ui| {
                        for name in self.summary.metrics() {
                            ui.selectable_value(&mut metric, name.to_owned(), name).landmark(name);
                        }
                    })
                    .response
                    .landmark("Metric");
                ui.label(RichText::new("colour by").color(theme::MUTED));
            });
        if metric != self.shading.metric {
            self.shading = Shading::by(&self.summary, &metric);
        }
        let (map, side) = area.shrink(16.0).split_left_right_at_x(area.right() - 350.0);
        if let Some(position) =
            shell::column(ui, "map", map.with_max_x(map.right() - 12.0), |ui| self.heat_map(ui))
        {
            self.choose(position, shell);
        }
        ui.painter().rect_filled(side, 12.0, theme::PANEL);
        let clicked = shell::column(ui, "trials", side.shrink(14.0), |ui| self.trials(ui));
        if let Some(selection) = clicked.and_then(|trial| self.selection(trial)) {
            self.replaying = Some(Job::start(move || selection.replays()));
        }
        if let Some(replayed) = self.replaying.as_ref().and_then(Job::poll) {
            self.replaying = None;
            let player = replayed.and_then(|replayed| Player::of_trial(replayed, &shell.registry));
            shell.open(player.map(|player| Box::new(player) as _));
        } else if self.replaying.is_some() {
            ui.ctx().request_repaint_after_secs(0.03);
        }
    }

    fn state(&self) -> Value {
        json!({
            "screen": "results",
            "cell": self.chosen.as_ref().map(|trials| self.summary.cells()[trials.position].number()),
            "map": if self.triangle.is_some() { "triangle" } else { "grid" },
            "headline": Vec::from_iter(self.conclusions.headline()),
            "standing": self.chosen.as_ref().and_then(|trials| self.conclusions.standing(&self.summary, trials.position)),
        })
    }
}
