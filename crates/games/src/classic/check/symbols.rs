//! Another alphabet for levels, and what each of its symbols is in ours.

use std::collections::HashMap;
use std::str::FromStr;

use crate::platforming::level_file::is_symbol;
use plyground_core::wording::suggest::excerpt;
use plyground_core::{Error, Result};

#[derive(Debug, Clone, Default)]
#[doc(hidden)]
pub struct Symbols(HashMap<char, char>);

impl Symbols {
    pub fn translate(&self, text: &str) -> String {
        text.chars().map(|symbol| self.0.get(&symbol).copied().unwrap_or(symbol)).collect()
    }
}

/// `c=o,p=t`. Any character can be a symbol, a comma too.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut map, written) = (HashMap::new(), Vec::from_iter(text.chars().chain([','])));
        for pair in written.chunks(4) {
            let &[theirs, '=', ours, ','] = pair else {
                return Err(Error::input(
                    "expected pairs of single symbols with no spaces between them, as in c=o,p=t",
                ));
            };
            let quoted = |symbol: char| format!("`{}`", excerpt(&symbol.to_string()));
            if !is_symbol(ours) {
                return Err(Error::input(format!(
                    "{} is no symbol of ours, which come second in each pair",
                    quoted(ours)
                )));
            }
            if map.insert(theirs, ours).is_some() {
                return Err(Error::input(format!("{} is mapped twice", quoted(theirs))));
            }
        }
        Ok(Self(map))
    }
}
