//! Reads the journal's lines, the usual one several times as fast as a general JSON parser does.

use smol_str::SmolStr;

use super::JournalLine;
use crate::Metrics;

/// A longer number might overflow, and is left to the general parser.
const MAX_NUMBER_BYTES: usize = 40;

/// It lends each line in turn, since making and moving them would take as long as reading them.
#[derive(Default)]
pub(super) struct LineParser {
    entry: JournalLine,
    /// Those of the metrics in the line before, which the next most likely has too.
    names: Vec<SmolStr>,
}

impl LineParser {
    /// Metrics that are not `wanted` may be left out.
    pub fn parse(&mut self, line: &[u8], wanted: impl Fn(&str) -> bool) -> Option<&mut JournalLine> {
        if self.parse_plain(line, wanted).is_none() {
            self.entry =
                serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).ok()?;
        }
        (self.entry.metrics.is_some() != self.entry.error.is_some()).then_some(&mut self.entry)
    }

    /// `None` unless `line` is a trial with metrics and at most a world and a recording, written with no spaces and no escapes.
    fn parse_plain(&mut self, line: &[u8], wanted: impl Fn(&str) -> bool) -> Option<()> {
        let JournalLine { cell, trial, world, metrics, error, note, faults, loss, start, recording } =
            &mut self.entry;
        (*error, *note, *loss, *start) = (None, None, None, None);
        faults.clear();
        let mut rest = Cursor { text: str::from_utf8(line).ok()?, at: 0 };
        *cell = rest.skip(r#"{"cell":"#)?.number()?.parse().ok()?;
        *trial = rest.skip(r#","trial":"#)?.number()?.parse().ok()?;
        *world = match rest.skip(r#","world":"#) {
            Some(rest) => Some(rest.text()?.to_owned()),
            None => None,
        };
        rest.skip(r#","metrics":{"#)?;
        let metrics = metrics.get_or_insert_with(Metrics::new);
        metrics.clear();
        for place in 0.. {
            if !self.names.get(place).is_some_and(|name| rest.skip_key(name)) {
                self.names.truncate(place);
                self.names.push(rest.text()?.into());
                rest.skip(":")?;
            }
            let (name, digits) = (&self.names[place], rest.number()?);
            if wanted(name) {
                metrics.push(name.clone(), value_of(digits)?);
            }
            if rest.skip(",").is_none() {
                break;
            }
        }
        *recording = match rest.skip("}")?.skip(r#","recording":"#) {
            Some(rest) => Some(rest.long_text()?.to_owned()),
            None => None,
        };
        (rest.bytes() == b"}\n").then_some(())
    }
}

/// A line, and how far it has been read.
struct Cursor<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Cursor<'t> {
    #[inline(always)]
    fn bytes(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline(always)]
    fn skip(&mut self, expected: &str) -> Option<&mut Self> {
        self.bytes().starts_with(expected.as_bytes()).then(|| self.at += expected.len())?;
        Some(self)
    }

    /// Passes `"name":`, or nothing.
    #[inline(always)]
    fn skip_key(&mut self, name: &str) -> bool {
        let key = self.bytes().get(..name.len() + 3);
        let is_there = matches!(key, Some([b'"', own @ .., b'"', b':']) if own == name.as_bytes());
        self.at += if is_there { name.len() + 3 } else { 0 };
        is_there
    }

    /// Returns how many bytes it passed.
    #[inline(always)]
    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) -> Option<usize> {
        let count = self.bytes().iter().position(|&byte| !belongs(byte))?;
        self.at += count;
        Some(count)
    }

    #[inline(always)]
    fn text(&mut self) -> Option<&'t str> {
        let start = self.skip("\"")?.at;
        let length = self.skip_while(|byte| (byte != b'"') & (byte != b'\\') & (byte >= b' '))?;
        self.skip("\"")?.text.get(start..start + length)
    }

    /// As `text`, for one that ends the line. With no early exit, many bytes are checked at a time.
    fn long_text(&mut self) -> Option<&'t str> {
        let (start, end) = (self.skip("\"")?.at, self.text.len().checked_sub("\"}\n".len())?);
        let text = self.text.get(start..end)?;
        let is_plain = text
            .bytes()
            .fold(true, |is_plain, byte| is_plain & (byte != b'"') & (byte != b'\\') & (byte >= b' '));
        self.at = end;
        self.skip("\"").filter(|_| is_plain).map(|_| text)
    }

    #[inline(always)]
    fn number(&mut self) -> Option<&'t str> {
        let start = self.at;
        let digits =
            |rest: &mut Self| rest.skip_while(|byte| byte.is_ascii_digit()).filter(|&count| count > 0);
        self.skip("-");
        // JSON allows no digit after a leading zero.
        if self.skip("0").is_none() {
            digits(self)?;
        }
        if self.skip(".").is_some() {
            digits(self)?;
        }
        self.text.get(start..self.at).filter(|number| number.len() <= MAX_NUMBER_BYTES)
    }
}

#[inline]
fn value_of(number: &str) -> Option<f64> {
    match number.as_bytes() {
        [digit] => Some((digit - b'0').into()),
        _ => number.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_serde_on_sound_and_on_damaged_lines(
            cell: u32, world in prop::option::of("[a-zé/ ]{0,9}"), share in -1.0..1.0_f64, whole: i32, digit in 0..10_u8,
            place: prop::sample::Index, damage in prop::sample::select(&["", "0", "-", ".", "e5", "\"", "\\", ",", "}", "\t", "+"][..]), lost in 0..3_usize,
        ) {
            let metrics = Metrics::new().with("share", share + 2f64.copysign(share)).with("größe", whole).with("", digit);
            let (entry, mut line) = (JournalLine { cell, recording: world.clone(), world, metrics: Some(metrics), ..JournalLine::default() }, Vec::new());
            entry.write_to(&mut line).unwrap();
            let mut parser = LineParser::default();
            let earlier = r#"{"cell":1,"trial":2,"metrics":{"share":1,"grö":2,"x":3},"note":"late","start":4}"#;
            prop_assert!(parser.parse(earlier.as_bytes(), |_| true).is_some());
            prop_assert!(parser.parse_plain(&line, |_| true).is_some());
            prop_assert_eq!(&parser.entry, &entry);

            let place = place.index(line.len() - lost);
            line.splice(place..place + lost, damage.bytes());
            if parser.parse_plain(&line, |_| true).is_some() {
                prop_assert_eq!(Some(parser.entry), serde_json::from_slice(&line).ok());
            }
        }
    }
}
