//! Drawing a game once, for the window, pictures, animations and web pages.
//!
//! A game draws on a [`Canvas`], which collects plain [`Shape`]s. A [`Film`] can draw a run at any
//! moment, and [`export`] saves one. Places are in points, with `y` downward.
//!
//! ```
//! use plyground::scene::{Align2, Canvas, Font, palette, pixels, pos2, vec2};
//!
//! let mut canvas = Canvas::new(vec2(200.0, 100.0));
//! canvas.circle(pos2(50.0, 50.0), 30.0, palette::GOLD);
//! canvas.text((pos2(90.0, 50.0), Align2::LEFT_CENTER), "a coin", Font::bold(16.0), palette::INK);
//! assert_eq!(pixels(&canvas, 1.0)?.len(), 200 * 100);
//! # Ok::<(), plyground::Error>(())
//! ```

mod export;
mod gif;
pub(crate) mod page;
mod raster;
mod reel;
mod typefaces;

pub(crate) use export::Medium;
pub use export::{Cut, can_export, export};
pub use page::framed_page;
pub use plyground_core::scene::*;
pub use raster::pixels;
pub(crate) use reel::Reel;
pub use reel::WIDE;
pub(crate) use typefaces::Typeface;
pub use typefaces::fallback_font;

/// The frame rate of animations and pages.
const FRAMES_A_SECOND: f64 = 25.0;
