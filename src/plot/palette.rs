//! Colours that readers with any common colour blindness can tell apart.

pub(super) use plotters::style::RGBColor as Colour;

pub(super) const PAPER: Colour = Colour(255, 255, 255);
pub(super) const INK: Colour = Colour(28, 32, 38);
pub(super) const MUTED: Colour = Colour(92, 99, 110);
pub(super) const GRID: Colour = Colour(228, 231, 235);
pub(super) const BLANK: Colour = Colour(244, 245, 247);

/// More series than this cannot be told apart.
pub(crate) const MAX_SERIES: usize = 12;

/// The palette of Okabe and Ito, with its yellow darkened to show on white, and four of Paul Tol's muted colours.
const CATEGORIES: [Colour; MAX_SERIES] = [
    Colour(0, 114, 178),
    Colour(213, 94, 0),
    Colour(0, 158, 115),
    Colour(204, 121, 167),
    Colour(230, 159, 0),
    Colour(86, 180, 233),
    Colour(40, 40, 40),
    Colour(160, 150, 20),
    Colour(136, 34, 85),
    Colour(51, 34, 136),
    Colour(140, 140, 140),
    Colour(17, 119, 51),
];

pub(super) fn category(index: usize) -> Colour {
    CATEGORIES[index % MAX_SERIES]
}

/// Viridis, from dark at 0 to light at 1.
pub(super) fn ramp(share: f64) -> Colour {
    let (red, green, blue) = colorous::VIRIDIS.eval_continuous(share).as_tuple();
    Colour(red, green, blue)
}

/// From red at 0 through white to blue at 1.
pub(super) fn diverging(share: f64) -> Colour {
    let (red, green, blue) = colorous::RED_BLUE.eval_continuous(share).as_tuple();
    Colour(red, green, blue)
}

/// Dark or light, whichever reads better on `background`.
pub(super) fn ink_on(background: Colour) -> Colour {
    let Colour(red, green, blue) = background;
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if brightness > 118.0 { Colour(0, 0, 0) } else { PAPER }
}

/// `colour` thinned with white.
pub(super) fn tint(colour: Colour, strength: f64) -> Colour {
    let thin = |channel: u8| (255.0 - (255.0 - f64::from(channel)) * strength) as u8;
    Colour(thin(colour.0), thin(colour.1), thin(colour.2))
}
