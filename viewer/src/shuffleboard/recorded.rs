//! A recorded game of shuffleboard. A step is a shot.

use egui::{Align2, Rect, Ui, vec2};
use plyground::games::shuffleboard::{Flight, Run, Shuffleboard, Team};
use plyground::{Recording, Result, Seed};

use super::board::{self, Scene};
use super::layout::Layout;
use super::scoreboard::Scoreboard;
use super::{Play, Session};
use crate::landmarks::Landmark;
use crate::player::Film;
use crate::shell::Shell;
use crate::theme;

/// The seconds for which a position stays after a shot.
const REST: f64 = 0.9;

const COLOURS: [usize; 2] = [0, 1];

pub struct Recorded {
    run: Run,
    /// The game just after each shot, with its round still on the table, and how the shot ran.
    shots: Vec<(Shuffleboard, Flight)>,
}

impl Recorded {
    pub fn new(recording: &Recording) -> Result<Self> {
        let run = Run::read(recording)?;
        let (mut game, mut shots) = (run.start().clone(), Vec::new());
        for turn in run.turns() {
            game.bank();
            game.set_friction(turn.friction)?;
            let flight = game.round().flight(turn.shot);
            game.shoot(turn.shot);
            shots.push((game.clone(), flight));
        }
        Ok(Self { run, shots })
    }

    fn players(&self) -> [String; 2] {
        Team::BOTH.map(|team| {
            self.run.player(team).map_or_else(|| "a person".to_owned(), |player| player.kind.clone())
        })
    }
}

impl Film for Recorded {
    fn title(&self) -> String {
        format!("Shuffleboard: {}", self.players().join(" against "))
    }

    fn unit(&self) -> &'static str {
        "shot"
    }

    fn steps(&self) -> usize {
        self.shots.len()
    }

    fn seconds(&self, step: usize) -> f64 {
        self.shots[step].1.duration() + REST
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, position: f64, shell: &mut Shell, _wait: bool) {
        let step = (position.ceil() as usize).checked_sub(1);
        let game = step.map_or(self.run.start(), |step| &self.shots[step].0);
        let (mut scene, mut is_moving) = (Scene::still(game.round().table(), &[], COLOURS), false);
        if let Some(step) = step {
            let (flight, time) = (&self.shots[step].1, (position - step as f64) * self.seconds(step));
            scene = Scene {
                trails: board::trails(flight, time),
                ..Scene::moving(&scene.table, flight, time, COLOURS)
            };
            is_moving = time < flight.duration();
        }
        let layout = Layout::new(area, &scene.table, false);
        scene.draw_all(ui.painter(), &layout, shell);
        let rest = Scoreboard { game, scene: &scene, players: self.players(), is_moving }
            .draw(ui.painter(), layout.scoreboard);
        let Some(shot) = step.map(|step| self.run.turns()[step].shot) else { return };
        let facts = [
            ("start", format!("{:+.1} cm", (1000.0 * shot.x).round() / 10.0 + 0.0)),
            ("speed", format!("{:.3} m/s", shot.speed)),
            ("aim", format!("{:+.2}°", shot.aim.to_degrees())),
            ("spin", format!("{:+.2}", shot.spin)),
        ];
        ui.painter().text(
            rest.min + vec2(2.0, 0.0),
            Align2::LEFT_TOP,
            "This shot",
            theme::bold(13.0),
            theme::INK,
        );
        for ((name, value), row) in facts.into_iter().zip(1_u8..) {
            let down = vec2(0.0, 4.0 + 20.0 * f32::from(row));
            ui.painter().text(
                rest.left_top() + down + vec2(2.0, 0.0),
                Align2::LEFT_TOP,
                name,
                theme::plain(13.0),
                theme::MUTED,
            );
            ui.painter().text(
                rest.right_top() + down - vec2(2.0, 0.0),
                Align2::RIGHT_TOP,
                value,
                theme::plain(13.0),
                theme::INK,
            );
        }
    }

    fn controls(&mut self, ui: &mut Ui, position: f64, shell: &mut Shell) {
        if ui.button("Play on from here").landmark("Play on from here").clicked() {
            shell.open(
                Session::continuing(&self.run, position.ceil() as usize, Seed::new(shell.seed))
                    .map(|session| Box::new(Play::new(session)) as _),
            );
        }
    }
}
