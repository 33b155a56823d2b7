//! CSV files that pandas, R and spreadsheets open as they are.

use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::stats::Estimate;
use crate::storage::files;

/// A CSV file being written, field by field.
pub(crate) struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    path: &'a Path,
    digits: String,
}

/// For the fields of an [estimate](Sheet::estimate).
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

/// Errors call it `path`.
pub(crate) fn write_to<T>(
    file: &mut dyn Write,
    path: &Path,
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Sheet) -> Result<T>,
) -> Result<T> {
    let mut sheet = Sheet { writer: csv::Writer::from_writer(file), path, digits: String::new() };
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

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn text(&mut self, text: &str) -> Result<()> {
        let is_formula =
            text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        let written = if is_formula {
            self.writer.write_field(format!("'{text}"))
        } else {
            self.writer.write_field(text)
        };
        written.map_err(|cause| Error::writing(self.path, cause))
    }

    /// With every digit; an empty field for `None`.
    pub fn number(&mut self, number: impl Into<Option<f64>>) -> Result<()> {
        self.digits.clear();
        match number.into() {
            // Whole numbers are the most common, and print several times faster as integers.
            Some(whole) if whole == f64::from(whole as i32) => write!(self.digits, "{}", whole as i32),
            Some(number) => write!(self.digits, "{number}"),
            None => Ok(()),
        }
        .ok();
        self.writer.write_field(&self.digits).map_err(|cause| Error::writing(self.path, cause))
    }

    /// A small one has an exponent, in place of hundreds of zeros.
    pub fn probability(&mut self, p: f64) -> Result<()> {
        if p > 0.0 && p < 1e-4 { self.text(&format!("{p:e}")) } else { self.number(p) }
    }

    pub fn value(&mut self, value: Option<&Value>) -> Result<()> {
        match value {
            None | Some(Value::Null) => self.number(None),
            Some(Value::Number(number)) => self.number(number.as_f64()),
            Some(Value::String(text)) => self.text(text),
            Some(other) => self.text(&crate::input::tree::label(other)),
        }
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(|cause| Error::writing(self.path, cause))
    }
}
