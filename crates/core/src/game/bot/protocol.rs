//! The lines of JSON between the host and a bot.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::input::tree::Table;
use crate::model::Metrics;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message<'m> {
    Start {
        protocol: u32,
        game: &'m str,
        seat: usize,
        seed: u64,
        params: &'m Table,
        options: &'m Table,
        actions: &'m Value,
    },
    Act {
        observation: Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        legal: Option<Vec<&'m Value>>,
    },
    Simulated {
        results: Vec<LineResult>,
        budget_left: u64,
    },
    End {
        metrics: &'m Metrics,
    },
}

/// Where a simulated line leads.
#[derive(Serialize)]
pub(super) struct LineResult {
    pub observation: Value,
    pub value: f64,
    pub over: bool,
    /// How many of its actions were played, if chance or a guess made the next one illegal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_after: Option<usize>,
}

impl Message<'_> {
    pub fn line(&self) -> Vec<u8> {
        let mut line = Vec::with_capacity(2048);
        // Plain data always serialises, and a vector takes it all.
        serde_json::to_writer(&mut line, self).ok();
        line.push(b'\n');
        line
    }
}

/// Its actions stay text until each is needed, so a long answer takes little memory.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Answer<'a> {
    pub ready: Option<bool>,
    #[serde(borrow, deserialize_with = "even_if_null")]
    pub action: Option<&'a RawValue>,
    #[serde(borrow)]
    pub simulate: Option<Vec<Vec<&'a RawValue>>>,
}

/// A game may spell a pass as `null`.
fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

impl<'a> Answer<'a> {
    /// Anything that is no answer reads as one with no field.
    pub fn read(line: &'a str) -> Self {
        Some(line)
            .filter(|line| line.starts_with('{'))
            .and_then(|line| serde_json::from_str(line).ok())
            .unwrap_or_default()
    }
}
