//! The screen on which a person throws against one player, and sees what it predicted.

use egui::{Key, Modifiers, RichText, Ui, vec2};
use plyground::episode::{AnyEpisode, Pilot};
use plyground::games::rps::{Gesture, Player, RpsGame};
use plyground::scene::Canvas;
use plyground::{Inputs, Result, Seed, Trial};
use serde_json::{Map, Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Screen, Shell, pressed};
use crate::theme;
use plyground::Description;
use plyground::Replay;

/// A pairing has a set length, and nobody clicks this often.
const THROWS: u32 = 100_000;

const SECONDS_A_THROW: f64 = 0.4;

/// What the player knows the person by.
const PERSON: u64 = 0;

pub struct Duel {
    players: RpsGame,
    description: Description,
    kind: String,
    player: Box<dyn Player>,
    episode: Box<dyn AnyEpisode>,
    /// Of each throw: the person's gesture, and what the player predicted before it saw that.
    throws: Vec<(Gesture, Option<Gesture>)>,
    /// How much of the last throw has been shown.
    share: f64,
    /// How many pairings came before, so that each has its own chance.
    earlier: u64,
}

impl Duel {
    pub fn new(kind: &str, shell: &Shell) -> Result<Self> {
        Self::after(0, kind, shell)
    }

    fn after(earlier: u64, kind: &str, shell: &Shell) -> Result<Self> {
        let game = shell.registry.environment("rps-pairing")?;
        let given = Map::from_iter([("throws".to_owned(), json!(THROWS))]);
        let players = shell.registry.typed::<RpsGame>();
        Ok(Self {
            description: game.described(),
            kind: kind.to_owned(),
            player: players.player(kind, Seed::new(shell.seed).nth(earlier))?,
            episode: game
                .setup(&given, &mut Inputs::default())?
                .start(&mut Trial::new(shell.seed, 0).recorded())?,
            players,
            throws: Vec::new(),
            share: 1.0,
            earlier,
        })
    }

    fn throw(&mut self, own: Gesture) -> Result<()> {
        let (theirs, predicted) = (self.player.play(PERSON)?, self.player.prediction());
        self.episode.step(&[json!(own), json!(theirs)])?;
        self.player.saw(PERSON, own);
        self.throws.push((own, predicted));
        self.share = 0.0;
        Ok(())
    }

    fn pilots(&self) -> [Pilot; 2] {
        ["person", &self.kind].map(Pilot::named)
    }

    fn prediction_in_words(&self) -> String {
        let Some(&(own, predicted)) = self.throws.last() else {
            return format!("Choose a gesture. {} never sees it before it has chosen its own.", self.kind);
        };
        let last = match predicted {
            Some(predicted) if predicted == own => format!("It predicted {predicted}, and was right."),
            Some(predicted) => format!("It predicted {predicted}, and you played {own}."),
            None => "It made no prediction for this throw.".to_owned(),
        };
        let guesses = self.throws.iter().filter(|(_, predicted)| predicted.is_some()).count();
        let right = self.throws.iter().filter(|&&(own, predicted)| predicted == Some(own)).count();
        if guesses == 0 {
            last
        } else {
            format!("{last}  Right in {right} of {guesses}; chance would get a third.")
        }
    }

    fn bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut kind = self.kind.clone();
        ui.label(RichText::new("against").color(theme::MUTED));
        let list =
            egui::ComboBox::from_id_salt("kind").selected_text(&kind).height(540.0).show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (name, about) in self.players.kinds() {
                    let button = egui::Button::selectable(name == kind, name)
                        .right_text(RichText::new(about).small())
                        .min_size(vec2(390.0, 0.0));
                    if ui.add(button).landmark(name).clicked() {
                        name.clone_into(&mut kind);
                    }
                }
            });
        list.response.landmark("Opponent");
        if ui.button("Start again").landmark("Start again").clicked() || kind != self.kind {
            let fresh = Self::after(self.earlier + 1, &kind, shell);
            if let Some(fresh) = shell.report(fresh) {
                *self = fresh;
            }
        }
        shell.save_button(ui, || {
            Replay::of_episode(&self.description, self.episode.as_ref(), &self.pilots(), &[])
        });
    }
}

impl Screen for Duel {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.share = (self.share + shell.elapsed.min(0.05) / SECONDS_A_THROW).min(1.0);
        let area = shell.bar(ui, "Rock-paper-scissors", |ui, shell| self.bar(ui, shell));
        let scene = shell::footer(ui, area, 60.0, |ui| {
            let buttons = [("Rock", Key::R), ("Paper", Key::P), ("Scissors", Key::S)];
            for (gesture, (name, key)) in Gesture::ALL.into_iter().zip(buttons) {
                let button = egui::Button::new(format!("{name} ({})", key.name())).fill(theme::BLUE);
                if ui.add(button.min_size(vec2(100.0, 40.0))).landmark(name).clicked()
                    || pressed(ui, Modifiers::NONE, key)
                {
                    let thrown = self.throw(gesture);
                    shell.report(thrown);
                }
            }
            ui.add_space(8.0);
            ui.add(egui::Label::new(RichText::new(self.prediction_in_words()).color(theme::GOLD)).wrap());
        });
        let mut canvas = Canvas::new(scene.size().max(vec2(1.0, 1.0)));
        self.episode.draw(self.share as f32, &self.pilots(), None, &mut canvas);
        shell.scenes.paint(ui.painter(), scene, &canvas);
        if self.share < 1.0 {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self) -> Value {
        json!({"screen": "rps", "opponent": self.kind, "throws": self.throws.len(), "prediction": self.prediction_in_words()})
    }
}
