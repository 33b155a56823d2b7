//! Charts as SVG and PNG. Nothing here knows of sweeps or games.

mod bars;
mod canvas;
mod chart;
mod frame;
mod heatmap;
mod palette;
mod render;
mod scale;
mod ternary;
mod text;

pub(crate) use bars::Bars;
pub(crate) use chart::{Chart, Mark};
pub(crate) use frame::{Heading, Legend, Panel};
pub(crate) use heatmap::Heatmap;
pub(crate) use palette::MAX_SERIES;
pub(crate) use render::Picture;
pub(crate) use scale::{Quantity, Style};
pub(crate) use ternary::{Ternary, Tile};
