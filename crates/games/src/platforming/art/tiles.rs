//! The tiles of a level. Each is a sprite one unit square, with its origin at the upper left.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::camera::Camera;
use plyground_core::scene::palette::{GOLD, lit};
use plyground_core::scene::{
    Canvas, Color32, Paint, Placement, Rect, Sprite, Stroke, Vec2, noise, pos2, vec2,
};

const SOIL: Color32 = Color32::from_rgb(150, 100, 62);
const GRASS: Color32 = Color32::from_rgb(92, 184, 72);
const BRICK: Color32 = Color32::from_rgb(196, 98, 66);
const STONE: Color32 = Color32::from_rgb(206, 170, 104);
const TUBE: Color32 = Color32::from_rgb(24, 150, 130);
const IRON: Color32 = Color32::from_rgb(74, 84, 104);
const PLANK: Color32 = Color32::from_rgb(190, 136, 78);

/// Tiles are grouped in blocks this many each way, which a page then stores only once.
const BLOCK: i32 = 4;

/// The ground has this many patterns of pebbles.
const PATTERNS: usize = 16;

/// How a square of a level looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Ground,
    Tube,
    Brick,
    Platform,
    Block,
    Prize,
    /// A prize block that is used up.
    Spent,
    Coin,
    Cannon,
    /// What a cannon stands on.
    Mount,
}

/// The sides of a tile that no tile of its kind touches.
#[derive(Clone, Copy)]
struct Open {
    top: bool,
    left: bool,
    right: bool,
}

impl Open {
    const WAYS: usize = 8;

    fn numbered(number: usize) -> Self {
        Self { top: number & 1 > 0, left: number & 2 > 0, right: number & 4 > 0 }
    }

    fn number(self) -> usize {
        usize::from(self.top) | usize::from(self.left) << 1 | usize::from(self.right) << 2
    }
}

fn sprite(tile: &impl Fn(i32, i32) -> Tile, column: i32, row: i32) -> Option<&'static Sprite> {
    static GROUND: LazyLock<[[Sprite; Open::WAYS]; PATTERNS]> = LazyLock::new(|| {
        std::array::from_fn(|pattern| {
            let chance = noise::at(1, pattern as u32, 0);
            std::array::from_fn(|open| Sprite::new(|canvas| ground(canvas, Open::numbered(open), chance)))
        })
    });
    static TUBES: LazyLock<[Sprite; Open::WAYS]> = LazyLock::new(|| {
        std::array::from_fn(|open| Sprite::new(|canvas| tube(canvas, Open::numbered(open))))
    });
    static OTHERS: LazyLock<[Sprite; 8]> =
        LazyLock::new(|| [brick, platform, block, prize, spent, coin, cannon, mount].map(Sprite::new));

    let kind = tile(column, row);
    let differs = |right: i32, up: i32| tile(column + right, row + up) != kind;
    let open = || Open { top: differs(0, 1), left: differs(-1, 0), right: differs(1, 0) };
    Some(match kind {
        Tile::Empty => return None,
        Tile::Ground => {
            let pattern = noise::at(0, column.cast_unsigned(), row.cast_unsigned()) * PATTERNS as f32;
            &GROUND[pattern as usize][Open { left: open().left && column > 0, ..open() }.number()]
        }
        Tile::Tube => &TUBES[open().number()],
        other => &OTHERS[other as usize - Tile::Brick as usize],
    })
}

/// `tile` is given a column, and a row from the bottom.
pub fn draw(canvas: &mut Canvas, camera: &Camera, tile: impl Fn(i32, i32) -> Tile) {
    let [first, last] =
        [camera.corner, camera.corner + camera.span()].map(|corner| (corner / BLOCK as f32).floor());
    let blocks = (first.x as i32..=last.x as i32)
        .flat_map(|across| (first.y as i32..=last.y as i32).map(move |up| (across, up)));
    for (left, bottom) in blocks.map(|(across, up)| (across * BLOCK, up * BLOCK)) {
        let squares = (0..BLOCK * BLOCK).map(|index| (index / BLOCK, index % BLOCK));
        let mut tiles = squares
            .filter_map(|(right, up)| Some((sprite(&tile, left + right, bottom + up)?, right, up)))
            .peekable();
        if tiles.peek().is_some() {
            canvas.group(camera.put(pos2(left as f32, bottom as f32)), |canvas| {
                for (sprite, right, up) in tiles {
                    canvas.place(sprite, Placement::new(pos2(right as f32, -1.0 - up as f32), 1.0));
                }
            });
        }
    }
}

fn part([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

const WHOLE: [f32; 2] = [0.0, 1.0];

fn shaded(canvas: &mut Canvas, area: Rect, top: Color32, bottom: Color32) {
    canvas.rect(area, 0.0, Paint::downward(area, top, bottom));
}

fn ground(canvas: &mut Canvas, open: Open, chance: f32) {
    shaded(canvas, part(WHOLE, WHOLE), lit(SOIL, if open.top { 0.04 } else { -0.08 }), lit(SOIL, -0.08));
    for (spot, shade) in [
        (pos2(0.15 + 0.7 * chance, 0.55 + 0.3 * (9.0 * chance).fract()), 0.16),
        (pos2(0.15 + 0.7 * (31.0 * chance).fract(), 0.42), -0.22),
    ] {
        canvas.ellipse(spot, vec2(0.075, 0.05), lit(SOIL, shade));
    }
    for (is_open, edge) in [(open.left, [0.0, 0.07]), (open.right, [0.93, 1.0])] {
        if is_open {
            canvas.rect(part(edge, WHOLE), 0.0, lit(SOIL, -0.32));
        }
    }
    if open.top {
        for across in [0.167, 0.5, 0.833] {
            canvas.circle(pos2(across, 0.19), 0.167, lit(GRASS, -0.2));
        }
        shaded(canvas, part(WHOLE, [0.0, 0.2]), lit(GRASS, 0.2), lit(GRASS, -0.08));
    }
}

fn brick(canvas: &mut Canvas) {
    canvas.rect(part(WHOLE, WHOLE), 0.0, lit(BRICK, -0.5));
    let (upper, lower) = ([0.02, 0.47], [0.52, 0.97]);
    for (across, down) in [
        ([0.02, 0.48], upper),
        ([0.52, 0.98], upper),
        ([0.0, 0.23], lower),
        ([0.27, 0.73], lower),
        ([0.77, 1.0], lower),
    ] {
        shaded(canvas, part(across, down), lit(BRICK, 0.14), lit(BRICK, -0.1));
    }
}

fn bevelled(canvas: &mut Canvas, colour: Color32) {
    canvas.rect(part(WHOLE, WHOLE), 0.08, lit(colour, -0.42));
    canvas.rect(part([0.03, 0.94], [0.03, 0.93]), 0.07, lit(colour, 0.35));
    canvas.rect(part([0.1, 0.94], [0.1, 0.93]), 0.05, colour);
}

fn block(canvas: &mut Canvas) {
    bevelled(canvas, STONE);
    canvas.frame(part([0.275, 0.745], [0.275, 0.745]), 0.075, Stroke::new(0.05, lit(STONE, -0.2)));
}

fn tube(canvas: &mut Canvas, open: Open) {
    // Across a whole tube: a dark edge, a highlight, and a long fall into shade.
    let shades = match (open.left, open.right) {
        (true, true) => [-0.3, 0.5, 0.0, -0.2, -0.45],
        (true, false) => [-0.3, 0.25, 0.55, 0.15, 0.0],
        (false, true) => [0.0, -0.08, -0.2, -0.32, -0.5],
        (false, false) => [0.0; 5],
    };
    let across =
        |inset: f32| [if open.left { inset } else { 0.0 }, if open.right { 1.0 - inset } else { 1.0 }];
    let cylinder = |canvas: &mut Canvas, body: Rect| {
        let stops = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(shades.map(|shade| lit(TUBE, shade)));
        canvas.rect(body, 0.0, Paint::gradient(body.left_top(), body.right_top(), stops));
    };
    cylinder(canvas, part(across(0.08), WHOLE));
    if open.top {
        cylinder(canvas, part(WHOLE, [0.0, 0.5]));
        shaded(canvas, part(across(0.08), [0.5, 0.72]), Color32::from_black_alpha(110), Color32::TRANSPARENT);
        for down in [[0.0, 0.045], [0.48, 0.525]] {
            canvas.rect(part(WHOLE, down), 0.0, lit(TUBE, -0.5));
        }
    }
}

fn platform(canvas: &mut Canvas) {
    canvas.rect(part([0.42, 0.58], [0.2, 0.5]), 0.04, lit(PLANK, -0.4));
    canvas.rect(part(WHOLE, [0.0, 0.3]), 0.07, PLANK);
    canvas.frame(part(WHOLE, [0.0, 0.3]), 0.07, Stroke::new(0.033, lit(PLANK, -0.45)));
    canvas.rect(part([0.08, 0.92], [0.05, 0.1]), 0.0, lit(PLANK, 0.3));
}

/// A golden crate with a star on it.
fn prize(canvas: &mut Canvas) {
    bevelled(canvas, Color32::from_rgb(246, 172, 30));
    for (middle, colour) in
        [(pos2(0.53, 0.56), Color32::from_rgb(170, 96, 10)), (pos2(0.5, 0.52), Color32::WHITE)]
    {
        let corner = |nth: u8| {
            middle + Vec2::angled(TAU * (f32::from(nth) / 10.0 - 0.25)) * [0.34, 0.15][usize::from(nth % 2)]
        };
        canvas.polygon((0..10).map(corner), colour);
    }
}

fn spent(canvas: &mut Canvas) {
    const RUST: Color32 = Color32::from_rgb(140, 112, 92);
    bevelled(canvas, RUST);
    for rivet in [pos2(0.25, 0.25), pos2(0.78, 0.25), pos2(0.25, 0.77), pos2(0.78, 0.77)] {
        canvas.circle(rivet, 0.05, lit(RUST, -0.45));
    }
}

fn coin(canvas: &mut Canvas) {
    for (radii, shade) in [(vec2(0.3, 0.37), -0.5), (vec2(0.26, 0.33), 0.1), (vec2(0.18, 0.25), -0.16)] {
        canvas.ellipse(pos2(0.5, 0.5), radii, lit(GOLD, shade));
    }
    canvas.polygon([pos2(0.5, 0.33), pos2(0.6, 0.5), pos2(0.5, 0.67), pos2(0.4, 0.5)], lit(GOLD, 0.65));
}

/// A barrel with a muzzle at each end.
fn cannon(canvas: &mut Canvas) {
    canvas.rect(part([0.14, 0.86], [0.6, 1.0]), 0.0, lit(PLANK, -0.35));
    for barrel in [part(WHOLE, [0.1, 0.74]), part([0.0, 0.15], [0.0, 0.84]), part([0.85, 1.0], [0.0, 0.84])] {
        let stops = [(0.0, lit(IRON, -0.1)), (0.25, lit(IRON, 0.45)), (0.6, IRON), (1.0, lit(IRON, -0.55))];
        canvas.rect(barrel, 0.05, Paint::gradient(barrel.left_top(), barrel.left_bottom(), stops));
    }
    canvas.circle(pos2(0.5, 0.5), 0.17, lit(GOLD, -0.45));
    canvas.circle(pos2(0.5, 0.5), 0.11, lit(GOLD, -0.1));
}

fn mount(canvas: &mut Canvas) {
    canvas.rect(part([0.08, 0.92], WHOLE), 0.0, lit(PLANK, -0.55));
    for slant in [[0.2, 0.8], [0.8, 0.2]] {
        canvas.line([pos2(slant[0], 0.1), pos2(slant[1], 0.9)], Stroke::new(0.13, lit(PLANK, -0.12)));
    }
    canvas.frame(part([0.08, 0.92], WHOLE), 0.03, Stroke::new(0.12, lit(PLANK, -0.25)));
}
