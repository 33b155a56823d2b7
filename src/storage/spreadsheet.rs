//! CSV files that pandas, R and spreadsheets open as they are.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::storage::files;
use crate::{Error, Result};
use plyground_core::input::tree;
use plyground_stats::Estimate;

/// A CSV file being written, field by field.
pub(crate) struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    path: &'a Path,
}

/// The three headings for an [estimate](Sheet::estimate): `name`, `name_low` and `name_high`.
pub(crate) fn estimate_headings(name: &str) -> [String; 3] {
    ["", "_low", "_high"].map(|end| format!("{name}{end}"))
}

/// Writes the file whole or not at all.
pub(crate) fn write<T>(
    path: &Path,
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Sheet) -> Result<T>,
) -> Result<T> {
    write_after("", path, headings, fill)
}

/// With a byte order mark, without which Excel garbles accents.
pub(crate) fn write_for_excel(
    path: &Path,
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Sheet) -> Result<()>,
) -> Result<()> {
    write_after("\u{feff}", path, headings, fill)
}

fn write_after<T>(
    opening: &str,
    path: &Path,
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Sheet) -> Result<T>,
) -> Result<T> {
    let mut filled = None;
    let written = files::write_with(path, |file| {
        file.write_all(opening.as_bytes())?;
        let is_whole = filled.insert(write_to(file, path, headings, fill)).is_ok();
        if is_whole { Ok(()) } else { Err(std::io::ErrorKind::Other.into()) }
    });
    match (filled, written) {
        (Some(Err(error)), _) | (_, Err(error)) => Err(error),
        (filled, Ok(())) => filled.unwrap_or_else(|| Err(Error::writing(path, "nothing was written"))),
    }
}

/// Writes the CSV to `file`. `path` is only used in error messages.
pub(crate) fn write_to<T>(
    file: &mut dyn Write,
    path: &Path,
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Sheet) -> Result<T>,
) -> Result<T> {
    let mut sheet = Sheet { writer: csv::Writer::from_writer(file), path };
    headings.into_iter().try_for_each(|heading| sheet.text(heading.as_ref()))?;
    sheet.end_row()?;
    let filled = fill(&mut sheet)?;
    sheet.writer.flush().map(|()| filled).map_err(|cause| Error::writing(path, cause))
}

impl Sheet<'_> {
    /// Three fields: the mean and the ends of its interval.
    pub fn estimate(&mut self, estimate: Option<Estimate>) -> Result<()> {
        let numbers = estimate.map_or([None; 3], |found| [Some(found.mean), found.low, found.high]);
        numbers.into_iter().try_for_each(|number| self.number(number))
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front, against CSV injection.
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.write(&escape_formula(text))
    }

    /// With every digit; an empty field for `None`.
    pub fn number(&mut self, number: impl Into<Option<f64>>) -> Result<()> {
        match number.into() {
            Some(number) => with_digits(number, |digits| self.write(digits)),
            None => self.write(""),
        }
    }

    /// A small p-value is written with an exponent, in place of hundreds of zeros.
    pub fn probability(&mut self, p: f64) -> Result<()> {
        if p > 0.0 && p < 1e-4 { self.text(&format!("{p:e}")) } else { self.number(p) }
    }

    pub fn value(&mut self, value: Option<&Value>) -> Result<()> {
        self.field(&Field::of(value))
    }

    pub fn values<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Result<()> {
        values.into_iter().try_for_each(|value| self.value(Some(value)))
    }

    pub fn field(&mut self, field: &Field) -> Result<()> {
        self.write(&field.0)
    }

    fn write(&mut self, field: &str) -> Result<()> {
        self.writer.write_field(field).map_err(|cause| Error::writing(self.path, cause))
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(|cause| Error::writing(self.path, cause))
    }
}

/// A value that is formatted once, for use in many rows.
pub(crate) struct Field(String);

impl Field {
    pub fn of(value: Option<&Value>) -> Self {
        Self(match value {
            None | Some(Value::Null) => String::new(),
            Some(Value::Number(number)) => {
                number.as_f64().map(|number| with_digits(number, str::to_owned)).unwrap_or_default()
            }
            Some(Value::String(text)) => escape_formula(text).into_owned(),
            Some(other) => escape_formula(&tree::label(other)).into_owned(),
        })
    }
}

fn escape_formula(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Calls `take` with the shortest decimal that reads back as `number`, with no exponent.
fn with_digits<T>(number: f64, take: impl FnOnce(&str) -> T) -> T {
    match tree::as_whole(number) {
        Some(whole) => take(itoa::Buffer::new().format(whole)),
        // Several times as fast as the standard library, but outside this range it writes an exponent.
        None if (1e-4..1e15).contains(&number.abs()) => take(zmij::Buffer::new().format_finite(number)),
        None => take(&number.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_does() {
        for number in (-30..30).flat_map(|power| [1.0, -1.0 / 3.0, 2.5].map(|lead| lead * 10_f64.powi(power)))
        {
            assert_eq!(with_digits(number, str::to_owned), number.to_string());
        }
    }
}
