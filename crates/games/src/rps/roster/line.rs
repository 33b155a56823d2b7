//! One line of a roster, as typed by hand or saved by a spreadsheet.

use super::Entrant;
use plyground_core::wording::suggest::excerpt;
use plyground_core::{Error, Result};

const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// What a header row may call the name, the id and the kind.
const HEADINGS: [&[&str]; 3] =
    [&["name", "player"], &["id", "number", "no"], &["kind", "type", "strategy", "class"]];

/// A name or a comment with more `#` than this is not searched further for where a comment starts.
const MAX_HASHES: usize = 8;

pub(super) enum Line {
    Blank,
    Count(u64),
    Header(Layout),
    Entrant(Entrant),
}

/// Where the name, the id and the kind stand among a line's fields.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    places: [usize; 3],
    fields: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self { places: [0, 1, 2], fields: 3 }
    }
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || DELIMITERS.contains(&symbol) || matches!(symbol, '\u{feff}' | '\u{200b}')
}

impl Layout {
    pub fn read(self, text: &str, may_be_header: bool, may_be_count: bool) -> Result<Line> {
        let start = text.trim_start_matches(|symbol| is_gap(symbol) || symbol == '"');
        // `sep=;` is how Excel is told the delimiter.
        if start.is_empty()
            || start.starts_with('#')
            || (may_be_header && start.len() <= 6 && start.starts_with("sep="))
        {
            return Ok(Line::Blank);
        }
        let read = |text: &str| {
            let count = whole_number(text.trim_matches(|symbol| is_gap(symbol) || symbol == '"'))
                .filter(|_| may_be_count);
            let header = || may_be_header.then(|| Self::of_header(text)).flatten();
            count
                .map(Line::Count)
                .or_else(|| header().map(Line::Header))
                .map_or_else(|| self.entrant(text).map(Line::Entrant), Ok)
        };
        // A `#` starts a comment only after a whole line, so `Player #1` is a name.
        let mut before_comments = text.match_indices('#').take(MAX_HASHES).map(|(at, _)| &text[..at]);
        before_comments.find_map(|text| read(text).ok()).map_or_else(|| read(text), Ok)
    }

    fn of_header(text: &str) -> Option<Self> {
        let splits = DELIMITERS.into_iter().chain([' ']).map(|delimiter| fields(text, delimiter));
        splits.chain([words(text)]).find_map(|mut fields| {
            if text.contains("  ") || text.contains("\t\t") {
                fields.retain(|field| !field.is_empty());
            }
            let heading = |field: &String| field.rsplit([' ', '_']).next().unwrap_or_default().to_lowercase();
            let place = |names: &[&str]| {
                names.iter().find_map(|&name| fields.iter().position(|field| heading(field) == name))
            };
            Some(Self {
                places: [place(HEADINGS[0])?, place(HEADINGS[1])?, place(HEADINGS[2])?],
                fields: fields.len(),
            })
        })
    }

    fn entrant(self, text: &str) -> Result<Entrant> {
        let needed = self.places.iter().max().map_or(0, |last| last + 1)..=self.fields;
        let delimited = DELIMITERS
            .into_iter()
            .map(|delimiter| fields(text, delimiter))
            .find(|fields| needed.contains(&fields.len()));
        let [name, id, kind] = match delimited {
            Some(fields) => self.places.map(|place| fields[place].clone()),
            None if self.places == Self::default().places => from_the_right(text),
            None => self.spaced(text),
        };
        let missing =
            [("name", &name), ("id", &id), ("kind", &kind)].into_iter().find(|(_, field)| field.is_empty());
        if let Some((field, _)) = missing {
            return Err(Error::input(format!(
                "the {field} is missing in `{}`; expected `name id kind`",
                excerpt(text.trim())
            )));
        }
        let id = whole_number(&id)
            .ok_or_else(|| Error::input(format!("the id `{}` is no whole number from 0 up", excerpt(&id))))?;
        Ok(Entrant::new(&name, id, &kind))
    }

    /// In an order of the header's own, with only spaces between: the name takes any extra words.
    fn spaced(self, text: &str) -> [String; 3] {
        let mut words = words(text);
        let (name, extra) = (self.places[0], words.len().saturating_sub(self.fields));
        if extra > 0 {
            words[name] = words[name..=name + extra].join(" ");
            words.drain(name + 1..=name + extra);
        }
        self.places.map(|place| words.get(place).cloned().unwrap_or_default())
    }
}

/// Whether `name` has an id and a kind in the midst of it, and so is more than one player's.
pub(super) fn holds_player(name: &str, is_kind: impl Fn(&str) -> bool) -> bool {
    let words = words(name);
    // A kind may be two words, as `Beat Last` is.
    let has_kind_at = |start: usize| {
        (start + 1..words.len().min(start + 3)).any(|end| is_kind(&words[start..end].join(" ")))
    };
    (1..words.len()).any(|id| whole_number(&words[id]).is_some() && has_kind_at(id + 1))
}

/// The id is the last number that is not the last word, so a name may hold numbers and commas.
fn from_the_right(text: &str) -> [String; 3] {
    let text = text.trim_matches(is_gap);
    let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&&str| whole_number(word.trim_matches('"')).is_some();
    let last_number = words.iter().rev().skip(1).find(is_number).or(words.last().filter(is_number));
    let Some(id) = last_number.or(words.iter().rev().nth(1).filter(|_| words.len() > 2)) else {
        return [tidy(text), String::new(), String::new()];
    };
    let (name, kind) = (&text[..offset(id)], &text[offset(id) + id.len()..]);
    [name, id, kind].map(|field| tidy(field.trim_matches(is_gap)))
}

fn words(text: &str) -> Vec<String> {
    text.split(is_gap).filter(|word| !word.is_empty()).map(tidy).collect()
}

/// Split at each `delimiter` outside quotes, less the empty fields at the end.
fn fields(text: &str, delimiter: char) -> Vec<String> {
    let mut is_quoted = false;
    let is_boundary = |symbol| {
        is_quoted ^= symbol == '"';
        symbol == delimiter && !is_quoted
    };
    text.trim_end_matches(is_gap).split(is_boundary).map(tidy).collect()
}

/// Without the quotes around it, and with plain single spaces.
fn tidy(field: &str) -> String {
    let field = field.split_whitespace().collect::<Vec<_>>().join(" ");
    let quoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map(|inner| inner.trim().replace("\"\"", "\"")).unwrap_or(field)
}

/// A spreadsheet may write 17 as `17.0`.
fn whole_number(text: &str) -> Option<u64> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
