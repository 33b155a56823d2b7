//! One weight: a chromed body with a coloured cap, lit from the upper left.

use std::sync::LazyLock;

use plyground_core::scene::palette::lit;
use plyground_core::scene::{Canvas, Color32, Paint, Placement, Pos2, Sprite, Stroke, Vec2, pos2};

/// The colours that a team can have.
pub const COLOURS: [(&str, Color32); 6] = [
    ("Red", Color32::from_rgb(214, 48, 44)),
    ("Blue", Color32::from_rgb(36, 106, 214)),
    ("Green", Color32::from_rgb(24, 146, 84)),
    ("Yellow", Color32::from_rgb(240, 184, 20)),
    ("Purple", Color32::from_rgb(140, 72, 200)),
    ("Orange", Color32::from_rgb(240, 120, 24)),
];

/// The direction that the light comes from.
const LIGHT: f32 = -2.2;

/// With a radius of fewer points than this a weight is mostly cap, so that its colour shows.
const SMALL: f32 = 10.0;

/// `colour` is a place in [`COLOURS`], and a weight that `is_out` of play keeps only a hint of it. `turned` is the angle of the
/// cap's mark from upright.
pub(super) fn draw(canvas: &mut Canvas, centre: Pos2, radius: f32, colour: usize, is_out: bool, turned: f32) {
    /// The body and the mark of each colour: large and small, and of each in play and out.
    type Looks = [[[Sprite; 2]; COLOURS.len()]; 2];
    static LOOKS: LazyLock<[Looks; 2]> = LazyLock::new(|| {
        let of_size =
            |is_small| [false, true].map(|is_out| COLOURS.map(|(_, cap)| look(cap, is_out, is_small)));
        [false, true].map(of_size)
    });
    let [body, mark] = &LOOKS[usize::from(radius < SMALL)][usize::from(is_out)][colour];
    canvas.group(Placement::new(centre, radius), |canvas| {
        canvas.place(body, Placement::HERE);
        canvas.place(mark, Placement::HERE.turned(turned));
    });
}

/// Across a circle of this `radius`, with the colour that `shade` gives for how far a place faces the light.
fn lighting(radius: f32, steps: u8, shade: impl Fn(f32) -> Color32) -> Paint {
    let towards = Vec2::angled(LIGHT) * radius;
    let shares = (0..=steps).map(|step| f32::from(step) / f32::from(steps));
    Paint::gradient(
        (-towards).to_pos2(),
        towards.to_pos2(),
        shares.map(|share| (share, shade(2.0 * share - 1.0))),
    )
}

/// With a radius of 1.
fn look(cap: Color32, is_out: bool, is_small: bool) -> [Sprite; 2] {
    let (steel, gloss) =
        if is_out { (Color32::from_gray(112), 0.3) } else { (Color32::from_rgb(168, 174, 184), 1.0) };
    let (colour, centre) =
        (if is_out { Color32::from_gray(120).lerp_to_gamma(cap, 0.35) } else { cap }, Pos2::ZERO);
    let (cap_radius, edge) = if is_small { (0.8, 0.12) } else { (0.66, 0.05) };
    let body = Sprite::new(|canvas| {
        for (spread, darkness) in [(1.2, 14), (1.11, 24), (1.03, 44)] {
            canvas.circle(pos2(0.09, 0.14), spread, Color32::from_black_alpha(darkness));
        }
        canvas.circle(centre, 1.0, lit(steel, -0.5));
        // Chrome shines towards the light and away from it, and less at its rim.
        for (radius, brightness) in [(1.0 - edge, 0.05), (0.86, 0.14)] {
            let chrome = |facing: f32| {
                lit(steel, gloss * (0.42 * (2.0 * facing * facing - 1.0) + 0.3 * facing + brightness))
            };
            canvas.circle(centre, radius, lighting(radius - 0.07, 6, chrome));
        }
        canvas.circle(centre, cap_radius + edge, lit(colour, -0.55));
        for (share, brightness) in [(1.0, -0.1), (0.88, 0.0), (0.72, 0.06)] {
            let dome = |facing: f32| lit(colour, gloss * (0.3 * facing + brightness));
            canvas.circle(centre, share * cap_radius, lighting(cap_radius, 2, dome));
        }
        canvas.ring(centre, 0.33 * cap_radius, Stroke::new(0.035, lit(colour, 0.4 * gloss)));
    });
    let stroke = Stroke::new(if is_small { 0.17 } else { 0.13 }, lit(colour, 0.85 * gloss));
    [body, Sprite::new(|canvas| canvas.line([0.5, 0.9].map(|share| pos2(0.0, -share * cap_radius)), stroke))]
}
