//! Escaping users' text for LaTeX and Markdown.

use plyground_core::wording::format::printable;

/// Whether pdfLaTeX can typeset this non-ASCII character with no package.
fn is_in_plain_latex(symbol: char) -> bool {
    let is_latin = ('\u{c0}'..='\u{17e}').contains(&symbol) && !"ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(symbol);
    is_latin || "–—‘’“”…·°±²³µ€".contains(symbol)
}

pub(crate) fn latex(text: &str) -> String {
    let (text, mut written) = (printable(text), String::new());
    for (at, symbol) in text.char_indices() {
        written += &match symbol {
            '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!(r"\{symbol}"),
            '\\' => r"\textbackslash{}".to_owned(),
            '^' => r"\textasciicircum{}".to_owned(),
            '~' => r"\textasciitilde{}".to_owned(),
            '|' => r"\textbar{}".to_owned(),
            '`' => r"\textasciigrave{}".to_owned(),
            '"' => r#"\texttt{\char34}"#.to_owned(),
            '<' | '>' => format!("${symbol}$"),
            '−' => "$-$".to_owned(),
            // The `\\` that ends the previous table row would read these as its own options.
            '[' | '*' if text[..at].trim().is_empty() => format!("{{{symbol}}}"),
            // Two in a row would form a ligature.
            '-' | '\'' | ',' if text[at + 1..].starts_with(symbol) => format!("{symbol}{{}}"),
            _ if symbol.is_ascii() || is_in_plain_latex(symbol) => symbol.to_string(),
            // XeLaTeX and LuaLaTeX take any symbol, where pdfLaTeX would stop.
            _ => format!(r"{{\ifdefined\Umathchar {symbol}\else[U+{:04X}]\fi}}", u32::from(symbol)),
        };
    }
    written
}

/// As [`latex`], for our own sentences and figures, where a hyphen before a number is a minus sign.
pub(crate) fn latex_prose(text: &str) -> String {
    let signed = |(at, symbol): (usize, char)| {
        let starts_word = text[..at].chars().next_back().is_none_or(|before| " [(=".contains(before));
        let is_minus =
            symbol == '-' && starts_word && text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        if is_minus { '−' } else { symbol }
    };
    latex(&String::from_iter(text.char_indices().map(signed)))
        .replace("$<$=", r"$\le$")
        .replace("$>$=", r"$\ge$")
        .replace(" p = ", " $p$ = ")
        .replace(" p $<$ ", " $p$ $<$ ")
}

pub(crate) fn markdown(text: &str) -> String {
    let escaped = |symbol: char| r"\`*_[]<>|&~$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    printable(text).chars().flat_map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(latex(r"[a_b] 5% \x--é"), r"{[}a\_b] 5\% \textbackslash{}x-{}-é");
        assert_eq!(latex_prose("kr-2 by -3 [-5, 1]"), "kr-2 by $-$3 [$-$5, 1]");
        assert_eq!(markdown("a|<b>*\n"), r"a\|\<b\>\*\\n");
    }
}
