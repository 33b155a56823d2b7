//! The ways to write the values of an axis, or the span that a parameter is sampled from.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::range::Range;
use super::sample::Span;
use crate::{Error, Inputs, Result};
use plyground_core::game::AnyGame;
use plyground_core::input::tree::{self, Table, label, number};
use plyground_core::input::typed;
use plyground_core::wording::format::counted;
use plyground_core::wording::suggest::excerpt;

pub(super) struct AxisReader<'g> {
    game: &'g AnyGame,
    inputs: Inputs,
    /// The parameters of a representative cell, for probing the game.
    typical: Value,
    /// The notice for each axis, from when it was last read.
    pub notices: IndexMap<String, Option<String>>,
}

impl<'g> AxisReader<'g> {
    pub fn new(game: &'g AnyGame, inputs: Inputs, params: &Table) -> Self {
        Self { game, inputs, typical: game.params_with(params), notices: IndexMap::new() }
    }

    /// Copies single values, and the first of each list, into `typical`. Which options exist may depend on
    /// them.
    pub fn note_fixed_values<'w>(&mut self, written: impl IntoIterator<Item = (&'w String, &'w Value)>) {
        for (key, value) in written.into_iter().filter(|(_, value)| !value.is_object()) {
            tree::set(&mut self.typical, key, value.get(0).unwrap_or(value));
        }
    }

    /// Whether `written` is a list, a range or a shorthand of the game's.
    pub fn is_multi_valued(&self, key: &str, written: &Value) -> bool {
        written.is_array() || Range::read(written).is_some() || self.game.expand_axis(key, written).is_some()
    }

    /// The axes that `key = written` stands for: one, or several if it is a table of axes.
    pub fn axes(&mut self, key: &str, written: &Value) -> Result<Vec<(String, Vec<Value>)>> {
        self.each_key(key, written, &mut |reader, key, written| {
            reader.notices.insert(key.to_owned(), None);
            match (reader.game.expand_axis(key, written), Range::read(written)) {
                (None, Some(range)) => reader.range(key, &range?).and_then(checked),
                (shorthand, _) => listed(shorthand, written),
            }
        })
    }

    /// As [`axes`](Self::axes), under `[sample]`.
    pub fn spans(&mut self, key: &str, written: &Value) -> Result<Vec<(String, Span)>> {
        self.each_key(key, written, &mut |reader, key, written| match (
            reader.game.expand_axis(key, written),
            Range::read(written),
        ) {
            (None, Some(range)) => match range? {
                Range { from, to, log, whole, step: None, count: None, factor: None } => {
                    Ok(Span::Range { from, to, log, whole: whole.unwrap_or_else(|| reader.is_whole(key)) })
                }
                range => reader.range(key, &range).map(Span::List),
            },
            (None, None) if !written.is_array() => {
                Err(Error::input("expected a list or { from, to }; a fixed value belongs under [params]"))
            }
            (shorthand, _) => listed(shorthand, written).map(Span::List),
        })
    }

    fn each_key<T>(
        &mut self,
        key: &str,
        written: &Value,
        read: &mut impl FnMut(&mut Self, &str, &Value) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        let Some(table) =
            written.as_object().filter(|table| !table.is_empty() && !self.is_multi_valued(key, written))
        else {
            return Ok(vec![(
                key.to_owned(),
                read(self, key, written).map_err(|error| error.in_param(key))?,
            )]);
        };
        let mut found = Vec::new();
        for (part, inner) in table {
            found.extend(self.each_key(&tree::child_key(key, part), inner, read)?);
        }
        Ok(found)
    }

    fn range(&mut self, key: &str, range: &Range) -> Result<Vec<Value>> {
        let exact = range.values()?;
        let may_round = range.step.is_none() && exact.iter().any(|value| value.fract() != 0.0);
        let (mut values, last) = (Vec::from_iter(exact.iter().copied().map(number)), exact[exact.len() - 1]);
        let mut notice = (last != range.to && range.count.is_none()).then(|| {
            format!("The range of `{key}` stops at {last}, since its next step would pass {}.", range.to)
        });
        if range.whole.unwrap_or_else(|| may_round && self.is_whole(key)) {
            values = exact
                .iter()
                .map(|value| number(value.round()))
                .collect::<IndexSet<_>>()
                .into_iter()
                .collect();
            if values.len() < exact.len() {
                let (left, asked) = (counted(values.len() as u64, "value"), exact.len());
                notice = Some(format!(
                    "`{key}` is a whole number, and some of its {asked} values round to their neighbours'. That leaves {left}."
                ));
            }
        }
        self.notices.insert(key.to_owned(), notice);
        Ok(values)
    }

    /// Whether `key` is an integer parameter. Only the game knows its types, so this tries 1.5 and looks at
    /// the error.
    fn is_whole(&mut self, key: &str) -> bool {
        let mut params = self.typical.clone();
        tree::set(&mut params, key, &1.5.into());
        let refusal = self.game.prepare(params, &mut self.inputs).err();
        refusal.is_some_and(|error| error.key() == Some(key) && typed::asks_for_whole_number(&error))
    }
}

/// The values of a shorthand, a list or a lone value.
fn listed(shorthand: Option<Result<Vec<Value>>>, written: &Value) -> Result<Vec<Value>> {
    let plain = || Ok(written.as_array().cloned().unwrap_or_else(|| vec![written.clone()]));
    shorthand.unwrap_or_else(plain).and_then(checked)
}

fn checked(values: Vec<Value>) -> Result<Vec<Value>> {
    let mut seen = HashSet::new();
    if let Some(repeated) = values.iter().find(|&value| !seen.insert(value)) {
        return Err(Error::input(format!("the axis has `{}` twice", excerpt(&label(repeated)))));
    }
    if values.is_empty() { Err(Error::input("the axis has no values")) } else { Ok(values) }
}
