//! An action as a bot wrote it.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::input::typed;
use crate::wording::suggest::excerpt;

pub(crate) fn read_action<A: DeserializeOwned>(written: &RawValue) -> Result<A> {
    serde_json::from_str(written.get()).map_err(|cause| {
        // Only now is it worth the time to say what is wrong in the user's terms.
        let tree = serde_json::from_str(written.get()).ok();
        let reworded = tree.and_then(|tree| typed::from_tree::<A>(&tree, Vec::new).err());
        let cause = reworded.map_or_else(|| cause.to_string(), |error| error.to_string());
        let cause = String::from_iter(cause.chars().take(200));
        Error::input(format!("`{}` is no action: {cause}", excerpt(written.get())))
    })
}
