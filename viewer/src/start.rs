//! The start screen: the games, and the results and replays in the working folder.

use std::path::{Path, PathBuf};

use egui::{Align2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use plyground::scene::Canvas;
use plyground::{Registry, Replay, Result};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::games::{CARDS, Card};
use crate::landmarks::Landmark;
use crate::shell::{self, REPLAYS, Screen, Shell};
use crate::worker::Job;
use crate::{paint, theme, watch};

const GAP: f32 = 14.0;

pub struct Start {
    /// Results folders, and replay files.
    found: [Vec<PathBuf>; 2],
    /// Set while another screen is on top, which may save a replay.
    is_stale: bool,
    opening: Option<Job<Result<Browser>>>,
}

pub fn screen_for(path: &Path, registry: &Registry) -> Result<Box<dyn Screen>> {
    if path.is_dir() {
        Ok(Box::new(Browser::open(path, None, registry)?))
    } else {
        Ok(Box::new(watch::player(&Replay::open_to_watch(path, registry)?, registry)?))
    }
}

fn listed(folder: &str, is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| is_wanted(path))
        .collect();
    paths.sort();
    paths
}

impl Start {
    pub fn new() -> Self {
        Self { found: Default::default(), is_stale: true, opening: None }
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
            theme::bold(19.0),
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
                if ui.add(if index == 0 { button.fill(theme::BLUE) } else { button }).landmark(name).clicked()
                {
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
            self.found = [
                listed("results", |path| path.join("manifest.json").is_file()),
                listed(REPLAYS, |path| path.extension().is_some_and(|end| end == "json")),
            ];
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
        let (cards, lists) = page.with_min_y(page.top() + 92.0).split_top_bottom_at_fraction(0.68);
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
        let advice =
            "There are none in results/ yet. Run “plyground sweep depth”, or drop a folder on this window.";
        if let Some(path) = Self::list(ui, results, ["Browse results", advice], &self.found[0]).cloned() {
            let registry = shell.registry.clone();
            self.opening = Some(Job::start(move || Browser::open(&path, None, &registry)));
        }
        if let Some(path) = Self::list(
            ui,
            replays,
            ["Saved replays", "Save a game while you play, or drop a replay file on this window."],
            &self.found[1],
        ) {
            shell.open(screen_for(path, &shell.registry));
        }
        if let Some(opened) = self.opening.as_ref().and_then(Job::poll) {
            self.opening = None;
            shell.open(opened.map(|browser| Box::new(browser) as _));
        } else if self.opening.is_some() {
            ui.painter().text(
                results.right_top() + vec2(-14.0, 16.0),
                Align2::RIGHT_TOP,
                "Reading…",
                theme::plain(13.0),
                theme::GOLD,
            );
            ui.ctx().request_repaint_after_secs(0.05);
        }
        self.is_stale = shell.go.is_some();
    }

    fn state(&self) -> Value {
        json!({"screen": "start"})
    }
}
