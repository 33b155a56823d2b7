//! A whole level as an SVG so small that a page can hold a thousand. [`STYLE`] gives the colours.

use std::fmt::Write;

use indexmap::IndexMap;

use super::Pos2;

/// A page with maps has this once.
#[doc(hidden)]
pub const STYLE: &str = include_str!("map.css");

#[doc(hidden)]
pub const KEY: &str =
    "Purple dots are enemies, green is a pipe, yellow a prize block, and the dashed line the goal.";

/// The rows shown above the level, where a jump may lead.
const SKY: u32 = 1;

/// What a square of a [`Map`] is drawn as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Any plain solid.
    Ground,
    /// A solid that can break.
    Brick,
    /// A block with something in it.
    Prize,
    /// A prize block that cannot be seen.
    Hidden,
    /// Part of a pipe.
    Pipe,
    /// Part of a cannon.
    Cannon,
    /// Solid from above only.
    Platform,
}

/// A level from the side. Places are in squares from its lower left corner, with `y` upward.
#[derive(Debug, Clone)]
pub struct Map {
    columns: u32,
    rows: u32,
    markup: String,
}

impl Map {
    /// `terrain` is asked for each column and row.
    pub fn new(columns: u32, rows: u32, terrain: impl Fn(i32, i32) -> Option<Terrain>) -> Self {
        let mut paths = IndexMap::<Terrain, String>::new();
        for from_top in 0..rows {
            let squares = Vec::from_iter(
                (0..columns).map(|column| terrain(column as i32, (rows - 1 - from_top) as i32)),
            );
            let mut column = 0;
            for run in squares.chunk_by(PartialEq::eq) {
                if let Some(terrain) = run[0] {
                    write!(paths.entry(terrain).or_default(), "M{column} {from_top}.5h{}", run.len()).ok();
                }
                column += run.len();
            }
        }
        let path = |(terrain, path)| {
            format!(r#"<path class="{}" d="{path}"/>"#, format!("{terrain:?}").to_lowercase())
        };
        Self { columns, rows, markup: paths.into_iter().map(path).collect() }
    }

    /// The same map with a dot at each of these places.
    #[must_use]
    pub fn with_enemies(mut self, places: impl IntoIterator<Item = Pos2>) -> Self {
        let dots: String = places.into_iter().map(|place| format!("M{}h0", self.spot(place))).collect();
        write!(self.markup, r#"<path class="enemy" d="{dots}"/>"#).ok();
        self
    }

    /// The same map with a line down the left of this column.
    #[must_use]
    pub fn with_goal(mut self, column: u32) -> Self {
        write!(self.markup, r#"<path class="goal" d="M{column}.2 -{SKY}v{}"/>"#, self.rows + SKY).ok();
        self
    }

    /// `place` in the SVG's coordinates, or the nearest that is in view.
    #[doc(hidden)]
    pub fn spot(&self, place: Pos2) -> String {
        let rows = self.rows as f32;
        format!("{:.1} {:.1}", place.x, (rows - place.y).min(rows - 0.5).max(0.5 - SKY as f32))
    }

    /// With `overlay` on top. A square has `zoom` pixels if the page has room, and more in a short level.
    #[doc(hidden)]
    pub fn svg(&self, overlay: &str, zoom: u32) -> String {
        let (columns, rows, markup) = (self.columns, self.rows + SKY, &self.markup);
        let (width, least) = ((columns * zoom).max((80 * zoom).min(2 * columns * zoom)), columns * 3 / 2);
        format!(
            r#"<svg role="img" aria-label="A map of the level" viewBox="0 -{SKY} {columns} {rows}" style="width:{width}px;min-width:{least}px">{markup}{overlay}</svg>"#
        )
    }
}
