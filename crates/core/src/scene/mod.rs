//! Shapes to draw a game with.
//!
//! A game draws on a [`Canvas`], which collects plain [`Shape`]s. A [`Film`] can draw a run at any moment. Places are
//! in points, with `y` downward.

mod canvas;
mod film;
mod font;
#[doc(hidden)]
pub mod map;
mod nameplates;
#[doc(hidden)]
pub mod noise;
pub mod palette;
mod shape;
mod texture;

pub use canvas::{Canvas, corners};
pub use ecolor::Color32;
pub use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
pub use film::{Film, Futures, Pace, Searcher};
pub use font::Font;
pub use map::{Map, Terrain};
pub use nameplates::Nameplate;
pub use shape::{Mark, Paint, Placement, Shape, Sprite, Stroke};
pub use texture::Texture;
