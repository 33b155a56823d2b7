//! The rules, and the question before a game is given up.

use egui::{Id, Modal, RichText, Ui};

use crate::landmarks::Landmark;
use crate::theme;

const RULES: [(&str, &str); 7] = [
    (
        "The game",
        "Two teams take turns to slide four weights each. Those eight shots are a round, and the first team to 15 points wins.",
    ),
    (
        "Scoring",
        "Only the team with the weight furthest down the table scores. Each of its weights beyond the other team's best counts 1, 2 or 3, by the zone that it is wholly in.",
    ),
    (
        "Out of play",
        "A weight that falls off, or stops short of the red foul line, goes to the gutter. You may knock any weight off.",
    ),
    (
        "The hammer",
        "The hammer is the last shot of a round, and a great advantage. A team that scores gives it to the other, and after a round without points it changes sides.",
    ),
    (
        "Shooting",
        "Press on the weight, drag back and let go. Escape cancels. To aim finely, hold Shift, or press ← and → while you drag.",
    ),
    ("Sliding", "Drag the weight sideways first, or use ← and →, to shoot from another place."),
    ("Curling", "Press off-centre for spin: right of centre curls left."),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialog {
    Rules,
    /// Before leaving the table, or the whole program.
    Leaving {
        exits: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    Stay,
    Leave,
    SaveAndLeave,
}

impl Dialog {
    pub fn show(self, ui: &Ui) -> Option<Answer> {
        let shown = Modal::new(Id::unique("dialog"))
            .frame(egui::Frame::popup(ui.style()).inner_margin(18))
            .show(ui.ctx(), |ui| {
                let answers: &[(&str, Answer)] = if self == Self::Rules {
                    rules(ui);
                    &[("Close", Answer::Stay)]
                } else {
                    ui.label(RichText::new("Leave this game?").font(theme::bold(18.0)));
                    ui.label("A saved game can be opened later, and played on from any shot.");
                    &[
                        ("Save and leave", Answer::SaveAndLeave),
                        ("Leave", Answer::Leave),
                        ("Stay", Answer::Stay),
                    ]
                };
                ui.add_space(6.0);
                let button = |ui: &mut Ui, &(name, answer): &(&str, Answer)| {
                    ui.button(name).landmark(name).clicked().then_some(answer)
                };
                ui.horizontal(|ui| {
                    answers.iter().filter_map(|answer| button(ui, answer)).reduce(|first, _| first)
                })
                .inner
            });
        shown.inner.or(shown.should_close().then_some(Answer::Stay))
    }
}

fn rules(ui: &mut Ui) {
    ui.set_width(680.0);
    ui.label(RichText::new("How to play shuffleboard").font(theme::bold(18.0)));
    for (title, text) in RULES {
        ui.add_space(2.0);
        ui.label(RichText::new(title).font(theme::bold(13.0)).color(theme::GOLD));
        ui.label(RichText::new(text).font(theme::plain(13.0)));
    }
}
