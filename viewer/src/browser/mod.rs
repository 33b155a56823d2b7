//! A results folder: click a cell of the heat map, then a trial, and watch it.

mod grid;

use std::path::Path;
use std::sync::Arc;

use egui::{Align2, Color32, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use plyground::games::registry;
use plyground::{Entry, Error, Replay, Result, Results, Summary};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::player::Player;
use crate::shell::{self, Screen, Shell};
use crate::theme;
use crate::worker::Job;
use grid::{Grid, describe};

const ROW: f32 = 34.0;

pub struct Browser {
    results: Arc<Results>,
    summary: Summary,
    grid: Grid,
    metric: String,
    /// The least and the greatest mean of the metric.
    range: (f64, f64),
    /// The chosen cell's place among the summary's, and its trials.
    chosen: Option<(usize, Vec<Entry>)>,
    replaying: Option<Job<Result<Replay>>>,
}

impl Browser {
    pub fn open(path: &Path, cell: Option<u32>) -> Result<Self> {
        let results = Results::open(path, &registry())?;
        let summary = Summary::of(&results)?;
        let metric = summary.objectives().next().unwrap_or_default().to_owned();
        let position = |number| {
            summary
                .cells()
                .iter()
                .position(|cell| cell.number() == number)
                .ok_or_else(|| Error::input(format!("{} has no cell {number}", path.display())))
        };
        let chosen =
            cell.map(|number| Ok::<_, Error>((position(number)?, results.entries(number)?))).transpose()?;
        let mut browser = Self {
            results: Arc::new(results),
            grid: Grid::of(summary.cells()),
            summary,
            metric: String::new(),
            range: (0.0, 1.0),
            chosen,
            replaying: None,
        };
        browser.colour_by(metric);
        Ok(browser)
    }

    fn colour_by(&mut self, metric: String) {
        let means = self.summary.cells().iter().filter_map(|cell| Some(cell.metric(&metric)?.mean));
        self.range = means
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), mean| (low.min(mean), high.max(mean)));
        self.metric = metric;
    }

    /// Returns the place of the cell that was clicked.
    fn heat_map(&self, ui: &mut Ui) -> Option<usize> {
        let Grid { across, columns, rows } = &self.grid;
        let longest = rows.iter().take(200).map(|(name, _)| name.len()).max().unwrap_or(0);
        let names = (longest as f32 * 7.0 + 16.0).min(0.45 * ui.available_width());
        let side = ((ui.available_width() - names - 16.0) / columns.len() as f32).clamp(20.0, 110.0);
        let square = |row: Rect, column: usize| {
            Rect::from_min_size(row.min + vec2(names + column as f32 * side, 0.0), vec2(side, row.height()))
                .shrink(1.0)
        };
        let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        for (column, value) in columns.iter().enumerate().filter(|_| !across.is_empty()) {
            let text = if side > 8.0 * (across.len() + value.len() + 1) as f32 || column == 0 && names < 20.0
            {
                format!("{across}={value}")
            } else {
                value.clone()
            };
            theme::fitted(
                ui.painter(),
                (square(heading, column).center(), Align2::CENTER_CENTER),
                &text,
                theme::bold(12.0),
                theme::INK,
                side,
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, visible| {
            for (name, cells) in &rows[visible] {
                let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
                theme::fitted(
                    ui.painter(),
                    (row.left_center() + vec2(names - 10.0, 0.0), Align2::RIGHT_CENTER),
                    name,
                    theme::plain(12.0),
                    theme::MUTED,
                    names - 10.0,
                );
                for (column, position) in
                    cells.iter().enumerate().filter_map(|(column, position)| Some((column, (*position)?)))
                {
                    clicked = self.square(ui, square(row, column), position).then_some(position).or(clicked);
                }
            }
        });
        clicked
    }

    fn square(&self, ui: &Ui, area: Rect, position: usize) -> bool {
        let cell = &self.summary.cells()[position];
        let response = ui
            .interact(area, ui.scope_id().with(position), Sense::click())
            .landmark(&format!("cell {}", cell.number()));
        let estimate = cell.metric(&self.metric);
        let share =
            estimate.map(|found| (found.mean - self.range.0) / (self.range.1 - self.range.0).max(1e-12));
        let colour = share
            .map(|share| colorous::VIRIDIS.eval_continuous(share))
            .map_or(theme::RAISED, |colour| Color32::from_rgb(colour.r, colour.g, colour.b));
        ui.painter().rect_filled(area, 4.0, colour);
        let text =
            estimate.map_or_else(|| "–".to_owned(), |found| self.summary.show(&self.metric, found.mean));
        let ink = if share > Some(0.55) { Color32::BLACK } else { Color32::WHITE };
        theme::fitted(
            ui.painter(),
            (area.center(), Align2::CENTER_CENTER),
            &text,
            theme::bold(12.0),
            ink,
            area.width(),
        );
        if response.hovered() || self.chosen.as_ref().is_some_and(|&(chosen, _)| chosen == position) {
            ui.painter().rect_stroke(area, 4.0, Stroke::new(4.0, theme::BACKDROP), StrokeKind::Inside);
            ui.painter().rect_stroke(area, 4.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
        }
        response.clicked()
    }

    /// Returns the cell and trial that were clicked.
    fn trials(&self, ui: &mut Ui) -> Option<(u32, u32)> {
        let Some((position, entries)) = &self.chosen else {
            ui.label(RichText::new("Click a cell to see its trials.").color(theme::MUTED));
            return None;
        };
        let cell = &self.summary.cells()[*position];
        ui.label(RichText::new(format!("Cell {}", cell.number())).font(theme::bold(17.0)));
        ui.label(describe(cell.settings()));
        if let Some(found) = cell.metric(&self.metric) {
            let show = |value| self.summary.show(&self.metric, value);
            let interval = found
                .low
                .zip(found.high)
                .map(|(low, high)| format!("  (95%: {} to {})", show(low), show(high)));
            ui.label(
                RichText::new(format!(
                    "{} {}{}",
                    self.metric,
                    show(found.mean),
                    interval.unwrap_or_default()
                ))
                .color(theme::GOLD),
            );
        }
        ui.label(
            RichText::new(if self.replaying.is_some() {
                "Playing the trial again…"
            } else {
                "Click a trial to watch it."
            })
            .small()
            .color(theme::MUTED),
        );
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, 28.0, entries.len(), |ui, visible| {
            for entry in &entries[visible] {
                let (row, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click());
                ui.painter().rect_filled(
                    row,
                    5.0,
                    if response.hovered() { theme::BLUE } else { theme::RAISED },
                );
                let value = |name| {
                    Some(format!("{name} {}", (entry.metrics.as_ref()?.get(name)? * 100.0).round() / 100.0))
                };
                let result = entry.error.clone().unwrap_or_else(|| {
                    self.summary.objectives().filter_map(value).collect::<Vec<_>>().join("   ")
                });
                let result = theme::fitted(
                    ui.painter(),
                    (row.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER),
                    &result,
                    theme::plain(12.0),
                    theme::INK,
                    row.width() - 60.0,
                );
                let name = format!("trial {}   {}", entry.trial, entry.world.as_deref().unwrap_or_default());
                theme::fitted(
                    ui.painter(),
                    (row.left_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER),
                    &name,
                    theme::bold(12.0),
                    theme::INK,
                    result.left() - row.left() - 14.0,
                );
                clicked = response
                    .landmark(&format!("trial {}", entry.trial))
                    .clicked()
                    .then_some((entry.cell, entry.trial))
                    .or(clicked);
            }
        });
        clicked
    }
}

impl Screen for Browser {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut metric = self.metric.clone();
        let area = shell.bar(ui, self.results.name(), |ui, _| {
            ui.label(RichText::new("colour by").color(theme::MUTED));
            let choices = egui::ComboBox::from_id_salt("metric").selected_text(&metric).height(420.0);
            choices
                .show_ui(ui, |ui| {
                    self.summary
                        .metrics()
                        .for_each(|name| drop(ui.selectable_value(&mut metric, name.to_owned(), name)))
                })
                .response
                .landmark("Metric");
        });
        if metric != self.metric {
            self.colour_by(metric);
        }
        let (map, side) = area.shrink(16.0).split_left_right_at_x(area.right() - 350.0);
        if let Some(position) =
            shell::column(ui, "map", map.with_max_x(map.right() - 12.0), |ui| self.heat_map(ui))
        {
            self.chosen = shell
                .report(self.results.entries(self.summary.cells()[position].number()))
                .map(|entries| (position, entries));
        }
        ui.painter().rect_filled(side, 12.0, theme::PANEL);
        if let Some((cell, trial)) = shell::column(ui, "trials", side.shrink(14.0), |ui| self.trials(ui)) {
            let results = Arc::clone(&self.results);
            self.replaying = Some(Job::start(move || results.replay(cell, trial)));
        }
        if let Some(replay) = self.replaying.as_ref().and_then(Job::poll) {
            self.replaying = None;
            shell.open(replay.and_then(|replay| Player::screen(&replay)));
        } else if self.replaying.is_some() {
            ui.ctx().request_repaint_after_secs(0.03);
        }
    }

    fn state(&self) -> Value {
        json!({"screen": "results", "cell": self.chosen.as_ref().map(|&(position, _)| self.summary.cells()[position].number())})
    }
}
