//! The screen on which people play.

use egui::{Align2, Event, Key, Modifiers, Rect, Ui, vec2};
use plyground::games::shuffleboard::art::{Board, COLOURS, Layout};
use plyground::games::shuffleboard::{State, Team};
use plyground::{Model, Result, Seed};
use serde_json::{Value, json};

use super::computer::{SHAKINESS, kind_of};
use super::dialogs::{Answer, Dialog};
use super::grip::{Grip, Hand};
use super::menu::{Choice, Menu};
use super::session::{COMPUTER, Command, Session};
use super::{Preferences, aids, scorecard};
use crate::landmarks::{self, Landmark};
use crate::shell::{self, Go, Screen, Shell, pressed};
use crate::{paint, theme};

const HOW_TO_SHOOT: &str =
    "Press on the weight, drag back and let go. The hammer is a round's last shot. “Rules” has the rest.";

const NOTHING_WEIGHED: &str =
    "No weighed shots to show. Opponents weigh shots from Club player upward, and so does a hint.";

pub struct Play {
    session: Session,
    grip: Grip,
    /// The shots played and the team to shoot, when the weight was last put in its place.
    placed_for: (usize, Team),
    preferences: Preferences,
    dialog: Option<Dialog>,
    /// A press that closes the menu is no press on the table.
    was_menu_open: bool,
    /// As it was when the weight was taken.
    layout: Option<Layout>,
}

impl Play {
    pub fn new(session: Session, shell: &Shell) -> Self {
        Self {
            grip: Grip::at(session.usual_place()),
            placed_for: (session.turns().len(), session.game().round().turn()),
            session,
            preferences: shell.preferences.clone(),
            dialog: None,
            was_menu_open: false,
            layout: None,
        }
    }

    /// A new game, as the last one was set up.
    pub fn open(opponent: Option<&str>, shell: &Shell) -> Result<Box<dyn Screen>> {
        let players = shell.registry.typed();
        let opponent = opponent.map(|name| kind_of(name, &players)).transpose()?;
        let mut session =
            Session::new(players, shell.preferences.table, opponent.as_deref(), Seed::new(shell.seed))?;
        if let Some(shakiness) =
            shell.preferences.shakiness.filter(|_| opponent.as_ref() == Some(&shell.preferences.opponent))
        {
            session.apply(Command::Shakiness(shakiness))?;
        }
        Ok(Box::new(Self::new(session, shell)))
    }

    fn choose(&mut self, choice: Choice, shell: &mut Shell) {
        self.grip.cancel();
        let colours = &mut self.preferences.colours;
        let is_under_way = !self.session.turns().is_empty() && !self.session.is_decided();
        match choice {
            Choice::Game(command) => {
                let starts_afresh = matches!(command, Command::NewGame | Command::Table(_));
                shell.report(self.session.apply(command));
                if starts_afresh {
                    self.grip = Grip::at(self.session.usual_place());
                }
            }
            Choice::Colour(team, colour) if colours[team.other() as usize] != colour => {
                colours[team as usize] = colour
            }
            Choice::Colour(..) => {}
            Choice::ShowWeighed => self.preferences.shows_weighed ^= true,
            Choice::Rules => self.dialog = Some(Dialog::Rules),
            Choice::Save => {
                shell.save(self.session.replay());
            }
            Choice::Leave | Choice::Exit if is_under_way => {
                self.dialog = Some(Dialog::Leaving { exits: choice == Choice::Exit })
            }
            Choice::Leave | Choice::Exit => self.leave(choice == Choice::Exit, shell),
        }
    }

    fn leave(&self, exits: bool, shell: &mut Shell) {
        shell.preferences = Preferences {
            table: *self.session.game().round().table(),
            opponent: self.session.opponent().unwrap_or(&self.preferences.opponent).to_owned(),
            shakiness: self
                .session
                .opponent()
                .map(|_| self.session.shakiness())
                .or(self.preferences.shakiness),
            ..self.preferences
        };
        shell.go = Some(if exits { Go::Exit } else { Go::Back });
    }

    fn take_answer(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(answer) = self.dialog.and_then(|dialog| dialog.show(ui)) else { return };
        if let Some(Dialog::Leaving { exits }) = self.dialog.take() {
            // A game that could not be saved stays.
            if answer == Answer::Leave
                || (answer == Answer::SaveAndLeave && shell.save(self.session.replay()))
            {
                self.leave(exits, shell);
            }
        }
        ui.ctx().request_repaint();
    }

    fn take_pointer(&mut self, ui: &Ui, layout: Layout) {
        let table = *self.session.game().round().table();
        if self.layout.replace(layout) != Some(layout) || !self.session.is_ready() || self.was_menu_open {
            return self.grip.cancel();
        }
        self.grip.is_fine = ui.input(|input| input.modifiers.shift);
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
        for (key, side) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)] {
            if pressed(ui, Modifiers::NONE, key) {
                self.grip.nudge(side, &table);
            }
        }
    }

    fn board(&self) -> Board {
        let round = self.session.game().round();
        let mut board = match self.session.motion() {
            Some((flight, time)) => Board::moving(round.table(), flight, time),
            None => Board::still(round.table(), round.weights()),
        };
        (board.colours, board.in_hand) =
            (self.preferences.colours, self.session.is_ready().then_some((round.turn(), self.grip.x)));
        board
    }

    fn draw(&self, ui: &mut Ui, layout: &Layout, shell: &mut Shell) -> Option<Choice> {
        let (board, game, painter) = (self.board(), self.session.game_on_view(), ui.painter().clone());
        let players = Team::BOTH.map(|team| match self.session.opponent() {
            Some(kind) if team == COMPUTER => {
                let shakiness = SHAKINESS.iter().find(|&&(_, scale)| scale == self.session.shakiness());
                format!(
                    "{}, {}",
                    self.session.players.introduction(kind)[0],
                    shakiness.map_or("", |(name, _)| name).to_lowercase()
                )
            }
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
        if self.preferences.shows_weighed {
            aids::weighed(&painter, layout, self.session.weighed());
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
        if let Some(team) = self.session.replayed() {
            paint::tag(
                &painter,
                (layout.scoring_end.area.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM),
                &format!("↺ {}'s last shot", COLOURS[board.colours[team as usize]].0),
                theme::bold(14.0),
                theme::GOLD,
            );
        }
        let below = rest.with_min_y(rest.top() + 44.0);
        scorecard::draw(&painter, below, &self.session.scores(), &board);
        let advice = below.with_min_y(below.top() + scorecard::HEIGHT + 10.0).shrink2(vec2(2.0, 0.0));
        paint::paragraph(&painter, advice, &self.advice(), theme::plain(12.0), theme::MUTED);
        self.buttons(ui, rest)
    }

    /// What to do now, or what the weighed shots mean.
    fn advice(&self) -> String {
        let weighed = self.session.weighed();
        match weighed.first().zip(weighed.last()) {
            _ if !self.preferences.shows_weighed => self.next_step().to_owned(),
            None => NOTHING_WEIGHED.to_owned(),
            Some(((_, best), (_, worst))) => format!(
                "Purple paths are shots that the computer weighed. It valued them from {best:+.2} (the boldest) to {worst:+.2}."
            ),
        }
    }

    fn next_step(&self) -> &'static str {
        let round = self.session.game().round();
        match self.session.motion() {
            None if self.session.is_decided() => "The game is over. “Play again” starts another.",
            None if round.is_over() => {
                "The round is over, and its points are counted. “Next round” clears the table."
            }
            None if round.weights().last().is_some_and(|last| last.state == State::Foul) => {
                "That was a foul: the weight stopped short of the near foul line, so it is out of play."
            }
            _ => HOW_TO_SHOOT,
        }
    }

    /// What to do next.
    fn buttons(&self, ui: &mut Ui, area: Rect) -> Option<Choice> {
        let game = self.session.game();
        let first = match self.session.motion() {
            None if self.session.is_decided() => ("Play again", Command::NewGame),
            None if game.round().is_over() => ("Next round", Command::Reset),
            _ => ("Hint", Command::Hint),
        };
        let mut chosen = None;
        shell::row(ui, area.with_max_y(area.top() + 34.0), |ui| {
            for (name, command) in
                [first, ("Undo", Command::Undo), ("Replay", Command::Replay(self.session.team_to_replay()))]
            {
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
        chosen
    }
}

impl Screen for Play {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let had_hint = self.session.hint().is_some();
        let advanced = self.session.advance(shell.elapsed);
        shell.report(advanced);
        if let Some((shot, _)) = self.session.hint().filter(|_| !had_hint) {
            self.grip = Grip::at(shot.x);
        }
        let turn = (self.session.turns().len(), self.session.game().round().turn());
        if std::mem::replace(&mut self.placed_for, turn) != turn {
            self.grip = Grip::at(self.session.usual_place());
        }
        let menu = Menu::of(&self.session, &self.preferences);
        let (mut choices, mut is_menu_open) =
            (if self.dialog.is_none() { menu.shortcuts(ui) } else { Vec::new() }, false);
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
                if ui.button("Rules").landmark("Rules button").clicked() {
                    choices.push(Choice::Rules);
                }
            });
        });
        for choice in choices {
            self.choose(choice, shell);
        }
        let layout = Layout::new(area, self.session.game().round().table(), true);
        self.take_pointer(ui, layout);
        self.was_menu_open = is_menu_open || self.dialog.is_some();
        if let Some(choice) = self.draw(ui, &layout, shell) {
            self.choose(choice, shell);
            ui.ctx().request_repaint();
        }
        self.take_answer(ui, shell);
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
            "round": self.session.game_on_view().rounds() + 1,
            "shots": self.session.turns().len(),
            "last_shot": self.session.turns().last().map(|turn| turn.shot),
            "moving": self.session.motion().is_some(),
            "ready": self.session.is_ready(),
            "aiming": self.grip.aim(round.table()).is_some(),
            "hint": self.session.hint().map(|(shot, _)| shot),
            "weighed": if self.preferences.shows_weighed { self.session.weighed().len() } else { 0 },
            "advice": self.advice(),
            "scorecard": self.session.scores(),
            "opponent": self.session.opponent(),
            "colours": self.preferences.colours.map(|colour| COLOURS[colour].0),
        })
    }
}

fn is_pressed_beside_popups(ui: &Ui) -> bool {
    let press = ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_pressed()));
    press.is_some_and(|place| ui.ctx().layer_id_at(place).is_none_or(|layer| layer == ui.layer_id()))
}
