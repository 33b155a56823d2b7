//! A file of test positions, with one on each line.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::tree;

pub(super) struct Position {
    /// In the file, from 1.
    pub line: usize,
    pub actions: Vec<Value>,
    /// The outcomes of the chance steps among them.
    pub chance: Vec<u64>,
    pub best: Vec<Value>,
    group: Option<String>,
}

impl Position {
    /// The name of its world, such as `openings/12`.
    pub fn name(&self) -> String {
        self.group.as_ref().map_or_else(|| self.line.to_string(), |group| format!("{group}/{}", self.line))
    }

    fn parse(text: &str, line: usize) -> Result<Self> {
        let written =
            serde_json::from_str(text).ok().map(tree::whole_where_possible).filter(Value::is_object);
        let mut written = written.ok_or_else(|| {
            Error::input(r#"it is no JSON object; each line holds one position, such as {"actions": [3, 3], "best": [2, 4]}"#)
        })?;
        let mut list = |key| match written[key].take() {
            Value::Array(actions) => Ok(actions),
            Value::Null => Err(Error::input(format!("`{key}` is missing"))),
            _ => Err(Error::param(key, "expected a list of actions")),
        };
        let (actions, best) = (list("actions")?, list("best")?);
        if best.is_empty() {
            return Err(Error::param("best", "it lists no action"));
        }
        let group = Some(&written["group"]).filter(|&group| !group.is_null() && group != "").map(tree::label);
        // In a game without chance, a field of this name may mean anything.
        let chance = Vec::deserialize(&written["chance"]).unwrap_or_default();
        Ok(Self { line, actions, chance, best, group })
    }
}

/// The group of the position with this world `name`.
pub fn group_of(name: &str) -> Option<&str> {
    name.rsplit_once('/').map(|(group, _)| group)
}

pub(super) struct PositionFile(pub Vec<Position>);

impl FromStr for PositionFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines = text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
        let parse =
            |(text, line)| Position::parse(text, line).map_err(|error| error.at(format!("line {line}")));
        let positions = lines.map(parse).collect::<Result<Vec<_>>>()?;
        if positions.is_empty() { Err(Error::input("it has no positions")) } else { Ok(Self(positions)) }
    }
}
