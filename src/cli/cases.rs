//! Commands that answer each line of a JSON Lines file.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::{Context, output};
use crate::input::{json, lines};
use crate::{Error, Result};

/// Prints what `answer` makes of each line of `file`, which may be `-` for standard input. `in_words` is given
/// the line's number.
pub(super) fn answer_each<Answer: Serialize>(
    context: &Context,
    file: &Path,
    answer: impl Fn(Value) -> Result<Answer>,
    in_words: impl Fn(u64, &Answer) -> String,
) -> Result<()> {
    let is_piped = file == Path::new("-");
    let reader: Box<dyn BufRead> = if is_piped {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(file).map_err(|cause| Error::reading(file, cause))?))
    };
    let place = if is_piped { "standard input".to_owned() } else { file.display().to_string() };
    for line in lines::numbered(reader) {
        let (number, line) = line.map_err(|error| error.at(&place))?;
        if line.starts_with('#') || line.starts_with("//") {
            continue;
        }
        let answer =
            parse(&line).and_then(&answer).map_err(|error| error.at(format!("{place}: line {number}")))?;
        let text = if context.json {
            serde_json::to_string(&answer).map_err(Error::failure)?
        } else {
            in_words(number, &answer)
        };
        if !output::try_line(text) {
            break;
        }
    }
    Ok(())
}

fn parse(line: &str) -> Result<Value> {
    json::parse(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        Error::input(cause).with_advice("each line must be one JSON object")
    })
}
