//! Numbers, values and users' text as people read them.

use smol_str::SmolStr;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 trial`, `1,200 trials`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { ending })
}

/// `a, b and c`. A long list ends in `and 12 more`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    const MOST: usize = 8;
    let mut shown: Vec<String> = items.iter().take(MOST).map(|item| item.as_ref().to_owned()).collect();
    if items.len() > MOST {
        shown.push(format!("{} more", grouped((items.len() - MOST) as u64)));
    }
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// At least three significant digits, and all of the whole part.
pub fn number(value: f64) -> String {
    let size = value.abs();
    let digits = if size >= 1e15 || (size > 0.0 && size < 1e-4) {
        format!("{size:.2e}")
    } else if size >= 99.95 || size.fract() == 0.0 {
        grouped(size.round() as u64)
    } else {
        format!("{size:.*}", (2.0 - size.log10().floor()) as usize)
    };
    if value < 0.0 { format!("-{digits}") } else { digits }
}

/// `1,234.50`. What rounds to zero has no sign.
pub fn with_decimals(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let sign = if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    format!("{sign}{}{fraction}", whole.parse().map_or_else(|_| whole.to_owned(), grouped))
}

/// As [`number`], with large values in thousands, millions or billions: `12.3k`.
pub fn compact(value: f64) -> String {
    let units = [(999.5e6, 1e9, "G"), (999.5e3, 1e6, "M"), (1e4, 1e3, "k")];
    let unit = units.into_iter().find(|&(from, ..)| (from..1e13).contains(&value.abs()));
    unit.map_or_else(|| number(value), |(_, size, unit)| number(value / size) + unit)
}

/// The number with this base-10 logarithm, which can be too large for a float: `8.4e10`.
pub fn power_of_ten(log10: f64) -> String {
    format!("{:.1}e{}", libm::exp10(log10.fract()), log10.trunc())
}

/// `1.50 ms` as `1.5 ms`, and `2.00k` as `2k`.
pub fn without_trailing_zeros(text: &str) -> String {
    let Some((whole, rest)) = text.split_once('.') else { return text.to_owned() };
    let (decimals, unit) =
        rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(rest.len()));
    let decimals = decimals.trim_end_matches('0');
    format!("{whole}{}{decimals}{unit}", if decimals.is_empty() { "" } else { "." })
}

/// `d (frames)`.
pub fn with_unit(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.to_owned() } else { format!("{label} ({unit})") }
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

/// A share as a whole percentage that never rounds a near miss to all or nothing.
pub fn percent(share: f64) -> String {
    let points = share * 100.0;
    let hides_a_miss = |edge: f64| (1e-9..0.5).contains(&(points.abs() - edge).abs());
    if hides_a_miss(0.0) || hides_a_miss(100.0) {
        format!("{:.1}%", points.abs().clamp(0.1, 99.9).copysign(points))
    } else {
        format!("{}%", (points * (1.0 + 1e-12)).round() as i64)
    }
}

/// A p-value to two significant digits. One just below 0.05 is not rounded up to it.
pub fn p_value(p: f64) -> String {
    match p {
        ..1e-4 => "<0.0001".to_owned(),
        0.0495..0.05 => "0.049".to_owned(),
        _ => format!("{p:.*}", (1.0 - p.log10().floor()).max(2.0) as usize),
    }
}

/// `p = 0.012`, or `p < 0.0001`.
pub fn p_equals(p: f64) -> String {
    let shown = p_value(p);
    shown.strip_prefix('<').map_or_else(|| format!("p = {shown}"), |bound| format!("p < {bound}"))
}

/// Seconds in the unit that suits their size.
pub fn duration(seconds: f64) -> String {
    let units = [(3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", number(seconds / size))
}

/// Escapes the characters that would control a terminal or break an XML file.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control()
            || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// Concatenates `parts`. It is for hot loops: unlike `format!`, it allocates nothing for a short text.
#[inline(always)]
pub fn joined<const COUNT: usize>(parts: &[&str; COUNT]) -> SmolStr {
    let mut short = arrayvec::ArrayString::<23>::new();
    if parts.iter().all(|part| short.try_push_str(part).is_ok()) {
        short.as_str().into()
    } else {
        parts.concat().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let shown = [0.0, 3.0, 0.012345, -1.23456, 45.678, 1234567.8, 2e-7].map(number);
        assert_eq!(shown, ["0", "3", "0.0123", "-1.23", "45.7", "1,234,568", "2.00e-7"]);
    }

    #[test]
    fn only_all_or_nothing_reads_as_all_or_nothing() {
        let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0, -0.002].map(percent);
        assert_eq!(shown, ["0%", "0.1%", "50%", "99.9%", "100%", "-0.2%"]);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\u{1b}[2J\n"), "é\\u{1b}[2J\\n");
    }
}
