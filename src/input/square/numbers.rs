//! Numbers as spreadsheets write them.

/// What people put in a cell that has no value.
pub(super) fn is_blank(field: &str) -> bool {
    ["", "-", "--", "–", "—", "x", "na", "n/a", "#n/a", "nan"]
        .iter()
        .any(|blank| field.eq_ignore_ascii_case(blank))
}

pub(super) fn is_number(field: &str) -> bool {
    ['.', ','].into_iter().any(|mark| number(field, Some(mark)).is_some())
}

/// Whether `mark` is a valid thousands separator in `written`.
fn is_grouped_by(written: &str, mark: char) -> bool {
    let mut groups = written.trim_start_matches(['-', '+', '−']).split(mark);
    let starts_well =
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    starts_well && groups.all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

/// The decimal separator of the whole table. `None` if its commas could mark either decimals or thousands.
pub(super) fn decimal_mark<'f>(
    fields: impl Iterator<Item = &'f String> + Clone,
    delimiter: u8,
) -> Option<char> {
    let has = |mark: char| fields.clone().any(|field| field.contains(mark));
    let must_be =
        |mark: char| fields.clone().any(|field| field.contains(mark) && !is_grouped_by(field, mark));
    if must_be(',') {
        Some(',')
    } else if must_be('.') || !has(',') {
        Some('.')
    } else {
        (delimiter == b';' && !has('.')).then_some(',')
    }
}

pub(super) fn number(written: &str, decimal: Option<char>) -> Option<f64> {
    let (written, scale) = written.strip_suffix('%').map_or((written, 1.0), |points| (points, 100.0));
    let grouping = if decimal == Some(',') { '.' } else { ',' };
    if written.contains(grouping) && (decimal.is_none() || !is_grouped_by(written, grouping)) {
        return None;
    }
    let plain = |symbol: char| match symbol {
        '−' | '–' => Some('-'),
        '\u{a0}' | '\u{202f}' => None,
        _ if symbol == grouping => None,
        ',' => Some('.'),
        _ => Some(symbol),
    };
    let value: f64 = String::from_iter(written.trim_end().chars().filter_map(plain)).parse().ok()?;
    value.is_finite().then_some(value / scale)
}
