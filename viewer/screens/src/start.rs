//! The start screen: the games, and the results and replays in the working folder.

use std::path::PathBuf;

use egui::{Align2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use plyground::scene::Canvas;
use serde_json::{Value, json};

use crate::games::turns::Turns;
use crate::games::{CARDS, Card, turn_based};
use crate::landmarks::Landmark;
use crate::picker::{is_replay, is_results, listed};
use crate::shell::{self, Go, REPLAYS, Screen, Shell};
use crate::{paint, theme};

const GAP: f32 = 14.0;

pub struct Start {
    /// Results folders, and replay files.
    found: [Vec<PathBuf>; 2],
    /// Set while another screen is on top, which may save a replay.
    is_stale: bool,
    turn_based: Vec<plyground::Description>,
}

impl Start {
    pub fn new(shell: &Shell) -> Self {
        Self { found: Default::default(), is_stale: true, turn_based: turn_based(&shell.registry) }
    }

    fn card(ui: &mut Ui, area: Rect, card: &Card, shell: &mut Shell) {
        let (painter, inside) = (ui.painter().clone(), area.shrink(14.0));
        painter.rect_filled(area, 12.0, theme::PANEL);
        let (picture, words) = inside.split_top_bottom_at_y(inside.bottom() - 106.0);
        let mut canvas = Canvas::new(picture.size());
        (card.picture)(&mut canvas);
        shell.scenes.paint(&painter, picture, &canvas);
        painter.rect_stroke(picture, 6.0, Stroke::new(4.0, theme::PANEL), StrokeKind::Middle);
        painter.text(
            words.min + vec2(2.0, 12.0),
            Align2::LEFT_TOP,
            card.title,
            theme::bold(17.0),
            theme::INK,
        );
        paint::fitted(
            &painter,
            (words.min + vec2(2.0, 42.0), Align2::LEFT_TOP),
            card.blurb,
            theme::plain(12.0),
            theme::MUTED,
            words.width(),
        );
        shell::row(ui, words.with_min_y(words.bottom() - 34.0), |ui| {
            for (index, (name, open)) in card.buttons.iter().enumerate() {
                let button = egui::Button::new(*name).min_size(vec2(70.0, 34.0));
                let button = if index == 0 { button.fill(theme::BLUE) } else { button };
                if ui.add(button).landmark(&format!("{}: {name}", card.title)).clicked() {
                    shell.open(open(shell));
                }
            }
        });
    }

    /// Returns the path that was clicked.
    fn list<'p>(
        ui: &mut Ui,
        area: Rect,
        [title, advice]: [&str; 2],
        paths: &'p [PathBuf],
    ) -> Option<&'p PathBuf> {
        ui.painter().rect_filled(area, 12.0, theme::PANEL);
        shell::column(ui, title, area.shrink(14.0), |ui| {
            ui.label(RichText::new(title).font(theme::bold(15.0)));
            if paths.is_empty() {
                ui.label(RichText::new(advice).small().color(theme::MUTED));
            }
            let mut clicked = None;
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for path in paths {
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        clicked = ui
                            .add(egui::Button::new(&*name).sense(Sense::click()))
                            .landmark(&name)
                            .clicked()
                            .then_some(path)
                            .or(clicked);
                    }
                });
            });
            clicked
        })
    }
}

impl Screen for Start {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.is_stale {
            self.found = [listed("results", is_results), listed(REPLAYS, is_replay)];
        }
        let page = Rect::from_center_size(
            ui.max_rect().center(),
            (ui.max_rect().size() - vec2(56.0, 48.0)).min(vec2(1160.0, 720.0)).max(vec2(600.0, 500.0)),
        );
        ui.painter().text(page.min, Align2::LEFT_TOP, "Plyground", theme::bold(38.0), theme::INK);
        ui.painter().text(
            page.min + vec2(2.0, 50.0),
            Align2::LEFT_TOP,
            "Play the games, and watch how the agents play them.",
            theme::plain(15.0),
            theme::MUTED,
        );
        let (cards, rest) = page.with_min_y(page.top() + 92.0).split_top_bottom_at_fraction(0.6);
        let (strip, lists) = (rest.with_max_y(rest.top() + 62.0), rest.with_min_y(rest.top() + 62.0 + GAP));
        ui.painter().rect_filled(strip, 12.0, theme::PANEL);
        shell::row(ui, strip.shrink2(vec2(14.0, 6.0)), |ui| {
            ui.label(RichText::new("Take turns").font(theme::bold(15.0)));
            egui::ScrollArea::horizontal().id_salt("turns").show(ui, |ui| {
                for game in &self.turn_based {
                    let button =
                        egui::Button::new(game.full_name()).fill(theme::BLUE).min_size(vec2(70.0, 34.0));
                    if ui.add(button).landmark(game.full_name()).clicked() {
                        shell.open(Turns::open(game.name(), None, |usual| usual, shell));
                    }
                }
            });
        });
        let width = (cards.width() + GAP) / CARDS.len() as f32 - GAP;
        for (card, index) in CARDS.iter().zip(0_u8..) {
            Self::card(
                ui,
                Rect::from_min_size(
                    pos2(cards.left() + f32::from(index) * (width + GAP), cards.top()),
                    vec2(width, cards.height() - GAP),
                ),
                card,
                shell,
            );
        }
        let (results, replays) =
            (lists.with_max_x(lists.right() - width - GAP), lists.with_min_x(lists.right() - width));
        let lists = [
            (
                results,
                [
                    "Browse results",
                    "There are none in results/ yet. Run “plyground sweep depth”, or open a folder.",
                ],
            ),
            (replays, ["Saved replays", "Save a game while you play, or open a replay file."]),
        ];
        for ((area, words), paths) in lists.into_iter().zip(&self.found) {
            if let Some(path) = Self::list(ui, area, words, paths) {
                shell.go = Some(Go::Read(path.clone()));
            }
        }
        shell::row(ui, Rect::from_min_size(page.right_top() + vec2(-72.0, 14.0), vec2(72.0, 30.0)), |ui| {
            shell.open_button(ui)
        });
        self.is_stale = shell.go.is_some() || shell.is_reading;
    }

    fn state(&self) -> Value {
        json!({"screen": "start"})
    }
}
