//! The Game menu. One table gives its items and their shortcuts.

use egui::{Button, Key, Modifiers, Ui};
use plyground::games::shuffleboard::{Size, Team};

use super::Preferences;
use super::computer::SHAKINESS;
use super::session::{Command, Session};
use crate::landmarks::Landmark;
use crate::shell::pressed;
use plyground::games::shuffleboard::art::{COLOURS, SPEEDS};

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Game(Command),
    Colour(Team, usize),
    ShowWeighed,
    Rules,
    Save,
    Leave,
    Exit,
}

type Shortcut = (Modifiers, Key);

struct Item {
    name: String,
    /// A line below the name.
    about: Option<String>,
    choice: Choice,
    shortcut: Option<Shortcut>,
    is_enabled: bool,
    /// Of a radio item.
    is_selected: Option<bool>,
}

enum Entry {
    Item(Item),
    /// Its shortcut moves on to the next of its items.
    Submenu(String, Shortcut, Vec<Item>),
    Separator,
}

pub struct Menu(Vec<Entry>);

fn spelled((modifiers, key): Shortcut) -> String {
    format!("{}{}", if modifiers.command { "Ctrl+" } else { "" }, key.name())
}

impl Menu {
    /// Whatever gives a game up needs Ctrl.
    pub fn of(session: &Session, &Preferences { colours, shows_weighed, .. }: &Preferences) -> Self {
        let (plain, ctrl) = (|key| (Modifiers::NONE, key), |key| (Modifiers::COMMAND, key));
        let item = |name: &str, choice: Choice, shortcut| {
            let is_enabled = if let Choice::Game(command) = &choice { session.allows(command) } else { true };
            Entry::Item(Item {
                name: name.to_owned(),
                about: None,
                choice,
                shortcut: Some(shortcut),
                is_enabled,
                is_selected: None,
            })
        };
        let radio = |name: &str, choice, is_selected| Item {
            name: name.to_owned(),
            about: None,
            choice,
            shortcut: None,
            is_enabled: true,
            is_selected: Some(is_selected),
        };
        let table = session.game().round().table();
        let speeds =
            SPEEDS.into_iter().zip([Key::Num1, Key::Num2, Key::Num3]).map(|((name, friction), key)| Item {
                shortcut: Some(plain(key)),
                ..radio(name, Choice::Game(Command::Friction(friction)), table.friction == friction)
            });
        let palette = |team: Team, name: &str, key| {
            let colour = |(index, (name, _)): (usize, &(&str, _))| Item {
                is_enabled: colours[team.other() as usize] != index,
                ..radio(name, Choice::Colour(team, index), colours[team as usize] == index)
            };
            Entry::Submenu(name.to_owned(), plain(key), COLOURS.iter().enumerate().map(colour).collect())
        };
        let opponents = [None].into_iter().chain(session.players.agents().map(Some)).map(|kind| {
            let choice = Choice::Game(Command::Opponent(kind.map(str::to_owned)));
            let name = kind.map_or("A second person", |kind| session.players.introduction(kind)[0]);
            let about = kind.map(|kind| format!("{kind}: {}", session.players.introduction(kind)[1]));
            Item { about, ..radio(name, choice, session.opponent() == kind) }
        });
        let shakiness = SHAKINESS.map(|(name, scale)| {
            radio(name, Choice::Game(Command::Shakiness(scale)), session.shakiness() == scale)
        });
        let (replayed, weighed) = (session.team_to_replay(), if shows_weighed { "Hide" } else { "Show" });
        let tables = [("Home, 2.44 m", Size::Home), ("Tournament, 6.30 m", Size::Tournament)];
        Self(vec![
            item("New game", Choice::Game(Command::NewGame), ctrl(Key::N)),
            item("Reset", Choice::Game(Command::Reset), plain(Key::R)),
            item("Undo", Choice::Game(Command::Undo), ctrl(Key::Z)),
            item("Replay", Choice::Game(Command::Replay(replayed)), plain(Key::P)),
            item("Replay the other team's", Choice::Game(Command::Replay(replayed.other())), plain(Key::L)),
            item("Hint", Choice::Game(Command::Hint), plain(Key::H)),
            item(&format!("{weighed} the shots it weighed"), Choice::ShowWeighed, plain(Key::W)),
            Entry::Separator,
            Entry::Submenu("Speed".to_owned(), plain(Key::S), speeds.collect()),
            palette(Team::A, "Team A's colour", Key::A),
            palette(Team::B, "Team B's colour", Key::B),
            Entry::Submenu("Opponent".to_owned(), plain(Key::O), opponents.collect()),
            Entry::Submenu("Its shakiness".to_owned(), plain(Key::K), shakiness.into()),
            Entry::Submenu(
                "Table (a new game)".to_owned(),
                ctrl(Key::T),
                tables
                    .map(|(name, size)| radio(name, Choice::Game(Command::Table(size)), table.size == size))
                    .into(),
            ),
            Entry::Separator,
            item("Rules", Choice::Rules, plain(Key::F1)),
            item("Save replay", Choice::Save, ctrl(Key::S)),
            item("Leave the table", Choice::Leave, ctrl(Key::W)),
            item("Exit", Choice::Exit, ctrl(Key::Q)),
        ])
    }

    /// What the keys pressed since the last frame ask for.
    pub fn shortcuts(&self, ui: &Ui) -> Vec<Choice> {
        let is_pressed = |(modifiers, key): Shortcut| pressed(ui, modifiers, key);
        let direct = |item: &&Item| item.shortcut.is_some_and(is_pressed);
        let chosen = self.0.iter().filter_map(|entry| match entry {
            Entry::Item(item) => Some(item).filter(direct),
            Entry::Submenu(_, shortcut, items) if is_pressed(*shortcut) => {
                let current = items.iter().position(|item| item.is_selected == Some(true)).unwrap_or(0);
                items.iter().cycle().skip(current + 1).take(items.len()).find(|item| item.is_enabled)
            }
            Entry::Submenu(_, _, items) => items.iter().find(direct),
            Entry::Separator => None,
        });
        chosen.map(|item| item.choice.clone()).collect()
    }

    /// Draws the open menu, and returns what was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<Choice> {
        ui.set_min_width(270.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().button_padding.x = 8.0;
        let mut chosen = None;
        for entry in &self.0 {
            match entry {
                Entry::Item(item) => chosen = item.show(ui).or(chosen),
                Entry::Submenu(name, shortcut, items) => {
                    let button = Button::new(name).shortcut_text(format!("{}   ▸", spelled(*shortcut)));
                    let (response, _) =
                        egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
                            ui.set_min_width(150.0);
                            for item in items {
                                chosen = item.show(ui).or(chosen.take());
                            }
                        });
                    response.landmark(name);
                }
                Entry::Separator => {
                    ui.separator();
                }
            }
        }
        chosen
    }
}

impl Item {
    fn show(&self, ui: &mut Ui) -> Option<Choice> {
        let bullet = self.is_selected.map_or("", |is_selected| if is_selected { " ◉  " } else { " ○  " });
        let mut text = egui::RichText::new(format!("{bullet}{}", self.name));
        if let Choice::Colour(_, index) = self.choice {
            text = text.color(crate::theme::lit(COLOURS[index].1, 0.35));
        }
        let button = Button::new(text).shortcut_text(self.shortcut.map(spelled).unwrap_or_default());
        let response = ui.add_enabled(self.is_enabled, button).landmark(&self.name);
        if let Some(about) = &self.about {
            ui.add_space(-6.0);
            let about = egui::RichText::new(format!("         {about}")).small().color(crate::theme::MUTED);
            ui.add(egui::Label::new(about).extend());
        }
        response.clicked().then(|| self.choice.clone())
    }
}
