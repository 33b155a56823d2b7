//! `plyground compare`

use std::path::PathBuf;

use super::{Context, output};
use crate::Result;
use crate::report::CompareRequest;
use crate::wording::columns::wrapped;
use crate::wording::markup;

/// Test one planned contrast between two sets of cells, also across folders
///
/// Axes that are not named are averaged within each world first. The rows are adjusted together by
/// Holm's method.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground compare results/depth --a agent=steady --b agent=lookahead --by d\n  plyground compare results/before results/after --a folder=after --b folder=before --metric score"
)]
pub(super) struct Args {
    /// Results folders of one game
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The cells of the first side, by axes, any other parameters, or `folder`
    #[arg(long, value_name = "KEY=VALUE,…", required = true)]
    a: Vec<String>,

    /// The cells of the second side; the difference is a − b
    #[arg(long, value_name = "KEY=VALUE,…", required = true)]
    b: Vec<String>,

    /// A metric, a family such as `win`, or several [default: the first objective]
    #[arg(long, value_name = "M", value_delimiter = ',')]
    metric: Vec<String>,

    /// Give a row for each value of these
    #[arg(long, value_name = "AXIS,…", value_delimiter = ',')]
    by: Vec<String>,

    /// Use only the cells with these settings; <, <=, >, >= and != work too
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    selection: Vec<String>,

    /// `latex` prints only the sentences, for a paper to \input
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Latex,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let [a, b, selection] = [&self.a, &self.b, &self.selection].map(|settings| settings.join(","));
        let question =
            CompareRequest { sides: [&a, &b], metrics: &self.metric, by: &self.by, selection: &selection };
        let answer = question.answer(&context.open_all(&self.folders)?)?;
        answer.notices.iter().for_each(output::note);
        context.show(&answer.as_json(), || {
            if self.format == Format::Latex {
                return markup::latex_prose(&answer.prose().join(" "));
            }
            let sentences: Vec<_> = answer.sentences().iter().map(|sentence| wrapped(sentence)).collect();
            format!("{}\n{}", answer.table(), sentences.join("\n"))
        });
        Ok(())
    }
}
