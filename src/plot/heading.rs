//! What stands above and below a figure.

use crate::plot::{Facets, Paper};

#[derive(Debug, Clone, Default)]
pub(crate) struct Heading {
    pub title: String,
    /// What was run, below the title.
    pub caption: String,
    /// How to read it, at the foot.
    pub notes: Vec<String>,
    /// Notes on what there was no room for.
    pub left_out: Vec<String>,
    pub facets: Option<Facets>,
    /// A picture of a given size is for a document, which has a caption of its own. It gets no caption or notes.
    pub paper: Paper,
}
