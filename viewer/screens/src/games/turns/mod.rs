//! The screen on which a person plays any turn-based game. It names none.

mod session;
mod terms;

use egui::{Align2, Key, Modifiers, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use plyground::episode::{Choice, Control, Pilot};
use plyground::scene::Canvas;
use plyground::{Replay, Result};
use serde_json::{Value, json};

pub use terms::{Terms, typed};

use crate::landmarks::{self, Landmark};
use crate::recorded::Recorded;
use crate::shell::{self, Screen, Shell, pressed};
use crate::{paint, theme, values};
use session::Session;
use terms::{PERSON, as_opponent, opponents};

pub struct Turns {
    session: Session,
    shows_values: bool,
    /// The step at which a hint was asked for.
    hinted: Option<u64>,
    /// Whose view is on the screen. Between two persons with secrets, it changes only when the next one asks.
    viewer: usize,
    /// Those to choose from, among which is the first one.
    opponents: Vec<(String, String)>,
}

/// An action as its button reads.
fn name_of(choice: &Choice) -> String {
    let mut symbols = choice.name.chars();
    // In a notation, such as `b4` beside `Bb4`, the case has a meaning.
    if choice.name.contains(|symbol: char| symbol.is_ascii_digit()) {
        return choice.name.clone();
    }
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

impl Turns {
    /// With no `opponent`, it takes an easy one.
    pub fn open(
        game: &str,
        opponent: Option<&str>,
        terms: impl Fn(Terms) -> Terms,
        shell: &Shell,
    ) -> Result<Box<dyn Screen>> {
        Ok(Box::new(Self::new(game, opponent.map(|own| (own.to_owned(), own.to_owned())), terms, shell)?))
    }

    /// The person takes the seat that is to move after so many `steps` of `replay`. The next seat's agent plays on, if this
    /// program has it.
    pub fn continuing(replay: &Replay, steps: usize, shell: &Shell) -> Result<Box<dyn Screen>> {
        let (game, recording) = (shell.registry.environment(replay.game())?, replay.recording());
        let recorded = Recorded::of(game.as_ref(), recording)?;
        let (mut steps, mut seat) = (steps, 0);
        let (episode, _) = recorded.after_visiting(steps, |before| seat = before.to_move().start)?;
        match episode.to_move().next() {
            Some(mover) => seat = mover,
            // A game that is over goes on from its last move.
            None => steps = steps.saturating_sub(1),
        }
        let pilots = recording.agents::<Vec<Pilot>>()?;
        let params = recording.start::<Value>()?["params"].as_object().cloned().unwrap_or_default();
        let open = |opponent| {
            Self::new(replay.game(), opponent, |usual| Terms { seat, params: params.clone(), ..usual }, shell)
        };
        let next = pilots.iter().cycle().nth(seat + 1);
        let rival = next.and_then(|pilot| Some((as_opponent(pilot.params()?), pilot.label())));
        let mut turns = open(rival).or_else(|_| open(None))?;
        turns.session.take_over(&recorded, steps, pilots)?;
        Ok(Box::new(turns))
    }

    /// The `opponent` comes with what the menu calls it.
    fn new(
        game: &str,
        opponent: Option<(String, String)>,
        terms: impl Fn(Terms) -> Terms,
        shell: &Shell,
    ) -> Result<Self> {
        let game = shell.registry.environment(game)?;
        let mut opponents = opponents(&game.described());
        let against = |(opponent, _): &(String, String)| {
            let usual =
                Terms { opponent: opponent.clone(), seat: 0, params: Default::default(), seed: shell.seed };
            Session::new(game.clone(), terms(usual))
        };
        let session = match &opponent {
            Some(given) => against(given)?,
            // A game that cannot be searched fairly has only the first.
            None => against(&opponents[1]).or_else(|_| against(&opponents[0]))?,
        };
        let other = opponent.filter(|given| opponents.iter().all(|(own, _)| *own != given.0));
        opponents.extend(other);
        Ok(Self { viewer: session.terms.seat, session, shows_values: false, hinted: None, opponents })
    }

    fn is_hinting(&self) -> bool {
        self.hinted == Some(self.session.episode.steps())
    }

    fn bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (seats, session) = (self.session.episode.seats(), &mut self.session);
        let mut terms = session.terms.clone();
        if seats > 1 {
            let offered = &self.opponents;
            let chosen = offered
                .iter()
                .find(|(own, _)| *own == terms.opponent)
                .map_or(&terms.opponent, |(_, words)| words);
            let list = egui::ComboBox::from_id_salt("opponent")
                .selected_text(chosen.clone())
                .width(190.0)
                .truncate();
            let list = list.show_ui(ui, |ui| {
                for (own, words) in offered {
                    ui.selectable_value(&mut terms.opponent, own.clone(), words).landmark(words);
                }
            });
            list.response.landmark("Opponent");
            if ui
                .add_enabled(terms.opponent != PERSON, egui::Button::new("Change seat"))
                .landmark("Change seat")
                .clicked()
            {
                terms.seat = (terms.seat + 1) % seats;
            }
        }
        let button = |ui: &mut Ui, name: &str, is_enabled: bool, key: Key| {
            let response = ui.add_enabled(is_enabled, egui::Button::new(name)).landmark(name);
            response.on_hover_text(format!("Ctrl+{}", key.name())).clicked()
                || (is_enabled && pressed(ui, Modifiers::COMMAND, key))
        };
        let is_new = button(ui, "New game", true, Key::N);
        if button(ui, "Undo", session.can_undo(), Key::Z) {
            session.undo();
        }
        if button(ui, "Hint", session.can_advise() && session.person_to_move().is_some(), Key::H) {
            self.hinted = Some(session.episode.steps());
        }
        ui.add_enabled(session.can_advise(), egui::Checkbox::new(&mut self.shows_values, "Values"))
            .landmark("Values");
        shell.save_button(ui, || session.replay());
        let changes_seat = terms.seat != session.terms.seat;
        // Nobody is to see a second seat's secrets in one game.
        if is_new || (changes_seat && (session.episode.hides() || session.episode.ending().is_some())) {
            self.restart(terms, shell);
        } else if changes_seat || terms.opponent != session.terms.opponent {
            let seat = if changes_seat { terms.seat } else { self.viewer };
            if shell.report(session.change_to(Terms { seat, ..terms })).is_some() {
                self.viewer = seat;
            }
        }
    }

    fn restart(&mut self, terms: Terms, shell: &mut Shell) {
        let fresh =
            Session::new(self.session.game.clone(), Terms { seed: terms.seed.wrapping_add(1), ..terms });
        if let Some(fresh) = shell.report(fresh) {
            (self.viewer, self.hinted) = (fresh.terms.seat, None);
            self.session = fresh;
        }
    }

    /// The same with its value if those are shown, and whether it is the hint.
    fn advice_on(&self, Choice { action, .. }: &Choice) -> (Option<&Choice>, bool) {
        let Some((values, best)) = &self.session.advice else { return (None, false) };
        (
            values.iter().find(|own| own.action == *action && self.shows_values),
            self.is_hinting() && best == action,
        )
    }

    /// Those of the `actions` that are no clicks on the board. Returns the one that was chosen.
    fn buttons(&self, ui: &mut Ui, actions: &[Choice]) -> Option<Value> {
        let mut chosen = None;
        for choice in actions.iter().filter(|own| !matches!(own.control, Some(Control::Click(_)))) {
            let key = if let Some(Control::Key(name)) = choice.control { Key::from_name(name) } else { None };
            let (name, (value, is_hint)) = (name_of(choice), self.advice_on(choice));
            let shortcut = key.filter(|key| key.name() != name).map(|key| format!(" ({})", key.name()));
            let text = format!(
                "{name}{}{}",
                shortcut.unwrap_or_default(),
                value.map(|own| format!(":  {}", values::in_words(own))).unwrap_or_default()
            );
            let button = egui::Button::new(text).fill(theme::BLUE).min_size(vec2(90.0, 38.0));
            let button = if is_hint { button.stroke(Stroke::new(3.0, theme::GOLD)) } else { button };
            if ui.add(button).landmark(&name).clicked()
                || key.is_some_and(|key| pressed(ui, Modifiers::NONE, key))
            {
                chosen = Some(choice.action.clone());
            }
        }
        chosen
    }

    /// Makes `area` the place to click for `choice`. Returns whether it was.
    fn spot(&self, ui: &mut Ui, area: Rect, choice: &Choice) -> bool {
        let response = ui.interact(area, ui.scope_id().with(choice.action.to_string()), Sense::click());
        landmarks::mark(ui.ctx(), &name_of(choice), area.center());
        let (painter, (value, is_hint)) = (ui.painter(), self.advice_on(choice));
        if response.hovered() {
            painter.rect_filled(area, 10.0, theme::INK.gamma_multiply(0.14));
        }
        if is_hint {
            painter.rect_stroke(area, 10.0, Stroke::new(4.0, theme::GOLD), StrokeKind::Inside);
        }
        if let Some(value) = value {
            values::tag(painter, area, value, is_hint);
        }
        response.clicked()
    }

    fn prompt(&self, has_spots: bool) -> &'static str {
        match self.session.person_to_move() {
            None => "Thinking…",
            _ if (self.shows_values || self.is_hinting()) && self.session.advice.is_none() => {
                "Working out the values…"
            }
            _ if self.shows_values => "Values are a look-ahead's estimates, and higher is better.",
            _ if has_spots => "Click your move on the board.",
            _ => "Your move:",
        }
    }
}

impl Screen for Turns {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let title = self.session.description.full_name().to_owned();
        let area = shell.bar(ui, &title, |ui, shell| self.bar(ui, shell));
        let is_busy = self.session.advance(shell.elapsed.min(0.1), self.shows_values || self.is_hinting());
        if shell.report(is_busy) == Some(true) {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(30));
        }
        let (episode, mover) = (&self.session.episode, self.session.person_to_move());
        if !episode.hides() {
            self.viewer = mover.unwrap_or(self.viewer);
        }
        let is_handed_over = mover.is_some_and(|seat| seat != self.viewer);
        let actions = if mover == Some(self.viewer) { episode.choices() } else { Vec::new() };

        let (mut chosen, mut takes_over, mut is_again) = (None, false, false);
        let scene = shell::footer(ui, area, 66.0, |ui| {
            if let Some(seat) = mover.filter(|_| is_handed_over) {
                let button =
                    egui::Button::new(format!("Show the hand of player {}", seat + 1)).fill(theme::BLUE);
                takes_over = ui.add(button.min_size(vec2(90.0, 38.0))).landmark("Show the hand").clicked();
                return;
            }
            if episode.ending().is_some() {
                ui.label(RichText::new(self.session.result()).font(theme::bold(24.0)).color(theme::GOLD));
                let button = egui::Button::new("Play again").fill(theme::BLUE).min_size(vec2(90.0, 38.0));
                is_again = ui.add(button).landmark("Play again").clicked();
                return;
            }
            let has_spots = actions.iter().any(|own| matches!(own.control, Some(Control::Click(_))));
            ui.label(RichText::new(self.prompt(has_spots)).color(theme::MUTED));
            egui::ScrollArea::horizontal().show(ui, |ui| chosen = self.buttons(ui, &actions));
        });
        let mut canvas = Canvas::new(scene.size().max(vec2(1.0, 1.0)));
        if is_handed_over {
            let place = (scene.center(), Align2::CENTER_CENTER);
            paint::tag(
                ui.painter(),
                place,
                &format!("Let player {} have the screen.", episode.to_move().start + 1),
                theme::bold(20.0),
                theme::INK,
            );
        } else if !episode.draw_for(self.viewer, &self.session.pilots(), &mut canvas) {
            let seen = episode.observe(self.viewer);
            let seen = seen.as_str().map_or_else(|| seen.to_string().replace(",\"", ",\n\""), str::to_owned);
            let seen = format!("You see:\n{seen}");
            paint::paragraph(ui.painter(), scene.shrink(32.0), &seen, theme::plain(18.0), theme::INK);
        }
        shell.scenes.paint(ui.painter(), scene, &canvas);
        for choice in actions {
            if let Some(Control::Click(area)) = choice.control
                && self.spot(ui, canvas.fitted().bounds(area).translate(scene.min.to_vec2()), &choice)
            {
                chosen = Some(choice.action);
            }
        }
        self.viewer = mover.filter(|_| takes_over).unwrap_or(self.viewer);
        if is_again {
            self.restart(self.session.terms.clone(), shell);
            ui.ctx().request_repaint();
        }
        if let Some(action) = chosen {
            let played = self.session.play(action);
            shell.report(played);
            ui.ctx().request_repaint();
        }
    }

    fn state(&self) -> Value {
        let Session { description, terms, episode, advice, .. } = &self.session;
        json!({
            "screen": "turns",
            "game": description.name(),
            "opponent": terms.opponent,
            "steps": episode.steps(),
            "person": self.session.person_to_move(),
            "over": episode.ending().is_some(),
            "result": episode.ending().map(|_| self.session.result()),
            "hint": advice.as_ref().filter(|_| self.is_hinting()).map(|(_, best)| best),
            "values": advice.as_ref().filter(|_| self.shows_values).map(|(all, _)| Vec::from_iter(all.iter().map(values::in_words))),
        })
    }
}
