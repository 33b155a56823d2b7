//! Commands for the user to paste.

use std::path::Path;

use crate::wording::shell::shell_path;

/// How the user calls the programs, for commands that can be pasted.
#[derive(Clone)]
pub(crate) struct Commands {
    pub program: String,
    /// The program's name, without its folder.
    pub name: String,
    /// The viewer's command, if it can show this game.
    pub viewer: Option<String>,
    /// The viewer cannot play the trials again itself, so it is given a replay file.
    pub needs_file: bool,
    /// Flags that a replay needs too, each with a space in front.
    pub flags: String,
}

impl Commands {
    /// For a report from a program that may have no command line.
    pub(super) fn standard() -> Self {
        let name = "plyground".to_owned();
        Self { program: name.clone(), name, viewer: None, needs_file: true, flags: String::new() }
    }

    /// The same commands for someone who has the programs on their path. A page travels with its
    /// folder, so it names no path of this machine.
    pub fn as_installed(&self) -> Self {
        let viewer = self.viewer.as_ref().map(|_| "plyground-viewer".to_owned());
        Self { program: self.name.clone(), viewer, ..self.clone() }
    }

    pub fn replay(&self, folder: &str, (cell, trial): (u32, u32)) -> String {
        format!(
            "{} replay {} --cell {cell} --trial {trial} --out replay.json{}",
            self.program,
            shell_path(folder),
            self.flags
        )
    }

    /// Lines that say how to save a typical run, and how to watch it.
    pub fn how_to_see(&self, folder: &str, run: (u32, u32)) -> impl Iterator<Item = String> + use<> {
        let watch = self.watch(folder, run).map(|watch| format!("Watch it:\n  {watch}"));
        [format!("Save a typical run of cell {}:\n  {}", run.0, self.replay(folder, run))]
            .into_iter()
            .chain(watch)
    }

    pub fn watch_file(&self, replay: impl AsRef<Path>) -> Option<String> {
        Some(format!("{} {}", self.viewer.as_ref()?, shell_path(replay)))
    }

    pub fn watch(&self, folder: &str, (cell, trial): (u32, u32)) -> Option<String> {
        if self.needs_file {
            return self.watch_file("replay.json");
        }
        Some(format!("{} {} --cell {cell} --trial {trial}", self.viewer.as_ref()?, shell_path(folder)))
    }
}
