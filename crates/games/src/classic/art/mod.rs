//! One moment of the classic platformer: where the camera is, and the order of the layers.

mod creatures;
mod items;

use super::level::{Cell, SIDE, Spawner, edge_of};
use super::{Body, Classic, ClassicEnv, Kind, Level, Mode, Status, World};
use crate::platforming::art::figures::{self, Jacket, Pose};
use crate::platforming::art::tiles::{self, Tile};
use crate::platforming::art::{Camera, PUFF_FRAMES, overlay, scenery};
use plyground_core::episode::Moment;
use plyground_core::scene::{Canvas, Map, Placement, Pos2, Terrain, Vec2, pos2, vec2};

/// At least this many columns and rows are in view.
const VIEW: Vec2 = vec2(13.0, 16.0);

/// A body that is further than this from all of its kind a frame earlier is new. In pixels.
const MAX_MOVE: f32 = 24.0;

/// Within this many pixels of the runner, a body that vanishes has been killed, and not culled.
const NEAR: f32 = 180.0;

/// From pixels with `y` downward. Feet are in the last pixel above the floor.
fn in_tiles(level: &Level, [x, y]: [f32; 2]) -> Pos2 {
    pos2(x / SIDE, level.rows as f32 - (y + 1.0) / SIDE)
}

/// The one of `others` that `body` is a frame earlier or later, if any.
fn same_body<'b>(body: &Body, others: &'b [Body]) -> Option<&'b Body> {
    let distance = |other: &&Body| (Pos2::from(other.position()) - Pos2::from(body.position())).length();
    let alike = others.iter().filter(|other| other.spawner == body.spawner && other.kind() == body.kind());
    alike
        .filter(|other| distance(other) < MAX_MOVE)
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

fn tile_art(cell: Cell) -> Tile {
    match cell {
        Cell::Empty | Cell::HiddenCoin | Cell::HiddenLife => Tile::Empty,
        Cell::Platform => Tile::Platform,
        Cell::Ground => Tile::Ground,
        Cell::Block => Tile::Block,
        Cell::Pipe => Tile::Tube,
        Cell::Cannon => Tile::Cannon,
        Cell::Mount => Tile::Mount,
        Cell::Spent => Tile::Spent,
        Cell::Brick => Tile::Brick,
        Cell::CoinBlock | Cell::PowerUpBlock | Cell::LifeBlock => Tile::Prize,
        Cell::Coin => Tile::Coin,
    }
}

fn terrain(cell: Cell) -> Option<Terrain> {
    Some(match cell {
        Cell::Empty | Cell::Coin => return None,
        Cell::Platform => Terrain::Platform,
        Cell::Pipe => Terrain::Pipe,
        Cell::Cannon | Cell::Mount => Terrain::Cannon,
        Cell::Brick => Terrain::Brick,
        Cell::CoinBlock | Cell::PowerUpBlock | Cell::LifeBlock => Terrain::Prize,
        Cell::HiddenCoin | Cell::HiddenLife => Terrain::Hidden,
        Cell::Ground | Cell::Block | Cell::Spent => Terrain::Ground,
    })
}

/// The runner's centre, in tiles.
pub(super) fn locate(state: &Classic) -> Option<(Pos2, bool)> {
    let runner = state.runner();
    Some((in_tiles(state.world().level(), [runner.x, runner.y - 7.0]), state.status() == Status::Lost))
}

pub(super) fn value_in_words(value: f64) -> String {
    super::searchable::in_words(value)
}

pub(super) fn cause_of_loss(state: &Classic) -> Option<&'static str> {
    match state.status() {
        Status::Lost if state.runner().y > edge_of(state.world().level().rows) => Some("pit"),
        Status::Lost => Some("enemy"),
        Status::TimedOut => Some("time-out"),
        _ => None,
    }
}

pub(super) fn map(world: &World) -> Option<Map> {
    let level = world.level();
    let place = |Spawner { square, kind, .. }: &Spawner| {
        let (across, up) = if *kind == Kind::Plant { (1.0, 0.0) } else { (0.5, -0.6) };
        pos2(square.column as f32 + across, (level.rows - square.row) as f32 + up)
    };
    let enemies = level.spawners.iter().filter(|spawner| spawner.kind != Kind::Bullet).map(place);
    let map = Map::new(level.columns(), level.rows(), |column, row| {
        terrain(level.cell(column, level.rows - 1 - row))
    });
    Some(map.with_enemies(enemies).with_goal(level.exit.column as u32))
}

pub(super) fn draw(moment: &Moment<'_, ClassicEnv>, canvas: &mut Canvas) {
    let (level, now) = (moment.world.level(), moment.state());
    let before = moment.earlier(1).unwrap_or_else(|| now.clone());
    let between = |from, to| in_tiles(level, from).lerp(in_tiles(level, to), moment.share);
    let feet = between([before.runner().x, before.runner().y], [now.runner().x, now.runner().y]);
    let camera = Camera::following(canvas.area(), feet, moment.futures, VIEW, 0.4, level.rows as f32);
    let clock = before.tick() as f32 + moment.share * (now.tick() - before.tick()) as f32;

    scenery::backdrop(canvas, &camera);
    scenery::flag(canvas, &camera, level.exit.column, level.rows - 1 - level.exit.row.max(0), clock);
    // Plants come out of their pipes, and items out of their blocks.
    let is_behind = |body: &&Body| {
        matches!(body.kind(), Kind::Plant | Kind::Mushroom | Kind::LifeMushroom | Kind::Flower)
    };
    let draw_body = |canvas: &mut Canvas, body: &Body| {
        let from = same_body(body, before.bodies()).unwrap_or(body);
        figure(canvas, &camera, body, between(from.position(), body.position()), clock);
    };
    for body in now.bodies().iter().filter(is_behind) {
        draw_body(canvas, body);
    }
    tiles::draw(canvas, &camera, |column, up| tile_art(now.cell(column, level.rows - 1 - up)));
    if let Some(futures) = moment.futures {
        overlay::futures(canvas, &camera, futures);
    }
    waiting_enemies(canvas, &camera, &now);
    for body in now.bodies().iter().filter(|body| !is_behind(body)) {
        draw_body(canvas, body);
    }
    puffs(moment, canvas, &camera);
    runner(canvas, &camera, &now, feet);

    overlay::moves(canvas, &camera, moment.futures);
    overlay::counters(canvas, counters(&now), now.share_covered(), moment.futures);
    if moment.ending.is_some() && moment.share >= 1.0 {
        canvas.banner(match now.status() {
            Status::Won => "Goal!",
            Status::Lost => "Ouch!",
            Status::Running | Status::TimedOut => "Out of time",
        });
    }
}

fn figure(canvas: &mut Canvas, camera: &Camera, body: &Body, feet: Pos2, clock: f32) {
    let (placement, faces_right) = (camera.put(feet), body.facing() > 0);
    match body.kind() {
        Kind::Fireball => {
            let placement = Placement::new(camera.place(feet + vec2(0.0, 0.25)), camera.tile / 4.0);
            canvas.place(figures::fireball(), placement.turned(vec2(body.facing().into(), 0.0).angle()));
        }
        Kind::Plant => canvas.place(creatures::plant(0.5 * clock), placement),
        Kind::Shell => canvas.place(creatures::shell(5.0 * feet.x), placement),
        Kind::Bullet => canvas.place(items::bullet(faces_right), placement),
        kind @ (Kind::Mushroom | Kind::LifeMushroom | Kind::Flower) => {
            canvas.place(items::item(kind), placement)
        }
        kind => {
            let wings = body.has_wings().then_some(0.9 * clock);
            creatures::walker(canvas, placement, kind, Some((faces_right, 7.0 * feet.x)), wings);
        }
    }
}

/// Our view is wider than that of the rules, so it shows enemies that have yet to come.
fn waiting_enemies(canvas: &mut Canvas, camera: &Camera, now: &Classic) {
    let level = now.world().level();
    for number in
        level.spawners_in(camera.corner.x as i32 - 1, (camera.corner.x + camera.span().x) as i32 + 1)
    {
        let Spawner { square, kind, is_winged } = level.spawners[number];
        if kind.is_walker() && edge_of(square.column) > now.runner().x && now.is_waiting(number) {
            let feet = in_tiles(level, [edge_of(square.column) + 8.0, edge_of(square.row) + 15.0]);
            creatures::walker(canvas, camera.put(feet), kind, None, is_winged.then_some(0.0));
        }
    }
}

fn runner(canvas: &mut Canvas, camera: &Camera, now: &Classic, feet: Pos2) {
    let runner = now.runner();
    let pose = match now.status() {
        Status::Lost => Pose::Dazed,
        _ if runner.is_ducking && runner.mode > Mode::Small => Pose::Ducking,
        _ if !runner.is_grounded && now.frame() > 0 => Pose::Leaping,
        _ if runner.vx.abs() < 0.4 => Pose::Standing,
        _ => Pose::Running(2.1 * feet.x),
    };
    // It flickers while harm cannot touch it.
    if runner.protection > 1 && now.frame() % 6 == 5 && now.status() == Status::Running {
        return;
    }
    let jacket = if runner.mode == Mode::Fire { Jacket::White } else { Jacket::Orange };
    let height = if runner.mode == Mode::Small { 0.8 } else { 1.3 };
    canvas.place(
        figures::runner(pose, jacket, runner.facing > 0),
        Placement::new(camera.place(feet), height * camera.tile),
    );
}

fn puffs(moment: &Moment<'_, ClassicEnv>, canvas: &mut Canvas, camera: &Camera) {
    let mut after = moment.state();
    for (age, before) in (0..PUFF_FRAMES).map_while(|age| Some((age, moment.earlier(age + 1)?))) {
        for body in before.bodies().iter().filter(|body| body.kind().is_enemy() || body.kind() == Kind::Shell)
        {
            let [x, y] = body.position();
            if (x - before.runner().x).abs() < NEAR && same_body(body, after.bodies()).is_none() {
                let centre = in_tiles(moment.world.level(), [x, y - body.kind().height() / 2.0]);
                let age = (age as f32 + moment.share) / PUFF_FRAMES as f32;
                canvas.group(camera.put(centre), |canvas| figures::puff(canvas, age));
            }
        }
        after = before;
    }
}

fn counters(now: &Classic) -> [(&'static str, String); 6] {
    let (counts, has_clock) = (now.counts(), now.world().seconds > 0);
    [
        ("COINS", counts.coins.to_string()),
        (
            "CLOCK",
            if has_clock { (now.time_left() as u32).div_ceil(1000).to_string() } else { "∞".to_owned() },
        ),
        ("KILLS", counts.kills().to_string()),
        ("JUMPS", counts.jumps.to_string()),
        ("HURTS", counts.hurts.to_string()),
        ("1-UPS", counts.lives.to_string()),
    ]
}
