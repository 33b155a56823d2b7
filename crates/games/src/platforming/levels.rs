//! The levels that the trials of a cell go through.

use std::sync::Arc;

use plyground_core::input::{Collected, Parsed};
use plyground_core::wording::suggest;
use plyground_core::{Error, Inputs, Result, Seed, Trial, Variety};

pub const GENERATED: &str = "generated";
const SHOWCASE: &str = "showcase";

pub struct Levels<Level> {
    /// The levels from files, with their names. There are none if levels are generated.
    pub files: Parsed<Level>,
}

impl<Level: Collected> Levels<Level> {
    /// The levels that the parameter `level` names. `showcase` is the name and the text of the game's own file.
    pub fn named(level: &str, (file, showcase): (&str, &str), inputs: &mut Inputs) -> Result<Self> {
        let files = match level {
            GENERATED => Ok(Parsed::default()),
            SHOWCASE => inputs.built_in(level, file, showcase),
            "" => Err(Error::input("the name is empty")),
            _ if !inputs.has(level) && suggest::nearest(level, [GENERATED, SHOWCASE]).is_some() => {
                Err(suggest::unknown("level", level, [GENERATED, SHOWCASE]))
            }
            _ => inputs.collection(level),
        };
        if level != GENERATED {
            for key in ["difficulty", "length"] {
                inputs.ignores(key, "levels that are not generated");
            }
        }
        Ok(Self { files: files.map_err(|error| error.in_param("level"))? })
    }

    /// The level of `trial`. The trial learns its name, if it has one.
    pub fn of(&self, trial: &mut Trial, generate: impl FnOnce(Seed) -> Level) -> Arc<Level> {
        if self.files.is_empty() {
            return Arc::new(generate(trial.seed()));
        }
        let (name, level) = &self.files[trial.number() as usize % self.files.len()];
        trial.name_world(name);
        Arc::clone(level)
    }

    pub fn variety(&self, agents_use_chance: bool) -> Variety {
        match self.files.len() as u32 {
            0 => Variety::Endless,
            count if agents_use_chance => Variety::Seeded(count),
            count => Variety::Fixed(count),
        }
    }
}
