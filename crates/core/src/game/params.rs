//! From the tree of values that users write to a game's own parameters.

use serde_json::Value;

use super::Game;
use crate::error::{Error, Result};
use crate::input::tree::{self, Table};
use crate::input::{Inputs, typed};

/// Every parameter at its default.
pub(super) fn defaults(game: &(impl Game + ?Sized)) -> Table {
    typed::table_of(&game.defaults())
}

/// The whole tree, with `given` laid over the defaults.
pub(super) fn with_defaults(game: &(impl Game + ?Sized), given: &Table) -> Value {
    let mut params = defaults(game).into();
    tree::set_all(&mut params, given);
    params
}

/// `params` is the whole tree.
pub(super) fn read<G: Game + ?Sized>(game: &G, params: &Value) -> Result<G::Params> {
    refuse_list_for_table(game, "", params)?;
    typed::from_tree(params, || typed::keys(&defaults(game)))
}

/// Has `game` check the parameters `given`, whose keys may be dotted. The rest keep their defaults.
pub fn prepare_given<G: Game + ?Sized>(game: &G, given: &Table, inputs: &mut Inputs) -> Result<G::Setup> {
    game.prepare(read(game, &with_defaults(game, given))?, inputs)
}

/// serde would read `physics = [1, 2]` as the first two fields of the table.
fn refuse_list_for_table(game: &(impl Game + ?Sized), key: &str, value: &Value) -> Result<()> {
    match value {
        Value::Object(table) => table
            .iter()
            .filter(|(_, inner)| inner.is_object() || inner.is_array())
            .try_for_each(|(name, inner)| refuse_list_for_table(game, &tree::child_key(key, name), inner)),
        Value::Array(_) if tree::get(&defaults(game).into(), key).is_some_and(Value::is_object) => {
            Err(Error::param(key, "expected a table, not a list"))
        }
        _ => Ok(()),
    }
}
