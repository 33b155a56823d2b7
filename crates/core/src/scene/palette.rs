//! The colours that the window, the page and the built-in games share.

use super::Color32;

/// Behind everything.
pub const BACKDROP: Color32 = Color32::from_rgb(21, 25, 32);
/// A card on the backdrop.
pub const PANEL: Color32 = Color32::from_rgb(32, 38, 48);
/// Something that stands out on a card.
pub const RAISED: Color32 = Color32::from_rgb(47, 55, 69);
/// Text.
pub const INK: Color32 = Color32::from_rgb(235, 238, 243);
/// Text that matters less.
pub const MUTED: Color32 = Color32::from_rgb(152, 162, 178);
/// Scores and winners.
pub const GOLD: Color32 = Color32::from_rgb(246, 195, 84);
/// What is selected.
pub const BLUE: Color32 = Color32::from_rgb(52, 120, 206);
/// A colour for each of eight seats.
pub const SEATS: [Color32; 8] = [
    Color32::from_rgb(86, 160, 240),
    Color32::from_rgb(240, 128, 72),
    Color32::from_rgb(104, 200, 140),
    Color32::from_rgb(206, 130, 220),
    Color32::from_rgb(236, 214, 92),
    Color32::from_rgb(232, 92, 120),
    Color32::from_rgb(96, 210, 214),
    Color32::from_rgb(190, 194, 202),
];

/// `colour` towards white for an `amount` from 0 to 1, and towards black for one from 0 to −1.
pub fn lit(colour: Color32, amount: f32) -> Color32 {
    colour.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs().min(1.0))
}
