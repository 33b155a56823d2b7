//! Mixtures of three parts on a triangle: the nearer a corner, the more of that part.

use super::canvas::{Area, Canvas, Position};
use super::frame::{Frame, FrameSpec, Panel, Slot};
use super::heatmap::{SMALL_PRINT, write_value};
use super::legend::Legend;
use super::palette::{BLANK, Colour};
use super::render::Picture;
use super::scale::{Quantity, Scale};
use super::text::BODY;
use super::{Heading, palette};
use plyground_stats::Estimate;

pub(super) const HEIGHT_PER_SIDE: f64 = 0.866_025_403_784;

/// A hexagon narrower than this has no room for its value.
const LEAST_LABELLED: f64 = 40.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tile {
    /// They add up to 1.
    pub shares: [f64; 3],
    /// `None` leaves the tile blank.
    pub value: Option<Estimate>,
    /// The series whose colour it takes, if the plot has a legend.
    pub series: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Ternary {
    pub heading: Heading,
    pub quantity: Quantity,
    /// Left, right and top.
    pub corners: [String; 3],
    /// With names, tiles take their series' colour, stronger for a higher value, instead of the ramp's.
    pub legend: Legend,
    pub panels: Vec<Panel<Vec<Tile>>>,
}

/// From the left corner, rightward and upward, in sides of the triangle.
pub(super) fn place([_, right, top]: [f64; 3]) -> Position {
    (right + top / 2.0, top * HEIGHT_PER_SIDE)
}

impl Ternary {
    pub fn draw(&self) -> Picture {
        let tiles = || self.panels.iter().flat_map(|panel| &panel.content);
        let scale = Scale::of_colours(&self.quantity, tiles().filter_map(|tile| Some(tile.value?.mean)));
        let width = if self.panels.len() == 1 { 600.0 } else { 430.0 };
        let spacing = self.spacing();
        let (side, across) = (width / (1.0 + spacing), width * spacing / (1.0 + spacing));
        let radius = across / 2.0 / HEIGHT_PER_SIDE;
        let spec = FrameSpec::plain(self.panels.len(), width, side * HEIGHT_PER_SIDE + 2.0 * radius + 20.0);
        let mut frame = Frame::new(&self.heading, spec);
        if across >= LEAST_LABELLED {
            frame.notes.push(SMALL_PRINT.to_owned());
        }
        if self.legend.names.is_empty() {
            frame.colour_bar(&self.quantity, scale);
        }
        frame.legend(&self.legend, |canvas, spot, series| {
            canvas.regular(spot, 8.0, 6, 0.0, self.legend.colour(series))
        });
        for Slot { index, area, .. } in frame.slots(&self.panels, 22.0) {
            let (canvas, tiles) = (&mut frame.canvas, &self.panels[index].content);
            let corner = |(right, up): Position| {
                (area.left + across / 2.0 + right * side, area.bottom() - radius - up * side)
            };
            canvas.line(
                [(0.0, 0.0), (1.0, 0.0), (0.5, HEIGHT_PER_SIDE), (0.0, 0.0)].map(corner),
                palette::GRID,
                1.0,
            );
            for tile in tiles {
                let centre = corner(place(tile.shares));
                let colour = self.colour(tile, scale);
                canvas.regular(centre, radius - (0.04 * radius).min(0.8), 6, 0.0, colour);
                if let Some(value) = tile.value.filter(|_| across >= LEAST_LABELLED) {
                    write_value(canvas, centre, value, scale, colour);
                }
            }
            name_corners(&self.corners, canvas, area, area.width);
        }
        frame.finish()
    }

    /// The least distance between two tiles, in sides: that of one player more or less.
    fn spacing(&self) -> f64 {
        let mut shares: Vec<f64> =
            self.panels.iter().flat_map(|panel| &panel.content).flat_map(|tile| tile.shares).collect();
        shares.sort_by(f64::total_cmp);
        shares
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .filter(|&gap| gap > 1e-9)
            .fold(0.2, f64::min)
            .max(0.01)
    }

    fn colour(&self, tile: &Tile, scale: Scale) -> Colour {
        match tile.value.map(|value| scale.share(value.mean)) {
            None => BLANK,
            Some(share) if self.legend.names.is_empty() => scale.colour(share),
            Some(share) => palette::tint(self.legend.colour(tile.series), 0.1 + 0.9 * share),
        }
    }
}

pub(super) fn name_corners(corners: &[String; 3], canvas: &mut Canvas, area: Area, room: f64) {
    let names = BODY.labels(&corners.each_ref().map(|name| format!("all {name}")), room / 2.0 - 8.0, 2);
    // A long name sticks out beyond its corner.
    let reach = |name: &[String]| (area.width / 2.0).max(BODY.widest(name) + 8.0);
    canvas.lines((area.centre().0 - reach(&names[0]), area.bottom() + 2.0), &names[0], BODY);
    canvas.lines((area.centre().0 + reach(&names[1]), area.bottom() + 2.0), &names[1], BODY.right_aligned());
    canvas.text((area.centre().0, area.top + 9.0), &names[2].join(" "), BODY.centred());
}
