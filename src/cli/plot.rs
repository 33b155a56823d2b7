//! `plyground plot`

use std::path::PathBuf;

use serde_json::json;

use super::{Context, output};
use crate::plot::Picture;
use crate::report::{Appearance, CustomPlot, PlotRequest};
use crate::wording::columns::wrapped;
use crate::{Error, Result};
use plyground_core::input::disk::has_extension;
use plyground_core::wording::format::printable;

/// Draw a plot of your own choosing, also across folders
///
/// Numbers on --x give curves, names give bars, and a metric gives a scatter plot. Whatever else differs between the cells gives panels.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground plot results/depth --x d --y stalled --by k --where agent=lookahead --out stalls.png\n  plyground plot results/before results/after --x d --y win --by folder --out both.svg\n  plyground plot results/depth --x updates --y win --by agent --size 3.3x2.4in --title '' --out cost.pdf"
)]
pub(super) struct Args {
    /// Results folders, of one game or several
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// An axis, any other parameter, `folder`, `game`, `level`, or a metric
    #[arg(long, value_name = "AXIS")]
    x: String,

    /// A metric such as `win.smart`, a whole family such as `win`, a league's `rating`, a ladder's `strength`, or a column of timings.csv; several get a panel each
    #[arg(long, value_name = "METRIC,…")]
    y: String,

    /// Draw a series for each value of this
    #[arg(long, value_name = "AXIS")]
    by: Option<String>,

    /// Draw a row of panels for each value of this
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,

    /// Draw a column of panels for each value of this
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,

    /// Use only the cells with these settings; <, <=, >, >= and != work too
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    selection: Vec<String>,

    /// Show a series, or any other value, under another name
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,

    /// A file that ends in .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Also save what is plotted
    #[arg(long, value_name = "FILE.csv")]
    data: Option<PathBuf>,

    #[command(flatten)]
    appearance: Appearance,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if !Picture::ENDINGS.iter().any(|known| has_extension(&self.out, known)) {
            return Err(
                Error::input(format!("{} must end in .svg, .png or .pdf", self.out.display())).at("--out")
            );
        }
        if let Some(data) = self.data.as_ref().filter(|data| !has_extension(data, "csv")) {
            return Err(Error::input(format!("{} must end in .csv", data.display())).at("--data"));
        }
        let request = PlotRequest {
            x: &self.x,
            y: &self.y,
            by: self.by.as_deref(),
            rows: self.rows.as_deref(),
            columns: self.columns.as_deref(),
            selection: &self.selection.join(","),
            renames: &self.rename,
            appearance: &self.appearance,
        };
        let figure = request.draw(&context.open_all(&self.folders)?)?;
        let CustomPlot { picture, notices, .. } = &figure;
        notices.iter().for_each(output::note);
        let missing = picture.missing_symbols();
        if !missing.is_empty() && !has_extension(&self.out, "svg") {
            output::note(format!(
                "No font on this machine has {missing}, so boxes stand in. Install one, such as Noto Sans CJK."
            ));
        }
        output::noting_replacement(&self.out, |path| picture.save(path))?;
        if let Some(data) = &self.data {
            output::noting_replacement(data, |path| figure.save_data(path))?;
        }
        let heading = &picture.heading;
        let json = json!({"title": heading.title, "file": self.out.to_string_lossy(), "caption": heading.caption, "notes": heading.notes});
        context.show(&json, || {
            let caption =
                printable(&format!("For its caption: {}. {}", heading.caption, heading.notes.join(" ")));
            let caption = if self.appearance.paper.size.is_some() {
                format!("\n{}", wrapped(caption.trim_end()))
            } else {
                String::new()
            };
            format!("Saved as {}{caption}", self.out.display())
        });
        Ok(())
    }
}
