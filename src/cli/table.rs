//! `plyground table`

use std::path::PathBuf;

use super::{Context, output};
use crate::Result;
use crate::report::{MetricTable, TableFormat};

/// Print a table for a paper, also across folders and games
///
/// Whatever else differs between the cells gives more rows, so nothing is averaged.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground table results/depth --metric win --rows d --columns agent --where k=6\n  plyground table results/depth --metric score --where k=6 --format latex > scores.tex"
)]
pub(super) struct Args {
    /// Results folders, of one game or several
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// A metric, a family such as `win`, a league's `rating`, a ladder's `strength`, a column of timings.csv, or several
    #[arg(long, value_name = "M,…", visible_alias = "y")]
    metric: String,

    /// An axis, any other parameter, `folder`, `game`, `metric` or `level`
    #[arg(long, value_name = "AXIS")]
    rows: Option<String>,

    /// The same [default: the shortest other axis, if it has at most 5 values]
    #[arg(long, value_name = "AXIS")]
    columns: Option<String>,

    /// Use only the cells with these settings; <, <=, >, >= and != work too
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    selection: Vec<String>,

    /// Show a value, such as an agent, under another name
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,

    /// LaTeX is a `tabular` that needs the package booktabs
    #[arg(long, default_value = "markdown")]
    format: TableFormat,

    /// Leave out the 95% intervals, for a narrower table
    #[arg(long)]
    no_intervals: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (folders, axes) =
            (context.open_all(&self.folders)?, [self.rows.as_deref(), self.columns.as_deref()]);
        let table = MetricTable::of(&folders, &self.metric, axes, &self.selection.join(","), &self.rename)?;
        let table = if self.no_intervals { table.without_intervals() } else { table };
        table.notes().iter().for_each(output::note);
        let written = table.written(self.format)?;
        context.show(&table.as_json(), || written);
        Ok(())
    }
}
