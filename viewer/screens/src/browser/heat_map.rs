//! The cells as squares, coloured by a metric.

use egui::{Align2, Color32, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::Browser;
use super::grid::Grid;
use crate::landmarks::Landmark;
use crate::{paint, theme};

/// Rows share the height, within these limits. Below the least they scroll.
const ROW_HEIGHTS: [f32; 2] = [24.0, 220.0];

/// What a square can have in its corner. The first two speak of the first objective.
pub(super) const MARKS: [(&str, &str); 3] =
    [("★", "the best in its condition, or the baseline"), ("▼", "clearly worse"), ("✖", "has failed trials")];

impl Browser {
    /// Returns the place of the cell that was clicked.
    pub(super) fn heat_map(&self, ui: &mut Ui) -> Option<usize> {
        self.headline(ui);
        self.shading.key(ui, &self.summary);
        self.key_to_marks(ui);
        if let Some(triangle) = &self.triangle {
            let mut clicked = None;
            for (position, area) in triangle.draw(ui).into_iter().enumerate() {
                if self.square(ui, area, position) {
                    clicked = Some(position);
                }
            }
            return clicked;
        }
        let Grid { across, columns, rows } = &self.grid;
        let longest = rows.iter().take(200).map(|(name, _)| name.len()).max().unwrap_or(0);
        let names = (longest as f32 * 7.0 + 16.0).min(0.45 * ui.available_width());
        let side = ((ui.available_width() - names - 16.0) / columns.len() as f32).max(20.0);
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
            paint::fitted(
                ui.painter(),
                (square(heading, column).center(), Align2::CENTER_CENTER),
                &text,
                theme::bold(12.0),
                theme::INK,
                side,
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let height =
            (ui.available_height() / rows.len().max(1) as f32).floor().clamp(ROW_HEIGHTS[0], ROW_HEIGHTS[1]);
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, rows.len(), |ui, visible| {
            for (name, cells) in &rows[visible] {
                let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
                paint::fitted(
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

    /// The marks of the cell at this place.
    fn marks(&self, position: usize) -> [bool; MARKS.len()] {
        let has_failures = self.summary.cells()[position].failed() > 0;
        [self.conclusions.is_reference(position), self.conclusions.is_worse(position), has_failures]
    }

    fn key_to_marks(&self, ui: &mut Ui) {
        let used = MARKS.iter().zip(self.marks_used).filter(|&(_, is_used)| is_used);
        let key: Vec<_> = used.map(|((mark, meaning), _)| format!("{mark} {meaning}")).collect();
        if !key.is_empty() {
            ui.label(RichText::new(key.join("     ")).small().color(theme::MUTED));
        }
    }

    pub(super) fn find_marks_used(&mut self) {
        for position in 0..self.summary.cells().len() {
            let marks = self.marks(position);
            self.marks_used = std::array::from_fn(|mark| self.marks_used[mark] || marks[mark]);
        }
    }

    fn square(&self, ui: &Ui, area: Rect, position: usize) -> bool {
        let cell = &self.summary.cells()[position];
        let response = ui
            .interact(area, ui.scope_id().with(position), Sense::click())
            .landmark(&format!("cell {}", cell.number()));
        let mean = cell.metric(&self.shading.metric).map(|found| found.mean);
        let [colour, ink] = self.shading.colours(mean);
        ui.painter().rect_filled(
            area,
            4.0,
            if response.hovered() { theme::lit(colour, 0.25) } else { colour },
        );
        let text =
            mean.map_or_else(|| "–".to_owned(), |mean| self.summary.show_briefly(&self.shading.metric, mean));
        paint::fitted(
            ui.painter(),
            (area.center(), Align2::CENTER_CENTER),
            &text,
            theme::bold((area.width() / 5.0).min(area.height() / 2.5).clamp(10.0, 20.0).round()),
            ink,
            area.width(),
        );
        // The headline names cells by number.
        if area.width() >= 56.0 && area.height() >= 32.0 {
            let corner = area.min + vec2(6.0, 3.0);
            ui.painter().text(
                corner,
                Align2::LEFT_TOP,
                cell.number(),
                theme::plain(9.0),
                ink.gamma_multiply(0.7),
            );
        }
        let marks: String = MARKS
            .iter()
            .zip(self.marks(position))
            .filter(|&(_, has)| has)
            .map(|((mark, _), _)| *mark)
            .collect();
        ui.painter().text(
            area.right_top() + vec2(-5.0, 3.0),
            Align2::RIGHT_TOP,
            marks,
            theme::bold(10.0),
            ink,
        );
        if self.chosen.iter().chain(&self.rival).any(|trials| trials.position == position) {
            ui.painter().rect_stroke(area, 4.0, Stroke::new(4.0, theme::BACKDROP), StrokeKind::Inside);
            ui.painter().rect_stroke(area, 4.0, Stroke::new(2.0, Color32::WHITE), StrokeKind::Inside);
        }
        response.clicked()
    }
}
