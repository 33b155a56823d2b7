//! Roster files: a count, then `name id kind` on each line.

mod line;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::str::FromStr;

use super::Entrant;
use line::{Layout, Line};
use plyground_core::input::text;
use plyground_core::wording::format::{counted, grouped};
use plyground_core::{Error, Result};

const MAX_PLAYERS: u64 = 10_000;

/// The entrants of a roster file, with their kinds as written. Parse one from text.
#[derive(Debug, Clone)]
pub(super) struct Roster {
    entrants: Vec<Entrant>,
    /// The line number of each entrant.
    pub(super) lines: Vec<usize>,
    /// The lines above the header that were taken for a title, though they could be players.
    titles: Vec<(usize, Entrant)>,
}

impl Roster {
    /// In the file's order.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Refuses a player that was read as a part of a name or as a title. Only the kinds give one away.
    pub fn check_no_player_is_hidden(&self, is_kind: impl Fn(&str) -> bool) -> Result<()> {
        let crowded = self
            .lines
            .iter()
            .zip(&self.entrants)
            .find(|(_, entrant)| line::holds_player(entrant.name(), &is_kind));
        if let Some((number, _)) = crowded {
            return Err(Error::input(format!(
                "line {number}: it holds several players; give each a line of its own"
            )));
        }
        match self.titles.iter().find(|(_, title)| is_kind(title.kind())) {
            Some((number, _)) => {
                Err(Error::input(format!("line {number}: this player stands above the header")))
            }
            None => Ok(()),
        }
    }

    /// Whether the first name starts with the number of players, as if the count had lost its line.
    pub fn has_count_in_first_name(&self) -> bool {
        self.entrants[0]
            .name()
            .split_once(' ')
            .is_some_and(|(word, _)| word == self.entrants.len().to_string())
    }
}

pub(super) fn check_size(players: u64) -> Result<()> {
    match players {
        0 => Err(Error::input("there are no players")),
        1..=MAX_PLAYERS => Ok(()),
        _ => Err(Error::input(format!("there are more players than the limit of {}", grouped(MAX_PLAYERS)))),
    }
}

/// The number of the header's line, or 0. A spreadsheet may have a title and notes above it.
fn header_line(source: &str) -> usize {
    const MOST_ABOVE: usize = 20;
    let is_header = |text: &str| matches!(Layout::default().read(text, true, false), Ok(Line::Header(_)));
    let top = source.lines().take(MOST_ABOVE + 1).zip(1..);
    top.filter(|(text, _)| is_header(text)).last().map_or(0, |(_, number)| number)
}

impl FromStr for Roster {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        let mut roster = Self { entrants: Vec::new(), lines: Vec::new(), titles: Vec::new() };
        let (mut layout, mut count, mut line_of_id, mut last) = (Layout::default(), None, HashMap::new(), 1);
        let source = text::normalise(source);
        let header = header_line(&source);
        for (text, number) in source.lines().zip(1..) {
            let here = |error: Error| error.at(format!("line {number}"));
            let is_first = roster.entrants.is_empty();
            let line = match layout.read(text, is_first, is_first && count.is_none()) {
                Err(_) if number < header => continue,
                line => line.map_err(here)?,
            };
            match line {
                Line::Entrant(title) if number < header => roster.titles.push((number, title)),
                Line::Blank => continue,
                Line::Header(columns) => layout = columns,
                Line::Count(players) => {
                    count = Some((check_size(players).map(|()| players).map_err(here)?, number))
                }
                Line::Entrant(entrant) => {
                    if let Some(earlier) = line_of_id.insert(entrant.id(), number) {
                        return Err(here(Error::input(format!(
                            "the id {} is repeated from line {earlier}",
                            entrant.id()
                        ))));
                    }
                    roster.entrants.push(entrant);
                    roster.lines.push(number);
                    check_size(roster.entrants.len() as u64).map_err(here)?;
                }
            }
            last = number;
        }
        let listed = roster.entrants.len() as u64;
        check_size(listed)
            .map_err(|error| error.with_advice("list each as `name id kind`").at(format!("line {last}")))?;
        match count {
            Some((count, number)) if count != listed => Err(Error::input(format!(
                "the count is {}, but the roster lists {}",
                grouped(count),
                counted(listed, "player")
            ))
            .at(format!("line {number}"))),
            _ => Ok(roster),
        }
    }
}
