//! One moment of the platformer: where the camera is, and the order of the layers.

mod tracking;

use super::model::Status;
use super::searchable::Prospect;
use super::{Level, Outcome, Platformer, PlatformerEnv, Tile, World};
use crate::platforming::art::figures::{self, Jacket, Pose};
use crate::platforming::art::{Camera, FRAMES_A_SECOND, PUFF_FRAMES, overlay, scenery, tiles};
use plyground_core::Effort;
use plyground_core::episode::{Environment, Moment};
use plyground_core::scene::{Canvas, Map, Placement, Pos2, Rect, Terrain, pos2, vec2};
use tracking::{between, victims};

/// At least this many columns and rows are in view. A taller level scrolls.
const COLUMNS: f32 = 13.0;
const ROWS: f32 = 14.0;

/// The runner's centre, in tiles.
pub(super) fn locate(state: &Platformer) -> Option<(Pos2, bool)> {
    let runner = state.runner();
    let centre = pos2((runner.x + runner.width / 2.0) as f32, (runner.y + runner.height / 2.0) as f32);
    Some((centre, state.status == Status::Died))
}

pub(super) fn value_in_words(value: f64) -> String {
    match Prospect::of(value) {
        Prospect::WinsAt(frame) => format!("wins at frame {frame}"),
        Prospect::DiesAt(frame) => format!("dies at frame {frame}"),
        Prospect::Score(score) => format!("score {score}"),
    }
}

pub(super) fn cause_of_loss(state: &Platformer) -> Option<&'static str> {
    let has_fallen = state.runner.has_left_the_bottom(state.world.motion.runner);
    (state.status == Status::Died).then_some(if has_fallen { "pit" } else { "enemy" })
}

pub(super) fn map(world: &World) -> Option<Map> {
    let level = world.level();
    let terrain = |column, row| match level.tile(column, row) {
        Tile::Empty => None,
        Tile::Platform => Some(Terrain::Platform),
        Tile::Ground | Tile::Block => Some(Terrain::Ground),
        Tile::Brick => Some(Terrain::Brick),
        Tile::Tube => Some(Terrain::Pipe),
    };
    let goombas = level.goombas().map(|(column, row)| pos2(column as f32 + 0.5, row as f32 + 0.4));
    Some(
        Map::new(level.columns(), level.rows(), terrain).with_enemies(goombas).with_goal(level.goal_column()),
    )
}

pub(super) fn draw(moment: &Moment<'_, PlatformerEnv>, canvas: &mut Canvas) {
    let (area, level, now) = (canvas.area(), moment.world.level(), moment.state());
    let before = moment.earlier(1).unwrap_or_else(|| now.clone());
    let runner = between(&[before.runner()], &now.runner(), moment.share);
    let camera = Camera::following(
        area,
        runner.min,
        moment.futures,
        vec2(COLUMNS, ROWS),
        0.27,
        level.rows() as f32 + 1.0,
    );
    let (tile, span) = (camera.tile, camera.span());

    scenery::backdrop(canvas, &camera);
    let goal = level.goal_column().cast_signed();
    scenery::flag(canvas, &camera, goal, lowest_floor(level, goal), now.frame() as f32 - 1.0 + moment.share);
    tiles::draw(canvas, &camera, |column, row| tile_art(level.tile(column, row)));
    if let Some(futures) = moment.futures {
        overlay::futures(canvas, &camera, futures);
    }
    let in_view = |&(column, _): &(i32, i32)| (column as f32) < camera.corner.x + span.x;
    for (column, row) in level.goombas().skip(now.woken()).take_while(in_view) {
        let feet = camera.place(pos2(column as f32 + 0.5, row as f32));
        canvas.place(figures::goomba(None), Placement::new(feet, 0.75 * tile));
    }
    let (goombas, fireballs) = (Vec::from_iter(before.goombas()), Vec::from_iter(before.fireballs()));
    for goomba in now.goombas() {
        let body = between(&goombas, &goomba, moment.share);
        canvas.place(figures::goomba(Some((goomba.vx > 0.0, 7.0 * body.min.x))), camera.stand(body));
    }
    puffs(moment, canvas, &camera);
    for fireball in now.fireballs() {
        let body = between(&fireballs, &fireball, moment.share);
        let placement = Placement::new(camera.place(body.center()), body.height() * tile / 2.0);
        canvas.place(
            figures::fireball(),
            placement.turned(vec2(fireball.vx as f32, -fireball.vy as f32).angle()),
        );
    }
    let outcome = moment
        .ending
        .map(|_| Outcome::of(&PlatformerEnv::metrics(&now, moment.ending, &[Effort::default()])));
    let pose = match outcome {
        Some(Outcome::Died) => Pose::Dazed,
        _ if !now.is_grounded() => Pose::Leaping,
        _ if now.runner().x == before.runner().x || outcome.is_some() => Pose::Standing,
        _ => Pose::Running(2.1 * runner.min.x),
    };
    canvas.place(figures::runner(pose, Jacket::Orange, true), camera.stand(runner));

    overlay::moves(canvas, &camera, moment.futures);
    overlay::counters(canvas, counters(&now), now.progress() as f32, moment.futures);
    if let Some(outcome) = outcome.filter(|_| moment.share >= 1.0) {
        canvas.banner(verdict(outcome));
    }
}

fn lowest_floor(level: &Level, column: i32) -> i32 {
    let is_floor =
        |&row: &i32| level.tile(column, row - 1) != Tile::Empty && level.tile(column, row) == Tile::Empty;
    (1..level.rows().cast_signed()).find(is_floor).unwrap_or(0)
}

fn tile_art(tile: Tile) -> tiles::Tile {
    match tile {
        Tile::Empty => tiles::Tile::Empty,
        Tile::Platform => tiles::Tile::Platform,
        Tile::Ground => tiles::Tile::Ground,
        Tile::Brick => tiles::Tile::Brick,
        Tile::Block => tiles::Tile::Block,
        Tile::Tube => tiles::Tile::Tube,
    }
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "Goal!",
        Outcome::Died => "Ouch!",
        Outcome::Stalled => "Stuck",
        Outcome::Timeout => "Out of time",
    }
}

fn counters(now: &Platformer) -> [(&'static str, String); 6] {
    let counters = now.counters();
    [
        ("SCORE", format!("{:.0}", now.score())),
        ("TIME", format!("{:.1}", f64::from(now.frame()) / FRAMES_A_SECOND)),
        ("JUMPS", counters.jumps.to_string()),
        ("FIREBALLS", counters.fireballs.to_string()),
        ("TORCHED", counters.torched.to_string()),
        ("STOMPED", counters.stomped.to_string()),
    ]
}

fn puffs(moment: &Moment<'_, PlatformerEnv>, canvas: &mut Canvas, camera: &Camera) {
    let mut after = moment.state();
    for (age, before) in (0..PUFF_FRAMES).map_while(|age| Some((age, moment.earlier(age + 1)?))) {
        for victim in victims(&before, &after) {
            let body: Rect = between(&[], &victim, 0.0);
            let age = (age as f32 + moment.share) / PUFF_FRAMES as f32;
            canvas.group(camera.put(body.center()), |canvas| figures::puff(canvas, age));
        }
        after = before;
    }
}
