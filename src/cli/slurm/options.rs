//! The user's options for `sbatch`, less those that would undo ours.

use crate::{Error, Result};
use plyground_core::wording::suggest::excerpt;

/// With any of these `sbatch` would not run our script as a job.
const REFUSED: [(&str, Option<char>); 5] =
    [("wrap", None), ("test-only", None), ("help", Some('h')), ("usage", None), ("version", Some('V'))];

#[derive(Debug, Default, PartialEq)]
pub(super) struct SbatchOptions {
    /// For both the array and the merge.
    pub shared: Vec<String>,
    /// The most shards that may run at once.
    pub throttle: Option<u32>,
}

impl SbatchOptions {
    pub fn read(words: &[String], shards: u32) -> Result<Self> {
        let (mut options, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let here = |error: Error| error.at(format!("--sbatch={}", excerpt(word)));
            if let Some(attached) = value_if(word, "array", Some('a')) {
                let array =
                    if attached.is_empty() { words.next().map_or("", String::as_str) } else { attached };
                options.throttle = throttle(array, shards).map_err(here)?;
            } else if REFUSED.iter().any(|&(long, short)| value_if(word, long, short).is_some()) {
                return Err(here(Error::input("with this option, `sbatch` would not run the sweep")));
            } else if value_if(word, "wait", Some('W')) == Some("") {
                return Err(here(Error::input(
                    "it would hold up the merge job; give --wait to plyground instead",
                )));
            } else if is_bundle(word) {
                return Err(here(Error::input("give each short option a --sbatch of its own")));
            } else if value_if(word, "quiet", Some('Q')) != Some("") {
                // `--quiet` would hide the jobs' ids, and nothing else is printed anyway.
                options.shared.push(word.clone());
            }
        }
        Ok(options)
    }
}

/// Whether another option follows one that takes no value, as in `-HQ`.
fn is_bundle(word: &str) -> bool {
    let mut letters = word.strip_prefix('-').unwrap_or_default().chars();
    letters.next().is_some_and(|first| "HOQWsv".contains(first) && letters.any(|other| other != first))
}

/// If `word` is this option, the value attached to it. `sbatch` accepts any unambiguous prefix of a long
/// name.
fn value_if<'w>(word: &'w str, long: &str, short: Option<char>) -> Option<&'w str> {
    let Some(rest) = word.strip_prefix("--") else {
        return Some(word.strip_prefix('-')?.strip_prefix(short?)?.trim());
    };
    let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
    (name.len() >= 2 && long.starts_with(name)).then_some(value)
}

/// The limit on simultaneous tasks in `1-4%2` or `%2`.
fn throttle(array: &str, shards: u32) -> Result<Option<u32>> {
    let (tasks, most) = array.split_once('%').map_or((array, None), |(tasks, most)| (tasks, Some(most)));
    let throttle = most.map(|most| most.parse().ok().filter(|&most| most > 0));
    if (tasks.is_empty() || tasks == format!("1-{shards}")) && throttle != Some(None) {
        return Ok(throttle.flatten());
    }
    Err(Error::input(format!("--shards sets the array; to run N tasks at a time, give --array=1-{shards}%N")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(words: &str) -> Result<SbatchOptions> {
        SbatchOptions::read(&words.split(' ').map(str::to_owned).collect::<Vec<_>>(), 4)
    }

    #[test]
    fn an_array_gives_only_its_throttle_however_it_is_spelled() {
        for array in ["--array=1-4%2", "--array 1-4%2", "--arr=%2", "-a1-4%2", "-a %2"] {
            let expected = SbatchOptions { shared: vec!["--time=5".to_owned()], throttle: Some(2) };
            assert_eq!(read(&format!("-Q {array} --time=5 --quiet")).unwrap(), expected, "{array}");
        }
    }

    #[test]
    fn options_that_would_lose_shards_are_refused() {
        for words in [
            "--array=0-3",
            "--array=1-2%1",
            "--array=1-4%0",
            "--wrap=true",
            "--test-only",
            "-V",
            "--wait",
            "-W",
            "-HQ",
            "-Ha1-2",
        ] {
            assert!(read(words).is_err(), "{words}");
        }
    }
}
