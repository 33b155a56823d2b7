//! A film as a player on a web page, which needs no other file.

use serde_json::json;

use super::reel::{NARROW, WIDE};
use super::{Film, Reel};
use crate::{Error, Result};

/// A page with players has this once, after the last of them.
pub(crate) const SUPPORT: &str = concat!(
    "<style>\n",
    include_str!("player.css"),
    "</style>\n<script>\n",
    include_str!("player.js"),
    "</script>"
);

/// Fills in a template whose `name` ends in `.html`, which turns escaping on. Its macro `words` sets a sentence
/// whose names are in backticks.
pub(crate) fn render(name: &str, template: &str, context: &serde_json::Value) -> Result<String> {
    minijinja::Environment::new()
        .render_named_str(
            name,
            &[include_str!("words.html"), template].concat(),
            minijinja::value::Serde(context),
        )
        .map_err(|cause| Error::failure(format!("cannot make the page: {cause}")))
}

/// The markup of one player.
pub(crate) fn player(film: &mut dyn Film) -> Result<String> {
    let context = json!({"title": film.title(), "reel": Reel::of(film, &[WIDE, NARROW])?});
    render("player.html", include_str!("player.html"), &context)
}

pub(super) fn standalone(film: &mut dyn Film) -> Result<String> {
    let context = json!({"title": film.title(), "player": player(film)?, "support": SUPPORT});
    render("standalone.html", include_str!("standalone.html"), &context)
}

/// A page that plays `film`, in an `iframe` that keeps it apart from the page around it, such as a notebook.
pub fn framed_page(film: &mut dyn Film) -> Result<String> {
    let context = json!({"title": film.title(), "page": standalone(film)?});
    render("framed.html", include_str!("framed.html"), &context)
}
