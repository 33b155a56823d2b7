//! Charts as SVG, PNG and PDF. Nothing here knows of sweeps or games.

mod axes;
mod bars;
mod canvas;
mod chart;
mod flow;
mod frame;
mod graph;
mod heading;
mod heatmap;
mod labels;
mod legend;
mod names;
mod palette;
mod paper;
mod pdf;
mod render;
mod scale;
mod ternary;
mod text;

pub(crate) use axes::Mark;
pub(crate) use bars::Bars;
pub(crate) use chart::Chart;
pub(crate) use flow::Flow;
pub(crate) use frame::{Facets, Panel};
pub(crate) use graph::{Edge, Graph, Node};
pub(crate) use heading::Heading;
pub(crate) use heatmap::Heatmap;
pub(crate) use legend::Legend;
pub(crate) use palette::MAX_SERIES;
pub(crate) use paper::Paper;
pub(crate) use render::Picture;
pub(crate) use scale::{Quantity, Style};
pub(crate) use ternary::{Ternary, Tile};
