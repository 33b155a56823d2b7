//! `summary.json`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Summary;
use plyground_core::input::tree::Table;
use plyground_stats::Estimate;

const FORMAT: u32 = 1;

/// The file has no cell numbers, since they depend on the order in which a folder grew.
impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct StoredCell<'s> {
            params: Table,
            trials: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            distinct: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            failed: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            worlds: Option<u32>,
            metrics: indexmap::IndexMap<&'s str, Estimate>,
        }

        struct StoredCells<'s>(&'s Summary);

        impl Serialize for StoredCells<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Summary { cells, columns, fixed, .. } = self.0;
                serializer.collect_seq(cells.iter().map(|cell| {
                    StoredCell {
                        params: fixed.clone().into_iter().chain(cell.params.clone()).collect(),
                        trials: cell.trials,
                        distinct: (cell.distinct < cell.trials).then_some(cell.distinct),
                        failed: (cell.failed > 0).then_some(cell.failed),
                        worlds: cell.averaged_worlds(),
                        metrics: columns
                            .iter()
                            .zip(&cell.estimates)
                            .filter_map(|(column, &estimate)| Some((column.name.as_str(), estimate?)))
                            .collect(),
                    }
                }))
            }
        }

        let mut file = serializer.serialize_map(Some(2))?;
        file.serialize_entry("format", &FORMAT)?;
        file.serialize_entry("cells", &StoredCells(self))?;
        file.end()
    }
}
