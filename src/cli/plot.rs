//! `plyground plot`

use std::path::PathBuf;

use serde_json::json;

use super::{Context, output};
use crate::error::{Error, Result};
use crate::report::Request;
use crate::sweep::Results;

/// Draw a plot of your own choosing, also across folders
///
/// Numbers on --x give curves, and names give bars. Whatever else differs between the cells gives panels.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground plot results/depth --x d --y stalled --by k --where agent=lookahead --out stalls.png\n  plyground plot results/before results/after --x d --y win --by folder --out both.svg"
)]
pub(super) struct Args {
    /// Results folders of one game
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// An axis, any other parameter, or `folder`
    #[arg(long, value_name = "AXIS")]
    x: String,

    /// A metric such as `win.smart`, or a whole family such as `win`
    #[arg(long, value_name = "METRIC")]
    y: String,

    /// Draw a series for each value of this
    #[arg(long, value_name = "AXIS")]
    by: Option<String>,

    /// Use only the cells with these settings
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    selection: Vec<String>,

    /// A file that ends in .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if !self
            .out
            .extension()
            .is_some_and(|ending| ["svg", "png"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
        {
            return Err(Error::input(format!("{} must end in .svg or .png", self.out.display())).at("--out"));
        }
        let folders = self
            .folders
            .iter()
            .map(|folder| Results::open(folder, &context.registry))
            .collect::<Result<Vec<_>>>()?;
        let picture =
            Request { x: &self.x, y: &self.y, by: self.by.as_deref(), selection: &self.selection.join(",") }
                .draw(&folders)?;
        output::warn_if_replacing(&self.out);
        picture.save(&self.out)?;
        context.show(&json!({"title": picture.title, "file": self.out.to_string_lossy()}), || {
            format!("Saved as {}", self.out.display())
        });
        Ok(())
    }
}
