//! Fields of players given as a count for each kind.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use serde::Deserialize;
use serde_json::Value;

use super::Entrant;
use super::roster::check_size;
use plyground_core::input::typed;
use plyground_core::wording::format::joined;
use plyground_core::{Error, Result, Seed, limits};

/// The seats are shuffled, or the rule for equal scores would favour the kind that is listed first.
pub(super) fn seated(mix: &BTreeMap<String, u32>, seed: Seed) -> Vec<Entrant> {
    let mut players: Vec<_> =
        mix.iter().flat_map(|(kind, &count)| (1..=count).map(move |nth| (kind, nth))).collect();
    players.shuffle(&mut seed.rng());
    players
        .into_iter()
        .zip(1..)
        .map(|((kind, nth), id)| {
            Entrant::new(&joined(&[kind, " ", itoa::Buffer::new().format(nth)]), id, kind)
        })
        .collect()
}

/// Every mix that `{ size = 8, kinds = [...] }` stands for.
pub(super) fn compositions(shorthand: &Value) -> Result<Vec<Value>> {
    #[derive(Deserialize)]
    struct Shorthand {
        size: u32,
        kinds: Vec<String>,
    }

    let Shorthand { size, kinds } =
        typed::from_tree(shorthand, || vec!["size".to_owned(), "kinds".to_owned()])?;
    check_size(size.into()).map_err(|error| error.in_param("size"))?;
    if kinds.is_empty() || kinds.iter().collect::<std::collections::HashSet<_>>().len() < kinds.len() {
        return Err(Error::param("kinds", "list one kind or more, each once"));
    }
    let count = (1..kinds.len()).fold(1.0, |count, nth| count * (f64::from(size) + nth as f64) / nth as f64);
    limits::cells("there are", count, "such mixes")?;
    // The first kind starts with every seat. Each step hands one seat on to the next kind.
    let first: Vec<u32> = (0..kinds.len()).map(|nth| if nth == 0 { size } else { 0 }).collect();
    let next = |counts: &Vec<u32>| {
        let (mut counts, last) = (counts.clone(), kinds.len() - 1);
        let giver = counts[..last].iter().rposition(|&count| count > 0)?;
        counts[giver] -= 1;
        counts[giver + 1] = std::mem::take(&mut counts[last]) + 1;
        Some(counts)
    };
    Ok(std::iter::successors(Some(first), next)
        .map(|counts| kinds.iter().cloned().zip(counts).collect())
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn every_composition_comes_once() {
        let mixes = compositions(&json!({"size": 8, "kinds": ["a", "b", "c"]})).unwrap();
        assert_eq!(mixes.iter().collect::<std::collections::HashSet<_>>().len(), 45);
        assert!(
            mixes
                .iter()
                .all(|mix| mix.as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>() == 8)
        );
        assert_eq!(compositions(&json!({"size": 3, "kinds": ["a"]})).unwrap(), [json!({"a": 3})]);
    }
}
