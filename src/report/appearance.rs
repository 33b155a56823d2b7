//! What the user may decide of how a plot looks.

use crate::plot::Paper;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PlotKind {
    Curves,
    Bars,
    Heatmap,
    Scatter,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Appearance")]
pub(crate) struct Appearance {
    /// A heat map has --x across, --by down, and --y as its colours [default: whichever suits --x]
    #[arg(long)]
    pub kind: Option<PlotKind>,

    /// It may be empty, as may the labels
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,

    /// The label of --x
    #[arg(long, value_name = "TEXT")]
    pub x_label: Option<String>,

    /// The label of --y
    #[arg(long, value_name = "TEXT")]
    pub y_label: Option<String>,

    /// The label of --by
    #[arg(long, value_name = "TEXT")]
    pub by_label: Option<String>,

    #[command(flatten)]
    pub paper: Paper,

    /// Give --x a logarithmic scale
    #[arg(long)]
    pub log_x: bool,

    /// Give --y a logarithmic scale
    #[arg(long)]
    pub log_y: bool,

    /// The ends of the scale of --y, as in 0,100 or 50%,100%
    #[arg(long, value_name = "LOW,HIGH", value_parser = range, allow_hyphen_values = true)]
    pub y_range: Option<(f64, f64)>,

    /// Order the values of --x by their means, the highest first [default: for over 12 names]
    #[arg(long)]
    pub sort: bool,

    /// However many names there are
    #[arg(skip)]
    pub keeps_order: bool,
}

fn range(text: &str) -> Result<(f64, f64), &'static str> {
    let end = |end: &str| match end.trim().strip_suffix('%') {
        Some(percentage) => percentage.parse::<f64>().ok().map(|percentage| percentage / 100.0),
        None => end.trim().parse().ok(),
    };
    let ends = text.split_once("..").or_else(|| text.split_once([',', ':']));
    let ends = ends.and_then(|(low, high)| end(low).zip(end(high)));
    ends.filter(|(low, high)| low < high && (high - low).is_finite())
        .ok_or("expected two rising numbers, as in 0,100 or 50%,100%")
}
