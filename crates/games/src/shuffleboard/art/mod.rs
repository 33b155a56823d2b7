//! The table, its weights and the scoreboard. Replays are drawn with these, and so is the viewer's
//! own screen for playing.

mod board;
mod disc;
mod furniture;
mod gutter;
mod layout;
mod maple;
mod scoreboard;

pub use board::{Board, trails};
pub use disc::COLOURS;
pub use layout::{Layout, View};
pub use scoreboard::SPEEDS;

use super::run::World;
use super::{Flight, Shot, Shuffleboard, ShuffleboardEnv};
use plyground_core::episode::Moment;
use plyground_core::scene::palette::{INK, MUTED};
use plyground_core::scene::{Align2, Canvas, Font, Pace, Placement, Rect, vec2};

/// The seconds for which a position stays after a shot.
const REST: f64 = 0.9;

/// The game just after `shot`, with its round still on the table, and how the shot ran.
fn shoot(world: &World, before: &Shuffleboard, shot: Shot) -> (Shuffleboard, Flight) {
    let mut game = before.clone();
    world.set_friction(&mut game);
    let flight = game.round().flight(shot);
    game.shoot(shot);
    (game, flight)
}

pub(super) fn pace(world: &World, game: &Shuffleboard, shots: &[Shot]) -> Pace {
    Pace::moving(shoot(world, game, shots[0]).1.duration(), REST)
}

pub(super) fn draw(moment: &Moment<'_, ShuffleboardEnv>, canvas: &mut Canvas) {
    let shot = moment.actions.first().copied();
    let (game, board) = match moment.earlier(1).zip(shot) {
        Some((before, shot)) => {
            let (game, flight) = shoot(moment.world, &before, shot);
            let time = f64::from(moment.share) * (flight.duration() + REST);
            let board =
                Board { trails: trails(&flight, time), ..Board::moving(game.round().table(), &flight, time) };
            (game, board)
        }
        None => {
            let game = moment.state();
            let board = Board::still(game.round().table(), game.round().weights());
            (game, board)
        }
    };
    let layout = Layout::new(canvas.area(), &board.table, false);
    board.draw_all(canvas, &layout);
    let rest =
        board.scoreboard(canvas, layout.scoreboard, &game, [0, 1].map(|seat| moment.pilots[seat].label()));
    if let Some(shot) = shot.filter(|_| rest.height() > 100.0) {
        facts(canvas, rest.shrink2(vec2(2.0, 0.0)), shot);
    }
}

fn facts(canvas: &mut Canvas, area: Rect, shot: Shot) {
    let facts = [
        ("start", format!("{:+.1} cm", (1000.0 * shot.x).round() / 10.0 + 0.0)),
        ("speed", format!("{:.3} m/s", shot.speed)),
        ("aim", format!("{:+.2}°", shot.aim.to_degrees())),
        ("spin", format!("{:+.2}", shot.spin)),
    ];
    canvas.group(Placement::HERE, |canvas| {
        canvas.text((area.min, Align2::LEFT_TOP), "This shot", Font::bold(13.0), INK);
        for ((name, value), row) in facts.into_iter().zip(1_u8..) {
            let down = vec2(0.0, 4.0 + 20.0 * f32::from(row));
            canvas.text((area.left_top() + down, Align2::LEFT_TOP), name, Font::plain(13.0), MUTED);
            canvas.text((area.right_top() + down, Align2::RIGHT_TOP), value, Font::plain(13.0), INK);
        }
    });
}
