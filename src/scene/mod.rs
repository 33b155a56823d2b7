//! Drawing a game once, for the window, pictures, animations and web pages.
//!
//! A game draws on a [`Canvas`], which collects plain [`Shape`]s. A [`Film`] can draw a run at any
//! moment, and [`export`] saves one. Places are in points, with `y` downward.
//!
//! ```
//! use plyground::scene::{Align2, Canvas, Font, palette, pos2, vec2};
//!
//! let mut canvas = Canvas::new(vec2(200.0, 100.0));
//! canvas.circle(pos2(50.0, 50.0), 30.0, palette::GOLD);
//! canvas.text((pos2(90.0, 50.0), Align2::LEFT_CENTER), "a coin", Font::bold(16.0), palette::INK);
//! assert_eq!(canvas.pixels(1.0)?.len(), 200 * 100);
//! # Ok::<(), plyground::Error>(())
//! ```

mod canvas;
mod export;
mod film;
mod font;
mod gif;
pub(crate) mod map;
mod nameplates;
pub(crate) mod noise;
pub(crate) mod page;
pub mod palette;
mod raster;
mod reel;
mod shape;
mod texture;
mod typefaces;

pub use canvas::Canvas;
pub use ecolor::Color32;
pub use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
pub(crate) use export::Medium;
pub use export::{Cut, can_export, export};
pub use film::{Film, Futures, Pace, Searcher};
pub use font::Font;
pub use map::{Map, Terrain};
pub use nameplates::Nameplate;
pub use page::framed_page;
pub(crate) use reel::Reel;
pub use reel::WIDE;
pub use shape::{Mark, Paint, Placement, Shape, Sprite, Stroke};
pub use texture::Texture;
pub(crate) use typefaces::Typeface;
