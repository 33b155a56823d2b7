//! Reads the journal's usual line several times as fast as a general JSON parser does.

use super::JournalLine;
use crate::interface::Metrics;

/// `None` unless `line` is a trial with metrics and at most a world, written with no spaces and no escapes.
/// It leaves out the metrics that are not `wanted`.
pub(super) fn parse(line: &[u8], wanted: impl Fn(&str) -> bool) -> Option<JournalLine> {
    let mut rest = Cursor(str::from_utf8(line.strip_suffix(b"\n")?).ok()?);
    let cell = rest.skip(r#"{"cell":"#)?.count()?;
    let trial = rest.skip(r#","trial":"#)?.count()?;
    let world = match rest.skip(r#","world":"#) {
        Some(rest) => Some(rest.text()?.to_owned()),
        None => None,
    };
    rest.skip(r#","metrics":{"#)?;
    let mut metrics = Metrics::new();
    loop {
        let name = rest.text()?;
        let digits = rest.skip(":")?.number()?;
        if wanted(name) {
            metrics.push(name.into(), value_of(digits)?);
        }
        if rest.skip(",").is_none() {
            break;
        }
    }
    (rest.0 == "}}").then(|| JournalLine {
        cell,
        trial,
        world,
        metrics: Some(metrics),
        ..JournalLine::default()
    })
}

/// The text that is still to be read.
struct Cursor<'t>(&'t str);

impl<'t> Cursor<'t> {
    #[inline]
    fn skip(&mut self, expected: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(expected)?;
        Some(self)
    }

    #[inline]
    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> Option<&'t str> {
        let taken;
        (taken, self.0) = self.0.split_at_checked(self.0.bytes().position(|byte| !belongs(byte))?)?;
        Some(taken)
    }

    #[inline]
    fn text(&mut self) -> Option<&'t str> {
        let text = self.skip("\"")?.take_while(|byte| byte != b'"' && byte != b'\\' && byte >= b' ')?;
        self.skip("\"").map(|_| text)
    }

    /// JSON allows no zero in front of another digit.
    #[inline]
    fn whole_digits(&mut self) -> Option<&'t str> {
        let digits = self.take_while(|byte| byte.is_ascii_digit())?;
        (digits.len() == 1 || digits.as_bytes().first()? != &b'0').then_some(digits)
    }

    fn count(&mut self) -> Option<u32> {
        self.whole_digits()?.parse().ok()
    }

    #[inline]
    fn number(&mut self) -> Option<&'t str> {
        let start = self.0;
        self.skip("-");
        self.whole_digits()?;
        if self.skip(".").is_some() {
            self.take_while(|byte| byte.is_ascii_digit()).filter(|digits| !digits.is_empty())?;
        }
        start.get(..start.len() - self.0.len())
    }
}

#[inline]
fn value_of(number: &str) -> Option<f64> {
    match number.as_bytes() {
        [digit] => Some((digit - b'0').into()),
        _ => number.parse().ok().filter(|number: &f64| number.is_finite()),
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
            let (entry, mut line) = (JournalLine { cell, world, metrics: Some(metrics), ..JournalLine::default() }, Vec::new());
            entry.write_to(&mut line).unwrap();
            prop_assert_eq!(parse(&line, |_| true), Some(entry));

            let place = place.index(line.len() - lost);
            line.splice(place..place + lost, damage.bytes());
            if let Some(entry) = parse(&line, |_| true) {
                prop_assert_eq!(Some(entry), serde_json::from_slice(&line).ok());
            }
        }
    }
}
