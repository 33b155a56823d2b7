//! The lines that a host sends to a bot.

use std::fmt;
use std::str::FromStr;

use super::Gesture;
use plyground_core::wording::suggest::excerpt;
use plyground_core::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Message {
    New { seed: u64 },
    Play { opponent: u64 },
    Saw { opponent: u64, gesture: Gesture },
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New { seed } => write!(formatter, "new {seed}"),
            Self::Play { opponent } => write!(formatter, "play {opponent}"),
            Self::Saw { opponent, gesture } => write!(formatter, "saw {opponent} {gesture}"),
        }
    }
}

impl FromStr for Message {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        // Other hosts may use negative numbers, which are just as good as seeds and ids.
        let number = |word: &str| {
            let parsed = word.parse().or_else(|_| word.parse().map(i64::cast_unsigned));
            parsed.map_err(|_| {
                Error::input(format!("`{}` is no whole number that fits 64 bits", excerpt(word)))
            })
        };
        let mut words = line.split_whitespace();
        match [words.next(), words.next(), words.next(), words.next()] {
            [Some("new"), Some(seed), None, _] => Ok(Self::New { seed: number(seed)? }),
            [Some("play"), Some(opponent), None, _] => Ok(Self::Play { opponent: number(opponent)? }),
            [Some("saw"), Some(opponent), Some(gesture), None] => {
                Ok(Self::Saw { opponent: number(opponent)?, gesture: gesture.parse()? })
            }
            _ => Err(Error::input(format!(
                "expected `new SEED`, `play ID` or `saw ID GESTURE`, not `{}`",
                excerpt(line.trim())
            ))),
        }
    }
}
