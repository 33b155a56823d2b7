//! The screen on which people play.

use egui::{Align2, Event, Key, Modifiers, Rect, Ui, vec2};
use plyground::Model;
use plyground::games::shuffleboard::Team;
use serde_json::{Value, json};

use super::aids;
use super::grip::{Grip, Hand};
use super::menu::{Choice, Menu};
use super::session::{COMPUTER, Command, Session};
use crate::landmarks::{self, Landmark};
use crate::shell::{self, Go, Screen, Shell, pressed};
use crate::{paint, theme};
use plyground::games::shuffleboard::art::{Board, COLOURS, Layout};

const HOW_TO_PLAY: [(&str, &str); 3] = [
    ("Shoot", "Press on the weight, drag back and let go. Escape cancels."),
    ("Slide", "Drag the weight sideways first, or use the arrow keys."),
    ("Curl", "Press off-centre: right of centre curls left."),
];

/// How far an arrow key slides the weight, in metres.
const NUDGE: f64 = 0.02;

pub struct Play {
    session: Session,
    grip: Grip,
    colours: [usize; 2],
    /// A press that closes the menu is no press on the table.
    was_menu_open: bool,
    /// As it was when the weight was taken.
    layout: Option<Layout>,
}

impl Play {
    pub fn new(session: Session) -> Self {
        Self { session, grip: Grip::default(), colours: [0, 1], was_menu_open: false, layout: None }
    }

    fn choose(&mut self, choice: Choice, shell: &mut Shell) {
        self.grip.cancel();
        match choice {
            Choice::Game(command) => {
                shell.report(self.session.apply(command));
            }
            Choice::Colour(team, colour) if self.colours[team.other() as usize] != colour => {
                self.colours[team as usize] = colour
            }
            Choice::Colour(..) => {}
            Choice::Save => shell.save(self.session.replay()),
            Choice::Leave => shell.go = Some(Go::Back),
            Choice::Exit => shell.go = Some(Go::Exit),
        }
    }

    fn take_pointer(&mut self, ui: &Ui, layout: Layout) {
        let table = *self.session.game().round().table();
        if self.layout.replace(layout) != Some(layout) || !self.session.is_ready() || self.was_menu_open {
            return self.grip.cancel();
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, pressed: true, .. } => self.grip.press(pos, &layout, &table),
                Event::PointerMoved(pos) => self.grip.drag(pos, &table),
                Event::PointerButton { pos, pressed: false, .. } => {
                    if let Some(shot) = self.grip.release(pos, &table) {
                        self.session.shoot(shot);
                    }
                }
                Event::Key { key: Key::Escape, .. } | Event::WindowFocused(false) => self.grip.cancel(),
                _ => {}
            }
        }
        for (_, side) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)]
            .into_iter()
            .filter(|&(key, _)| pressed(ui, Modifiers::NONE, key))
        {
            self.grip.slide_to(self.grip.x + side * NUDGE, &table);
        }
    }

    fn board(&self) -> Board {
        let round = self.session.game().round();
        let mut board = match self.session.motion() {
            Some((flight, time)) => Board::moving(round.table(), flight, time),
            None => Board::still(round.table(), round.weights()),
        };
        (board.colours, board.in_hand) =
            (self.colours, self.session.is_ready().then_some((round.turn(), self.grip.x)));
        board
    }

    fn draw(&self, ui: &mut Ui, layout: &Layout, shell: &mut Shell) -> Option<Choice> {
        let (board, game, painter) = (self.board(), self.session.game(), ui.painter().clone());
        let players = Team::BOTH.map(|team| match self.session.opponent() {
            Some(kind) if team == COMPUTER => format!("computer: {kind}"),
            Some(_) => "you".to_owned(),
            None => format!("team {}", team.to_string().to_uppercase()),
        });
        let rest = shell.scenes.draw(&painter, |canvas| {
            board.draw_all(canvas, layout);
            board.scoreboard(canvas, layout.scoreboard, game, players)
        });
        if let Some(hint) = self.session.hint().filter(|_| self.session.is_ready()) {
            aids::hint(&painter, layout, &board.table, hint);
        }
        if let Some(aim) = self.grip.aim(&board.table) {
            aids::aim(&painter, layout, &board.table, &aim, board.colour(game.round().turn()));
        }
        if let Some(spin) = self.grip.spin().filter(|&spin| spin != 0.0) {
            let text = format!(
                "{} {:.0}%",
                if spin < 0.0 { "↺ curls left" } else { "↻ curls right" },
                100.0 * spin.abs()
            );
            paint::tag(
                &painter,
                (layout.shooting_end.area.right_top() + vec2(-4.0, 4.0), Align2::RIGHT_TOP),
                &text,
                theme::bold(12.0),
                theme::GOLD,
            );
        }
        for (name, view) in [("weight", layout.shooting_end), ("small weight", layout.whole)] {
            landmarks::mark(ui.ctx(), name, view.hand(self.grip.x));
            landmarks::mark(
                ui.ctx(),
                &format!("{name} at full power"),
                view.hand(self.grip.x) + vec2(0.0, view.full_drag()),
            );
        }
        if self.session.is_replaying() {
            paint::tag(
                &painter,
                (layout.scoreboard.right_top(), Align2::RIGHT_TOP),
                "↺ Replay",
                theme::bold(14.0),
                theme::GOLD,
            );
        }
        self.buttons(ui, rest)
    }

    /// What to do next, and how to play.
    fn buttons(&self, ui: &mut Ui, area: Rect) -> Option<Choice> {
        let (game, mut settled) = (self.session.game(), self.session.game().clone());
        settled.bank();
        let first = match self.session.motion() {
            None if settled.is_over() => ("Play again", Command::NewGame),
            None if game.round().is_over() => ("Next round", Command::Reset),
            _ => ("Hint", Command::Hint),
        };
        let mut chosen = None;
        shell::row(ui, area.with_max_y(area.top() + 34.0), |ui| {
            for (name, command) in [first, ("Undo", Command::Undo), ("Replay", Command::Replay)] {
                let button = egui::Button::new(name).min_size(vec2(0.0, 34.0));
                let button = if matches!(command, Command::NewGame | Command::Reset) {
                    button.fill(theme::BLUE)
                } else {
                    button
                };
                if ui
                    .add_enabled(self.session.allows(&command), button)
                    .landmark(&format!("{name} button"))
                    .clicked()
                {
                    chosen = Some(Choice::Game(command));
                }
            }
        });
        let mut top = (area.bottom() - 164.0).max(area.top() + 50.0);
        for (title, text) in HOW_TO_PLAY {
            ui.painter().text(
                egui::pos2(area.left() + 2.0, top),
                Align2::LEFT_TOP,
                title,
                theme::bold(12.0),
                theme::INK,
            );
            top = paint::paragraph(
                ui.painter(),
                area.with_min_y(top + 17.0).shrink2(vec2(2.0, 0.0)),
                text,
                theme::plain(12.0),
                theme::MUTED,
            ) + 10.0;
        }
        chosen
    }
}

impl Screen for Play {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let had_hint = self.session.hint().is_some();
        self.session.advance(shell.elapsed);
        if let Some((shot, _)) = self.session.hint().filter(|_| !had_hint) {
            self.grip = Grip::at(shot.x);
        }
        let menu = Menu::of(&self.session, self.colours);
        let (mut choices, mut is_menu_open) = (menu.shortcuts(ui), false);
        let area = shell.plain_bar(ui, |ui, _| {
            egui::MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 10.0;
                let opened = ui.menu_button("Game", |ui| menu.show(ui));
                is_menu_open = opened.inner.is_some();
                choices.extend(opened.inner.flatten());
                // egui closes a menu on a click, and a drag on the table is none.
                if is_menu_open && is_pressed_beside_popups(ui) && !opened.response.contains_pointer() {
                    egui::Popup::close_all(ui.ctx());
                }
                opened.response.landmark("Game");
            });
        });
        for choice in choices {
            self.choose(choice, shell);
        }
        let layout = Layout::new(area, self.session.game().round().table(), true);
        self.take_pointer(ui, layout);
        self.was_menu_open = is_menu_open;
        if let Some(choice) = self.draw(ui, &layout, shell) {
            self.choose(choice, shell);
            ui.ctx().request_repaint();
        }
        if self.session.is_busy() {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self) -> Value {
        let (game, round) = (self.session.game(), self.session.game().round());
        let weights = round.weights().iter().map(|weight| {
            json!({
                "team": weight.team,
                "x": weight.position.x,
                "y": weight.position.y,
                "state": weight.state,
            })
        });
        json!({
            "screen": "shuffleboard",
            "table": {"table": round.table().size, "friction": round.table().friction},
            "weights": Value::from_iter(weights),
            "score": round.score(),
            "totals": Team::BOTH.map(|team| game.total(team)),
            "turn": round.turn(),
            "hammer": round.hammer(),
            "winner": game.winner(),
            "shots": self.session.turns().len(),
            "last_shot": self.session.turns().last().map(|turn| turn.shot),
            "moving": self.session.motion().is_some(),
            "ready": self.session.is_ready(),
            "aiming": self.grip.aim(round.table()).is_some(),
            "hint": self.session.hint().map(|(shot, _)| shot),
            "opponent": self.session.opponent(),
            "colours": self.colours.map(|colour| COLOURS[colour].0),
        })
    }
}

fn is_pressed_beside_popups(ui: &Ui) -> bool {
    let press = ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_pressed()));
    press.is_some_and(|place| ui.ctx().layer_id_at(place).is_none_or(|layer| layer == ui.layer_id()))
}
