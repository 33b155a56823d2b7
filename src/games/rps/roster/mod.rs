//! Roster files: a count, then `name id kind` on each line.

mod line;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::str::FromStr;

use super::Entrant;
use crate::error::{Error, Result};
use crate::format::{counted, grouped};
use crate::input::text;
use line::{Layout, Line};

const MAX_PLAYERS: u64 = 10_000;

/// The entrants of a roster file, with their kinds as written. Parse one from text.
#[derive(Debug, Clone)]
pub(super) struct Roster {
    entrants: Vec<Entrant>,
    /// Of each entrant.
    pub(super) lines: Vec<usize>,
}

impl Roster {
    /// In the file's order.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }
}

pub(super) fn check_size(players: u64) -> Result<()> {
    match players {
        0 => Err(Error::input("there are no players")),
        1..=MAX_PLAYERS => Ok(()),
        _ => Err(Error::input(format!("there are more players than the limit of {}", grouped(MAX_PLAYERS)))),
    }
}

impl FromStr for Roster {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        let mut roster = Self { entrants: Vec::new(), lines: Vec::new() };
        let (mut layout, mut count, mut line_of_id, mut last) = (Layout::default(), None, HashMap::new(), 1);
        for (text, number) in text::normalise(source).lines().zip(1..) {
            let here = |error: Error| error.at(format!("line {number}"));
            let is_first = roster.entrants.is_empty();
            match layout.read(text, is_first, is_first && count.is_none()).map_err(here)? {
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
            .map_err(|error| error.advising("list each as `name id kind`").at(format!("line {last}")))?;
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
