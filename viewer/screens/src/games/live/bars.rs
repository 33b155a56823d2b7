//! The buttons above a live game, and the agent's settings below it.

use egui::{Key, Modifiers, RichText, Slider, Ui};

use super::{Controls, Live, Thinker};
use crate::landmarks::Landmark;
use crate::shell::{Shell, pressed};
use crate::theme;

impl<Keys: Controls> Live<Keys> {
    pub(super) fn bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        for (name, is_watching) in [("Play", false), ("Watch", true)] {
            if ui.selectable_label(self.is_watching == is_watching, name).landmark(name).clicked() {
                self.is_watching = is_watching;
                self.restart(shell);
            }
        }
        ui.separator();
        self.is_paused ^= ui.selectable_label(self.is_paused, "Pause (P)").landmark("Pause").clicked();
        // While a person runs, the arrows are theirs.
        let is_stopped = self.is_watching || self.is_paused || self.episode.ending().is_some();
        if ui.button("← Step").landmark("Step back").clicked()
            || (is_stopped && pressed(ui, Modifiers::NONE, Key::ArrowLeft))
        {
            self.go_back_to(self.episode.steps().saturating_sub(1), shell);
        }
        if self.is_watching
            && (ui.button("Step →").landmark("Step").clicked()
                || pressed(ui, Modifiers::NONE, Key::ArrowRight))
            && std::mem::replace(&mut self.is_paused, true)
        {
            self.step(shell);
        }
        self.is_slow ^= ui.selectable_label(self.is_slow, "Half speed (H)").landmark("Half speed").clicked()
            || pressed(ui, Modifiers::NONE, Key::H);
        if ui.button("Restart (R)").landmark("Restart").clicked() || pressed(ui, Modifiers::NONE, Key::R) {
            self.restart(shell);
        }
        if ui.button("Next level (N)").landmark("Next level").clicked()
            || pressed(ui, Modifiers::NONE, Key::N)
        {
            self.next_level(shell);
        }
        shell.save_button(ui, || self.replay());
    }

    pub(super) fn agent_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut params = self.params.clone();
        egui::ComboBox::from_id_salt("agent")
            .selected_text(params.agent.clone().unwrap_or_default())
            .height(540.0)
            .show_ui(ui, |ui| {
                for name in self.game.agent_names() {
                    ui.selectable_value(&mut params.agent, Some(name.to_owned()), name).landmark(name);
                }
            })
            .response
            .landmark("Agent");
        ui.spacing_mut().slider_width = 150.0;
        let looks_ahead = self.thinker.setup.looks_ahead(0);
        for (name, value, most) in [
            ("look ahead d", params.d.get_or_insert(1), Keys::DEEPEST),
            ("branch every k", params.k.get_or_insert(1), 12),
        ] {
            ui.label(RichText::new(name).color(theme::MUTED));
            ui.add_enabled(
                looks_ahead,
                Slider::new(value, 1..=most).clamping(egui::SliderClamping::Edits).show_value(false),
            )
            .landmark(name);
            ui.add_sized(
                [32.0, 24.0],
                egui::Label::new(RichText::new(value.to_string()).font(theme::bold(14.0))),
            );
        }
        ui.checkbox(&mut self.shows_futures, "Show the search").landmark("Futures");
        if let Some(setup) =
            (params != self.params).then(|| shell.report(params.setup(self.game.as_ref()))).flatten()
        {
            self.thinker = Thinker::start(setup, &self.trial);
            self.forget_decision();
            self.params = params;
        }
    }
}
