//! What a ladder or a duel concludes, in the place of a best cell.

use serde_json::Value;

use super::duel::Duel;
use super::ladder::Ladder;
use crate::Result;
use crate::plot::{Paper, Picture};
use crate::summary::Summary;
use crate::sweep::Results;

#[derive(Debug)]
pub(crate) enum Study {
    Ladder(Ladder),
    Duel(Duel),
}

impl Study {
    pub(super) fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        Ok(Ladder::of(results, summary)?.map(Self::Ladder).or(Duel::of(results)?.map(Self::Duel)))
    }

    pub(super) fn ladder(&self) -> Option<&Ladder> {
        if let Self::Ladder(ladder) = self { Some(ladder) } else { None }
    }

    /// The headline, and the method.
    pub(super) fn words(&self) -> [Vec<String>; 2] {
        match self {
            Self::Ladder(ladder) => [ladder.findings(), ladder.method()],
            Self::Duel(duel) => [duel.findings(), duel.method()],
        }
    }

    pub fn as_json(&self) -> Value {
        match self {
            Self::Ladder(ladder) => ladder.as_json(),
            Self::Duel(duel) => duel.as_json(),
        }
    }

    /// Each with the stem of its files.
    pub(super) fn pictures(
        &self,
        results: &Results,
        summary: &Summary,
        paper: Paper,
    ) -> Vec<(String, Picture)> {
        match self {
            Self::Ladder(ladder) => ladder.pictures(results, summary, paper),
            Self::Duel(duel) => {
                Vec::from_iter(duel.picture(results, paper).map(|picture| ("duel".to_owned(), picture)))
            }
        }
    }
}
